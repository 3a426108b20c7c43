package phrase

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// A token is a word in lower case, a run of digits, or one other character.
type token struct {
	text       string
	start, end int // in the parser's text
	// numeric is set if a number may start here. Most rules look for one, so
	// that is worked out once.
	numeric bool
}

// A parser reads tokens by recursive descent. A method that does not find what
// it reads leaves the position as it was. The first failure is kept, and the
// methods carry on harmlessly after it. To look ahead, a method reads from a copy.
type parser struct {
	Context
	text    string
	tokens  []token
	at      int
	assumed []string
	err     error
	// misread is set if err is about the wording, rather than about what it means.
	misread bool
	// ownHolidays are the names of the reader's own holidays, on a second attempt.
	ownHolidays map[string]*namedDay
	// depth counts the calls of [parser.days] that are under way.
	depth int
	// vague is set if a daypart had to stand for a time.
	vague vagueTime
	// probing is set in a copy of the parser that is only looking ahead.
	probing bool
	// The finders set these: hasYear if the date's year was written, and recurs
	// if it had to be chosen from those that come each year or month.
	hasYear, recurs bool
}

func newParser(text string, context Context) *parser {
	p := &parser{Context: context, text: text, tokens: make([]token, 0, 8)}
	for start, end := 0, 0; start < len(text); start = end {
		first, size := utf8.DecodeRuneInString(text[start:])
		end = start + size
		word := text[start:end]
		switch {
		case isDigit(text[start]):
			for end < len(text) && isDigit(text[end]) {
				end++
			}
			word = text[start:end]
		case first == '年' || first == '月': // 2027年1月15日
			word = "/"
		case first == '日':
			continue
		case unicode.IsLetter(first):
			word, end = readWord(text, start)
		case unicode.IsSpace(first), first > unicode.MaxASCII && unicode.Is(unicode.Cf, first):
			continue
		case first == '−' || first > unicode.MaxASCII && unicode.Is(unicode.Pd, first):
			word = "-"
		case first == '’' || first == '‘':
			word = "'"
		}
		p.tokens = append(p.tokens, token{word, start, end, startsNumber(word)})
	}
	return p
}

// readWord returns the word at start, in lower case, and where it ends. The
// apostrophe of "Dec'27" is left to go with the year.
func readWord(text string, start int) (word string, end int) {
	end = len(text) - len(strings.TrimLeftFunc(text[start:], inWord))
	if end < len(text) && isDigit(text[end]) {
		end = start + len(strings.TrimRight(text[start:end], "'’"))
	}
	return strings.Map(lowerLetter, text[start:end]), end
}

func inWord(r rune) bool { return unicode.IsLetter(r) || r == '\'' || r == '’' || unicode.IsMark(r) }

// lowerLetter drops apostrophes, which people leave out as often as not.
func lowerLetter(r rune) rune {
	if r == '\'' || r == '’' {
		return -1
	}
	return unicode.ToLower(r)
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func isDigits(text string) bool {
	for i := range len(text) {
		if !isDigit(text[i]) {
			return false
		}
	}
	return text != ""
}

// written returns the token that is so many ahead as the text has it, or "".
func (p *parser) written(ahead int) string {
	if p.peek(ahead) == "" {
		return ""
	}
	return p.text[p.tokens[p.at+ahead].start:p.tokens[p.at+ahead].end]
}

// peek returns the token that is so many ahead, or "" beyond either end.
func (p *parser) peek(ahead int) string {
	if at := p.at + ahead; 0 <= at && at < len(p.tokens) {
		return p.tokens[at].text
	}
	return ""
}

// touches reports whether no space comes before the next token.
func (p *parser) touches() bool {
	return 0 < p.at && p.at < len(p.tokens) && p.tokens[p.at-1].end == p.tokens[p.at].start
}

// take consumes the first of the choices that is next. A choice is a token, or
// several with spaces between them. A hyphen may stand for such a space, so
// "mid day" also takes "mid-day".
func (p *parser) take(choices ...string) bool {
	next := p.peek(0)
	if next == "" {
		return false
	}
	for _, choice := range choices {
		if choice[0] != next[0] || !strings.HasPrefix(choice, next) {
			continue
		}
		if length := p.match(choice); length > 0 {
			p.at += length
			return true
		}
	}
	return false
}

// has reports whether one of some words is still to come.
func (p *parser) has(words ...string) bool {
	return slices.ContainsFunc(p.tokens[p.at:], func(t token) bool { return slices.Contains(words, t.text) })
}

// match returns how many of the next tokens spell a choice, or 0 if they do not.
func (p *parser) match(choice string) (length int) {
	for word := range strings.SplitSeq(choice, " ") {
		if length > 0 && p.peek(length) == "-" && p.peek(length+1) == word {
			length++
		}
		if p.peek(length) != word {
			return 0
		}
		length++
	}
	return length
}

// number consumes a run of digits whose length is within the bounds.
func (p *parser) number(minDigits, maxDigits int) (int, bool) {
	digits := p.peek(0)
	if len(digits) < minDigits || len(digits) > maxDigits || !isDigit(digits[0]) {
		return 0, false
	}
	p.at++
	value, _ := strconv.Atoi(digits)
	return value, true
}

// rest is the text from the next token on.
func (p *parser) rest() string {
	if p.at == len(p.tokens) {
		return ""
	}
	return p.text[p.tokens[p.at].start:]
}

// skipTo consumes tokens until what is left of the text is rest.
func (p *parser) skipTo(rest string) {
	for len(p.rest()) > len(rest) {
		p.at++
	}
}

// fail records err if it is the first.
func (p *parser) fail(err error) {
	if p.err == nil {
		p.err = err
	}
}

func (p *parser) failToRead() {
	problem := fault.Invalid("%s does not name a date or a time", fault.Quote(p.text))
	if 0 < p.at && p.at < len(p.tokens) {
		problem = fault.Invalid("%s is not understood in %s", fault.Quote(p.rest()), fault.Quote(p.text))
	}
	p.misread = p.err == nil
	p.fail(problem.Next(`send the date or time alone, in English, like "next Monday 9:30", "in 3 days" or "15 January 2027 14:00 CET"`))
}

// assume records a clause for [Result.Assumed].
func (p *parser) assume(clause string) {
	if clause != "" && !slices.Contains(p.assumed, clause) {
		p.assumed = append(slices.Clip(p.assumed), clause) // copies of the parser must not share what they add
	}
}
