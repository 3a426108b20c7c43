package transcribe

import (
	"cmp"
	"context"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/transcript"
)

// decidingSpeech is how many seconds of one language decide that it is the recording's.
const decidingSpeech = 8

// A languageVote is the [recognizer] for Whisper alone. A word or two is too little
// to tell a language by, so it holds pieces back until the language is decided, and
// then has those that were taken for another language recognised again.
type languageVote struct {
	whisper  whisper
	language string

	held  []heldPiece
	votes votes
}

type heldPiece struct {
	piece   piece
	passage passage
}

// votes holds the seconds of speech in each language.
type votes map[string]float64

// add returns v with more seconds for a language. Like append, it takes a nil v.
func (v votes) add(language string, seconds float64) votes {
	if v == nil {
		v = votes{}
	}
	v[language] += seconds
	return v
}

// leader returns the language with most speech, or "" if there is none.
func (v votes) leader() (language string) {
	for _, code := range transcript.Languages {
		if v[code] > v[language] {
			language = code
		}
	}
	return language
}

func (v *languageVote) add(ctx context.Context, p piece) ([]passage, error) {
	heard, err := v.whisper.recognize(ctx, p, v.language)
	if err != nil || v.language != "" || len(heard.words) == 0 {
		return []passage{heard}, err
	}
	v.held = append(v.held, heldPiece{p.clone(), heard})
	// Every piece adds a minimum weight, so that only a few wait for the language to be decided.
	v.votes = v.votes.add(heard.languages.leader(), max(p.allSpeech(), p.seconds()/4))
	if v.votes[v.votes.leader()] < decidingSpeech {
		return nil, nil
	}
	return v.flush(ctx)
}

func (v *languageVote) flush(ctx context.Context) (passages []passage, err error) {
	v.language = cmp.Or(v.language, v.votes.leader())
	for _, held := range v.held {
		if held.passage.languages.leader() != v.language {
			held.passage, err = v.whisper.recognize(ctx, held.piece, v.language)
			if err != nil {
				return nil, err
			}
		}
		passages = append(passages, held.passage)
	}
	v.held = nil
	return passages, nil
}
