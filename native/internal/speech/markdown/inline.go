package markdown

import (
	"html"
	"regexp"
	"strings"
	"sync"
	"unicode"
)

// patterns are compiled on first use, since most runs of the helper speak nothing.
var patterns = sync.OnceValue(func() (p struct{ colourCode, link, tag, entity *regexp.Regexp }) {
	p.colourCode = regexp.MustCompile("\x1b\\[[0-9;]*[A-Za-z]")
	p.link = regexp.MustCompile(`(?:!|\B)\[([^\[\]]*)\]\((?:[^()\s]|\([^()\s]*\))*(?: "[^"]*")?\)`)
	// Any other name in angle brackets is more likely a type or a placeholder, and worth saying.
	p.tag = regexp.MustCompile(`<!--[^<>]*-->|</?(?:a|b|br|code|details|div|em|h[1-6]|i|img|kbd|li|ol|p|pre|span|strong|sub|summary|sup|u|ul)(?: [^<>]*=[^<>]*| ?/)?>`)
	p.entity = regexp.MustCompile(`&#?\w{1,8};`)
	return p
})

// normalize drops colour codes and byte order marks, and makes line endings and no-break spaces plain.
func normalize(text string) string {
	return strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "", "\u00a0", " ").Replace(patterns().colourCode.ReplaceAllString(text, ""))
}

// Inline removes the markup within a line: emphasis, backticks, HTML, and the
// targets of links and images. Words are left one space apart.
func Inline(text string) string {
	p := patterns()
	if strings.Contains(text, "](") { // the pattern is slow to find that it has no match
		text = p.link.ReplaceAllString(text, "$1")
	}
	words := strings.Fields(p.entity.ReplaceAllStringFunc(p.tag.ReplaceAllString(text, " "), html.UnescapeString))
	for i, word := range words {
		words[i] = withoutEmphasis(word)
	}
	return strings.TrimSpace(strings.Join(words, " "))
}

// withoutEmphasis keeps the marks that are part of a word, as in snake_case, 2*3, *.go, src/* and ~5.
func withoutEmphasis(word string) string {
	word = strings.ReplaceAll(word, "`", "")
	isText := func(r rune) bool { return unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) }
	start := strings.IndexFunc(word, isText)
	if start < 0 {
		return word
	}
	end := len(strings.TrimRightFunc(word, func(r rune) bool { return !isText(r) }))
	return openingMarks.Replace(word[:start]) + word[start:end] + closingMarks.Replace(word[end:])
}

// In each of these, the first pair keeps a wildcard.
var (
	openingMarks = strings.NewReplacer("*.", "*.", "**", "", "*", "", "_", "", "~~", "")
	closingMarks = strings.NewReplacer("/*", "/*", "*", "", "_", "", "~~", "")
)
