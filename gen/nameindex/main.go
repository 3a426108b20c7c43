// Command nameindex turns lines of "name|fields" into a table for package rows:
// it folds each name, sorts the lines and drops repeats. gen/holidays pipes its
// names through it, so that they are folded by the code that will look them up.
package main

import (
	"fmt"
	"io"
	"log"
	"os"
	"slices"
	"strings"

	"github.com/opencode-utilities/opencode-utilities/wasm/fold"
)

func main() {
	text, err := io.ReadAll(os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	var rows [][]string
	for line := range strings.Lines(string(text)) {
		name, fields, _ := strings.Cut(line, "|")
		rows = append(rows, []string{fold.Name(name), fields})
	}
	slices.SortFunc(rows, slices.Compare)
	for _, row := range slices.CompactFunc(rows, slices.Equal) {
		fmt.Print(row[0], "|", row[1])
	}
}
