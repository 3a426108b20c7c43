package speech

import (
	"cmp"
	"context"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/assets"
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/protocol"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

type statusOutput struct {
	Ready        bool             `json:"ready" doc:"calls work, with nothing to download"`
	Model        filesStatus      `json:"model"`
	Voice        filesStatus      `json:"voice"`
	MissingBytes int64            `json:"missingBytes"`
	Offline      bool             `json:"offline" doc:"speech.assetsDir is set"`
	Engine       *protocol.Engine `json:"engine,omitempty"`
	Problem      string           `json:"problem,omitempty" doc:"why calls would fail, with the next step"`
}

type filesStatus struct {
	Name      string `json:"name"`
	Installed bool   `json:"installed"`
}

func (s *service) statusTool() *tool.Tool {
	return tool.Define(tool.Spec{
		Name:        "speech_status",
		Description: "Say whether the speech files are installed, and which engine runs.",
		Module:      tool.Speech,
		Effect:      tool.Read,
		Internal:    true,
	}, s.status)
}

// status loads no model, and reports a failure as a row rather than an error.
func (s *service) status(ctx context.Context, call *tool.Call, _ struct{}) (statusOutput, error) {
	settings := call.Options.Speech
	output := statusOutput{Offline: settings.AssetsDir != ""}
	note := func(err error) {
		if err != nil && output.Problem == "" {
			output.Problem = fault.From(err).Error()
		}
	}
	describe := func(name string, files []assets.File, err error) filesStatus {
		store, missing, lookUpErr := lookUp(settings.AssetsDir, files)
		err = cmp.Or(err, lookUpErr, obtainable(store, missing))
		note(err)
		output.MissingBytes += sizeOf(missing)
		return filesStatus{Name: name, Installed: err == nil && len(missing) == 0}
	}

	sweep(call)
	recognition, modelFiles, modelErr := chooseRecognition(call, "", "", nil)
	if recognition.Model.Name == assets.Parakeet {
		recognition.Model.Engine = "onnx" // the option is for Whisper
	}
	engine, err := protocol.Describe.Call(ctx, s.program, recognition.Model.Engine, nil)
	note(err)
	if err == nil {
		output.Engine = &engine
	}
	output.Model = describe(recognition.Model.Name, modelFiles, modelErr)
	voice, err := chooseVoice(call, "")
	output.Voice = describe(voice.name, voice.files, err)
	output.Ready = output.Problem == "" && output.MissingBytes == 0
	return output, ctx.Err()
}
