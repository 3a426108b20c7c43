// Package piper runs Piper voices, which are VITS networks. It needs the build tag "speech".
package piper
