// Command install adds the working folder to the user's OpenCode config as a
// plugin. The rest of the file, comments and layout included, stays as it is.
package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"slices"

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
		log.Fatalf("%s\n%v", cmp.Or(report, "Nothing was changed."), err)
	}
	fmt.Println(report + "\nRestart OpenCode, then try /utilities.")
}

func install(configFolder, checkout string) (report string, err error) {
	// 1.x reads each set in order, and a later file's list replaces an earlier one's.
	server, err := readAll(configFolder, "config.json", "opencode.json", "opencode.jsonc")
	if err != nil {
		return "", err
	}
	// 2.x finds the TUI's plugin through the server's. 1.x needs it listed here too.
	tui, err := readAll(configFolder, "tui.json", "tui.jsonc")
	if err != nil {
		return "", err
	}

	report, err = addTo(server, filepath.Join(configFolder, "opencode.json"), checkout)
	if err != nil {
		return "", err
	}
	if len(tui) == 0 && slices.ContainsFunc(server, (*config).hasTUISettings) {
		return report + "\nOpenCode 1.x has yet to move your theme and keys to tui.json, and would not if that existed. " +
			"For /timers on 1.x, start it once and install again.", nil
	}
	tuiReport, err := addTo(tui, filepath.Join(configFolder, "tui.json"), checkout)
	if err != nil {
		return report, err
	}
	return report + "\n" + tuiReport, nil
}

// readAll returns those of the named files that exist.
func readAll(configFolder string, names ...string) ([]*config, error) {
	var files []*config
	for _, name := range names {
		file, err := read(filepath.Join(configFolder, name))
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}

// addTo lists the checkout in the file whose list counts, or else in a new file at newPath.
func addTo(files []*config, newPath, checkout string) (report string, err error) {
	// OpenCode 2.x watches every folder under the entry before it loads anything,
	// so the entry is the plugin's own folder. The checkout's root loads too.
	entry := filepath.Join(checkout, "plugin")
	var target *config
	for _, file := range files {
		switch {
		case file.lists(entry), file.lists(checkout):
			return file.path + " already loads " + checkout + ".", nil
		case file.list() != nil, target == nil && file.name != "config.json":
			target = file
		}
	}
	if target == nil {
		target, err = parse(newPath, nil)
		if err != nil {
			return "", err
		}
	}
	target.add(entry)
	return "Added " + entry + " to " + target.path + ".", target.write()
}
