package phrase

import (
	"slices"
	"strings"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/zone"
)

// everydayWords are also the names of places or zones. They count as such only
// in "in Nice" and "Nice time", so that a stray word never moves a result.
var everydayWords = []string{
	"act", "art", "bath", "bay", "bole", "bush", "cat", "center", "chad", "cork", "cot", "delta", "easter",
	"eat", "enterprise", "gulf", "independence", "jersey", "male", "march", "mary", "met", "midway", "mobile", "muse", "nice",
	"orange", "pest", "pet", "reading", "resolute", "reunion", "saga", "sale", "split", "surprise", "troll", "turkey", "tyre",
	"universal", "van", "vet", "wake", "wat", "west", "wet", "wit",
}

// zone reads "CET", "Tokyo time", "in New York", "(Europe/Paris)", "UTC+2" or "-0500".
func (p *parser) zone() (location *time.Location, written string) {
	const maxTokens = 9
	start := p.at
	bracketed := p.take("(", "[")
	marked := p.take("in") || bracketed
	p.take("the")
	for end := min(p.at+maxTokens, len(p.tokens)); end > p.at; end-- {
		written = p.text[p.tokens[p.at].start:p.tokens[end-1].end]
		if !p.couldBeZone(end, marked) || !zone.Known(written) {
			continue
		}
		location, err := zone.Load(written)
		if p.at = end; err != nil {
			p.fail(err)
			location = time.UTC
		}
		if !bracketed || p.take(")", "]") {
			return location, written
		}
		break
	}
	p.at = start
	return nil, ""
}

// couldBeZone rules out the tokens up to end where they are better read otherwise.
// A zone's name is matched without its punctuation, "the" and "and", so the
// tokens must not begin or end with those.
func (p *parser) couldBeZone(end int, marked bool) bool {
	first, last := p.tokens[p.at], p.tokens[end-1]
	if after := p.peek(end - p.at); isDigit(last.text[0]) &&
		(after == ":" || after == "am" || after == "pm" || p.hasLooseDash(end)) {
		return false // "9:00 UTC - 10:00" is a span
	}
	switch {
	case first.text == "+" || first.text == "-":
		// "14:00-15:00" and "14:00 - 15:00" are spans, and "+3 days" is a shift.
		spaced := !p.touches() && p.tokens[min(p.at+1, end-1)].start == first.end
		return last.end-first.end >= len("0500") && isDigit(last.text[0]) && (first.text == "+" || spaced)
	case !isAlphanumeric(first.text) || !isAlphanumeric(last.text) || first.text == "and" || last.text == "and" || last.text == "the":
		return false
	case end == p.at+1:
		return marked || !slices.Contains(everydayWords, first.text) || strings.ToUpper(first.text) == p.text[first.start:first.end]
	}
	return true
}

// hasLooseDash reports whether a dash with a space after it comes before end.
func (p *parser) hasLooseDash(end int) bool {
	for i := p.at; i+1 < end; i++ {
		if p.tokens[i].text == "-" && p.tokens[i].end < p.tokens[i+1].start {
			return true
		}
	}
	return false
}

func isAlphanumeric(text string) bool {
	return len(text) > 1 || isDigit(text[0]) || 'a' <= text[0] && text[0] <= 'z'
}
