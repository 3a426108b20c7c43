package main

import (
	"reflect"
	"slices"
	"strings"

	"github.com/opencode-utilities/opencode-utilities/wasm/schema"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
	"github.com/opencode-utilities/opencode-utilities/wasm/workday"
)

// A shape is a run of keys that several tools share. A model is shown it once,
// and each signature refers to it by name.
type shape struct {
	module tool.Module
	name   string
	keys   string
}

type shapes []shape

func sharedShapes(tools []*tool.Tool) shapes {
	inputOf := func(name string) *schema.Type {
		return tools[slices.IndexFunc(tools, func(t *tool.Tool) bool { return t.Name == name })].Input()
	}
	summary := inputOf("weather_summary")
	return shapes{
		{tool.Time, "Calendar", keys(schema.Of(reflect.TypeFor[workday.Spec]()))},
		{tool.Weather, "Place", keys(inputOf("weather_current"))},
		{tool.Weather, "Limits", keys(summary.Fields[slices.Index(summary.Names(), "thresholds")].Type)},
	}
}

// signature is a tool's call on one line, as in time_now({timezones?:string[]}).
func (s shapes) signature(t *tool.Tool) string {
	if len(t.Input().Fields) == 0 {
		return t.Name + "()"
	}
	input := compactType(t.Input())
	for _, shared := range s {
		input = strings.ReplaceAll(input, "{"+shared.keys+"}", shared.name)
		input = strings.ReplaceAll(input, shared.keys, "..."+shared.name)
	}
	return t.Name + "(" + input + ")"
}

// definitions spells out the shapes of one module, a line each.
func (s shapes) definitions(module tool.Module) (lines []string) {
	for _, shared := range s {
		if shared.module == module {
			lines = append(lines, commented(shared.name+"={"+shared.keys+"}", shapeHints[shared.name]))
		}
	}
	return lines
}

func commented(code, comment string) string {
	if comment == "" {
		return code
	}
	return code + " // " + comment
}

// keys lists an object's keys as TypeScript does, but gives no type for a plain
// string or number: the key's name says which, and both are read from a string.
func keys(object *schema.Type) string {
	members := object.Names()
	for i, field := range object.Fields {
		if !field.Required {
			members[i] += "?"
		}
		if described := compactType(field.Type); described != "string" && described != "number" {
			members[i] += ":" + described
		}
	}
	return strings.Join(members, ",")
}

func compactType(t *schema.Type) string {
	switch {
	case t.Enum != nil:
		choices := make([]string, len(t.Enum))
		for i, allowed := range t.Enum {
			choices[i] = "'" + allowed + "'" // a double quote would cost an escape in the request
		}
		return strings.Join(choices, "|")
	case t.Kind == schema.Array && (t.Element.Short != "" || t.Element.Enum != nil):
		return "(" + compactType(t.Element) + ")[]"
	case t.Kind == schema.Array:
		return compactType(t.Element) + "[]"
	case t.Short != "":
		return "string|{" + keys(t) + "}"
	case t.Kind == schema.Object:
		return "{" + keys(t) + "}"
	case t.Kind == schema.Integer:
		return "number"
	}
	return string(t.Kind)
}
