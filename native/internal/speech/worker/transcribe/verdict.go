package transcribe

import (
	"slices"
	"strings"
	"unicode"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/transcript"
)

// A verdict lists what seems wrong with a [Recognition].
type verdict struct {
	// faulty: the text repeats itself, or does not account for all the speech.
	faulty bool
	// unsure: the model thought its own words unlikely.
	unsure bool
	// hallucinated: the text is poor, and the model gave a high probability that
	// nobody spoke. That probability is reliable only in a full window.
	hallucinated bool
}

const (
	unsureLogProb = -0.8
	// These are values of [Recognition.NoSpeech].
	maybeNoSpeech, likelyNoSpeech = 0.25, 0.5
	// maxSkip is how many seconds of speech may go unaccounted for, since
	// the model often rounds its times to whole seconds.
	maxSkip = 2
	// maxTail is the same for the end, where only one time can be off.
	maxTail = 1.1
)

func judge(p piece, heard Recognition) verdict {
	text := transcript.Transcript{Segments: heard.Segments}.Text()
	looping, unsure := heard.Unfinished || repeats(text), meanLogProb(heard.words()) < unsureLogProb
	// For music the model writes only a word or two, however long the clip.
	meagre := sparse(distinctWords(text), p)
	return verdict{
		faulty: looping || text == "" || sparse(text, p) || skips(p, heard.Segments),
		unsure: unsure,
		hallucinated: heard.NoSpeech > likelyNoSpeech && (unsure || meagre || heard.Unfinished) ||
			heard.NoSpeech > maybeNoSpeech && (meagre && (unsure || looping) || heard.Unfinished && p.allSpeech() > maxSkip),
	}
}

// skips reports whether there is speech outside the segments, or a segment that
// lasts much longer than its text would take at the pace of the others.
func skips(p piece, segments []transcript.Segment) bool {
	var allLength, reached float64
	for _, segment := range segments {
		allLength += spokenLength(segment.Text)
	}
	for _, segment := range segments {
		speech, length := p.speech(reached, segment.End), spokenLength(segment.Text)
		if p.speech(reached, segment.Start) > maxSkip {
			return true
		}
		if others := allLength - length; others > length && speech > maxSkip+length*(p.allSpeech()-speech)/others {
			return true
		}
		reached = segment.End
	}
	return p.speech(reached, seconds(len(p.frames))) > maxTail
}

// sparse reports whether the text is too short for even the slowest speaker.
func sparse(text string, p piece) bool {
	const slowestPace, grace = 4, 1
	return spokenLength(text) < slowestPace*(p.allSpeech()-grace)
}

// spokenLength measures text in bytes, which suits most scripts, with each
// digit as long as its name.
func spokenLength(text string) float64 {
	length := len(text)
	for _, r := range text {
		if unicode.IsDigit(r) {
			length += 3
		}
	}
	return float64(length)
}

func distinctWords(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return !isWordy(r) })
	slices.Sort(words)
	return strings.Join(slices.Compact(words), " ")
}
