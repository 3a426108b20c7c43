// Package kitten runs the voices of Kitten TTS nano 0.8. It needs the build tag "speech".
package kitten
