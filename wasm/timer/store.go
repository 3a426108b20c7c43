package timer

import (
	"errors"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// The codes of a store that fails.
const (
	// StoreBusy means that nothing happened and that the call can be repeated.
	StoreBusy    fault.Code = "TIMER_STORE_BUSY"
	StoreFailed  fault.Code = "TIMER_STORE_FAILED"
	StoreDamaged fault.Code = "TIMER_STORE_DAMAGED"
	StoreNewer   fault.Code = "TIMER_STORE_NEWER"
	StateUnknown fault.Code = "TIMER_STATE_UNKNOWN"
)

// A Store runs one statement on a project's SQLite database, outside any
// transaction. Its errors are [ErrAbsent], a [*StoreError] or a coded fault.
type Store func(Statement) ([]Row, error)

// A Statement is SQL with its arguments, each a string, an integer, a boolean or nil.
type Statement struct {
	SQL  string `json:"sql"`
	Args []any  `json:"args,omitempty"`
	// Create asks for the database to be made if there is none.
	Create bool `json:"create,omitempty"`
}

// A Row holds strings, numbers (int64 or float64) and nils.
type Row []any

// ErrAbsent is a store's answer when the project has no database.
var ErrAbsent = errors.New("timer: the project has no database")

// A StoreError is a failure of SQLite, or of the file system beneath it.
type StoreError struct {
	// Code is SQLite's extended result code, or 0 if SQLite was not reached.
	Code    int    `json:"code"`
	Message string `json:"message"`
	Path    string `json:"path"`
}

func (e *StoreError) Error() string { return e.Path + ": " + e.Message }

// SQLite's result codes: https://sqlite.org/rescode.html.
const (
	sqliteError    = 1 // our SQL is fixed, so this is a table or column gone missing
	sqliteBusy     = 5
	sqliteLocked   = 6
	sqliteReadOnly = 8
	sqliteIO       = 10
	sqliteCorrupt  = 11
	sqliteFull     = 13
	sqliteProtocol = 15
	sqliteNotADB   = 26

	sqliteIOWrite   = sqliteIO | 3<<8
	sqliteIOShmOpen = sqliteIO | 18<<8
	sqliteIOShmSize = sqliteIO | 19<<8
)

// explain turns a store's error into a coded one. changing says whether the
// statement would have changed a timer.
func explain(err error, changing bool) error {
	failure, ok := errors.AsType[*StoreError](err)
	if !ok {
		return err
	}
	const remedy = "free disk space or make the folder writable, or set the stateRoot option to another folder"
	switch primary := failure.Code & 0xff; {
	case primary == sqliteBusy, primary == sqliteLocked, primary == sqliteProtocol:
		return fault.New(StoreBusy, "another process is holding %s", failure.Path).Next("call again")
	case primary == sqliteCorrupt, primary == sqliteNotADB, primary == sqliteError:
		return fault.New(StoreDamaged, "%s is damaged and was left as it is", failure.Path).
			Next("restore it from a backup, or move its folder away to start with no timers")
	case primary == sqliteFull, failure.Code == sqliteIOWrite, failure.Code == sqliteIOShmOpen, failure.Code == sqliteIOShmSize:
		return fault.New(StoreFailed, "there is no room to write %s; no timer was changed", failure.Path).Next(remedy)
	case primary == sqliteReadOnly:
		return fault.New(StoreFailed, "%s is read-only; no timer was changed", failure.Path).Next(remedy)
	case primary == sqliteIO && changing:
		// A commit that was written but not synced may yet be read back.
		return fault.New(StateUnknown, "the disk failed while %s was being written", failure.Path).
			Next("call timer_get to see whether the change was kept")
	default:
		return fault.New(StoreFailed, "%s cannot be used (%s); no timer was changed", failure.Path, failure.Message).Next(remedy)
	}
}
