package timerstore

import (
	"database/sql"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"

	"github.com/opencode-utilities/opencode-utilities/native/internal/folder"
)

const (
	databaseFile = "timers.sqlite"
	pageBytes    = 4096
)

var errCutShort = errors.New("the file is cut short")

func openDatabase(path string) (*sql.DB, error) {
	// SQLite takes a file cut inside its header for an empty one, and fills a cut page
	// with zeros. Only while the write-ahead log has the rest of a page may the file end inside one.
	hasLog := sizeOf(path+"-wal") > 0
	if size := sizeOf(path); hasLog && size < pageBytes || !hasLog && size%pageBytes != 0 {
		return nil, errCutShort
	}
	location := url.URL{Scheme: "file", OmitHost: true, Path: filepath.ToSlash(path), RawQuery: "mode=rw"}
	db, err := sql.Open("sqlite", location.String())
	if err == nil {
		db.SetMaxOpenConns(1) // a pragma holds only for the connection that ran it
	}
	return db, err
}

func sizeOf(path string) int64 {
	info, err := os.Lstat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}

// createPrivate makes the file, which SQLite would make readable by all. Its
// side files take the same mode.
func createPrivate(path string) (fs.FileInfo, error) {
	if err := os.MkdirAll(filepath.Dir(path), folder.DirMode); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_CREATE|os.O_WRONLY, folder.FileMode)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return file.Stat()
}

// copyDatabase copies a consistent snapshot, even while others write.
func copyDatabase(from, to string) error {
	if _, err := createPrivate(to); err != nil {
		return err
	}
	db, err := openDatabase(from)
	if err != nil {
		return err
	}
	defer db.Close()
	_, err = db.Exec(`VACUUM INTO ?`, to)
	return err
}
