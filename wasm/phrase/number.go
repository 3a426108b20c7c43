package phrase

import (
	"cmp"
	"strings"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
)

// ordinal reads "3rd", "third" or "twenty-third".
func (p *parser) ordinal() (int, bool) {
	start := p.at
	if count, ok := p.number(1, 2); ok {
		if p.take("st", "nd", "rd", "th") {
			return count, true
		}
		p.at = start
		return 0, false
	}
	tens := ""
	if p.take("twenty", "thirty") {
		tens = p.peek(-1) + " "
		p.take("-")
	}
	if word := cardinalOf(p.peek(0)); word != "" {
		if count, rest, ok := datetime.CutCount(tens + word); ok && rest == "" {
			p.at++
			return count, true
		}
	}
	p.at = start
	return 0, false
}

var irregularStems = map[string]string{"fif": "five", "eigh": "eight", "nin": "nine", "twelf": "twelve", "twentie": "twenty", "thirtie": "thirty"}

// cardinalOf turns "sixth" into "six". It returns "" for a word that has no ordinal's form.
func cardinalOf(ordinal string) string {
	switch ordinal {
	case "first":
		return "one"
	case "second":
		return "two"
	case "third":
		return "three"
	}
	if stem, ok := strings.CutSuffix(ordinal, "th"); ok {
		return cmp.Or(irregularStems[stem], stem)
	}
	return ""
}

// numberInWords reads "nine" or "twenty-one", but not "a" or "a couple".
func (p *parser) numberInWords() (int, bool) {
	if word := p.peek(0); !p.numberIsNext() || isDigit(word[0]) || p.nextIs("a", "an", "couple") {
		return 0, false
	}
	return p.count()
}

// twoDigitsInWords reads the end of a time or a year: "thirty-five" or "oh five".
func (p *parser) twoDigitsInWords() (int, bool) {
	start := p.at
	if p.touches() {
		p.take("-")
	}
	padded := p.take("oh", "o", "zero")
	if padded {
		p.take("-")
	}
	number, ok := p.numberInWords()
	if !ok || number > 99 || padded != (number < 10) {
		p.at = start
		return 0, false
	}
	return number, true
}

// nextIs is [parser.take] without the taking.
func (p *parser) nextIs(choices ...string) bool {
	start := p.at
	found := p.take(choices...)
	p.at = start
	return found
}

func startsNumber(word string) bool {
	if isDigit(word[0]) {
		return true
	}
	switch word {
	case "half", "quarter", "½", "¼", "¾", ".", "p", "pt": // the last two start an ISO 8601 duration
		return true
	}
	_, _, ok := datetime.CutCount(word)
	return ok
}

func (p *parser) numberIsNext() bool { return p.at < len(p.tokens) && p.tokens[p.at].numeric }

// count reads a whole number in digits or words.
func (p *parser) count() (int, bool) {
	if !p.numberIsNext() {
		return 0, false
	}
	count, rest, ok := datetime.CutCount(p.rest())
	if !ok {
		return 0, false
	}
	p.skipTo(rest)
	return count, true
}

// direction reads "last", "this", "next" or a synonym as -1, 0 or 1.
func (p *parser) direction() (int, bool) {
	switch {
	case p.take("this past", "this last", "last", "previous", "prior", "past", "prev"):
		return -1, true
	case p.take("this coming", "this next", "this upcoming", "next", "coming", "upcoming", "following"):
		return 1, true
	}
	return 0, p.take("this current", "this", "current")
}
