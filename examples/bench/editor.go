package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"time"

	"github.com/sourcegraph/jsonrpc2"
	protocol "github.com/tliron/glsp/protocol_3_16"
)

// runEditor times the language server over many edits of a long model, each with a mistake for it to report.
func runEditor(ctx context.Context, b *bench) error {
	const modelLines, edits = 5000, 20
	yardstick, err := b.Yardstick(ctx)
	if err != nil {
		return err
	}
	thus, err := b.Thus(ctx)
	if err != nil {
		return err
	}
	var model strings.Builder
	model.WriteString("use sudoku\n")
	for i := range modelLines / 5 {
		fmt.Fprintf(&model, "find x%d(d: 1..7): 0..9 says \"on day {d} it is {it}\"\ndef f%[1]d(a, b) = abs(a - b) + %[1]d\n"+
			"for d in 1..6 {\n  rule \"Step {d}\": f%[1]d(x%[1]d(d), x%[1]d(d + 1)) > 1 or exists e in 1..7: x%[1]d(e) = 0\n}\n", i)
	}
	cpu, err := timeEdits(ctx, thus, model.String(), edits)
	if err == nil {
		table{{"lines", "s an edit", "yardsticks"}, {fmt.Sprint(modelLines), seconds(cpu / edits), fmt.Sprintf("%.3f", cpu.Seconds()/edits/yardstick.Seconds())}}.print()
	}
	return err
}

func timeEdits(ctx context.Context, thus, model string, edits int) (cpu time.Duration, err error) {
	server := exec.CommandContext(ctx, thus, "lsp")
	in, inErr := server.StdinPipe()
	out, outErr := server.StdoutPipe()
	if err := errors.Join(inErr, outErr, server.Start()); err != nil {
		return 0, err
	}
	reported := make(chan bool, edits)
	conn := jsonrpc2.NewConn(ctx, jsonrpc2.NewBufferedStream(struct {
		io.Reader
		io.WriteCloser
	}{out, in}, jsonrpc2.VSCodeObjectCodec{}), jsonrpc2.HandlerWithError(func(_ context.Context, _ *jsonrpc2.Conn, r *jsonrpc2.Request) (any, error) {
		reported <- strings.Contains(string(*r.Params), "no such name")
		return nil, nil
	}))
	const uri = "untitled:model"
	typing := protocol.DidChangeTextDocumentParams{ContentChanges: []any{protocol.TextDocumentContentChangeEvent{Range: &protocol.Range{}, Text: "p"}}}
	typing.TextDocument.URI = uri
	err = errors.Join(conn.Call(ctx, "initialize", protocol.InitializeParams{}, nil),
		conn.Notify(ctx, "textDocument/didOpen", protocol.DidOpenTextDocumentParams{TextDocument: protocol.TextDocumentItem{URI: uri, Text: "slip\n" + model}}))
	for edit := 1; edit <= edits && err == nil; edit++ { // opening counts as the first
		switch {
		case !<-reported:
			err = errors.New("the mistake was not reported")
		case edit < edits:
			err = conn.Notify(ctx, "textDocument/didChange", typing)
		}
	}
	if err = errors.Join(err, conn.Call(ctx, "shutdown", nil, nil), conn.Close(), server.Wait()); err != nil {
		return 0, err
	}
	return server.ProcessState.UserTime() + server.ProcessState.SystemTime(), nil
}
