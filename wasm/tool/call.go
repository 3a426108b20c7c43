package tool

import (
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/options"
)

// A Call is everything that a tool knows of the world, handed in by its host.
type Call struct {
	// Now is the time of the call. Its zero value means the current time.
	Now time.Time
	// Options are the user's settings. Nil means the defaults.
	Options *options.Options
	// SystemZone names the system's time zone.
	SystemZone string
	// Directory is the folder that relative paths start from.
	Directory string
	// Session and Agent identify the caller inside OpenCode. Elsewhere they are empty.
	Session, Agent string

	// Approve decides on permissions. With none, all are denied.
	Approve func([]Permission) error
	// OnProgress, if set, is told how a long call is going.
	OnProgress func(Progress)

	assumed []string
}

// Progress is how far one step of a long call has come.
type Progress struct {
	Message string
	// Done and Total share a unit. Total is 0 when it is unknown.
	Done, Total float64
}

// Require returns nil once the call may do all that needs describe. A tool
// calls it after checking its input and before any effect, and returns its
// error unchanged. The plugin answers by running the whole call again with its
// grants, so what comes before Require must be safe to repeat.
func (c *Call) Require(needs ...Permission) error {
	if len(needs) == 0 {
		return nil
	}
	if c.Approve == nil {
		return fault.New(PermissionDenied, "nobody can approve %s", needs[0].Action).Next("give the call an Approve function")
	}
	return c.Approve(needs)
}

// fresh returns a copy of c for one run of a tool, with its defaults filled in.
// A host may reuse c, and what one run assumed must not reach the next.
func (c *Call) fresh() *Call {
	filled := *c
	filled.assumed = nil
	filled.Now, filled.Options = c.now(), c.settings()
	return &filled
}

// now is c.Now, or the current time if that is zero.
func (c *Call) now() time.Time {
	if c.Now.IsZero() {
		return time.Now().UTC().Truncate(time.Millisecond)
	}
	return c.Now
}

// settings is c.Options, or the defaults if that is nil.
func (c *Call) settings() *options.Options {
	if c.Options == nil {
		defaults, _ := options.Parse(nil) // the defaults are valid
		return defaults
	}
	return c.Options
}

// Report passes progress on to whoever is watching.
func (c *Call) Report(progress Progress) {
	if c.OnProgress != nil {
		c.OnProgress(progress)
	}
}
