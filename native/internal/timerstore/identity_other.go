//go:build !unix

package timerstore

// identity is unknown here, so a moved repository gets a copy of its timers.
func identity(string) string { return "" }
