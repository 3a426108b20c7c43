package cli

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

const (
	indent = "  "
	gap    = "  "
)

// sideBySide draws columns of cells within a screen's width. Those that do not
// fit go into further tables, each led by the first column again.
func sideBySide(columns [][]string, screenColumns int) string {
	const minWidth = 30 // wide enough for a date-time
	maxWidth := max(screenColumns-len(indent)-widest(columns[0])-len(gap), minWidth)
	for _, column := range columns[1:] {
		for i, cell := range column {
			column[i] = wrap(cell, maxWidth)
		}
	}
	var tables []string
	for rest := columns[1:]; len(rest) > 0 || tables == nil; {
		shown, used := [][]string{columns[0]}, len(indent)+widest(columns[0])
		for ; len(rest) > 0; rest = rest[1:] {
			used += len(gap) + widest(rest[0])
			if used > screenColumns && len(shown) > 1 {
				break
			}
			shown = append(shown, rest[0])
		}
		tables = append(tables, align(indent, transpose(shown)))
	}
	return strings.Join(tables, "\n")
}

// wrap breaks lines between words, indenting what runs over.
func wrap(text string, maxWidth int) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		words, used := strings.SplitAfter(line, " "), 0
		for j, word := range words {
			if used > 0 && used+displayWidth(strings.TrimSpace(word)) > maxWidth {
				words[j-1], used = strings.TrimRight(words[j-1], " ")+"\n"+indent, len(indent)
			}
			used += displayWidth(word)
		}
		lines[i] = strings.Join(words, "")
	}
	return strings.Join(lines, "\n")
}

// align pads each row's cells into columns. A cell may have several lines.
func align(prefix string, rows [][]string) string {
	var widths []int
	for _, column := range transpose(rows) {
		widths = append(widths, widest(column))
	}
	var out strings.Builder
	for _, row := range rows {
		cells := make([][]string, len(row))
		for i, cell := range row {
			cells[i] = strings.Split(cell, "\n")
		}
		for _, line := range transpose(cells) {
			for i, text := range line {
				line[i] += strings.Repeat(" ", widths[i]-displayWidth(text))
			}
			out.WriteString(strings.TrimRight(prefix+strings.Join(line, gap), " ") + "\n")
		}
	}
	return out.String()
}

// transpose swaps rows and columns, filling what a short row lacks with "".
func transpose(rows [][]string) (columns [][]string) {
	for i, row := range rows {
		for j, cell := range row {
			if j == len(columns) {
				columns = append(columns, make([]string, len(rows)))
			}
			columns[j][i] = cell
		}
	}
	return columns
}

func widest(cells []string) (maxWidth int) {
	for _, cell := range cells {
		for line := range strings.SplitSeq(cell, "\n") {
			maxWidth = max(maxWidth, displayWidth(line))
		}
	}
	return maxWidth
}

// displayWidth counts terminal columns: two for CJK and emoji, none for a combining mark.
func displayWidth(text string) (columns int) {
	for _, r := range text {
		switch {
		case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
		case slices.Contains([]width.Kind{width.EastAsianWide, width.EastAsianFullwidth}, width.LookupRune(r).Kind()):
			columns += 2
		default:
			columns++
		}
	}
	return columns
}
