package weather

import (
	"reflect"
	"slices"
	"strings"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/schema"
)

// selectColumns returns the names of the columns of Table that the key fields
// asks for. A name's first words stand for all that start so: "wind" is the
// speed and the gusts. "all" is every column.
func selectColumns[Table any](fields []string) (selected []string, err error) {
	var names []string
	eachColumn(new(Table), func(name string, _ reflect.Value) { names = append(names, name) })
	for i, field := range fields {
		field = strings.ReplaceAll(strings.ToLower(field), " ", "_")
		matches := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
			return field != "all" && name != field && (slices.Contains(names, field) || !strings.HasPrefix(name, field+"_"))
		})
		if len(matches) == 0 {
			return nil, fault.At("fields"+schema.Item(i), fault.Invalid("there is no field %s", fault.Quote(field)).
				Next("use all, or some of %s", strings.Join(names, ", ")))
		}
		selected = append(selected, matches...)
	}
	return selected, nil
}

// keepColumns empties every column of the struct that table points to, except
// time and the selected ones. With none selected it keeps all.
func keepColumns(table any, selected []string) {
	eachColumn(table, func(name string, column reflect.Value) {
		if selected != nil && name != "time" && !slices.Contains(selected, name) {
			column.SetZero()
		}
	})
}
