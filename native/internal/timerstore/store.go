// Package timerstore is the native side of a project's timer database. It only
// runs statements; package timer writes them all.
package timerstore

import (
	"database/sql"
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"sync"
	"time"

	"modernc.org/sqlite"
	sqlitecodes "modernc.org/sqlite/lib"

	"github.com/opencode-utilities/opencode-utilities/native/internal/folder"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/timer"
)

// busyTimeout is how long a statement keeps trying a database that others hold.
const busyTimeout = 15 * time.Second

// A Store opens its database on first use. It is safe for concurrent use.
type Store struct {
	stateRoot, directory string

	mu   sync.Mutex
	db   *sql.DB
	path string
	file fs.FileInfo
}

// New returns the store of the project that directory belongs to. An empty
// stateRoot is the default one.
func New(stateRoot, directory string) *Store {
	return &Store{stateRoot: stateRoot, directory: directory}
}

// Run is a [timer.Store].
func (s *Store) Run(statement timer.Statement) ([]timer.Row, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	// SQLite's own busy_timeout does not cover every wait, such as the switch to WAL.
	for deadline := time.Now().Add(busyTimeout); ; time.Sleep(time.Millisecond + rand.N(8*time.Millisecond)) {
		rows, err := s.run(statement)
		if _, coded := errors.AsType[*fault.Error](err); err == nil || coded || errors.Is(err, timer.ErrAbsent) {
			return rows, err
		}
		failure := &timer.StoreError{Message: err.Error(), Path: s.path}
		if fromSQLite, ok := errors.AsType[*sqlite.Error](err); ok {
			failure.Code = fromSQLite.Code()
		} else if errors.Is(err, errCutShort) {
			failure.Code = sqlitecodes.SQLITE_CORRUPT
		}
		if failure.Code&0xff != sqlitecodes.SQLITE_BUSY || time.Now().After(deadline) {
			return nil, failure
		}
	}
}

// Close releases the database. A later statement opens it again.
func (s *Store) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.close()
}

func (s *Store) close() error {
	if s.db == nil {
		return nil
	}
	err := s.db.Close()
	s.db = nil
	return err
}

func (s *Store) run(statement timer.Statement) ([]timer.Row, error) {
	// Writing to a database that was deleted or moved under us would lose the timer.
	if now, err := os.Lstat(s.path); s.db == nil || err != nil || !os.SameFile(now, s.file) {
		_ = s.close()
		if err := s.open(statement.Create); err != nil {
			return nil, err
		}
	} else if now.Size() > 0 && now.Size() < pageBytes {
		return nil, errCutShort
	}
	result, err := s.db.Query(statement.SQL, statement.Args...)
	if err != nil {
		return nil, err
	}
	defer result.Close()
	columns, err := result.Columns()
	if err != nil {
		return nil, err
	}
	var rows []timer.Row
	for result.Next() {
		row, cells := make(timer.Row, len(columns)), make([]any, len(columns))
		for i := range row {
			cells[i] = &row[i]
		}
		if err := result.Scan(cells...); err != nil {
			return nil, err
		}
		rows = append(rows, row)
	}
	return rows, result.Err()
}

func (s *Store) open(create bool) error {
	root, err := folder.State(s.stateRoot)
	if err != nil {
		return err
	}
	s.path = root
	project, err := findProject(root, s.directory)
	if err != nil {
		return err
	}
	home, err := project.locate()
	if err != nil {
		return err
	}
	s.path, err = folder.Join(home, databaseFile)
	if err != nil {
		return err
	}
	s.file, err = os.Lstat(s.path)
	if errors.Is(err, fs.ErrNotExist) {
		if !create {
			return timer.ErrAbsent
		}
		s.file, err = createPrivate(s.path)
	}
	if err != nil {
		return err
	}
	project.mark(home)
	s.db, err = openDatabase(s.path)
	return err
}
