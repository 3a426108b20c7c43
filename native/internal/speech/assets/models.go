package assets

import (
	"path"
	"strings"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// The models that the choice of a default refers to.
const (
	Parakeet = "parakeet"
	// Base is the default on small machines, and for languages that Parakeet lacks.
	Base = "base"
	// Tiny comes with Parakeet, to identify the language.
	Tiny = "tiny"
)

// A Model is NVIDIA's Parakeet, or one size of OpenAI's multilingual Whisper.
type Model struct {
	Name       string
	Weights    File
	Vocabulary File
}

// Files returns what must be downloaded.
func (m Model) Files() []File {
	files := []File{m.Weights, m.Vocabulary}
	if m.Name == Parakeet {
		files = append(files, whisperTiny.Files()...)
	}
	return files
}

const tinyRevision, parakeetRevision = "169d4a4341b33bc18d8881c4b69c2e104e1cc0af", "541d1f99c6b0c3cd0b11a95167540bb8edefd82b"

var whisperTiny = whisper(Tiny, tinyRevision, 151061672, "7ebd0e69e78190ffe1438491fa05cc1f5c1aa3a4c4db3bc1723adbb551ea2395")

// Models returns the models on offer, from the least accurate up.
func Models() []Model {
	const repo = "nvidia/parakeet-tdt-0.6b-v3"
	return []Model{
		whisperTiny,
		whisper(Base, "e37978b90ca9030d5170a5c07aadb050351a65bb", 290403936, "07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b"),
		whisper("small", "973afd24965f72e36ca33b3055d56a652f456b4d", 966995080, "1d7734884874f1a1513ed9aa760a4f8e97aaa02fd6d93a3a85d27b2ae9ca596b"),
		{
			Name: Parakeet,
			Weights: File{
				Name: "parakeet-tdt-0.6b-v3.safetensors", Repo: repo, Revision: parakeetRevision, Path: "model.safetensors",
				Size: 2508311120, SHA256: "3a2026366188c8c68598edbbff92f8d11590a08e0ae2e6775544e7b07d6a5e11", Packed: true,
			},
			Vocabulary: File{
				Name: "parakeet-tokenizer.json", Repo: repo, Revision: parakeetRevision, Path: "tokenizer.json",
				Size: 1159960, SHA256: "bd321b096832a3f270bd3b2a88823957920f1a5c5ada71114a26ea729d0cbe91",
			},
		},
	}
}

func whisper(name, revision string, size int64, sha256 string) Model {
	return Model{
		Name: name,
		Weights: File{
			Name: "whisper-" + name + ".safetensors", Repo: "openai/whisper-" + name, Revision: revision, Path: "model.safetensors",
			Size: size, SHA256: sha256,
		},
		Vocabulary: File{
			Name: "whisper-vocab.json", Repo: "openai/whisper-tiny", Revision: tinyRevision, Path: "vocab.json",
			Size: 835550, SHA256: "8f680bba319e01a653d2e8a5dbc17a9157179e0576e6ce74ce0c06356c6e24f9",
		},
	}
}

// FindModel returns the model with a name such as "base", or with its
// publisher's, such as "whisper-base" or "parakeet-tdt-0.6b-v3".
func FindModel(name string) (Model, error) {
	wanted := strings.ToLower(strings.TrimSpace(name))
	var names []string
	for _, model := range Models() {
		if wanted == model.Name || wanted == path.Base(model.Weights.Repo) {
			return model, nil
		}
		names = append(names, model.Name)
	}
	return Model{}, fault.Invalid("there is no model %s", fault.Quote(name)).Next("use one of %s", strings.Join(names, ", "))
}

// MustFindModel is [FindModel] for one of this package's constants.
func MustFindModel(name string) Model {
	model, err := FindModel(name)
	if err != nil {
		panic(err)
	}
	return model
}
