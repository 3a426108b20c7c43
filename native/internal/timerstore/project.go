package timerstore

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/opencode-utilities/opencode-utilities/native/internal/folder"
)

// A project finds the folder that holds its timers. plugin/runtime/project.ts
// must give the same answers, and tests/faults checks that it does.
type project struct {
	stateRoot string
	// path is the real path of git's common directory, or outside git of the folder.
	path  string
	isGit bool
}

func findProject(stateRoot, directory string) (project, error) {
	start, err := filepath.EvalSymlinks(directory)
	if err != nil {
		return project{}, err
	}
	for directory := start; ; directory = filepath.Dir(directory) {
		git := filepath.Join(directory, ".git")
		if link := contents(git); link != "" {
			git = resolve(directory, strings.TrimPrefix(link, "gitdir: "))
		}
		if exists(filepath.Join(git, "HEAD")) {
			common, err := filepath.EvalSymlinks(resolve(git, contents(filepath.Join(git, "commondir"))))
			return project{stateRoot: stateRoot, path: common, isGit: true}, err
		}
		if directory == filepath.Dir(directory) {
			return project{stateRoot: stateRoot, path: start}, nil
		}
	}
}

// folderOf gives a folder and its own .git one name, so that timers outlast `git init`.
func (p project) folderOf(path string) (string, error) {
	if filepath.Base(path) == ".git" {
		path = filepath.Dir(path)
	}
	return folder.Join(p.stateRoot, "timer-stores", digest(path))
}

// settle returns the project's folder, having brought along the timers of a
// repository that was moved. A copy, whose original is still there, gets none.
func (p project) settle() (string, error) {
	current, err := p.folderOf(p.path)
	if err != nil || !p.isGit {
		return current, err
	}
	former := contents(p.marker(p.path))
	if former == "" || former == p.path {
		return current, nil
	}
	if isCopy := contents(p.marker(former)) == former; !isCopy && !exists(current) {
		old, err := p.folderOf(former)
		if err == nil {
			err = os.Rename(old, current)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
	}
	p.mark()
	return current, nil
}

// mark records in git's own folder where the repository is now.
func (p project) mark() {
	if p.isGit && contents(p.marker(p.path)) != p.path {
		// A read-only repository still has its timers where it stands.
		_ = os.WriteFile(p.marker(p.path), []byte(p.path+"\n"), folder.FileMode)
	}
}

func (p project) marker(git string) string {
	return filepath.Join(git, "opencode-utilities-"+digest(filepath.Clean(p.stateRoot))[:8])
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:16])
}

func resolve(base, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(base, path)
}

// contents is empty for whatever is not a readable file.
func contents(path string) string {
	data, _ := os.ReadFile(path)
	return strings.TrimSpace(string(data))
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
