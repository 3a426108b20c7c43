//go:build !windows

package systemzone

func configured() string { return localtime }
