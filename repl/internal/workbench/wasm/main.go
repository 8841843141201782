//go:build js && wasm

// Wasm is the workbench's engine for a browser's worker. It defines the function
// thusAnswer(request, send), which calls send with each message before it returns.
package main

import (
	"context"
	"runtime/debug"
	"syscall/js"

	"github.com/thus-lang/thus/repl/internal/session"
	"github.com/thus-lang/thus/repl/internal/workbench"
)

const (
	// maxMemory leaves room for garbage within the 4 GB that WebAssembly can address.
	maxMemory = 1 << 30
	// The collector has no thread of its own here, so it is worth running it less often.
	collectorPercent = 400
)

func main() {
	debug.SetGCPercent(collectorPercent)
	debug.SetMemoryLimit(maxMemory * 3 / 2)
	engine := &workbench.Engine{Options: session.Options{Seed: 1, MaxMemory: maxMemory}}
	js.Global().Set("thusAnswer", js.FuncOf(func(_ js.Value, args []js.Value) any {
		engine.Answer(context.Background(), []byte(args[0].String()), func(message []byte) { args[1].Invoke(string(message)) })
		return nil
	}))
	select {}
}
