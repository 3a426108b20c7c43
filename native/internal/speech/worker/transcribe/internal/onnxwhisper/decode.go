//go:build speech

package onnxwhisper

import (
	"context"
	"slices"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/transcript"
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/transcribe"
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/transcribe/internal/checkpoint"
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/transcribe/internal/token"
)

// decode writes down the encoded clip, taking the likeliest token each time.
func (p *pass) decode(ctx context.Context, clip transcribe.Clip) (transcribe.Recognition, error) {
	heard := transcribe.Recognition{Language: clip.Language, Unfinished: true}
	// The first token's logits tell the language, which a prompt would sway.
	p.length = 0
	if err := p.feed(ctx, token.Start); err != nil {
		return heard, err
	}
	heard.NoSpeech = token.Probability(p.logits, token.NoSpeech)
	if heard.Language == "" {
		index := token.Likeliest(p.logits[token.FirstLanguage:][:len(transcript.Languages)])
		heard.Language = transcript.Languages[index]
	}
	next := []token.ID{token.FirstLanguage + token.ID(slices.Index(transcript.Languages[:], heard.Language)), token.Transcribe}
	if clip.Prompt != "" {
		prompt := p.vocabulary.Encode(" " + clip.Prompt)
		room := checkpoint.TextPositions/2 - len(next) - 2
		p.length, next = 0, slices.Concat([]token.ID{token.Previous}, prompt[:min(len(prompt), room)], []token.ID{token.Start}, next)
	}

	err := p.write(ctx, clip, next, &heard)
	return heard, err
}

// write feeds the opening tokens, then chooses tokens until the text ends.
func (p *pass) write(ctx context.Context, clip transcribe.Clip, next []token.ID, heard *transcribe.Recognition) error {
	var chosen, text []token.ID
	for heard.Unfinished && len(chosen) < clip.TokenLimit() && !token.Stuck(text) {
		if err := p.feed(ctx, next...); err != nil {
			return err
		}
		id, logProbability := token.Choose(p.logits, chosen)
		switch {
		case id < token.End:
			heard.Confidence += logProbability
			text = append(text, id)
		case id == token.End, len(text) > 0 && clip.Exhausted(token.Seconds(id)):
			heard.Unfinished = false
		}
		chosen = append(chosen, id)
		next = chosen[len(chosen)-1:]
	}
	heard.Confidence /= float64(max(len(text), 1))
	heard.Segments = p.segments(chosen, clip.Seconds())
	return nil
}

// segments cuts the text at its time tokens. Text that has no closing time runs to the end.
func (p *pass) segments(tokens []token.ID, end float64) []transcript.Segment {
	var segments []transcript.Segment
	start, first := 0.0, 0
	for i, id := range tokens {
		if id < token.FirstTime {
			continue
		}
		time := token.Seconds(id)
		if i > first {
			segments = append(segments, transcript.Segment{Start: start, End: time, Text: p.vocabulary.Decode(tokens[first:i])})
		}
		start, first = time, i+1
	}
	if rest := p.vocabulary.Decode(tokens[first:]); rest != "" {
		segments = append(segments, transcript.Segment{Start: start, End: end, Text: rest})
	}
	return segments
}
