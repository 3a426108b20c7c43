package speech

import (
	"cmp"
	"os"
	"path/filepath"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/assets"
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/assets/voices"
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/protocol"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/options"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

// A chosenModel is the model that a call transcribes with.
type chosenModel struct {
	protocol.Model
	files []assets.File
}

// A chosenVoice is the voice that a call speaks with.
type chosenVoice struct {
	protocol.Voice
	files []assets.File
	// name is what results call it.
	name   string
	family voices.Family
}

// chooseModel finds the model that the input key "model" names, or else the
// option's. Only the option may be a path.
func chooseModel(call *tool.Call, name string) (chosenModel, error) {
	settings := call.Options.Speech
	chosen := chosenModel{Model: protocol.Model{Name: settings.Model, Engine: settings.Engine, AssetsDir: settings.AssetsDir}}
	if name == "" && filepath.IsAbs(settings.Model) {
		chosen.Engine = "whisper.cpp" // the only one that reads ggml files
		return chosen, checkOwnModel("speech.model", settings.Model)
	}
	model, err := assets.FindModel(cmp.Or(name, settings.Model))
	if err != nil {
		return chosen, blame("model", name, err)
	}
	chosen.Name, chosen.files = model.Name, model.Files()
	return chosen, nil
}

// chooseVoice is [chooseModel] for the key "voice".
func chooseVoice(call *tool.Call, name string) (chosenVoice, error) {
	settings := call.Options.Speech
	voice, err := voices.Find(name)
	if name == "" {
		voice, err = voices.Configured(settings.Voice)
	}
	if err != nil {
		return chosenVoice{}, blame("voice", name, err)
	}
	if voice.Path != "" {
		err = checkOwnModel("speech.voice", voice.Path)
	}
	return chosenVoice{
		Voice: protocol.Voice{Name: cmp.Or(voice.Path, voice.Name), AssetsDir: settings.AssetsDir},
		files: voice.Files, name: voice.Name, family: voice.Family,
	}, err
}

// permission is what an action needs in order to speak with the voice.
func (v chosenVoice) permission(action string) tool.Permission {
	return tool.Permission{Action: action, Resources: []string{string(v.family) + "/" + v.name}, Save: []string{"*"}}
}

// blame puts an unknown name down to the input key or, if that was not given,
// to the option of the same name.
func blame(key, given string, err error) error {
	if given != "" {
		return fault.At(key, err)
	}
	return fault.At("speech."+key, fault.New(options.Invalid, "is neither a known %s nor an absolute path", key).Next("%s", fault.From(err).NextStep))
}

func checkOwnModel(option, path string) error {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return fault.New(assets.Missing, "the option %s is a path with no file at it", option).Next("correct that option")
	}
	return nil
}
