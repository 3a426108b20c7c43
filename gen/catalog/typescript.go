package main

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/opencode-utilities/opencode-utilities/native/toolset"
	"github.com/opencode-utilities/opencode-utilities/wasm/schema"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

const catalogTypes = `import type { ToolName } from "./types.ts"

export interface JsonSchema {
  anyOf?: JsonSchema[]
  type?: string
  description?: string
  enum?: string[]
  default?: unknown
  minimum?: number
  maximum?: number
  maxLength?: number
  maxItems?: number
  items?: JsonSchema
  properties?: Record<string, JsonSchema>
  additionalProperties?: JsonSchema
  required?: string[]
}

export interface CatalogTool {
  name: ToolName
  description: string
  module: "core" | "time" | "weather" | "speech"
  effect: "compute" | "read" | "write" | "network"
  runner: "reactor" | "helper"
  asks: string[]
  scriptable: boolean
  notInScripts: string[]
  internal: boolean
  /** One line that shows a model how to call the tool. */
  signature: string
  input: JsonSchema
  output: JsonSchema
}
`

func catalog(tools []*tool.Tool) string {
	native, shared := toolset.Native(), sharedShapes(tools)
	var out strings.Builder
	fmt.Fprintf(&out, "// %s\n\n%s\nexport const version = %q\n\n", notice, catalogTypes, tool.Version)
	fmt.Fprintf(&out, "export const timeGuide = %q\n\n", toolset.TimeGuide)
	out.WriteString("/** The shapes that a module's signatures refer to by name. */\nexport const shapes = {\n")
	for _, module := range modules {
		fmt.Fprintf(&out, "  %s: %s,\n", module, toJSON(append([]string{}, shared.definitions(module)...)))
	}
	out.WriteString("}\n\n")
	out.WriteString("export const tools: CatalogTool[] = [\n")
	for _, t := range tools {
		runner := "reactor"
		if slices.ContainsFunc(native, func(n *tool.Tool) bool { return n.Name == t.Name }) {
			runner = "helper"
		}
		out.WriteString("  {\n")
		for _, entry := range []struct {
			key   string
			value any
		}{
			{"name", t.Name}, {"description", t.Summary()}, {"module", t.Module}, {"effect", t.Effect},
			{"runner", runner}, {"asks", append([]string{}, t.Asks...)},
			{"scriptable", t.Scriptable}, {"notInScripts", append([]string{}, t.NotInScripts...)},
			{"internal", t.Internal}, {"signature", commented(shared.signature(t), hint(t))},
			{"input", t.Input().JSONSchema()}, {"output", t.Output().JSONSchema()},
		} {
			fmt.Fprintf(&out, "    %s: %s,\n", entry.key, toJSON(entry.value))
		}
		out.WriteString("  },\n")
	}
	out.WriteString("]\n")
	return out.String()
}

func toJSON(value any) []byte {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err) // the catalogue holds only strings, booleans and schemas
	}
	return data
}

// customTools exports each tool by name, which an ES module cannot do in a loop.
func customTools(tools []*tool.Tool) string {
	var out strings.Builder
	fmt.Fprintf(&out, "// %s\n\nimport { customTool } from \"../v1/customTool.ts\"\n\n", notice)
	for _, t := range tools {
		if !t.PluginOnly {
			fmt.Fprintf(&out, "export const %s = customTool(%[1]q)\n", t.Name)
		}
	}
	return out.String()
}

func types(tools []*tool.Tool) string {
	var inputs, outputs strings.Builder
	for _, t := range tools {
		fmt.Fprintf(&inputs, "  %s: %s\n", t.Name, typeScript(t.Input()))
		fmt.Fprintf(&outputs, "  %s: %s\n", t.Name, typeScript(t.Output()))
	}
	return fmt.Sprintf("// %s\n\nexport interface Inputs {\n%s}\n\nexport interface Outputs {\n%s}\n\nexport type ToolName = keyof Inputs\n",
		notice, &inputs, &outputs)
}

func typeScript(t *schema.Type) string {
	var choices []string
	switch {
	case t.Enum != nil:
		for _, allowed := range t.Enum {
			choices = append(choices, strconv.Quote(allowed))
		}
	case t.Kind == schema.Any:
		choices = []string{"unknown"}
	case t.Kind == schema.Integer:
		choices = []string{"number"}
	case t.Kind == schema.Array:
		choices = []string{"Array<" + typeScript(t.Element) + ">"}
	case t.Kind == schema.Object && t.Element != nil:
		choices = []string{"Record<string, " + typeScript(t.Element) + ">"}
	case t.Kind == schema.Object:
		choices = []string{objectTypeScript(t)}
	default:
		choices = []string{string(t.Kind)}
	}
	if t.AlsoNumber {
		choices = append(choices, "number")
	}
	if t.Short != "" {
		choices = append(choices, "string")
	}
	if t.Nullable {
		choices = append(choices, "null")
	}
	return strings.Join(choices, " | ")
}

func objectTypeScript(object *schema.Type) string {
	if len(object.Fields) == 0 {
		return "Record<string, never>"
	}
	members := make([]string, len(object.Fields))
	for i, field := range object.Fields {
		separator := "?: "
		if field.Required {
			separator = ": "
		}
		members[i] = field.Name + separator + typeScript(field.Type)
	}
	return "{ " + strings.Join(members, "; ") + " }"
}
