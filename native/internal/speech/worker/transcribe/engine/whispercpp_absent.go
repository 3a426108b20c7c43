//go:build speech && !whispercpp

package engine

import (
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/transcribe"
	"github.com/opencode-utilities/opencode-utilities/wasm/fault"
)

func whisperBackend() (backend, error) { return backend{}, withoutWhisperCPP() }

func openGGML(string, int) (transcribe.Engine, error) { return nil, withoutWhisperCPP() }

func withoutWhisperCPP() error {
	return fault.Invalid("this build has no %s", WhisperCPP).
		Next("use the %s engine with a model by name, or install whisper.cpp and run ./build.sh speech", ONNX)
}
