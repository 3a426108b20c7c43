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
	key   string
	value any
	shape *schema.Type
}

// render prints a result for a person: plain keys first, then a table for
// each list of objects and each set of columns.
func render(out io.Writer, t *tool.Tool, output any, screen int) error {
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
		if block := e.block(screen); block != "" {
			blocks = append(blocks, e.key+"\n"+block)
		} else {
			plain = append(plain, []string{e.key, cell(e.value, e.shape)})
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
func entries(object map[string]any, shape *schema.Type) []entry {
	var listed []entry
	if shape == nil || shape.Fields == nil {
		for _, key := range slices.Sorted(maps.Keys(object)) {
			listed = append(listed, entry{key: key, value: object[key]})
		}
		return listed
	}
	for _, field := range shape.Fields {
		if value, ok := object[field.Name]; ok {
			listed = append(listed, entry{field.Name, value, field.Type})
		}
	}
	return listed
}

func itemShape(list *schema.Type) *schema.Type {
	if list == nil {
		return nil
	}
	return list.Element
}

// block draws an entry that needs lines of its own, and is empty for any other.
func (e entry) block(screen int) string {
	switch value := e.value.(type) {
	case map[string]any:
		members := entries(value, e.shape)
		if _, isSeries := value["time"].([]any); isSeries {
			return table(members, screen) + sparklines(members, screen)
		}
		var rows [][]string
		for _, member := range members {
			rows = append(rows, []string{member.key, cell(member.value, member.shape)})
		}
		return align(indent, rows)
	case []any:
		if columns := columnsOf(value, itemShape(e.shape)); columns != nil {
			return table(columns, screen)
		}
		if displayWidth(e.key+gap+cell(value, e.shape)) > screen {
			return table([]entry{{value: value}}, screen)
		}
	}
	return ""
}

// columnsOf turns a list of objects into one list for each key.
func columnsOf(items []any, shape *schema.Type) []entry {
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
	listed := entries(columns, shape)
	for i := range listed {
		listed[i].shape = &schema.Type{Element: listed[i].shape}
	}
	return listed
}

func table(columns []entry, screen int) string {
	cells := make([][]string, len(columns))
	for i, column := range columns {
		cells[i] = columnCells(column)
	}
	return sideBySide(cells, screen)
}

func columnCells(column entry) []string {
	var cells []string
	if column.key != "" {
		cells = append(cells, column.key)
	}
	values, _ := column.value.([]any)
	for _, value := range values {
		cells = append(cells, cell(value, itemShape(column.shape)))
	}
	return cells
}

func cell(value any, shape *schema.Type) string {
	var parts []string
	separator := ", "
	switch value := value.(type) {
	case nil:
	case []any:
		for _, item := range value {
			if _, isObject := item.(map[string]any); isObject {
				separator = "\n"
			}
			parts = append(parts, cell(item, itemShape(shape)))
		}
	case map[string]any:
		for _, member := range entries(value, shape) {
			switch member.value {
			case false:
			case true:
				parts = append(parts, member.key)
			default:
				parts = append(parts, member.key+" "+cell(member.value, member.shape))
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
