// Package assets keeps the model files: it finds them, downloads them, and
// hands out only complete ones whose SHA-256 is the pinned one.
package assets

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
}
