package tool

import "slices"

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

func (c *Call) assumeAt(key string, clauses []string) {
	for _, clause := range clauses {
		c.Assume(key + ": " + clause)
	}
}

// withAssumptions fills in the [Assumptions] that output embeds, if it does.
// Out may be a struct or a pointer to one.
func withAssumptions[Out any](call *Call, output Out) Out {
	for _, candidate := range [...]any{&output, output} {
		if target, ok := candidate.(interface{ setAssumed([]string) }); ok {
			target.setAssumed(call.assumed)
		}
	}
	return output
}
