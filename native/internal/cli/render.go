package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/opencode-utilities/opencode-utilities/wasm/schema"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

// An entry is one key of a result, with the type that gives its keys their order.
type entry struct {
	key        string
	value      any
	schemaType *schema.Type
}

// render prints a result for a person: plain keys first, then a table for
// each list of objects and each set of columns.
func render(out io.Writer, t *tool.Tool, output any, screenColumns int) error {
	data, err := json.Marshal(output)
	if err != nil {
		return err
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	var result map[string]any
	if err := decoder.Decode(&result); err != nil {
		return err
	}

	var plain [][]string
	var blocks []string
	for _, e := range entries(result, t.Output()) {
		if block := e.block(screenColumns); block != "" {
			blocks = append(blocks, e.key+"\n"+block)
		} else {
			plain = append(plain, []string{e.key, cell(e.value, e.schemaType)})
		}
	}
	if plain != nil {
		blocks = slices.Insert(blocks, 0, align("", plain))
	}
	if date, ok := result["date"].(string); ok && t.Name == "time_calendar" {
		blocks = append(blocks, monthGrid(date))
	}
	_, err = io.WriteString(out, strings.Join(blocks, "\n"))
	return err
}

// entries lists an object's keys in declared order. shape may be nil.
func entries(object map[string]any, schemaType *schema.Type) []entry {
	var listed []entry
	if schemaType == nil || schemaType.Fields == nil {
		for _, key := range slices.Sorted(maps.Keys(object)) {
			listed = append(listed, entry{key: key, value: object[key]})
		}
		return listed
	}
	for _, field := range schemaType.Fields {
		if value, ok := object[field.Name]; ok {
			listed = append(listed, entry{field.Name, value, field.Type})
		}
	}
	return listed
}

func itemType(list *schema.Type) *schema.Type {
	if list == nil {
		return nil
	}
	return list.Element
}

// block draws an entry that needs lines of its own, and is empty for any other.
func (e entry) block(screenColumns int) string {
	switch value := e.value.(type) {
	case map[string]any:
		members := entries(value, e.schemaType)
		if _, isSeries := value["time"].([]any); isSeries {
			return table(members, screenColumns) + sparklines(members, screenColumns)
		}
		var rows [][]string
		for _, member := range members {
			rows = append(rows, []string{member.key, cell(member.value, member.schemaType)})
		}
		return align(indent, rows)
	case []any:
		if columns := columnsOf(value, itemType(e.schemaType)); columns != nil {
			return table(columns, screenColumns)
		}
		if displayWidth(e.key+gap+cell(value, e.schemaType)) > screenColumns {
			return table([]entry{{value: value}}, screenColumns)
		}
	}
	return ""
}

// columnsOf turns a list of objects into one list for each key.
func columnsOf(items []any, schemaType *schema.Type) []entry {
	columns := map[string]any{}
	for i, item := range items {
		object, _ := item.(map[string]any)
		for key, value := range object {
			if columns[key] == nil {
				columns[key] = make([]any, len(items))
			}
			columns[key].([]any)[i] = value
		}
	}
	listed := entries(columns, schemaType)
	for i := range listed {
		listed[i].schemaType = &schema.Type{Element: listed[i].schemaType}
	}
	return listed
}

func table(columns []entry, screenColumns int) string {
	cells := make([][]string, len(columns))
	for i, column := range columns {
		cells[i] = columnCells(column)
	}
	return sideBySide(cells, screenColumns)
}

func columnCells(column entry) []string {
	var cells []string
	if column.key != "" {
		cells = append(cells, column.key)
	}
	values, _ := column.value.([]any)
	for _, value := range values {
		cells = append(cells, cell(value, itemType(column.schemaType)))
	}
	return cells
}

func cell(value any, schemaType *schema.Type) string {
	var parts []string
	separator := ", "
	switch value := value.(type) {
	case nil:
	case []any:
		for _, item := range value {
			if _, isObject := item.(map[string]any); isObject {
				separator = "\n"
			}
			parts = append(parts, cell(item, itemType(schemaType)))
		}
	case map[string]any:
		for _, member := range entries(value, schemaType) {
			switch member.value {
			case false:
			case true:
				parts = append(parts, member.key)
			default:
				parts = append(parts, member.key+" "+cell(member.value, member.schemaType))
			}
		}
	default:
		return printable(fmt.Sprint(value))
	}
	if parts == nil {
		return "-"
	}
	return strings.Join(parts, separator)
}
