package mcpserver

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

// guarded maps the actions that are off by default to the word that allows each.
var guarded = map[string]string{
	"utilities_speech_listen":   "microphone",
	"utilities_speech_download": "downloads",
}

// A Policy stands in for OpenCode's permission rules when another client calls.
type Policy struct {
	words   []string
	folders []string
}

// NewPolicy allows files under directory, and whatever allow adds: the words
// "microphone" and "downloads", and other folders.
func NewPolicy(directory string, allow []string) (*Policy, error) {
	var policy Policy
	for _, item := range append([]string{directory}, allow...) {
		if item == "microphone" || item == "downloads" {
			policy.words = append(policy.words, item)
			continue
		}
		if !filepath.IsAbs(item) {
			item = filepath.Join(directory, item)
		}
		folder, err := filepath.EvalSymlinks(item)
		if err != nil {
			return nil, fmt.Errorf("--allow takes microphone, downloads or a folder: %w", err)
		}
		policy.folders = append(policy.folders, folder)
	}
	return &policy, nil
}

// Approve is a [tool.Call]'s Approve.
func (p *Policy) Approve(needs []tool.Permission) error {
	for _, need := range needs {
		if word, ok := guarded[need.Action]; ok && !slices.Contains(p.words, word) {
			return denied("the server was started without access to "+word, word)
		}
		if need.Action != tool.ReadFile && need.Action != tool.EditFile {
			continue
		}
		for _, path := range need.Resources {
			if !slices.ContainsFunc(p.folders, func(folder string) bool { return isUnder(folder, path) }) {
				return denied(path+" is outside the server's folders", filepath.Dir(path))
			}
		}
	}
	return nil
}

func isUnder(folder, path string) bool {
	relative, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(relative)
}

func denied(problem, allow string) error {
	return fault.New(tool.PermissionDenied, "%s", problem).Next("ask the user to start utilities mcp with --allow %s", allow)
}
