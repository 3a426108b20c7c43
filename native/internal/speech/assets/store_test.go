package assets

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/opencode-utilities/opencode-utilities/native/internal/folder"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// tamper changes a file's contents, and keeps its size and date.
func tamper(t *testing.T, path string, data []byte) {
	t.Helper()
	before, err := os.Stat(path)
	if err != nil {
		t.Fatal(err)
	}
	time.Sleep(20 * time.Millisecond) // file times advance in ticks
	write(t, path, data)
	if err := os.Chtimes(path, before.ModTime(), before.ModTime()); err != nil {
		t.Fatal(err)
	}
}

func TestAssetsDirNeverDownloads(t *testing.T) {
	hub, dir := newHub(t), t.TempDir()
	store, own := open(t, dir), filepath.Join(dir, "model.bin")
	wantMissing := func(says string) {
		t.Helper()
		if err := store.Download(t.Context(), pinned, nil); !fault.Is(err, Missing) || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v", err)
		}
	}
	wantMissing("is missing")
	write(t, own, contents)
	wantAt(t, store, own)
	tamper(t, own, altered())
	wantMissing("altered")
	write(t, cachePath("model.bin"), contents)
	wantAt(t, store, cachePath("model.bin"))

	if entries, _ := os.ReadDir(dir); len(entries) != 1 || len(hub.requests()) > 0 {
		t.Errorf("the folder holds %v, after %d requests", entries, len(hub.requests()))
	}
}

func TestAlteredCacheIsDownloadedAgain(t *testing.T) {
	newHub(t)
	store := open(t, "")
	write(t, cachePath("model.bin"), contents)
	wantAt(t, store, cachePath("model.bin"))
	tamper(t, cachePath("model.bin"), altered())
	if missing, err := store.Missing(pinned); len(missing) != 1 || err != nil {
		t.Fatalf("Missing = %v, %v", missing, err)
	}
	if err := store.Download(t.Context(), pinned, nil); err != nil {
		t.Fatal(err)
	}
	wantAt(t, store, cachePath("model.bin"))
}

func TestAFileIsHashedOnce(t *testing.T) {
	newHub(t)
	write(t, cachePath("model.bin"), contents)
	wantAt(t, open(t, ""), cachePath("model.bin"))
	// Only a second reading of the file would find this size wrong.
	resized := pinned
	resized.Size++
	if _, err := open(t, "").Path(resized); err != nil {
		t.Error(err)
	}
}

func TestLinksInTheCacheAreRefused(t *testing.T) {
	for _, name := range []string{"", "model.bin", "model.bin.partial", "model.bin.lock"} {
		newHub(t)
		elsewhere := t.TempDir()
		if err := errors.Join(os.MkdirAll(filepath.Dir(cachePath(name)), 0o700), os.Symlink(elsewhere, cachePath(name))); err != nil {
			t.Fatal(err)
		}
		if err := open(t, "").Download(t.Context(), pinned, nil); !fault.Is(err, folder.UnsafePath) {
			t.Errorf("%q: %v", name, err)
		}
	}
}

func TestExportFillsAFolderForOfflineUse(t *testing.T) {
	newHub(t)
	write(t, cachePath("model.bin"), contents)
	dir := filepath.Join(t.TempDir(), "new")
	if err := open(t, "").Export(pinned, dir); err != nil {
		t.Fatal(err)
	}
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	wantAt(t, open(t, dir), filepath.Join(dir, "model.bin"))
}

func TestDerive(t *testing.T) {
	newHub(t)
	write(t, cachePath("model.bin"), contents)
	runs := 0
	derive := func(outcome error) (string, error) {
		return open(t, "").Derive(t.Context(), pinned, "short.bin", func(source, out string) error {
			runs++
			data, _ := os.ReadFile(source)
			write(t, out, data[:4])
			return outcome
		})
	}
	failure := errors.New("the disk is full")
	if path, err := derive(failure); !errors.Is(err, failure) {
		t.Fatal(err)
	} else if left, _ := filepath.Glob(path + "*"); len(left) != 1 || left[0] != path+lockSuffix {
		t.Errorf("a failure left %q", left)
	}
	for _, step := range []struct {
		altered bool
		runs    int
	}{{false, 2}, {false, 2}, {true, 3}} {
		if step.altered {
			tamper(t, cachePath("short.bin"), []byte("oops"))
		}
		path, err := derive(nil)
		if data, _ := os.ReadFile(path); err != nil || string(data) != string(contents[:4]) || runs != step.runs {
			t.Errorf("got %q after %d runs, %v; want %d runs", data, runs, err, step.runs)
		}
	}
}
