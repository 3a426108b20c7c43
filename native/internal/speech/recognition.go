package speech

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/assets"
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/protocol"
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/transcript"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/options"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

// parakeetMemory is the least memory on which Parakeet is the default. A machine
// that is sold with 4 GB reports a little less.
const parakeetMemory = 3_600_000_000

// A chosenModel is the model that a call transcribes with.
type chosenModel struct {
	protocol.Model
	files []assets.File
}

// chooseRecognition settles how to recognise speech, from the input keys "model",
// "language" and "vocabulary" and from the options of the same names.
func chooseRecognition(call *tool.Call, model, language string, vocabulary []string) (protocol.Recognition, []assets.File, error) {
	settings := call.Options.Speech
	parsed, err := transcript.ParseLanguage(cmp.Or(language, settings.Language))
	if err != nil && language == "" {
		reason := fault.From(err)
		return protocol.Recognition{}, nil, fault.At("speech.language", fault.New(options.Invalid, "%s", reason.Problem).Next("%s", reason.NextStep))
	} else if err != nil {
		return protocol.Recognition{}, nil, fault.At("language", err)
	}
	chosen, err := chooseModel(call, model, parsed.Code)
	return protocol.Recognition{Model: chosen.Model, Language: parsed, Vocabulary: slices.Concat(vocabulary, settings.Vocabulary)}, chosen.files, err
}

// chooseModel finds the model for a language, which may be empty: the one that the
// input key "model" names, or else the option's. Only the option may be a path.
func chooseModel(call *tool.Call, name, language string) (chosenModel, error) {
	settings := call.Options.Speech
	chosen := chosenModel{Model: protocol.Model{Name: settings.Model, Engine: settings.Engine, AssetsDir: settings.AssetsDir}}
	if name == "" && filepath.IsAbs(settings.Model) {
		chosen.Engine = "whisper.cpp" // the only one that reads ggml files
		return chosen, checkOwnModel("speech.model", settings.Model)
	}
	store, err := assets.Open(settings.AssetsDir)
	if err != nil {
		return chosen, err
	}
	have := inventory{offline: store.Offline(), has: func(model assets.Model) bool {
		missing, err := store.Missing(model.Files()...)
		return err == nil && len(missing) == 0
	}}
	wanted := cmp.Or(name, settings.Model)
	if wanted == "" {
		wanted = have.defaultModel(totalMemory() >= parakeetMemory && settings.Engine != "whisper.cpp")
	}
	model, err := assets.FindModel(wanted)
	if err != nil {
		return chosen, unknownName("model", name, err)
	}
	model, chosen.Fallback = have.forLanguage(model, language)
	chosen.Name, chosen.files = model.Name, model.Files()
	return chosen, nil
}

// An inventory says which models are installed, and whether more can be.
type inventory struct {
	has     func(assets.Model) bool
	offline bool
}

// best returns the most accurate installed model, other than the excepted, or "".
func (i inventory) best(except ...string) string {
	for _, model := range slices.Backward(assets.Models()) {
		if !slices.Contains(except, model.Name) && i.has(model) {
			return model.Name
		}
	}
	return ""
}

// defaultModel returns the best installed model, so that nobody who has one is made to download another.
func (i inventory) defaultModel(parakeetSuits bool) string {
	if parakeetSuits {
		return cmp.Or(i.best(), assets.Parakeet)
	}
	if !i.offline && i.has(assets.MustFindModel(assets.Parakeet)) {
		// Tiny came with Parakeet, so nobody chose it.
		return cmp.Or(i.best(assets.Parakeet, assets.Tiny), assets.Base)
	}
	return cmp.Or(i.best(assets.Parakeet), assets.Base)
}

// forLanguage swaps Parakeet for Whisper if it lacks the language. If Parakeet
// stays, fallback names an installed Whisper that is better than its own tiny.
func (i inventory) forLanguage(model assets.Model, language string) (_ assets.Model, fallback string) {
	if model.Name != assets.Parakeet {
		return model, ""
	}
	fallback = i.best(assets.Parakeet, assets.Tiny)
	if language == "" || slices.Contains(transcript.ParakeetLanguages, language) {
		return model, fallback
	}
	if i.offline {
		fallback = i.best(assets.Parakeet)
	}
	return assets.MustFindModel(cmp.Or(fallback, assets.Base)), ""
}
