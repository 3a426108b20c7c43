package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestInstall(t *testing.T) {
	type files = map[string]string
	const created = "{\n  \"plugin\": [\"/src/u/plugin\"]\n}\n"
	for name, test := range map[string]struct {
		before, after files
		refused       bool
	}{
		"no config": {after: files{"opencode.json": created, "tui.json": created}},
		"an earlier install, and a TUI config": {
			before: files{"opencode.json": created, "tui.jsonc": `{"plugin": ["other"]}`},
			after:  files{"opencode.json": created, "tui.jsonc": `{"plugin": ["/src/u/plugin","other"]}`, "tui.json": ""},
		},
		"a theme that 1.x has yet to move": {
			before: files{"opencode.json": `{"plugin": [], "theme": "nord"}`},
			after:  files{"opencode.json": `{"plugin": ["/src/u/plugin"], "theme": "nord"}`, "tui.json": ""},
		},
		"a broken TUI config": {before: files{"opencode.json": `{}`, "tui.json": `{`}, refused: true},
		"empty file":          {before: files{"opencode.jsonc": ""}, after: files{"opencode.jsonc": "{\n  \"plugin\": [\"/src/u/plugin\"]\n}\n"}},
		"comments, a mark and a trailing comma": {
			before: files{"opencode.jsonc": "\uFEFF// mine\r\n{\r\n\t\"model\": \"a\", // why\r\n}"},
			after:  files{"opencode.jsonc": "\uFEFF// mine\r\n{\n  \"plugin\": [\"/src/u/plugin\"],\r\n\t\"model\": \"a\", // why\r\n}"},
		},
		"a 2.x list": {
			before: files{"opencode.json": `{"plugins": [{"package": "other"}]}`},
			after:  files{"opencode.json": `{"plugins": ["/src/u/plugin",{"package": "other"}]}`},
		},
		"the list is in one of two files": {
			before: files{"opencode.json": `{"plugin": ["other"]}`, "opencode.jsonc": `{}`},
			after:  files{"opencode.json": `{"plugin": ["/src/u/plugin","other"]}`, "opencode.jsonc": `{}`},
		},
		"already there with options": {before: files{"opencode.json": `{"plugin": [["/src/u/", {"timezone": "UTC"}]]}`}},
		"already there as a URL":     {before: files{"opencode.json": `{"plugin": ["file:///src/u"]}`}},
		"a comment ends the file": {
			before: files{"opencode.jsonc": `{"plugin": []} // end`},
			after:  files{"opencode.jsonc": `{"plugin": ["/src/u/plugin"]} // end` + "\n"},
		},
		"broken":     {before: files{"opencode.json": `{"model": `}, refused: true},
		"not a list": {before: files{"opencode.json": `{"plugin": "other"}`}, refused: true},
	} {
		t.Run(name, func(t *testing.T) {
			home := t.TempDir()
			for name, text := range test.before {
				if err := os.WriteFile(filepath.Join(home, name), []byte(text), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			for range 2 { // a second run changes nothing
				if _, err := install(home, "/src/u"); (err != nil) != test.refused {
					t.Fatalf("install: %v", err)
				}
			}
			want := test.after
			if want == nil {
				want = test.before
			}
			for name, text := range want {
				if got, _ := os.ReadFile(filepath.Join(home, name)); string(got) != text {
					t.Errorf("%s is %q, want %q", name, got, text)
				}
			}
		})
	}
}

func TestInstallWithLinks(t *testing.T) {
	home, checkout := t.TempDir(), t.TempDir()
	path, dotfile := filepath.Join(home, "opencode.json"), filepath.Join(t.TempDir(), "dotfile")
	if err := errors.Join(os.Symlink(dotfile, path), os.Symlink(checkout, filepath.Join(home, "linked"))); err != nil {
		t.Fatal(err)
	}
	if _, err := install(home, checkout); err == nil {
		t.Error("a link to a missing config was replaced")
	}
	if err := os.WriteFile(dotfile, []byte(`{"plugin": ["./linked"]}`), 0o600); err != nil {
		t.Fatal(err)
	}
	if report, err := install(home, checkout); !strings.Contains(report, "already loads") {
		t.Errorf("install: %s, %v", report, err)
	}
}
