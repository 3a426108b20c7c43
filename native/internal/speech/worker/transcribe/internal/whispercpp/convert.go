// Package whispercpp runs Whisper on whisper.cpp. [Convert], which is pure Go,
// writes a ggml file; the engine is behind the tags "speech" and "whispercpp".
package whispercpp

import (
	"encoding/binary"
	"io"
	"slices"
	"strings"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/weights"
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/transcribe/internal/checkpoint"
	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/transcribe/internal/token"
)

// FileName is what to call a converted file. The version goes up whenever the
// contents change.
const FileName = "ggml-v1-q8_0.bin"

// The numbers of the ggml format.
const (
	magic = 0x67676d6c
	// The file's type is "mostly q8_0", in the second version of quantisation.
	fileType                           = 2*1000 + 7
	typeFloat32, typeFloat16, typeQ8_0 = 0, 1, 8
	// A q8_0 block is a half-precision scale and this many bytes.
	blockSize = 32
)

// Convert writes the model as a ggml file with 8-bit weights.
func Convert(out io.Writer, source *checkpoint.Checkpoint, vocabulary *token.Vocabulary) error {
	width, heads, layers := source.Width, source.Heads(), source.Layers
	filters := checkpoint.Spectrogram.Filters()
	mels, bins := filters.Shape[0], filters.Shape[1]
	header := appendInts(nil, magic, int(token.Count),
		checkpoint.AudioPositions, width, heads, layers,
		checkpoint.TextPositions, width, heads, layers,
		mels, fileType, mels, bins)
	if _, err := out.Write(slices.Concat(header, filters.Float32s(), vocabulary.Pack())); err != nil {
		return err
	}
	renamer := strings.NewReplacer(
		"encoder.layer_norm", "encoder.ln_post", "decoder.layer_norm", "decoder.ln",
		"embed_positions.weight", "positional_embedding", "embed_tokens", "token_embedding", "layers", "blocks",
		"final_layer_norm", "mlp_ln", "fc1", "mlp.0", "fc2", "mlp.2",
		"self_attn", "attn", "encoder_attn", "cross_attn", "_layer_norm", "_ln",
		"q_proj", "query", "k_proj", "key", "v_proj", "value", "out_proj", "out")
	for _, name := range source.Names() {
		tensor := source.Tensor(name)
		if err := source.Err(); err != nil {
			return err
		}
		if err := writeTensor(out, renamer.Replace(name), tensor); err != nil {
			return err
		}
	}
	return nil
}

func writeTensor(out io.Writer, name string, tensor weights.Tensor) error {
	shape := slices.Clone(tensor.Shape)
	slices.Reverse(shape)
	element, encode := typeFloat32, weights.Tensor.Float32s
	switch {
	case len(shape) == 3:
		element, encode = typeFloat16, weights.Tensor.Float16s
	case len(shape) == 2 && strings.HasSuffix(name, ".weight"):
		element, encode = typeQ8_0, quantize
	case strings.HasPrefix(name, "encoder.conv"):
		shape = []int{1, shape[0]}
	}
	header := appendInts(appendInts(nil, len(shape), len(name), element), shape...)
	if _, err := out.Write(append(header, name...)); err != nil {
		return err
	}
	_, err := out.Write(encode(tensor))
	return err
}

func quantize(tensor weights.Tensor) []byte {
	encoded := make([]byte, len(tensor.Data)/blockSize*(2+blockSize))
	rest := encoded
	for block := range slices.Chunk(tensor.Data, blockSize) {
		binary.LittleEndian.PutUint16(rest, weights.Half(weights.Quantize(rest[2:], block)))
		rest = rest[2+blockSize:]
	}
	return encoded
}

func appendInts(encoded []byte, values ...int) []byte {
	for _, value := range values {
		encoded = binary.LittleEndian.AppendUint32(encoded, uint32(value))
	}
	return encoded
}
