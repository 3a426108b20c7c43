package speech

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/opencode-utilities/opencode-utilities/native/internal/folder"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

const (
	// outputFolder, under the state root, takes the files that a call gave no path for.
	outputFolder = "speech-output"
	ownPrefix    = "utilities-speech-"
	// idLength is the number of random characters in a name of ours.
	idLength = 8
	keepFor  = 7 * 24 * time.Hour
)

// A draft is a new file in the making. It gets its name only when it is whole,
// and never takes the place of another file.
type draft struct {
	// pending is where to write it. Nothing is there yet.
	pending, path string
}

// newDraft finds out now, not after an hour's work, whether path can be written.
func newDraft(path string) (draft, error) {
	dir := filepath.Dir(path)
	d := draft{pending: filepath.Join(dir, "."+ownPrefix+randomID()+".tmp"), path: path}
	err := os.MkdirAll(dir, folder.DirMode)
	if err == nil {
		err = d.write(nil)
		d.discard()
	}
	if _, statErr := os.Lstat(path); err == nil && !errors.Is(statErr, fs.ErrNotExist) {
		err = statErr // such as a name that is too long
	}
	return d, d.explain(err)
}

func (d draft) write(data []byte) error { return os.WriteFile(d.pending, data, folder.FileMode) }

// save writes and publishes the whole file.
func (d draft) save(data []byte) error {
	defer d.discard()
	if err := d.write(data); err != nil {
		return d.explain(err)
	}
	return d.publish()
}

// publish claims the name before it renames, since a rename alone would replace a file.
func (d draft) publish() error {
	claim, err := os.OpenFile(d.path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, folder.FileMode)
	if errors.Is(err, fs.ErrExist) {
		return outputExists(d.path)
	} else if err != nil {
		return d.explain(err)
	}
	err = errors.Join(claim.Close(), os.Rename(d.pending, d.path))
	if err != nil {
		_ = os.Remove(d.path)
	}
	return d.explain(err)
}

// discard does nothing after publish.
func (d draft) discard() { _ = os.Remove(d.pending) }

func (d draft) explain(err error) error {
	if err == nil {
		return nil
	}
	if onPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = onPath.Err
	}
	return fault.Invalid("%s cannot be written: %v", d.path, err).Next("choose another path")
}

// defaultOutput returns a new path without an extension, in a folder of ours.
func defaultOutput(call *tool.Call) (string, error) {
	root, err := folder.State(call.Options.StateRoot)
	if err != nil {
		return "", err
	}
	dir, err := folder.Make(root, outputFolder)
	return filepath.Join(dir, ownPrefix+call.Now.UTC().Format("20060102-150405-")+randomID()), err
}

// sweep removes default output that is older than keepFor. A failure is not
// reported, since it has nothing to do with the call.
func sweep(call *tool.Call) {
	root, err := folder.State(call.Options.StateRoot)
	if err != nil {
		return
	}
	dir, err := folder.Join(root, outputFolder)
	if err != nil {
		return
	}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if !entry.Type().IsRegular() || !isOwnName(entry.Name()) {
			continue
		}
		if info, err := entry.Info(); err == nil && call.Now.Sub(info.ModTime()) > keepFor {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}

func randomID() string { return strings.ToLower(rand.Text()[:idLength]) }

// isOwnName tells the names that we give from a user's, even from a copy of
// one of our files.
func isOwnName(name string) bool {
	id := strings.Repeat("[a-z2-7]", idLength)
	for _, pattern := range []string{ownPrefix + "????????-??????-" + id, "." + ownPrefix + id} {
		if matched, _ := filepath.Match(pattern, strings.TrimSuffix(name, filepath.Ext(name))); matched {
			return true
		}
	}
	return false
}
