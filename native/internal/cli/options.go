package cli

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/opencode-utilities/opencode-utilities/native/internal/folder"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/options"
)

func (a *app) readOptions() (*options.Options, error) {
	path := a.configPath
	if path == "" {
		configFolder, err := folder.Config()
		if err != nil {
			return options.Parse(nil) // with no home there is no file
		}
		path = filepath.Join(configFolder, "config.json")
	}
	var data []byte
	file, err := os.Open(path)
	if err == nil {
		defer file.Close()
		data, err = readText(file)
	}
	if err != nil && (a.configPath != "" || !errors.Is(err, fs.ErrNotExist)) {
		return nil, fault.New(options.Invalid, "the options cannot be read (%v)", err).Next("check that file")
	}
	settings, err := parseOptions(data)
	if err != nil {
		return nil, fault.From(err).Next("correct %s; docs/configuration.md lists the options", path)
	}
	return settings, nil
}

func parseOptions(text []byte) (*options.Options, error) {
	data, err := standardJSON(text, options.Invalid)
	if err != nil {
		return nil, err
	}
	return options.Parse(data)
}
