package speech

import (
	"strconv"
	"strings"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

// channelNames holds the number, counted from 1, of each channel that has a name.
var channelNames = map[string]int{"": 0, "left": 1, "l": 1, "right": 2, "r": 2, "centre": 3, "center": 3}

// parseChannel reads the key "channel": a name, a number, or "mix" for all
// channels together. Channel 0 means that none was chosen.
func parseChannel(text string) (channel int, mix bool, err error) {
	name := strings.ToLower(strings.TrimSpace(text))
	if channel, ok := channelNames[name]; ok || name == "mix" {
		return channel, !ok, nil
	}
	channel, err = strconv.Atoi(name)
	if err != nil || channel < 1 {
		return 0, false, fault.Invalid("%s is not a channel", fault.Quote(text)).Next("use left, right, mix, or a number from 1")
	}
	return channel, false, nil
}
