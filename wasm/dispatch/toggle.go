package dispatch

import "github.com/opencode-utilities/opencode-utilities/wasm/tool"

func toggleTool() *tool.Tool {
	return tool.Immediate(tool.Spec{
		Name: "speech_toggle",
		Description: "Set this session's voice loop: notify speaks events, conversation also listens.\n" +
			"Turning it on asks for permission. Turning it off never does.",
		Module:     tool.Speech,
		Effect:     tool.Write,
		Asks:       []string{tool.ToggleVoiceLoop},
		PluginOnly: true,
	}, toggle)
}

type setting struct {
	Mode string `json:"mode" enum:"off,notify,conversation"`
}

// toggle decides whether the mode may be set. The plugin, which holds the sessions, sets it.
func toggle(call *tool.Call, wanted setting) (setting, error) {
	if wanted.Mode == "off" {
		return wanted, nil
	}
	mode := []string{wanted.Mode}
	return wanted, call.Require(tool.Permission{Action: tool.ToggleVoiceLoop, Resources: mode, Save: mode})
}
