// Package wire defines the JSON that passes between a host and the tools. It
// imports nothing else of this project, so a host links none of their data.
package wire

import "encoding/json"

// A Request is a call as it crosses into utilities.wasm or the helper.
type Request struct {
	// Tool is a name such as "time_now", and Input is that tool's JSON object.
	Tool  string          `json:"tool"`
	Input json.RawMessage `json:"input,omitempty"`
	// Options are the user's settings, as in opencode.json. Empty means the defaults.
	Options json.RawMessage `json:"options,omitempty"`
	// Now is the Unix time in milliseconds. 0 means the current time.
	Now int64 `json:"now"`
	// SystemZone is an IANA name or a value of TZ. If neither it nor the options
	// name a zone, a call that needs the user's zone fails rather than assume UTC.
	SystemZone string `json:"systemZone,omitempty"`
	// Directory is the folder that relative paths start from.
	Directory string `json:"directory,omitempty"`
	// Session and Agent identify the caller inside OpenCode.
	Session string `json:"session,omitempty"`
	Agent   string `json:"agent,omitempty"`
	// Granted echoes the Needs of earlier responses, once they are allowed.
	Granted []Permission `json:"granted,omitempty"`
}

// A Response has exactly one of its fields set.
type Response struct {
	Output any `json:"output,omitempty"`
	// Needs means that nothing has happened yet: ask, then repeat the request.
	Needs []Permission `json:"needs,omitempty"`
	Error *Failure     `json:"error,omitempty"`
}

// A Code names a kind of failure, such as INPUT_INVALID.
type Code string

// A Failure is an error on the wire. Its message starts with the code.
type Failure struct {
	Code    Code   `json:"code"`
	Message string `json:"message"`
	// Crash is set when code panicked or a program died. Its first line says
	// how, and any others are stack frames. Unlike Message it never holds
	// input, so it is safe to log.
	Crash string `json:"crash,omitempty"`
}

func (f *Failure) Error() string { return f.Message }

// A Permission is one thing that a call must be allowed to do.
type Permission struct {
	Action    string   `json:"action"`
	Resources []string `json:"resources"`
	// Save is what "Always allow" stores.
	Save     []string       `json:"save,omitempty"`
	Metadata map[string]any `json:"metadata,omitempty"`
	// Implied marks a permission that is never asked for, because another of the
	// call's or the user's own act covers it. A rule that denies it still holds.
	Implied bool `json:"implied,omitempty"`
	// Stamp identifies the file behind a resource, so that a grant does not
	// carry over to another file put in its place.
	Stamp string `json:"stamp,omitempty"`
}
