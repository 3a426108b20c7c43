package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/opencode-utilities/opencode-utilities/native/toolset"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

func TestGeneratedFilesAreCurrent(t *testing.T) {
	for path, want := range generate() {
		if got, err := os.ReadFile(filepath.Join("../..", path)); err != nil || string(got) != want {
			t.Errorf("%s is stale: run go run ./gen/catalog", path)
		}
	}
}

func TestEverySummaryFitsCodeMode(t *testing.T) {
	for _, defined := range toolset.All(nil) {
		if length := utf8.RuneCountInString(defined.Summary()); length == 0 || length > 120 {
			t.Errorf("%s has a summary of %d characters", defined.Name, length)
		}
	}
}

func TestNoSchemaHasAListAsItsType(t *testing.T) {
	for _, defined := range toolset.All(nil) {
		if schemas := string(defined.Input().JSONSchema()) + string(defined.Output().JSONSchema()); strings.Contains(schemas, `"type":[`) {
			t.Errorf("%s has a schema that Gemini would reject: %s", defined.Name, schemas)
		}
	}
}

func TestEveryHintHasATool(t *testing.T) {
	for name := range hints {
		if !slices.ContainsFunc(toolset.All(nil), func(defined *tool.Tool) bool { return defined.Name == name }) {
			t.Errorf("there is a hint for %s, but no such tool", name)
		}
	}
}

func TestVersionMatchesThePackage(t *testing.T) {
	data, err := os.ReadFile("../../package.json")
	if err != nil {
		t.Fatal(err)
	}
	var manifest struct{ Version string }
	if err := json.Unmarshal(data, &manifest); err != nil || manifest.Version != tool.Version {
		t.Errorf("package.json has version %q, want %q (%v)", manifest.Version, tool.Version, err)
	}
}
