package speech

// What is wrong with a file is told only after its permission is granted, so
// that a caller cannot learn what exists in a folder that it may not read.

import (
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/protocol"
	"github.com/opencode-utilities/opencode-utilities/native/internal/stamp"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

// The codes for a file that cannot be read or written.
const (
	OutputExists fault.Code = "OUTPUT_EXISTS"
)

// locate turns a path as it was typed into an absolute one with no link among
// its folders, which is what permissions are decided on.
func locate(call *tool.Call, typed string) (string, error) {
	if scheme, _, isAddress := strings.Cut(typed, "://"); isAddress && !strings.Contains(scheme, "/") {
		address, err := url.Parse(typed)
		if err != nil || address.Scheme != "file" || address.Host != "" && address.Host != "localhost" {
			return "", fault.Invalid("must be a path on this computer, not an address").Next("download the file first")
		}
		typed = address.Path
	}
	if typed == "" || strings.ContainsRune(typed, 0) {
		return "", fault.Invalid("is not a path")
	}
	if typed == "~" || strings.HasPrefix(typed, "~/") {
		home, err := os.UserHomeDir()
		if err != nil {
			return "", err
		}
		typed = home + typed[1:]
	}
	if !filepath.IsAbs(typed) {
		typed = filepath.Join(call.Directory, typed)
	}
	path, err := filepath.Abs(typed)
	return inRealFolder(path), err
}

// inRealFolder resolves the links in as much of path's folder as exists.
func inRealFolder(path string) string {
	parent := filepath.Dir(path)
	if parent == path {
		return path
	}
	resolved, err := filepath.EvalSymlinks(parent)
	if err != nil {
		resolved = inRealFolder(parent)
	}
	return filepath.Join(resolved, filepath.Base(path))
}

// allowSource returns the file at a located path once it may be read.
func allowSource(call *tool.Call, path string) (protocol.Source, error) {
	source := protocol.Source{Path: path}
	info, statErr := os.Lstat(path)
	if statErr == nil {
		source.Stamp = stamp.Of(info)
	}
	if err := call.Require(tool.Permission{Action: tool.ReadFile, Resources: []string{path}, Stamp: source.Stamp}); err != nil {
		return source, err
	}
	switch {
	case errors.Is(statErr, fs.ErrNotExist):
		return source, fault.At("path", fault.Invalid("there is no file at %s", path))
	case statErr != nil:
		return source, fault.New(protocol.SourceRejected, "%s cannot be read: %v", path, errors.Unwrap(statErr))
	case info.Mode()&fs.ModeSymlink != 0:
		return source, fault.New(protocol.SourceRejected, "%s is a symbolic link", path).Next("give the path of the file that it points to")
	case !info.Mode().IsRegular():
		return source, fault.New(protocol.SourceRejected, "%s is not a regular file", path).Next("give the path of a recording")
	}
	return source, nil
}

// allowOutput returns nil once a new file may be written at a located path.
func allowOutput(call *tool.Call, path string) error {
	if err := call.Require(tool.Permission{Action: tool.EditFile, Resources: []string{path}}); err != nil {
		return err
	}
	if _, err := os.Lstat(path); err == nil {
		return outputExists(path)
	}
	return nil
}

func outputExists(path string) error {
	return fault.New(OutputExists, "%s exists already", path).Next("choose another name, or remove that file first")
}
