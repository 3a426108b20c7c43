package cache

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"time"

	"github.com/opencode-utilities/opencode-utilities/native/internal/folder"
)

const (
	folderName = "weather"
	// A file's name holds its key's hash and the days to keep it, so a sweep
	// needs to know nothing else and touches no other program's files.
	nameFormat = "reply-%x.%dd"
	// format is hashed with each key. Change it when a cached type, or its meaning, changes.
	format = "2"

	maxDecoded = 16
	sweepEvery = time.Hour
)

func pathOf(key string, keepDays int) (string, error) {
	root, err := folder.Cache()
	if err != nil {
		return "", err
	}
	hash := sha256.Sum256([]byte(format + key))
	return folder.Join(root, folderName, fmt.Sprintf(nameFormat, hash[:16], keepDays))
}

// checksum is a file's first line. It catches damage that is still valid JSON.
func checksum(data []byte) []byte { return fmt.Appendf(nil, "%08x", crc32.ChecksumIEEE(data)) }

// load returns nil for an entry that is missing or damaged.
func (c *Cache[T]) load(path string) *Entry[T] {
	file, err := os.Lstat(path)
	if err != nil || !file.Mode().IsRegular() {
		return nil
	}
	c.mu.Lock()
	known, ok := c.decoded[path]
	c.mu.Unlock()
	if ok && os.SameFile(known.file, file) && known.file.ModTime().Equal(file.ModTime()) && known.file.Size() == file.Size() {
		return known.entry
	}

	contents, err := os.ReadFile(path)
	sum, data, _ := bytes.Cut(contents, []byte("\n"))
	var entry Entry[T]
	if err != nil || !bytes.Equal(sum, checksum(data)) || json.Unmarshal(data, &entry) != nil {
		return nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.decoded == nil {
		c.decoded = map[string]decoded[T]{}
	}
	for other := range c.decoded { // a map's random order picks what to evict
		if len(c.decoded) < maxDecoded {
			break
		}
		delete(c.decoded, other)
	}
	c.decoded[path] = decoded[T]{&entry, file}
	return &entry
}

// store reports no error: a full or read-only disk costs speed, not the answer.
func (c *Cache[T]) store(path string, entry Entry[T]) {
	data, err := json.Marshal(entry)
	if err != nil || os.MkdirAll(filepath.Dir(path), folder.DirMode) != nil {
		return
	}
	_ = folder.WriteFile(path, fmt.Appendf(checksum(data), "\n%s", data))

	c.mu.Lock()
	delete(c.decoded, path)
	due := time.Since(c.sweptAt) > sweepEvery
	if due {
		c.sweptAt = time.Now()
	}
	c.mu.Unlock()
	if due {
		sweep(filepath.Dir(path))
	}
}

// sweep removes our entries that have expired, and any that a crash left half written.
func sweep(directory string) {
	files, _ := os.ReadDir(directory)
	for _, file := range files {
		var hash []byte
		var keepDays int
		if _, err := fmt.Sscanf(file.Name(), nameFormat, &hash, &keepDays); err != nil {
			continue
		}
		if info, err := file.Info(); err == nil && time.Since(info.ModTime()) > days(keepDays) {
			_ = os.Remove(filepath.Join(directory, file.Name()))
		}
	}
}
