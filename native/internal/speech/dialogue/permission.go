package dialogue

import (
	"strings"
	"unicode"

	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

// A Permission is what OpenCode is asking the user to allow.
type Permission struct {
	Action    string   `json:"action,omitempty"`
	Resources []string `json:"resources,omitempty"`
}

// Words says what the permission is for, and says so when part of that is left
// out. With listening set, it ends by asking for the answer.
func (p Permission) Words(listening bool) string {
	purpose, whole := clip(p.purpose(), maxCharacters)
	words := closed("Permission is needed to " + purpose)
	if !whole {
		words += " That is not all of it: the rest is on screen."
	}
	if listening {
		words += " " + askConsent
	}
	return words
}

func (p Permission) purpose() string {
	switch p.Action {
	case "bash", "shell":
		return p.with("run a command", ": ", spelled)
	case "edit", "write", "patch":
		return p.with("change files", ": ", spelled)
	case "read":
		return p.with("read files", ": ", spelled)
	case "external_directory":
		return p.with("work outside the project", ", in ", spelled)
	case "webfetch":
		return p.with("fetch a web page", " from ", hostOf)
	case "websearch":
		return p.with("search the web", " for ", spelled)
	case "task", "subagent":
		return p.with("start a subagent", ": ", spelled)
	case "doom_loop":
		return p.with("keep repeating the same call", " to ", spelled)
	case tool.SetTimer:
		return p.with("set a timer", ": ", timerName)
	case tool.DeleteTimer:
		return p.with("delete a timer", ": ", timerName)
	case tool.WakeSession:
		return p.with("start a turn when a timer is due", ": ", timerName)
	case tool.Listen:
		return "use the microphone"
	case tool.Say:
		return "speak aloud"
	case tool.Synthesize:
		return "save speech to a file"
	case tool.ToggleVoiceLoop:
		return p.with("change the voice mode", " to ", spelled)
	case tool.Download:
		return p.with("download speech models", " from ", hostOf)
	}
	if strings.HasPrefix(p.Action, "utilities_weather_") {
		return p.with("look up the weather", " at ", hostOf)
	}
	return p.with("use "+spelled(strings.ReplaceAll(p.Action, "_", " ")), ": ", spelled)
}

// with returns purpose followed by the resources, each converted for speech by the function
// word.
func (p Permission) with(purpose, link string, word func(string) string) string {
	var worded []string
	for _, resource := range p.Resources {
		if resource != "*" && resource != "" {
			worded = append(worded, word(resource))
		}
	}
	if worded == nil {
		return purpose
	}
	return purpose + link + strings.Join(worded, ", and ")
}

func timerName(resource string) string { return spelled(strings.TrimPrefix(resource, "timer:")) }

// hostOf spells out the host that a URL really leads to.
func hostOf(url string) string {
	if scheme, rest, found := strings.Cut(url, "://"); found && !strings.ContainsAny(scheme, `/\?#`) {
		url = rest
	}
	if end := strings.IndexAny(url, `/\?#`); end >= 0 {
		url = url[:end]
	}
	return spelled(url[strings.LastIndexByte(url, '@')+1:])
}

// spelled names the symbols in a command or path. A voice passes over most of
// them, and "rm -r /" must not sound like "rm r".
func spelled(text string) string {
	var spoken strings.Builder
	for _, r := range strings.TrimSpace(text) {
		switch name := symbolNames[r]; {
		case name != "":
			spoken.WriteString(" " + name + " ")
		case isWordRune(r):
			spoken.WriteRune(r)
		case unicode.IsSpace(r), strings.ContainsRune(`"',()[]{}`, r):
			spoken.WriteByte(' ')
		default:
			spoken.WriteString(" symbol ")
		}
	}
	return strings.Join(strings.Fields(spoken.String()), " ")
}

var symbolNames = map[rune]string{
	'/': "slash", '\\': "backslash", '.': "dot", '-': "dash", '_': "underscore", '*': "star", '~': "tilde", '|': "pipe",
	'&': "and", ';': "semicolon", '<': "less than", '>': "greater than", '$': "dollar", '`': "backtick", '=': "equals", '+': "plus",
	'!': "bang", '?': "question mark", '#': "hash", '%': "percent", '@': "at", ':': "colon", '^': "caret", '\n': "new line",
}
