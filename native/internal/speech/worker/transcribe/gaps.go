package transcribe

import (
	"cmp"
	"slices"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/transcript"
)

const (
	// wordMargin is how far a word's sound may reach beyond its times, in seconds.
	wordMargin = 0.2
	// minGapSpeech is the least clear speech, in seconds, that is taken for missing words.
	minGapSpeech = 0.5
	// Words from a second attempt are kept only above this mean log-probability,
	// since a model may have been right to write nothing for a laugh or a cough.
	minRetryLogProb = -0.7
)

// A gap is speech that no word accounts for.
type gap struct {
	// speech runs from the first frame of speech to the last. clip adds the silence around it.
	speech, clip piece
}

// gaps returns the speech in p that is outside the words. A pause of over maxPause frames ends a gap.
func (p piece) gaps(words []transcript.Word, maxPause int) (found []gap) {
	for i := range len(words) + 1 {
		from, to := p.start(), p.end()
		outer := [2]float64{from, to}
		if i > 0 {
			outer[0], from = words[i-1].End, words[i-1].End+wordMargin
		}
		if i < len(words) {
			outer[1], to = words[i].Start, words[i].Start-wordMargin
		}
		between := p.between(from, to)
		for _, run := range between.speechRuns(maxPause) {
			speech := between.slice(run.from, run.to)
			if speech.likely(clearSpeech) >= max(minGapSpeech, speech.allSpeech()/2) {
				found = append(found, gap{speech, p.between(max(outer[0], speech.start()-wordMargin), min(outer[1], speech.end()+wordMargin))})
			}
		}
	}
	return found
}

// fillGaps has each gap recognised again, by itself. Models skip a speaker who is
// fainter than the rest, or the second of two languages, but not when that is all they hear.
func (p piece) fillGaps(words []transcript.Word, recognize func(piece) ([]transcript.Word, error)) ([]transcript.Word, error) {
	// A second round is for what is left of a gap that the first filled in part.
	const rounds = 2
	tried := map[[2]float64]bool{}
	for range rounds {
		for _, clip := range p.gapClips(words) {
			times := [2]float64{clip.start(), clip.end()}
			if tried[times] {
				continue
			}
			tried[times] = true
			more, err := recognize(clip)
			if err != nil {
				return nil, err
			}
			if len(more) == 0 || meanLogProb(more) < minRetryLogProb {
				continue
			}
			words = insert(words, more)
		}
	}
	return words, nil
}

// gapClips halves a gap that is most of its piece, which would only fail again as it is.
func (p piece) gapClips(words []transcript.Word) (clips []piece) {
	const minDivisible = 4
	for _, g := range p.gaps(words, longSilence) {
		if g.clip.seconds() < max(minDivisible, p.seconds()*3/4) {
			clips = append(clips, g.clip)
		} else {
			clips = append(clips, g.clip.halves()...)
		}
	}
	return clips
}

// insert puts more words in their place. If the neighbours' times were off, the
// gap held some of their sound, so words that only repeat them are left out.
func insert(words, more []transcript.Word) []transcript.Word {
	at, _ := slices.BinarySearchFunc(words, more[0].Start, func(w transcript.Word, time float64) int { return cmp.Compare(w.Start, time) })
	more = more[overlap(words[:at], more):]
	more = more[:len(more)-overlap(more, words[at:])]
	return slices.Insert(words, at, more...)
}

// overlap counts the words that both end one list and start another.
func overlap(before, after []transcript.Word) int {
	same := func(a, b transcript.Word) bool { return letters(a.Text) == letters(b.Text) }
	for n := min(len(before), len(after)); n > 0; n-- {
		if slices.EqualFunc(before[len(before)-n:], after[:n], same) {
			return n
		}
	}
	return 0
}
