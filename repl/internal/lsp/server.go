// Package lsp is the language server: it tells an editor the mistakes in a model,
// what each name means and where it is declared, and renames and formats.
//
// Every edit is parsed and resolved afresh, which is quick, and requests are
// answered from that analysis in the order they come. Only the building of the
// model, which may take any time, runs in the background.
package lsp

import (
	"context"
	"io"
	"sync"

	"github.com/sourcegraph/jsonrpc2"
	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/thus-lang/thus/repl/internal/console"
)

type server struct {
	version string
	root    string // the folder of the editor's project; may be empty

	// busy is held while a message is handled, and while a build reports.
	busy      sync.Mutex
	documents map[protocol.DocumentUri]*document
	shutDown  bool
}

// Serve talks to one editor until it leaves.
func Serve(in io.Reader, out io.Writer, version string) error {
	s := &server{version: version, documents: map[protocol.DocumentUri]*document{}}
	stream := jsonrpc2.NewBufferedStream(pipe{in, out}, jsonrpc2.VSCodeObjectCodec{})
	<-jsonrpc2.NewConn(context.Background(), stream, s.dispatcher()).DisconnectNotify()

	s.busy.Lock()
	defer s.busy.Unlock()
	for _, d := range s.documents {
		d.stopBuild()
	}
	if !s.shutDown {
		return console.ExpectFailed // the protocol asks for status 1
	}
	return nil
}

type pipe struct {
	io.Reader
	io.Writer
}

func (pipe) Close() error { return nil }

func (s *server) handler() *protocol.Handler {
	handler := &protocol.Handler{
		Initialized:                func(*glsp.Context, *protocol.InitializedParams) error { return nil },
		Shutdown:                   func(*glsp.Context) error { s.shutDown = true; return nil },
		TextDocumentDidOpen:        s.didOpen,
		TextDocumentDidChange:      s.didChange,
		TextDocumentDidSave:        s.didSave,
		TextDocumentDidClose:       s.didClose,
		TextDocumentHover:          s.hover,
		TextDocumentDefinition:     s.definition,
		TextDocumentReferences:     s.references,
		TextDocumentCompletion:     s.complete,
		TextDocumentRename:         s.rename,
		TextDocumentDocumentSymbol: s.symbols,
		TextDocumentFormatting:     s.format,
	}
	handler.Initialize = func(_ *glsp.Context, params *protocol.InitializeParams) (any, error) {
		if params.RootURI != nil {
			s.root = pathOf(*params.RootURI)
		}
		capabilities := handler.CreateServerCapabilities()
		capabilities.CompletionProvider.TriggerCharacters = []string{"."}
		return protocol.InitializeResult{Capabilities: capabilities, ServerInfo: &protocol.InitializeResultServerInfo{Name: "thus", Version: &s.version}}, nil
	}
	return handler
}

// dispatcher stands in for glsp's own transport, which would bring a logging framework and web sockets along.
func (s *server) dispatcher() jsonrpc2.Handler {
	handler := s.handler()
	return jsonrpc2.HandlerWithError(func(ctx context.Context, conn *jsonrpc2.Conn, request *jsonrpc2.Request) (answer any, err error) {
		if request.Method == protocol.MethodExit {
			return nil, conn.Close()
		}
		call := &glsp.Context{Method: request.Method, Notify: func(method string, params any) { _ = conn.Notify(ctx, method, params) }}
		if request.Params != nil {
			call.Params = *request.Params
		}
		s.busy.Lock()
		defer s.busy.Unlock()
		known, wellFormed := true, true
		err = console.Guard(func() (err error) {
			answer, known, wellFormed, err = handler.Handle(call)
			return err
		})
		switch {
		case !known && request.Notif:
			return nil, nil
		case !known:
			return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeMethodNotFound, Message: "no such method: " + request.Method}
		case !wellFormed:
			return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: err.Error()}
		case err != nil:
			return nil, &jsonrpc2.Error{Code: requestFailed, Message: err.Error()}
		}
		return answer, nil
	})
}

// requestFailed is the protocol's code for a request that is understood and refused.
const requestFailed = -32803
