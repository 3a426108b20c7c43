package conformance

import (
	"context"
	"encoding/json"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/schema"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

// seedsPerKey is how many valid requests are mutated at each key.
const seedsPerKey = 2

// mutants returns hostile requests for a tool. Each is one of the valid requests
// with a single value changed, since input that is wrong all over is refused
// before the tool's own code sees it. It fails the test for a key that no valid
// request gives, or whose mutants never get past validation.
func mutants(t *testing.T, defined *tool.Tool, valid []tool.Request) []tool.Request {
	var all []tool.Request
	seeds, reached := map[string]int{}, map[string]bool{}
	for _, request := range valid {
		var input any
		if request.Tool != defined.Name || json.Unmarshal(request.Input, &input) != nil {
			continue
		}
		visit("", defined.Input(), input, func(whole any) any { return whole }, func(at place) {
			seeds[at.key]++
			if seeds[at.key] > seedsPerKey {
				return
			}
			for _, value := range hostileValues(at.shape, at.value) {
				request.Input = encode(t, at.replace(value))
				reached[at.key] = reached[at.key] || value != nil && passesValidation(defined, request.Input)
				all = append(all, request)
			}
		})
	}
	for _, key := range keys("", defined.Input()) {
		if seeds[key] == 0 {
			t.Errorf("%s: add a line to testdata that gives the key %s and succeeds", defined.Name, key[1:])
		} else if !reached[key] {
			t.Errorf("%s: no mutant of the key %s passes validation", defined.Name, key[1:])
		}
	}
	return all
}

// passesValidation relies on Run reporting any error from the tool's own code as
// a cancellation once the context has ended. The call is approved nothing.
func passesValidation(defined *tool.Tool, input []byte) bool {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	_, err := defined.Run(ctx, &tool.Call{}, input)
	return err == nil || fault.Is(err, fault.Cancelled)
}

// keys lists the paths to an input's plain values, such as .participants[].timezone.
func keys(path string, shape *schema.Type) []string {
	if shape.Kind == schema.Array {
		return keys(path+"[]", shape.Element)
	}
	if shape.Kind != schema.Object {
		return []string{path}
	}
	var paths []string
	for _, field := range shape.Fields {
		paths = append(paths, keys(path+"."+field.Name, field.Type)...)
	}
	return paths
}

// A place is one value inside an input.
type place struct {
	key   string
	shape *schema.Type
	value any
	// replace returns a copy of the whole input with another value here.
	replace func(any) any
}

// visit calls found for value and for each value inside it. Of a list, it takes the first item.
func visit(key string, shape *schema.Type, value any, replace func(any) any, found func(place)) {
	found(place{key, shape, value, replace})
	if items, ok := value.([]any); ok && len(items) > 0 && shape.Kind == schema.Array {
		visit(key+"[]", shape.Element, items[0], func(item any) any {
			return replace(append([]any{item}, items[1:]...))
		}, found)
	}
	members, _ := value.(map[string]any)
	for _, field := range shape.Fields {
		if member, ok := members[field.Name]; ok {
			visit(key+"."+field.Name, field.Type, member, func(member any) any {
				changed := maps.Clone(members)
				changed[field.Name] = member
				return replace(changed)
			}, found)
		}
	}
}

var digits = regexp.MustCompile(`\d+`)

// hostileValues returns values of the wrong type, and values of the right type
// that are at its limits or are a damaged copy of valid.
func hostileValues(shape *schema.Type, valid any) []any {
	values := []any{nil, true, false, -1, 1e300, "", []any{nil}, map[string]any{"unheard_of": 1}}
	switch shape.Kind {
	case schema.Integer, schema.Number:
		values = append(values, 0, 0.5, 1e-300, 1e6, math.MaxInt32+1, -(1 << 53), 1<<53, -1e300)
		for _, limit := range []float64{shape.Min, shape.Max} {
			if !math.IsInf(limit, 0) {
				values = append(values, limit-1, limit, limit+1)
			}
		}
	case schema.Array:
		if items, ok := valid.([]any); ok && len(items) > 0 {
			most := int(min(shape.Max, 1000))
			values = append(values, []any{}, slices.Repeat(items[:1], most), slices.Repeat(items[:1], most+1))
		}
	case schema.String:
		for _, choice := range shape.Enum {
			values = append(values, choice)
		}
		text, _ := valid.(string)
		runes := []rune(text)
		values = append(values, "\x00", "💥", "İß\u202e\u0301", "-", `%s%'"\{[(*`, "2026-02-30", "0001-01-01", "9999-12-31T23:59:59-12:00",
			string(runes[:len(runes)/2]), string(runes[len(runes)/2:]), text+"\n"+text, "-"+text, text+"\x00",
			digits.ReplaceAllString(text, "0"), digits.ReplaceAllString(text, "2147483648"),
			digits.ReplaceAllString(text, strings.Repeat("9", 20)),
			strings.Repeat("9", int(min(shape.Max, 5000))), strings.Repeat(text+" ", int(min(shape.Max, 5000))/(len(runes)+1)))
	}
	return values
}
