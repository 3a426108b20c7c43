// Package assets keeps the model files: it finds them, downloads them, and
// hands out only complete ones whose SHA-256 is the pinned one.
package assets

import "github.com/opencode-utilities/opencode-utilities/native/internal/speech/weights"

// A File is a model file on Hugging Face, pinned to its contents.
type File struct {
	// Name is the file's plain name in the cache and in speech.assetsDir. No
	// two files share one.
	Name string
	// Repo is "owner/name", and Revision a commit of it.
	Repo, Revision string
	// Path is the file's place in the repository.
	Path string
	Size int64
	// SHA256 is in lower-case hexadecimal.
	SHA256 string
	// Packed makes the cache keep a safetensors file in 8 bits, in place of the original.
	Packed bool
}

// Original returns the file as it is published.
func (f File) Original() File {
	f.Packed = false
	return f
}

// cachedName returns what a download is called in the cache.
func (f File) cachedName() string {
	if f.Packed {
		return weights.PackedName(weights.NativeFormat())
	}
	return f.Name
}
