package main

import (
	"bytes"
	"runtime"

	"github.com/opencode-utilities/opencode-utilities/wasm/dispatch"
	"github.com/opencode-utilities/opencode-utilities/wasm/timer"
)

func init() { tools = dispatch.New(timer.Remote(buggyExchange)) }

func buggyExchange(statement []byte) []byte {
	if bytes.Contains(request, []byte("secret-panics")) {
		panic("secret-panics")
	}
	if bytes.Contains(request, []byte("secret-aborts")) {
		go abort() // nothing recovers in a new goroutine
		runtime.Gosched()
	}
	return exchangeSQL(statement)
}

func abort() { panic("secret-aborts") }
