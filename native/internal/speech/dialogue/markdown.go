package dialogue

import (
	"iter"
	"strings"
	"unicode"
)

// paragraphs yields the prose of a Markdown text: each paragraph and list item
// on one line, without code blocks, tables, headings or markup.
func paragraphs(markdown string) iter.Seq[string] {
	return func(yield func(string) bool) {
		var blocks blockReader
		for line := range strings.Lines(markdown) {
			if ended := blocks.read(line); ended != "" && !yield(ended) {
				return
			}
		}
		if ended := blocks.end(); ended != "" {
			yield(ended)
		}
	}
}

// A blockReader follows Markdown's block structure line by line.
type blockReader struct {
	lines   []string // of the open paragraph
	closer  string   // what ends the open code block or comment
	inTable bool
}

// read takes the next line and returns the paragraph that it ends, if any.
func (b *blockReader) read(line string) string {
	indented := strings.HasPrefix(line, "    ") || strings.HasPrefix(line, "\t")
	line = strings.TrimSpace(strings.TrimLeft(line, "> \t\uFEFF"))
	item, isItem := cutListMarker(line)
	switch {
	case b.closer != "":
		if closes(line, b.closer) {
			b.closer = ""
		}
	case line == "":
		b.inTable = false
		return b.end()
	case closerOf(item) != "":
		b.closer = closerOf(item)
		return b.end()
	case isRule(line) && strings.Contains(line, "|"):
		// The line above was the table's header.
		b.lines, b.inTable = b.lines[:max(len(b.lines)-1, 0)], true
		return b.end()
	case isRule(line), isHeading(line), line[0] == '|', b.inTable && strings.Contains(line, "|"):
		return b.end()
	case isItem:
		ended := b.end()
		b.lines = append(b.lines, item)
		return ended
	case indented && len(b.lines) == 0: // an indented code block
	default:
		b.lines = append(b.lines, line)
	}
	return ""
}

func (b *blockReader) end() string {
	text := plain(strings.Join(b.lines, " "))
	b.lines = b.lines[:0]
	if !strings.ContainsFunc(text, isWordRune) {
		return ""
	}
	return text
}

// closerOf returns what ends the code block or comment that line opens, or "".
func closerOf(line string) string {
	if strings.HasPrefix(line, "<!--") && !strings.Contains(line, "-->") {
		return "-->"
	}
	for _, mark := range []string{"`", "~"} {
		info := strings.TrimLeft(line, mark)
		if fence := line[:len(line)-len(info)]; len(fence) >= 3 && !strings.Contains(info, "`") {
			return fence
		}
	}
	return ""
}

func closes(line, closer string) bool {
	if closer == "-->" {
		return strings.Contains(line, closer)
	}
	return strings.HasPrefix(line, closer) && strings.Trim(line, closer[:1]) == ""
}

// isRule recognises a horizontal rule, and the line under a table's header.
func isRule(line string) bool {
	return len(line) >= 3 && strings.Trim(line, "-=*_|: ") == ""
}

func isHeading(line string) bool {
	return line[0] == '#' && strings.HasPrefix(strings.TrimLeft(line, "#"), " ")
}

func cutListMarker(line string) (item string, found bool) {
	marker, item, _ := strings.Cut(line, " ")
	afterNumber := strings.TrimLeft(marker, "0123456789")
	numbered := afterNumber != marker && (afterNumber == "." || afterNumber == ")")
	if !numbered && marker != "-" && marker != "*" && marker != "+" && marker != "•" {
		return line, false
	}
	item = strings.TrimSpace(item)
	for _, box := range []string{"[ ] ", "[x] ", "[X] "} {
		item = strings.TrimPrefix(item, box)
	}
	return item, true
}

// plain removes inline markup, URLs and pictographs, and evens out the spaces.
func plain(text string) string {
	var words []string
	for word := range strings.FieldsSeq(withoutTags(withoutLinkTargets(text))) {
		word = strings.Map(dropDecoration, word)
		before, after, isURL := cutURL(word)
		switch {
		case isURL:
			words = append(words, before+"a link"+after)
		case word != "":
			words = append(words, withoutEmphasis(word))
		}
	}
	return strings.Join(words, " ")
}

func dropDecoration(r rune) rune {
	pictograph := r >= 0x2500 && r <= 0x2BFF || r >= 0x1F000 && r <= 0x1FAFF || r == 0xFE0F
	if pictograph || r == '`' || r == unicode.ReplacementChar || !unicode.IsGraphic(r) {
		return -1
	}
	return r
}

// withoutEmphasis keeps the marks that belong to a word, as in snake_case, 2*3 and ~5.
func withoutEmphasis(word string) string {
	if !strings.ContainsFunc(word, isWordRune) {
		return word
	}
	start := strings.IndexFunc(word, isWordRune)
	end := len(strings.TrimRightFunc(word, func(r rune) bool { return !isWordRune(r) }))
	return emphasisless(word[:start]) + word[start:end] + emphasisless(word[end:])
}

func emphasisless(edge string) string {
	for _, mark := range []string{"*", "_", "~~"} {
		edge = strings.ReplaceAll(edge, mark, "")
	}
	return edge
}

// cutURL returns the punctuation around the URL in word.
func cutURL(word string) (before, after string, found bool) {
	start := strings.IndexFunc(word, isWordRune)
	if start < 0 || !strings.Contains(word, "://") && !strings.HasPrefix(word[start:], "www.") {
		return "", "", false
	}
	end := len(strings.TrimRight(word, `.,;:!?)"'>*_`))
	return emphasisless(strings.TrimSuffix(word[:start], "<")), emphasisless(strings.TrimPrefix(word[end:], ">")), true
}

// withoutLinkTargets turns [text](target) into its text, and drops images.
func withoutLinkTargets(text string) string {
	var kept strings.Builder
	for {
		before, rest, isLink := strings.Cut(text, "](")
		_, after, closed := strings.Cut(rest, ")")
		if !isLink || !closed {
			return kept.String() + text
		}
		open := strings.LastIndexByte(before, '[')
		if lead, isImage := strings.CutSuffix(before[:max(open, 0)], "!"); isImage {
			kept.WriteString(lead)
		} else {
			kept.WriteString(lead + before[open+1:])
		}
		text = after
	}
}

// withoutTags drops HTML tags and comments, but not the signs in "a < b".
func withoutTags(text string) string {
	var kept strings.Builder
	for {
		before, after, closed := strings.Cut(text, ">")
		if !closed {
			return kept.String() + text
		}
		if open := strings.LastIndexByte(before, '<'); open >= 0 && isTag(before[open+1:]) {
			kept.WriteString(before[:open] + " ")
		} else {
			kept.WriteString(before + ">")
		}
		text = after
	}
}

// isTag knows the tags that messages are formatted with. Any other name in
// angle brackets is more likely a type or a placeholder, and worth saying.
func isTag(inside string) bool {
	name, _, _ := strings.Cut(strings.Trim(inside, "/"), " ")
	switch name {
	case "a", "b", "br", "code", "details", "em", "i", "img", "kbd", "p", "strong", "sub", "summary", "sup":
		return true
	}
	return strings.HasPrefix(name, "!--")
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) }
