package assets

import (
	"strings"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// DefaultModel names the model that is used unless another is asked for.
const DefaultModel = "base"

// A Model is one size of OpenAI's multilingual Whisper. Both engines convert
// the same two files.
type Model struct {
	Name       string
	Weights    File
	Vocabulary File
}

// Files returns what must be downloaded.
func (m Model) Files() []File { return []File{m.Weights, m.Vocabulary} }

// Models returns the models on offer, from the smallest up.
func Models() []Model {
	const tinyRevision = "169d4a4341b33bc18d8881c4b69c2e104e1cc0af"
	vocabulary := File{
		Name: "whisper-vocab.json", Repo: "openai/whisper-tiny", Revision: tinyRevision, Path: "vocab.json",
		Size: 835550, SHA256: "8f680bba319e01a653d2e8a5dbc17a9157179e0576e6ce74ce0c06356c6e24f9",
	}
	model := func(name, revision string, size int64, sha256 string) Model {
		return Model{Name: name, Vocabulary: vocabulary, Weights: File{
			Name: "whisper-" + name + ".safetensors", Repo: "openai/whisper-" + name, Revision: revision, Path: "model.safetensors",
			Size: size, SHA256: sha256,
		}}
	}
	return []Model{
		model("tiny", tinyRevision, 151061672, "7ebd0e69e78190ffe1438491fa05cc1f5c1aa3a4c4db3bc1723adbb551ea2395"),
		model("base", "e37978b90ca9030d5170a5c07aadb050351a65bb", 290403936, "07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b"),
		model("small", "973afd24965f72e36ca33b3055d56a652f456b4d", 966995080, "1d7734884874f1a1513ed9aa760a4f8e97aaa02fd6d93a3a85d27b2ae9ca596b"),
	}
}

// FindModel returns the model with a name such as "base" or "whisper-base".
// No name means [DefaultModel].
func FindModel(name string) (Model, error) {
	wanted := strings.TrimPrefix(strings.ToLower(strings.TrimSpace(name)), "whisper-")
	if wanted == "" {
		wanted = DefaultModel
	}
	var names []string
	for _, model := range Models() {
		if model.Name == wanted {
			return model, nil
		}
		names = append(names, model.Name)
	}
	return Model{}, fault.Invalid("there is no model %s", fault.Quote(name)).Next("use one of %s", strings.Join(names, ", "))
}
