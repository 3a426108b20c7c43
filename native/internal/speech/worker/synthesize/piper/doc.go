// Package piper runs Piper voices, which are VITS networks. It needs the build tag "speech".
//
// The built-in voices are not run from their exported graphs. [OpenPinned]
// rebuilds each network, with a tenth as many operators, over the weights in
// the same file. The reason is start-up time: ONNX Runtime 1.27 takes 600 ms to
// load an export, even from a saved optimised copy, while a whole cold run of
// the rebuilt network takes 200 ms. A user's own voice may have any
// architecture, so [Open] runs it as exported.
package piper
