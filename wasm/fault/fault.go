// Package fault defines the coded error that every tool reports. Its text is
// written for a model to act on: "CODE: what happened. Next step: what to do."
package fault

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/opencode-utilities/opencode-utilities/wasm/wire"
)

// A Code names a kind of failure. Codes are part of the public contract;
// each package declares its own beside the code that raises them.
type Code = wire.Code

// The codes that any tool can report.
const (
	InputInvalid Code = "INPUT_INVALID"
	InputLimit   Code = "INPUT_LIMIT"
	Cancelled    Code = "CANCELLED"
	Internal     Code = "INTERNAL"
)

// An Error is a failure with a code and advice on what to do next.
type Error struct {
	Code Code `json:"code"`
	// Key is the input key at fault, if one is.
	Key string `json:"key,omitempty"`
	// Problem and NextStep are clauses without a closing full stop.
	Problem  string `json:"problem"`
	NextStep string `json:"nextStep"`
	// Crash is set when code panicked or a program died. See [wire.Failure].
	Crash string `json:"crash,omitempty"`
}

// New returns an error whose problem is formatted as by [fmt.Sprintf].
func New(code Code, format string, args ...any) *Error {
	return &Error{Code: code, Problem: fmt.Sprintf(format, args...), NextStep: "correct the input and call again"}
}

// Invalid is [New] with [InputInvalid].
func Invalid(format string, args ...any) *Error {
	return New(InputInvalid, format, args...)
}

// Next sets what the caller should do and returns e.
func (e *Error) Next(format string, args ...any) *Error {
	e.NextStep = fmt.Sprintf(format, args...)
	return e
}

func (e *Error) Error() string {
	subject := ""
	if e.Key != "" {
		subject = e.Key + ": "
	}
	return string(e.Code) + ": " + subject + abridge(e.Problem) + ". Next step: " + e.NextStep + "."
}

// abridge cuts the middle out of a problem that repeats a very long input, such
// as a path. A model pays to read the message, and the cause is at one end.
func abridge(problem string) string {
	const kept = 750 // bytes at each end
	if len(problem) <= 2*kept {
		return problem
	}
	return strings.ToValidUTF8(problem[:kept]+"…"+problem[len(problem)-kept:], "")
}

// At blames err on an input key. Keys nest from the inside out, so
// At("participants[0]", At("timezone", err)) names participants[0].timezone.
// It returns nil for a nil error.
func At(key string, err error) error {
	if err == nil {
		return nil
	}
	blamed := *From(err)
	if blamed.Key != "" && blamed.Key[0] != '[' {
		key += "."
	}
	blamed.Key = key + blamed.Key
	return &blamed
}

// From returns the [Error] in err's chain. Any other error is [Internal].
func From(err error) *Error {
	if coded, ok := errors.AsType[*Error](err); ok {
		return coded
	}
	return New(Internal, "%v", err).Next("call again, and report this as a bug if it recurs")
}

// Is reports whether err carries code.
func Is(err error, code Code) bool {
	coded, ok := errors.AsType[*Error](err)
	return ok && coded.Code == code
}

// Quote quotes a user's text for a message, cutting it short if it is long.
func Quote(text string) string {
	const maxRunes = 60
	if utf8.RuneCountInString(text) > maxRunes {
		text = fmt.Sprintf("%.*s…", maxRunes, text)
	}
	return strconv.Quote(text)
}
