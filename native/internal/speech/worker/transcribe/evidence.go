package transcribe

import (
	"slices"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/transcript"
)

// The detector's probabilities for a hint of speech, and for speech beyond much doubt.
const faintSpeech, clearSpeech = 0.2, 0.85

// mayHoldSpeech reports whether p is worth giving to Parakeet.
func (p piece) mayHoldSpeech() bool {
	return slices.ContainsFunc(p.frames, func(f frame) bool { return f.wanted && f.probability >= faintSpeech })
}

// withoutInventions drops the few words that a model writes for a bar of music or a
// noise: a group that stands alone, and that the audio does not bear out.
func (p piece) withoutInventions(words []transcript.Word) (kept []transcript.Word) {
	const isolation, maxWords = 1.0, 5
	for group := range splitWords(words, func(word, next transcript.Word) bool { return next.Start-word.End >= isolation }) {
		if len(group) > maxWords || p.bearsOut(group) {
			kept = append(kept, group...)
		}
	}
	return kept
}

// bearsOut reports whether the audio supports some words. If the model was sure of them, a
// hint of speech is enough. Otherwise it takes clear speech that lasts, or that rises above the background.
func (p piece) bearsOut(words []transcript.Word) bool {
	const minClear, ampleClear, minRise = 0.1, 1.2, 4
	around := p.between(words[0].Start-wordMargin, words[len(words)-1].End+wordMargin)
	if meanLogProb(words) > confidentLogProb {
		return around.likely(faintSpeech) > 0
	}
	clearSeconds := around.likely(clearSpeech)
	return clearSeconds >= ampleClear || clearSeconds >= minClear && around.meanEnergy() >= minRise*p.background()
}

// background returns the median energy of what is not speech. It is 0 if there is
// too little of that to measure, as in a recording that was trimmed to one word.
func (p piece) background() float64 {
	var energies []float32
	for _, f := range p.frames {
		if !f.speech {
			energies = append(energies, f.energy)
		}
	}
	if len(energies) < second/3 {
		return 0
	}
	slices.Sort(energies)
	return float64(energies[len(energies)/2])
}
