// Package device plays and records through the system's default speaker and
// microphone. Audio stays in memory. The parts that open a device need cgo and
// the build tag "speech".
package device

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/opencode-utilities/opencode-utilities/native/internal/folder"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// Unavailable is the code for a speaker or microphone that is missing or has failed.
const Unavailable fault.Code = "AUDIO_DEVICE"

// A Turn is the sole use of the speaker and the microphone among a user's
// processes, so that none talks over another or records another's voice.
type Turn struct {
	lock *flock.Flock
}

// TakeTurn waits until no other turn is held. A process that dies gives its turn up.
func TakeTurn(ctx context.Context) (*Turn, error) {
	path, err := inCache("audio-turn.lock")
	if err != nil {
		return nil, err
	}
	lock := flock.New(path, flock.SetPermissions(folder.FileMode))
	if _, err := lock.TryLockContext(ctx, 20*time.Millisecond); err != nil {
		return nil, err
	}
	return &Turn{lock}, nil
}

// Close ends the turn.
func (t *Turn) Close() error { return t.lock.Close() }

// IsFirst records key, and reports whether no recent turn had recorded it. When several
// processes have the same thing to announce, only the first then speaks.
func (t *Turn) IsFirst(key string) (bool, error) {
	const remembered = 64
	path, err := inCache("audio-said")
	if err != nil {
		return false, err
	}
	record, _ := os.ReadFile(path) // there is none at first
	said, digest := strings.Fields(string(record)), fmt.Sprintf("%x", sha256.Sum256([]byte(key)))
	if slices.Contains(said, digest) {
		return false, nil
	}
	said = append(said[max(len(said)-remembered, 0):], digest)
	return true, folder.WriteFile(path, []byte(strings.Join(said, "\n")))
}

func inCache(name string) (string, error) {
	cache, err := folder.Cache()
	if err != nil {
		return "", err
	}
	if _, err := folder.Make(cache); err != nil {
		return "", err
	}
	return folder.Join(cache, name)
}
