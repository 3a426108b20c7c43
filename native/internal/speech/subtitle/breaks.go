package subtitle

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The costs of a break between two tokens, from the best place to the worst.
// At the end of a sentence it costs nothing.
const (
	afterClause  = 1.5
	afterSegment = 2.5
	beforeClause = 3
	beforePhrase = 4.5
	betweenWords = 7
	withinPhrase = 14
	withinWord   = 20
	forbidden    = 60
)

const (
	sentenceMarks = ".!?…。！？؟।۔։።"
	clauseMarks   = ",;:—–、，；：،؛"
	// noLineStart are the characters, other than punctuation, that cannot start a line.
	noLineStart = "ーぁぃぅぇぉっゃゅょァィゥェォッャュョ々ะาำๆ"
	// thaiLeadingVowels are written before their consonant, so they start a syllable.
	thaiLeadingVowels = "เแโใไ"
)

// breakCost rates a break between two tokens of one channel. A pause makes any place better.
func breakCost(before, after token, language string) float64 {
	cost := textBreakCost(before, after, language)
	if before.endsSegment && cost < withinPhrase {
		cost = min(cost, afterSegment)
	}
	const shortPause, longPause, longPauseShare = 0.15, 1.0, 0.25
	pause := (after.start - before.end - shortPause) / (longPause - shortPause)
	return cost * (1 - (1-longPauseShare)*max(0, min(pause, 1)))
}

func textBreakCost(before, after token, language string) float64 {
	last, _ := utf8.DecodeLastRuneInString(before.text)
	first, _ := utf8.DecodeRuneInString(after.text)
	switch {
	case strings.ContainsRune(noLineStart+sentenceMarks+clauseMarks, first) && !strings.ContainsFunc(after.text, isAlphanumeric),
		strings.ContainsRune(noLineStart, first), unicode.In(first, unicode.Pe, unicode.Mark), after.text == "»",
		strings.ContainsRune(thaiLeadingVowels+"¿¡", last), unicode.Is(unicode.Ps, last), before.text == "«":
		return forbidden
	case before.endsSentence:
		return 0
	case strings.ContainsRune(clauseMarks, finalMark(before.text)):
		return afterClause
	case !after.spaced:
		return unspacedBreakCost(last, first)
	}
	words := functionWordsOf[language]
	previous, next := strings.ToLower(before.text), strings.ToLower(strings.TrimFunc(after.text, unicode.IsPunct))
	switch {
	case words.bindsToNext(previous), isAbbreviation(before.text), unicode.IsDigit(last), isName(before.text) && isName(after.text):
		return withinPhrase
	case slices.Contains(words.conjunctions, next):
		return beforeClause
	case slices.Contains(words.prepositions, next), unicode.Is(unicode.Thai, first): // Thai has spaces only between phrases
		return beforePhrase
	}
	return betweenWords
}

// unspacedBreakCost rates a break between two characters with no space between them.
func unspacedBreakCost(last, first rune) float64 {
	isHiragana := func(r rune) bool { return unicode.Is(unicode.Hiragana, r) }
	switch {
	// A particle ends a phrase in Japanese and Chinese.
	case strings.ContainsRune("はがにでともへて", last) && !isHiragana(first), strings.ContainsRune("を的了", last):
		return beforePhrase
	// Other Japanese words end in hiragana too, but the polite prefixes start one.
	case isHiragana(last) && !isHiragana(first) && last != 'お' && last != 'ご':
		return betweenWords
	case strings.ContainsRune("/-_", last), strings.ContainsRune(thaiLeadingVowels, first):
		return betweenWords
	case unicode.Is(unicode.Han, last) && !isHiragana(first), isHiragana(last):
		return withinPhrase
	}
	return withinWord
}

// endsSentence reports whether a sentence ends with word, given the word after it.
func endsSentence(word, next string) bool {
	mark := finalMark(word)
	first, _ := utf8.DecodeRuneInString(next)
	if mark == '.' || mark == '…' {
		return !isAbbreviation(word) && !unicode.IsLower(first)
	}
	return strings.ContainsRune(sentenceMarks, mark)
}

// finalMark returns the last character of word, inside any closing quotes and brackets.
func finalMark(word string) rune {
	mark, _ := utf8.DecodeLastRuneInString(strings.TrimRightFunc(word, func(r rune) bool {
		return unicode.In(r, unicode.Pe, unicode.Quotation_Mark)
	}))
	return mark
}

var titles = []string{"Mr", "Mrs", "Ms", "Dr", "Prof", "St", "Sr", "Sra", "Dra", "Mme", "Hr", "Fr", "vs"}

// isAbbreviation reports whether word is a title or an initial, whose full stop ends no sentence.
func isAbbreviation(word string) bool {
	stem, dotted := strings.CutSuffix(word, ".")
	isInitial := utf8.RuneCountInString(stem) == 1 && isName(stem)
	return dotted && (isInitial || slices.Contains(titles, stem))
}

// isName reports whether word starts with a capital, other than the English "I".
func isName(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsUpper(first) && word != "I" && !strings.HasPrefix(word, "I'")
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
