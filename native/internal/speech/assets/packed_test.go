package assets

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// safetensors returns a file of forty matrices, and its description.
func safetensors() ([]byte, File) {
	const count, side = 40, 64
	random, index := rand.New(rand.NewPCG(1, 2)), map[string]any{}
	var data []byte
	for i := range count {
		start := len(data)
		for range side * side {
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(float32(random.NormFloat64())))
		}
		index[fmt.Sprint(i, ".weight")] = map[string]any{"dtype": "F32", "shape": []int{side, side}, "data_offsets": []int{start, len(data)}}
	}
	listing, _ := json.Marshal(index)
	data = slices.Concat(binary.LittleEndian.AppendUint64(nil, uint64(len(listing))), listing, data)
	file := pinned
	file.Size, file.SHA256, file.Packed = int64(len(data)), fmt.Sprintf("%x", sha256.Sum256(data)), true
	return data, file
}

func serving(data []byte) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(data))
	}
}

// packedFromFolder returns what the original in speech.assetsDir is packed to.
func packedFromFolder(t *testing.T, data []byte, file File) []byte {
	t.Helper()
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	dir := t.TempDir()
	write(t, filepath.Join(dir, file.Name), data)
	return readPacked(t, open(t, dir), file)
}

func readPacked(t *testing.T, store *Store, file File) []byte {
	t.Helper()
	path, err := store.PackedPath(t.Context(), file)
	if err != nil {
		t.Fatal(err)
	}
	packed, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return packed
}

func inCache(pattern string) []string {
	found, _ := filepath.Glob(filepath.Join(os.Getenv("XDG_CACHE_HOME"), "*", "*", pattern))
	return found
}

func TestAPackedDownloadResumes(t *testing.T) {
	data, file := safetensors()
	want := packedFromFolder(t, data, file)
	if len(want) > len(data)/3 {
		t.Errorf("%d bytes were packed into %d", len(data), len(want))
	}
	half := func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", fmt.Sprint(len(data)))
		_, _ = w.Write(data[:len(data)/2])
	}
	for _, damaged := range []bool{false, true} {
		hub, store := newHub(t, half, status(http.StatusNotFound), serving(data)), open(t, "")
		if err := store.Download(t.Context(), file, nil); !fault.Is(err, DownloadFailed) {
			t.Fatalf("got %v", err)
		}
		if _, err := store.PackedPath(t.Context(), file); !fault.Is(err, Missing) {
			t.Fatalf("half a model gave %v", err)
		}
		if damaged {
			write(t, inCache("*.partial")[0], make([]byte, len(want)))
		}
		if err := store.Download(t.Context(), file, nil); err != nil {
			t.Fatal(err)
		}
		if resumed := hub.requests()[2] != ""; resumed == damaged || !bytes.Equal(readPacked(t, store, file), want) {
			t.Errorf("with damage %v, the requests were %q, or the result is wrong", damaged, hub.requests())
		}
		if left := slices.Concat(inCache(file.Name), inCache("*.partial*")); left != nil {
			t.Errorf("the cache keeps %v", left)
		}
	}
}

func TestAPackedDownloadSurvivesAKillAtItsVeryEnd(t *testing.T) {
	data, file := safetensors()
	want := packedFromFolder(t, data, file)
	hub, store := newHub(t, serving(data)), open(t, "")
	killed := errors.New("killed")
	err := store.produce(t.Context(), file, file.cachedName(), nil, func(path string) error {
		partial, err := openPartial(path)
		if err != nil {
			return err
		}
		defer partial.Close()
		out := newSink(file, partial)
		err = out.restart()
		if err == nil {
			_, err = out.Write(data)
		}
		return cmp.Or(err, out.finish(), killed)
	})
	if !errors.Is(err, killed) {
		t.Fatal(err)
	}
	if err := store.Download(t.Context(), file, nil); err != nil || len(hub.requests()) > 0 || !bytes.Equal(readPacked(t, store, file), want) {
		t.Errorf("got %v after the requests %q, or the result is wrong", err, hub.requests())
	}
}

func TestAPackedDownloadMustMatchItsHash(t *testing.T) {
	data, file := safetensors()
	for _, at := range []int{0, 7, 20, len(data) - 1} {
		wrong := bytes.Clone(data)
		wrong[at]++
		newHub(t, serving(wrong))
		store := open(t, "")
		if err := store.Download(t.Context(), file, nil); !fault.Is(err, IntegrityMismatch) {
			t.Errorf("a change at %d gave %v", at, err)
		}
		if _, err := store.Path(file); !fault.Is(err, Missing) {
			t.Errorf("a change at %d left a model: %v", at, err)
		}
	}
}

func TestAPackedFileSurvivesCopyingButNotDamage(t *testing.T) {
	data, file := safetensors()
	packed := packedFromFolder(t, data, file)
	store, path := open(t, ""), inCache("*.bin")[0]
	if err := os.Remove(inCache("*.verified")[0]); err != nil {
		t.Fatal(err)
	}
	write(t, path, packed)
	if !bytes.Equal(readPacked(t, store, file), packed) {
		t.Error("the copy was not used")
	}
	write(t, path, packed[1:])
	if _, err := store.Path(file); !fault.Is(err, Missing) {
		t.Errorf("a damaged file gave %v", err)
	}
}

func TestExportingAPackedFileMovesTheOriginal(t *testing.T) {
	data, file := safetensors()
	newHub(t, serving(data))
	store, dir := open(t, ""), t.TempDir()
	if err := errors.Join(store.Download(t.Context(), file.Original(), nil), store.Export(file, dir)); err != nil {
		t.Fatal(err)
	}
	if got, _ := os.ReadFile(filepath.Join(dir, file.Name)); !bytes.Equal(got, data) || inCache(file.Name) != nil {
		t.Errorf("the folder has %d bytes, and the cache %v", len(got), inCache(file.Name))
	}
}
