// Package pronounce turns the words of a phrase into the phonemes that the
// voices were trained on: IPA, written the way espeak-ng writes it.
package pronounce

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/synthesize/spoken"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// Phrase returns the phonemes and marks of a phrase from package spoken.
// language is a name in espeak-ng, which must be installed for any but English.
func Phrase(ctx context.Context, phrase, language string) (string, error) {
	if accent, english := AccentOf(language); english {
		return English(phrase, accent), nil
	}
	var clauses []string
	for clause, mark := range spoken.Clauses(phrase) {
		ipa, err := espeak(ctx, clause, language)
		if err != nil {
			return "", err
		}
		clauses = append(clauses, ipa+mark)
	}
	return strings.Join(clauses, " "), nil
}

// espeak asks espeak-ng for the phonemes of a clause. It is a separate program
// because of its licence.
func espeak(ctx context.Context, clause, language string) (string, error) {
	command := exec.CommandContext(ctx, "espeak-ng", "-q", "--ipa", "-b", "1", "-v", language, "--stdin")
	command.Stdin = strings.NewReader(clause + "\n")
	output, err := command.Output()
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case errors.Is(err, exec.ErrNotFound):
		return "", fault.Invalid("this voice's language (%s) needs the espeak-ng program", language).
			Next("install espeak-ng, or choose an English voice")
	case err != nil:
		return "", fmt.Errorf("espeak-ng, for the language %q: %w", language, err)
	}
	// A borrowed word comes between the names of two languages: (en)wˈɜːd(fr).
	var ipa strings.Builder
	for rest := string(output); rest != ""; {
		var phonemes string
		phonemes, rest, _ = strings.Cut(rest, "(")
		_, rest, _ = strings.Cut(rest, ")")
		ipa.WriteString(phonemes)
	}
	words := strings.Fields(norm.NFD.String(ipa.String()))
	if len(words) == 0 {
		return "", fault.Invalid("this voice cannot say %s", fault.Quote(clause)).Next("write it in the voice's language (%s)", language)
	}
	return strings.Join(words, " "), nil
}
