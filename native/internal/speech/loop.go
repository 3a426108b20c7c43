package speech

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/assets"
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/dialogue"
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/protocol"
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/transcript"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

// maxReply is how long the voice loop listens to someone who never pauses.
const maxReply = 2 * time.Minute

type exchangeInput struct {
	Event  dialogue.Event `json:"event"`
	Listen bool           `json:"listen,omitempty"`
	Once   string         `json:"once,omitempty" doc:"only the first exchange with this key is spoken"`
}

type exchangeOutput struct {
	Heard   string           `json:"heard"`
	Meaning dialogue.Meaning `json:"meaning" enum:"nothing,unclear,stop_listening,stop_talking,prompt,yes,no,chosen"`
	Chosen  []int            `json:"chosen,omitempty"`
}

func (s *service) exchangeTool() *tool.Tool {
	return tool.Define(tool.Spec{
		Name:        "voice_exchange",
		Description: "Speak of an event for the voice loop, and judge the spoken reply.",
		Module:      tool.Speech,
		Effect:      tool.Write,
		PluginOnly:  true,
		Internal:    true,
	}, s.exchange)
}

func (s *service) exchange(ctx context.Context, call *tool.Call, input exchangeInput) (exchangeOutput, error) {
	job, err := s.planExchange(ctx, call, input)
	if err != nil {
		return exchangeOutput{}, err
	}
	outcome, err := protocol.Converse.Call(ctx, s.program, job, call.Report)
	meaning, chosen := input.Event.Understand(outcome.Heard)
	return exchangeOutput{outcome.Heard.Text, meaning, chosen}, err
}

// planExchange asks for nothing, since turning the loop on was the consent. So it downloads nothing either.
func (s *service) planExchange(ctx context.Context, call *tool.Call, input exchangeInput) (job protocol.Exchange, err error) {
	script := input.Event.Script(input.Listen)
	chosen, err := chooseVoice(call, "")
	if err != nil {
		return job, err
	}
	job = protocol.Exchange{Once: input.Once, Say: &protocol.Saying{Text: script.Text, Fallback: script.Fallback, Voice: chosen.Voice}}
	files := chosen.files
	if input.Listen {
		recognition, modelFiles, err := chooseRecognition(call, "", "", script.Vocabulary)
		if err != nil {
			return job, err
		}
		if script.Language != "" {
			recognition.Language = transcript.Language{Code: script.Language}
		}
		job.Listen = &protocol.Hearing{Recognition: recognition, Limit: maxReply}
		files = slices.Concat(files, modelFiles)
	}
	store, missing, err := lookUp(call.Options.Speech.AssetsDir, files)
	if err != nil || len(missing) == 0 {
		return job, err
	}
	var notInstalled error = fault.New(assets.Missing, "the voice loop's models are not installed").Next("run /utilities-speech-install")
	return job, cmp.Or(s.audible(ctx, call)(), obtainable(store, missing), notInstalled)
}
