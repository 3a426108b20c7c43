package parakeet

import (
	"fmt"

	"github.com/opencode-utilities/opencode-utilities/native/internal/speech/worker/onnx/graph"
)

// The prediction network's state is each LSTM layer's hidden and cell vectors, in one row.
const (
	stateInput, stateOutput, predictionInput = "state", "next_state", "prediction"
	stateSize                                = 2 * lstmLayers * jointWidth
)

// predictor builds the graph that takes the latest token, and gives what the
// text so far says about the next.
func (b *builder) predictor() {
	x := b.Op("Gather", nil, b.parameter("decoder.embedding.weight"), b.Input(input, graph.Int32, 1))
	state := b.split(b.Input(stateInput, graph.Float32, 1, stateSize), 2*lstmLayers)
	for layer := range lstmLayers {
		project := func(x graph.Value, kind string) graph.Value {
			return b.product(x, fmt.Sprint("decoder.lstm.weight_", kind, layer), 1, b.parameter(fmt.Sprint("decoder.lstm.bias_", kind, layer)))
		}
		gates := b.split(b.Add(project(x, "ih_l"), project(state[2*layer], "hh_l")), 4)
		in, forget, candidate, out := b.sigmoid(gates[0]), b.sigmoid(gates[1]), b.Op("Tanh", nil, gates[2]), b.sigmoid(gates[3])
		cell := b.Add(b.Mul(forget, state[2*layer+1]), b.Mul(in, candidate))
		x = b.Mul(out, b.Op("Tanh", nil, cell))
		state[2*layer], state[2*layer+1] = x, cell
	}
	b.Return(output, b.linear(x, "decoder.decoder_projector"))
	b.Return(stateOutput, b.Op("Concat", graph.Attributes{"axis": 1}, state...))
}

// joint builds the graph that scores the next token and its duration, from one
// frame of the encoder and the prediction.
func (b *builder) joint() {
	sum := b.Add(b.Input(input, graph.Float32, 1, jointWidth), b.Input(predictionInput, graph.Float32, 1, jointWidth))
	b.Return(output, b.linear(b.Op("Relu", nil, sum), "joint.head"))
}
