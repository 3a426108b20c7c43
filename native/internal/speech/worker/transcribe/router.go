package transcribe

import (
	"context"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/transcript"
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/transcribe/internal/spelling"
)

const (
	// Parakeet is surer than this, as a mean log-probability, of clear speech in its languages.
	confidentLogProb = -0.15
	// phrasePause is the silence, in seconds, at which the language may change.
	phrasePause = 0.25
	// With fewer seconds of speech, an accent cannot be told from another language.
	minForeignSpeech = 0.8
	// certainOdds is where the spelling alone shows that a text is English.
	certainOdds = 1000
)

// A router has Parakeet recognise a piece, and passes to Whisper the phrases that
// are in a language that Parakeet lacks. For those it writes gibberish or nothing.
type router struct {
	models   Models
	whisper  whisper
	language string
	// preciseTimes is [Options.PreciseTimes].
	preciseTimes bool
}

func (r router) recognize(ctx context.Context, p piece) (heard passage, err error) {
	parakeet := func(p piece) ([]transcript.Word, error) { return r.parakeet(ctx, p) }
	heard.words, err = parakeet(p)
	if err != nil {
		return heard, err
	}
	if r.language == "" {
		for _, suspect := range p.suspects(heard.words) {
			if err := r.replaceIfForeign(ctx, suspect, &heard); err != nil {
				return heard, err
			}
		}
	}
	heard.words, err = p.fillGaps(heard.words, parakeet)
	if err != nil {
		return heard, err
	}
	heard.finish(p)
	own := p.allSpeech() - heard.foreign
	if len(heard.words) == 0 || own < heard.foreign {
		return heard, nil
	}
	language := r.language
	if language == "" {
		language, err = r.identify(ctx, p, heard.words)
		// Even words in which the detector found no speech are in some language.
		heard.languages = heard.languages.add(language, max(own, seconds(1)))
	}
	if r.preciseTimes && err == nil {
		heard.words, err = r.retime(ctx, p, heard.words, language)
	}
	return heard, err
}

// retime improves the words' times with the assistant's.
func (r router) retime(ctx context.Context, p piece, words []transcript.Word, language string) ([]transcript.Word, error) {
	for i := range words {
		words[i].Start, words[i].End = words[i].Start-p.start(), words[i].End-p.start()
	}
	clip := Clip{Samples: p.levelled(), SoundEnd: words[len(words)-1].End + wordMargin, Language: language, Thorough: true}
	other, err := r.models.Assistant.Recognize(ctx, clip)
	return p.place(blendTimes(words, other.words())), err
}

// parakeet returns the words in p. What the model makes of a lone word depends on
// the silence around it, so a short piece is tried with several amounts until it is sure.
func (r router) parakeet(ctx context.Context, p piece) (best []transcript.Word, err error) {
	const maxLoneWord = 2
	paddings := []float64{0}
	if p.seconds() < maxLoneWord {
		paddings = []float64{0.25, 0, 0.125}
	}
	for _, padding := range paddings {
		silence := make([]float32, int(padding*SampleRate))
		heard, err := r.models.Parakeet.Recognize(ctx, Clip{Samples: slices.Concat(silence, p.levelled(), silence), Language: r.language})
		if err != nil {
			return nil, err
		}
		words := heard.words()
		for i := range words {
			words[i].Start, words[i].End = words[i].Start-padding, words[i].End-padding
		}
		if words != nil && (best == nil || meanLogProb(words) > meanLogProb(best)) {
			best = words
		}
		if best != nil && meanLogProb(best) > confidentLogProb {
			break
		}
	}
	return p.place(best), nil
}

