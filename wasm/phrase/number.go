package phrase

import (
	"slices"

	"github.com/opencode-utilities/opencode-utilities/wasm/datetime"
)

var ordinalWords = [...]string{
	"first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth", "eleventh",
	"twelfth", "thirteenth", "fourteenth", "fifteenth", "sixteenth", "seventeenth", "eighteenth", "nineteenth", "twentieth",
}

// ordinal reads "3rd", "third" or "twenty-third".
func (p *parser) ordinal() (int, bool) {
	start, tens := p.at, 0
	switch word := p.peek(0); {
	case word == "twenty":
		tens = 20
	case word == "thirty":
		tens = 30
	case word == "thirtieth":
		p.at++
		return 30, true
	case len(word) < len("first"):
		if count, ok := p.number(1, 2); ok && p.take("st", "nd", "rd", "th") {
			return count, true
		}
		p.at = start
		return 0, false
	}
	if tens != 0 {
		p.at++
		p.take("-")
	}
	if p.take(ordinalWords[:]...) {
		if count := slices.Index(ordinalWords[:], p.peek(-1)) + 1; tens == 0 || count < 10 {
			return tens + count, true
		}
	}
	p.at = start
	return 0, false
}

// nextIs is [parser.take] without the taking.
func (p *parser) nextIs(choices ...string) bool {
	found := p.take(choices...)
	if found {
		p.at--
	}
	return found
}

// count reads a whole number in digits or words.
func (p *parser) count() (int, bool) {
	count, rest, ok := datetime.CutCount(p.rest())
	if ok {
		p.skipTo(rest)
	}
	return count, ok
}

// direction reads "last", "this", "next" or a synonym as -1, 0 or 1.
func (p *parser) direction() (int, bool) {
	switch {
	case p.take("this past", "this last", "last", "previous", "prior", "past", "prev"):
		return -1, true
	case p.take("this coming", "this next", "next", "coming", "upcoming", "following"):
		return 1, true
	}
	return 0, p.take("this", "current")
}
