package tool

import (
	"reflect"
	"slices"
)

// Assumptions is embedded in the output of a tool that reads dates or zones.
// After the tool returns, it is filled with all that [Call.Assume] recorded.
type Assumptions struct {
	Assumed []string `json:"assumed,omitempty" doc:"what the input left open"`
}

func (a *Assumptions) setAssumed(clauses []string) { a.Assumed = clauses }

// Assume records short clauses that say how something left open was filled in.
func (c *Call) Assume(clauses ...string) {
	for _, clause := range clauses {
		if !slices.Contains(c.assumed, clause) {
			c.assumed = append(c.assumed, clause)
		}
	}
}

// Assumed returns the clauses that have been recorded so far.
func (c *Call) Assumed() []string { return c.assumed }

// Trial returns a copy of the call for trying a reading out. What the copy
// assumes does not reach the result.
func (c *Call) Trial() *Call { return new(*c) }

func (c *Call) assumeAt(key string, clauses []string) {
	for _, clause := range clauses {
		c.Assume(key + ": " + clause)
	}
}

// withAssumptions fills in the [Assumptions] that output embeds, if it does.
// output is a struct, which is copied, or a pointer to one.
func withAssumptions(output any, clauses []string) any {
	if len(clauses) == 0 || output == nil {
		return output
	}
	copied := reflect.New(reflect.TypeOf(output))
	copied.Elem().Set(reflect.ValueOf(output))
	for _, candidate := range [...]any{copied.Interface(), output} {
		if target, ok := candidate.(interface{ setAssumed([]string) }); ok {
			target.setAssumed(clauses)
		}
	}
	return copied.Elem().Interface()
}
