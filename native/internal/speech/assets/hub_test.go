package assets

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"testing"
	"time"
)

// contents stands in for a model, and pinned describes it.
var contents, pinned = func() ([]byte, File) {
	data := make([]byte, 1<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	sum := sha256.Sum256(data)
	return data, File{
		Name: "model.bin", Repo: "owner/model", Revision: "abc123", Path: "en/weights.bin",
		Size: int64(len(data)), SHA256: hex.EncodeToString(sum[:]),
	}
}()

// A hub is a loopback server in Hugging Face's place.
type hub struct {
	*httptest.Server
	mu     sync.Mutex
	ranges []string // the Range header of each request
}

// newHub answers the first requests with script, and later ones properly. It
// also gives the test an empty cache.
func newHub(t *testing.T, script ...http.HandlerFunc) *hub {
	h := &hub{}
	h.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h.mu.Lock()
		answer := serve
		if len(h.ranges) < len(script) {
			answer = script[len(h.ranges)]
		}
		h.ranges = append(h.ranges, r.Header.Get("Range"))
		h.mu.Unlock()
		answer(w, r)
	}))
	t.Cleanup(h.Close)
	t.Setenv("HF_ENDPOINT", h.URL+"/mirror/")
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	return h
}

func (h *hub) requests() []string {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.ranges
}

func serve(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path != "/mirror/owner/model/resolve/abc123/en/weights.bin" {
		http.NotFound(w, r)
		return
	}
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(contents))
}

func sending(body []byte) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(body) }
}

func status(code int) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) }
}

// breakingOff promises the whole file and sends size bytes.
func breakingOff(size int) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", strconv.Itoa(len(contents)))
		_, _ = w.Write(contents[:size])
		w.(http.Flusher).Flush()
	}
}

// stalling sends size bytes and then nothing.
func stalling(size int) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		breakingOff(size)(w, r)
		<-r.Context().Done()
	}
}

func open(t *testing.T, assetsDir string) *Store {
	t.Helper()
	store, err := Open(assetsDir)
	if err != nil {
		t.Fatal(err)
	}
	return store
}

func cachePath(name string) string {
	return filepath.Join(os.Getenv("XDG_CACHE_HOME"), "opencode-utilities", pinned.SHA256, name)
}

func write(t *testing.T, path string, data []byte) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
}

func altered() []byte {
	data := bytes.Clone(contents)
	data[len(data)/2]++
	return data
}

// wantAt checks that the store hands out the true file, at path.
func wantAt(t *testing.T, store *Store, path string) {
	t.Helper()
	got, err := store.Path(pinned)
	if err != nil || got != path {
		t.Fatalf("Path = %q, %v; want %q", got, err, path)
	}
	if data, _ := os.ReadFile(got); !bytes.Equal(data, contents) {
		t.Error("the file's contents are wrong")
	}
}
