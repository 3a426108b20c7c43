package spoken

import (
	"strings"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/markdown"
)

// blocks returns the words of text without their markup, as the runs that end
// in a pause: paragraphs, headings, list items, table rows and lines of code.
func blocks(text string) []string {
	var all []string
	for block := range markdown.Blocks(text) {
		switch {
		case block.Kind == markdown.TableRow:
			block.Text = tableRow(block.Text)
		case block.Number != "":
			block.Text = block.Number + ", " + block.Text
		}
		all = append(all, block.Text)
	}
	return all
}

func tableRow(line string) string {
	cells := strings.Split(strings.Trim(line, "|"), "|")
	for i, cell := range cells {
		// Alone in a cell, a tick is the answer and not an ornament.
		cells[i] = strings.Trim(cell, " \ufe0f")
		switch cells[i] {
		case "✓", "✔", "✅":
			cells[i] = "yes"
		case "✗", "✘", "❌":
			cells[i] = "no"
		}
	}
	return strings.Join(cells, ", ")
}
