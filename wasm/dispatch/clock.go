package dispatch

import "github.com/opencode-utilities/opencode-utilities/wasm/tool"

type clockReading struct {
	Text string `json:"text"`
}

// clockTool formats the local time that the plugin adds to each user message.
func clockTool() *tool.Tool {
	return tool.Immediate(tool.Spec{
		Name: "clock_read", Description: "The user's local time, weekday and zone, in one line for a model.",
		Module: tool.Time, Effect: tool.Compute, Internal: true,
	}, func(call *tool.Call, _ struct{}) (clockReading, error) {
		location, err := call.UserZone()
		if err != nil {
			return clockReading{}, err
		}
		return clockReading{"<sent>" + call.Now.In(location).Format("Monday 2006-01-02 15:04 ") + location.String() + "</sent>"}, nil
	})
}
