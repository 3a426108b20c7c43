package spoken

import (
	"html"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

type markdownPatterns struct {
	escapeCode, decoration, marker, number, link, tag, entity *regexp.Regexp
}

var markdown = sync.OnceValue(func() markdownPatterns {
	return markdownPatterns{
		escapeCode: regexp.MustCompile("\x1b\\[[0-9;]*[A-Za-z]"),
		decoration: regexp.MustCompile("^(?:(?:```+|~~~+)[\\w+# -]*|[-=*_|: ]*)$"),
		marker:     regexp.MustCompile(`^(?:(?:>|#{1,6} |[-*+•] |\[[ xX]\] )\s*)+`),
		number:     regexp.MustCompile(`^(\d{1,3})[.)] +`),
		link:       regexp.MustCompile(`(?:!|\B)\[([^\[\]]*)\]\((?:[^()\s]|\([^()\s]*\))*(?: "[^"]*")?\)`),
		tag:        regexp.MustCompile(`</?(?:a|b|br|code|details|div|em|h[1-6]|i|img|kbd|li|ol|p|pre|span|strong|sub|summary|sup|u|ul)(?: [^<>]*=[^<>]*| ?/)?>`),
		entity:     regexp.MustCompile(`&#?\w{1,8};`),
	}
})

// blocks returns the words of text without their markup, as the runs that end
// in a pause: paragraphs, headings, list items, table rows and lines of code.
func blocks(text string) []string {
	patterns := markdown()
	var all []string
	var open []string // the lines of the block so far
	endBlock := func() {
		if len(open) > 0 {
			all = append(all, patterns.withoutInline(strings.Join(open, " ")))
		}
		open = open[:0]
	}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "").Replace(patterns.escapeCode.ReplaceAllString(text, ""))
	fenced := false
	for raw := range strings.Lines(text) {
		raw = strings.TrimSpace(raw)
		if patterns.decoration.MatchString(raw) {
			fenced = fenced != (strings.HasPrefix(raw, "```") || strings.HasPrefix(raw, "~~~"))
			endBlock()
			continue
		}
		line := patterns.number.ReplaceAllString(patterns.marker.ReplaceAllString(raw, ""), "$1, ")
		if line != raw || len(open) > 0 && !continues(open[len(open)-1], line) {
			endBlock()
		}
		if raw[0] == '|' {
			line = tableRow(line)
		}
		if open = append(open, line); fenced || raw[0] == '#' || raw[0] == '|' {
			endBlock()
		}
	}
	endBlock()
	return all
}

func (p markdownPatterns) withoutInline(block string) string {
	if strings.Contains(block, "](") { // the pattern is slow to find that it has no match
		block = p.link.ReplaceAllString(block, "$1")
	}
	return p.entity.ReplaceAllStringFunc(p.tag.ReplaceAllString(block, " "), html.UnescapeString)
}

// continues reports whether the break between two lines only wraps a paragraph.
func continues(previous, line string) bool {
	const wrappedLength = 60
	first, _ := utf8.DecodeRuneInString(line)
	return first != '|' && (unicode.IsLower(first) || len(previous) >= wrappedLength)
}

func tableRow(line string) string {
	cells := strings.Split(strings.Trim(line, "|"), "|")
	for i, cell := range cells {
		// Alone in a cell, a tick is the answer and not an ornament.
		switch cells[i] = strings.Trim(cell, " \ufe0f"); cells[i] {
		case "✓", "✔", "✅":
			cells[i] = "yes"
		case "✗", "✘", "❌":
			cells[i] = "no"
		}
	}
	return strings.Join(cells, ", ")
}
