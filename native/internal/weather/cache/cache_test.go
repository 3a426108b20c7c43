package cache

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"testing/synctest"
	"time"

	"github.com/opencode-utilities/opencode-utilities/native/internal/folder"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// setUp returns a lookup and the path of its entry, in an empty cache.
func setUp(t *testing.T) (Lookup[int], string) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	lookup := Lookup[int]{
		Key: "key", Now: time.Unix(1e9, 0), FreshFor: time.Hour, KeepDays: 2,
		Fetch:    func(context.Context) (int, error) { return 777, nil },
		IsOutage: func(error) bool { return true },
	}
	path, err := pathOf(lookup.Key, lookup.KeepDays)
	must(t, err)
	return lookup, path
}

func want(t *testing.T, c *Cache[int], lookup Lookup[int], state State) {
	t.Helper()
	if answer, err := c.Get(t.Context(), lookup); err != nil || answer.State != state || answer.Value != 777 {
		t.Errorf("got %+v, %v; want a %s", answer, err, state)
	}
}

func TestADamagedEntryIsAMiss(t *testing.T) {
	lookup, path := setUp(t)
	var c Cache[int]
	want(t, &c, lookup, Miss)
	sound, _ := os.ReadFile(path)
	for _, damaged := range [][]byte{nil, sound[:len(sound)/2], []byte("null"), bytes.Replace(sound, []byte(":777"), []byte(":778"), 1)} {
		want(t, &c, lookup, Hit)
		must(t, folder.WriteFile(path, damaged))
		want(t, &c, lookup, Miss)
	}
}

func TestAnEntryFromTheFutureExpires(t *testing.T) {
	lookup, _ := setUp(t)
	want(t, new(Cache[int]), lookup, Miss)
	lookup.Now = lookup.Now.Add(-2 * time.Hour)
	want(t, new(Cache[int]), lookup, Miss)
}

func TestEntriesArePrivate(t *testing.T) {
	lookup, path := setUp(t)
	want(t, new(Cache[int]), lookup, Miss)
	for name, mode := range map[string]os.FileMode{path: 0o600, filepath.Dir(path): 0o700} {
		if info, err := os.Stat(name); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != mode {
			t.Errorf("%s: %v, %v", name, info.Mode(), err)
		}
	}
}

func TestACacheThatCannotBeWrittenStillAnswers(t *testing.T) {
	lookup, path := setUp(t)
	must(t, os.WriteFile(filepath.Dir(filepath.Dir(path)), nil, 0o600))
	want(t, new(Cache[int]), lookup, Miss)
}

func TestALinkIsRefused(t *testing.T) {
	lookup, path := setUp(t)
	must(t, os.MkdirAll(filepath.Dir(filepath.Dir(path)), 0o700))
	must(t, os.Symlink(t.TempDir(), filepath.Dir(path)))
	if _, err := new(Cache[int]).Get(t.Context(), lookup); !fault.Is(err, folder.UnsafePath) {
		t.Errorf("got %v", err)
	}
}

func TestTheSweepTakesOnlyOurOldFiles(t *testing.T) {
	lookup, path := setUp(t)
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	stays := map[string]bool{
		"reply-00ff.2d": false, "reply-00ff.2d.123.tmp": false, "reply-00ff.90d": true, "00ff.json": true, "reply-notes.txt": true,
	}
	for name := range stays {
		file := filepath.Join(filepath.Dir(path), name)
		must(t, os.WriteFile(file, nil, 0o600))
		must(t, os.Chtimes(file, time.Time{}, time.Now().Add(-days(3))))
	}
	want(t, new(Cache[int]), lookup, Miss)
	for name, stays := range stays {
		if _, err := os.Stat(filepath.Join(filepath.Dir(path), name)); stays != (err == nil) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAFetchOutlivesTheCallerThatStartedIt(t *testing.T) {
	lookup, _ := setUp(t)
	synctest.Test(t, func(t *testing.T) {
		var c Cache[int]
		fetches := 0
		lookup.Fetch = func(ctx context.Context) (int, error) {
			fetches++
			time.Sleep(time.Minute)
			return 777, ctx.Err()
		}
		go func() {
			impatient, cancel := context.WithTimeout(t.Context(), time.Second)
			defer cancel()
			if _, err := c.Get(impatient, lookup); !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("got %v", err)
			}
		}()
		synctest.Wait()
		want(t, &c, lookup, Miss)
		if fetches != 1 {
			t.Errorf("%d fetches", fetches)
		}
	})
}

func TestAPanicInAFetchFailsOnlyThatLookup(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	var c Cache[int]
	lookup := Lookup[int]{Key: "key", Fetch: func(context.Context) (int, error) { panic("broken") }}
	if _, err := c.Get(t.Context(), lookup); !fault.Is(err, fault.Internal) {
		t.Errorf("got %v, want an internal error", err)
	}
	lookup.Fetch = func(context.Context) (int, error) { return 7, nil }
	if answer, err := c.Get(t.Context(), lookup); answer.Value != 7 || err != nil {
		t.Errorf("the next lookup gave %v, %v", answer.Value, err)
	}
}