// suspects returns the stretches of p in which Parakeet was unsure or wrote nothing.
func (p piece) suspects(words []transcript.Word) (found []piece) {
	// A word or two amid gibberish can be confident by chance.
	const minConfidentWords = 3
	gaps, phrases := p.gaps(words, second), p.speechRuns(frameCount(phrasePause))
	from, start := 0, -1
	for i, phrase := range phrases {
		to := len(p.frames)
		if i+1 < len(phrases) {
			to = (phrase.to + phrases[i+1].from) / 2
		}
		stretch := p.slice(from, to)
		own := stretch.within(words)
		skipped := slices.ContainsFunc(gaps, func(g gap) bool { return g.speech.start() < stretch.end() && stretch.start() < g.speech.end() })
		switch unsure := skipped || meanLogProb(own) < confidentLogProb; {
		case unsure && start < 0:
			start = from
		case !unsure && start >= 0 && len(own) >= minConfidentWords:
			found, start = append(found, p.slice(start, from)), -1
		}
		from = to
	}
	if start >= 0 {
		found = append(found, p.slice(start, len(p.frames)))
	}
	return found
}

// within returns the words whose middles lie in p.
func (p piece) within(words []transcript.Word) []transcript.Word {
	return slices.DeleteFunc(slices.Clone(words), func(word transcript.Word) bool { return !p.holds(word) })
}

func (p piece) holds(word transcript.Word) bool {
	middle := (word.Start + word.End) / 2
	return p.start() <= middle && middle < p.end()
}

func (r router) replaceIfForeign(ctx context.Context, p piece, heard *passage) error {
	own := p.within(heard.words)
	english := spelling.EnglishOdds(textOf(own))
	if p.allSpeech() < minForeignSpeech || english >= certainOdds && p.gaps(own, second) == nil {
		return nil
	}
	odds, err := r.models.Assistant.Identify(ctx, Clip{Samples: p.levelled(), Thorough: true})
	if err != nil {
		return err
	}
	odds["en"] *= max(english, 1)
	var inside, outside float64
	for language, probability := range odds {
		if slices.Contains(transcript.ParakeetLanguages, language) {
			inside += probability
		} else {
			outside += probability
		}
	}
	if outside < requiredOdds(own)*inside {
		return nil
	}
	other, err := r.whisper.recognize(ctx, p, "")
	language := other.languages.leader()
	if err != nil || language == "" || slices.Contains(transcript.ParakeetLanguages, language) {
		return err
	}
	heard.words = insert(slices.DeleteFunc(heard.words, p.holds), other.words)
	heard.languages = heard.languages.add(language, p.allSpeech())
	heard.foreign += p.allSpeech()
	return nil
}

// requiredOdds returns how much likelier other languages must sound than all of Parakeet's.
// The surer Parakeet was of its words, the more it takes: Croatian sounds much like Serbian.
func requiredOdds(words []transcript.Word) float64 {
	const least, most, gibberishLogProb = 10, 1000, -0.4
	if len(words) == 0 {
		return least
	}
	sureness := (meanLogProb(words) - gibberishLogProb) / (confidentLogProb - gibberishLogProb)
	return least * math.Pow(most/least, min(max(sureness, 0), 1))
}

// identify returns the language of words that Parakeet wrote, since it does not say.
// The sound alone can mislead where there is an accent, so the spelling counts too.
func (r router) identify(ctx context.Context, p piece, words []transcript.Word) (string, error) {
	const sampleSeconds = 10
	text := textOf(words)
	english := spelling.EnglishOdds(text)
	if english >= certainOdds {
		return "en", nil
	}
	sample := p.between(p.start(), words[0].Start+sampleSeconds)
	odds, err := r.models.Assistant.Identify(ctx, Clip{Samples: sample.levelled(), Thorough: sample.allSpeech() < sampleSeconds/2})
	if err != nil {
		return "", err
	}
	odds["en"] *= english
	candidates := votes{}
	for _, language := range transcript.ParakeetLanguages {
		if strings.ContainsFunc(text, func(r rune) bool { return unicode.IsDigit(r) || unicode.Is(transcript.Alphabet(language), r) }) {
			candidates[language] = odds[language]
		}
	}
	return candidates.leader(), nil
}
