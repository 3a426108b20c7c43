// Command install adds the working folder to the user's OpenCode config as a
// plugin. The rest of the file, comments and layout included, stays as it is.
package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/opencode-utilities/opencode-utilities/native/internal/folder"
)

func main() {
	log.SetFlags(0)
	checkout, err := os.Getwd()
	if err != nil {
		log.Fatal(err)
	}
	ours, err := folder.Config()
	if err != nil {
		log.Fatal(err)
	}
	report, err := install(filepath.Join(filepath.Dir(ours), "opencode"), checkout)
	if err != nil {
		log.Fatalf("Nothing was changed: %v", err)
	}
	fmt.Println(report)
}

// A config is one of OpenCode's files, which may not exist yet.
type config struct {
	path string
	// folder is where OpenCode finds the file, which may be a link to path.
	folder string
	bom    []byte
	tree   hujson.Value
}

func install(configFolder, checkout string) (report string, err error) {
	var target *config
	// 1.x reads these in order, and a later file's list replaces an earlier one's.
	for _, name := range []string{"config.json", "opencode.json", "opencode.jsonc"} {
		file, err := read(filepath.Join(configFolder, name))
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return "", err
		case file.names(checkout):
			return file.path + " already loads " + checkout + ".", nil
		case file.list() != nil, name != "config.json" && target == nil:
			target = file
		}
	}
	if target == nil {
		if target, err = parse(filepath.Join(configFolder, "opencode.json"), nil); err != nil {
			return "", err
		}
	}
	target.add(checkout)
	return "Added " + checkout + " to " + target.path + ". Restart OpenCode, then try /utilities-status.", target.write()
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
	file.folder = filepath.Dir(path)
	return file, nil
}

func parse(path string, data []byte) (*config, error) {
	text := bytes.TrimPrefix(data, []byte("\uFEFF"))
	file := &config{path: path, bom: data[:len(data)-len(text)]}
	if len(bytes.TrimSpace(text)) == 0 {
		text = []byte("{\n}\n")
	}
	// A last line that is a comment needs its end.
	if _, err := hujson.Parse(text); err != nil {
		text = append(text, '\n')
	}
	var err error
	if file.tree, err = hujson.Parse(text); err != nil {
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

// names reports whether the checkout is listed, alone or with options.
func (c *config) names(checkout string) bool {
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
