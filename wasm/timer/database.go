package timer

import (
	"errors"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// A database is a store whose format has been checked, for the length of one
// call. The zero value stands for a project with no timers.
type database struct{ store Store }

// open checks the format and migrates an older one. Unless create is set, a
// project that has no database is left without one.
func open(store Store, create bool) (database, error) {
	if store == nil {
		store = noStore
	}
	rows, err := store(Statement{SQL: `PRAGMA user_version`, Create: create})
	if errors.Is(err, ErrAbsent) {
		return database{}, nil
	}
	if err != nil {
		return database{}, explain(err, false)
	}
	db := database{store}
	switch format := integerOf(rows[0][0]); {
	case format == currentFormat:
		return db, nil
	case format == 0 && !create:
		return database{}, nil
	case format < 0 || format > currentFormat:
		return database{}, fault.New(StoreNewer, "the timers are in format %d, which a later release wrote", format).
			Next("update opencode-utilities")
	default:
		return db, db.migrate(format)
	}
}

// noStore is how a nil [Store] behaves.
func noStore(statement Statement) ([]Row, error) {
	if statement.Create {
		return nil, fault.New(StoreFailed, "the program has no timer store").Next("give the tools a timer.Store")
	}
	return nil, ErrAbsent
}

func (db database) query(sql string, args ...any) ([]Row, error) {
	return db.run(Statement{SQL: sql, Args: args}, false)
}

// number runs a query for a single number. No row, or NULL, is 0.
func (db database) number(sql string, args ...any) (int64, error) {
	rows, err := db.query(sql, args...)
	if len(rows) == 0 {
		return 0, err
	}
	return integerOf(rows[0][0]), nil
}

// change runs a statement that is on the disk by the time it returns.
func (db database) change(sql string, args ...any) ([]Row, error) {
	if _, err := db.query(`PRAGMA synchronous = FULL`); err != nil {
		return nil, err
	}
	return db.run(Statement{SQL: sql, Args: args}, true)
}

// changeUnsynced is change for bookkeeping that may be lost to a power cut. It
// is still atomic, and does not wait for the disk.
func (db database) changeUnsynced(sql string, args ...any) ([]Row, error) {
	if _, err := db.query(`PRAGMA synchronous = NORMAL`); err != nil {
		return nil, err
	}
	return db.query(sql, args...)
}

// run executes a statement. changing says whether it may change a timer.
func (db database) run(statement Statement, changing bool) ([]Row, error) {
	if db.store == nil {
		return nil, nil
	}
	rows, err := db.store(statement)
	if errors.Is(err, ErrAbsent) {
		return nil, fault.New(StoreBusy, "the timers were moved during the call").Next("call again")
	}
	return rows, explain(err, changing)
}
