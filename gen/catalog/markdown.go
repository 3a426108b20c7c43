package main

import (
	"embed"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/opencode-utilities/opencode-utilities/wasm/schema"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

//go:embed skills
var guidance embed.FS

var skillDescriptions = map[tool.Module]string{
	tool.Time:    "Dates, time zones, holidays, work calendars and timers.",
	tool.Weather: "Forecasts, past weather and air quality.",
	tool.Speech:  "Transcribe audio and speak text, on this device.",
}

func skill(module tool.Module, tools []*tool.Tool) string {
	text, _ := guidance.ReadFile("skills/" + string(module) + ".md")
	var out strings.Builder
	fmt.Fprintf(&out, "---\nname: utilities-%s\ndescription: %s\n---\n\n%s\n", module, skillDescriptions[module], text)
	out.WriteString("Each tool is `tools.utilities.<name>` in Code Mode, and `utilities_<name>` elsewhere.\n\n")
	shared := sharedShapes(tools)
	for _, definition := range shared.definitions(module) {
		fmt.Fprintf(&out, "- `%s`\n", definition)
	}
	for _, t := range tools {
		if t.Module == module {
			fmt.Fprintf(&out, "- `%s`: %s\n", shared.signature(t), strings.ReplaceAll(t.Description, "\n", " "))
		}
	}
	return out.String()
}

const referenceOpening = `# Tools

A tool is ` + "`tools.utilities.<name>`" + ` in OpenCode 2.x's Code Mode, ` + "`utilities_<name>`" + ` in 1.x and in permission rules,
and ` + "`<name>`" + ` [over MCP and in a shell](cli.md). A key that ends in ? is optional.
[Calling the tools](time.md#calling-the-tools) has the rules that all keys share.

An error reads ` + "`CODE: what happened. Next step: what to do.`" + ` An unknown key is refused, and so is input over 256 KiB,
10,000 values or 32 levels. [Configuration](configuration.md) lists the codes.
`

func reference(tools []*tool.Tool) string {
	var out strings.Builder
	fmt.Fprintf(&out, "<!-- %s -->\n\n%s", notice, referenceOpening)
	for _, t := range tools {
		fmt.Fprintf(&out, "\n## %s\n\n%s\n\n", t.Name, t.Description)
		if len(t.Input().Fields) > 0 {
			out.WriteString("| Key | Takes | Meaning |\n| --- | --- | --- |\n")
			writeKeys(&out, "", t.Input())
			out.WriteString("\n")
		}
		fmt.Fprintf(&out, "Returns `%s`\n", typeScript(t.Output()))
		if t.PluginOnly {
			out.WriteString("\nOnly the plugin has this tool.\n")
		}
	}
	return out.String()
}

func writeKeys(out *strings.Builder, prefix string, object *schema.Type) {
	for _, field := range object.Fields {
		name, optional := prefix+field.Name, "?"
		if field.Required {
			optional = ""
		}
		fmt.Fprintf(out, "| `%s%s` | %s | %s |\n", name, optional, rule(field), strings.ReplaceAll(field.Doc, "|", `\|`))
		writeKeys(out, name+".", field.Type)
		if field.Type.Kind == schema.Array {
			writeKeys(out, name+"[].", field.Type.Element)
		}
	}
}

func rule(field schema.Field) string {
	t := field.Type
	text := string(t.Kind)
	switch {
	case t.Enum != nil:
		text = "`" + strings.Join(t.Enum, "`, `") + "`"
	case t.Kind == schema.Array:
		text = "list of " + string(t.Element.Kind) + "s"
		if t.Element.Short != "" {
			text += ", or of strings that give `" + t.Element.Short + "` alone"
		}
	case t.AlsoNumber:
		text += " or number"
	}
	unit := map[schema.Kind]string{schema.String: " characters", schema.Array: " items"}[t.Kind]
	if !math.IsInf(t.Min, 0) {
		text += fmt.Sprintf(", from %s", decimal(t.Min))
	}
	if !math.IsInf(t.Max, 0) {
		text += fmt.Sprintf(", up to %s%s", decimal(t.Max), unit)
	}
	if field.Default != "" {
		text += "; default `" + field.Default + "`"
	}
	return text
}

func decimal(number float64) string { return strconv.FormatFloat(number, 'f', -1, 64) }
