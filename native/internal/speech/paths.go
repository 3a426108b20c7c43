package speech

import (
	"os"

	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
	"github.com/opencode-utilities/opencode-utilities/wasm/tool"
)

// OutputExists is the code for an output that would replace a file.
const OutputExists fault.Code = "OUTPUT_EXISTS"

// allowOutput returns nil once a new file may be written at a located path.
func allowOutput(call *tool.Call, path string) error {
	if err := call.Require(tool.Permission{Action: tool.EditFile, Resources: []string{path}}); err != nil {
		return err
	}
	if _, err := os.Lstat(path); err == nil {
		return outputExists(path)
	}
	return nil
}

func outputExists(path string) error {
	return fault.New(OutputExists, "%s exists already", path).Next("choose another name, or remove that file first")
}
