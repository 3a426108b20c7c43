// Package worker is the inside of the speech program. It and the packages below
// it run the models, the speaker and the microphone; the helper links none of
// them. What needs cgo is behind the build tag "speech".
package worker
