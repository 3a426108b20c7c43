package main

import (
	"bytes"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/opencode-utilities/opencode-utilities/native/internal/folder"
)

// A config is one of OpenCode's files, which may not exist yet.
type config struct {
	path string
	// OpenCode finds the file by folder and name, which may be a link to path.
	folder, name string
	bom          []byte
	tree         hujson.Value
}

func read(path string) (*config, error) {
	// A config that links into a dotfiles folder stays a link.
	resolved, err := filepath.EvalSymlinks(path)
	if err != nil {
		if target, linkErr := os.Readlink(path); linkErr == nil {
			return nil, fmt.Errorf("%s links to %s, which cannot be read", path, target)
		}
		return nil, err
	}
	data, err := os.ReadFile(resolved)
	if err != nil {
		return nil, err
	}
	file, err := parse(resolved, data)
	if err != nil {
		return nil, err
	}
	file.folder, file.name = filepath.Split(path)
	return file, nil
}

func parse(path string, data []byte) (*config, error) {
	text := bytes.TrimPrefix(data, []byte("\uFEFF"))
	file := &config{path: path, bom: data[:len(data)-len(text)]}
	if len(bytes.TrimSpace(text)) == 0 {
		text = []byte("{\n}\n")
	}
	// A final // comment must end in a newline.
	if _, err := hujson.Parse(text); err != nil {
		text = append(text, '\n')
	}
	var err error
	file.tree, err = hujson.Parse(text)
	if err != nil {
		return nil, fmt.Errorf("%s is not valid JSON: %w", path, err)
	}
	if file.tree.Value.Kind() != '{' {
		return nil, fmt.Errorf("%s does not hold an object", path)
	}
	for _, key := range listKeys {
		if found := file.tree.Find(key); found != nil && found.Value.Kind() != '[' {
			return nil, fmt.Errorf("%s in %s is not a list", key[1:], path)
		}
	}
	return file, nil
}

// listKeys point to the plugin lists. Both versions read the first; only 2.x reads the second.
var listKeys = []string{"/plugin", "/plugins"}

func (c *config) list() *hujson.Array {
	for _, key := range listKeys {
		if found := c.tree.Find(key); found != nil {
			return found.Value.(*hujson.Array)
		}
	}
	return nil
}

// lists reports whether the checkout is listed, alone or with options.
func (c *config) lists(checkout string) bool {
	for _, key := range listKeys {
		list := c.tree.Find(key)
		if list == nil {
			continue
		}
		for value := range list.All() {
			if literal, ok := value.Value.(hujson.Literal); ok && c.leadsTo(literal.String(), checkout) {
				return true
			}
		}
	}
	return false
}

func (c *config) hasTUISettings() bool {
	return slices.ContainsFunc([]string{"/theme", "/keybinds", "/tui"}, func(key string) bool { return c.tree.Find(key) != nil })
}

// leadsTo reports whether an entry is the checkout, by any spelling of its path.
func (c *config) leadsTo(entry, checkout string) bool {
	if address, err := url.Parse(entry); err == nil && address.Scheme == "file" {
		entry = address.Path
	}
	if strings.HasPrefix(entry, ".") {
		entry = filepath.Join(c.folder, entry)
	}
	listed, _ := os.Stat(entry)
	ours, _ := os.Stat(checkout)
	return filepath.Clean(entry) == checkout || filepath.IsAbs(entry) && os.SameFile(listed, ours)
}

// add puts the new entry first, where no comma or comment of the user's has to move.
func (c *config) add(checkout string) {
	if c.list() == nil {
		root := c.tree.Value.(*hujson.Object)
		name := hujson.Value{BeforeExtra: hujson.Extra("\n  "), Value: hujson.String("plugin")}
		list := hujson.Value{BeforeExtra: hujson.Extra(" "), Value: &hujson.Array{}}
		root.Members = append([]hujson.ObjectMember{{Name: name, Value: list}}, root.Members...)
	}
	list := c.list()
	list.Elements = append([]hujson.Value{{Value: hujson.String(checkout)}}, list.Elements...)
}

func (c *config) write() error {
	mode := folder.FileMode
	if info, err := os.Stat(c.path); err == nil {
		mode = info.Mode().Perm()
	}
	if err := os.MkdirAll(filepath.Dir(c.path), folder.DirMode); err != nil {
		return err
	}
	if err := folder.WriteFile(c.path, bytes.Join([][]byte{c.bom, c.tree.Pack()}, nil)); err != nil {
		return err
	}
	return os.Chmod(c.path, mode)
}
