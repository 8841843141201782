package lsp

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/thus-lang/thus/lang/source"
)

// document is a file that the editor has open.
type document struct {
	uri protocol.DocumentUri
	*analysis
	stopBuild context.CancelFunc
}

func (s *server) didOpen(call *glsp.Context, params *protocol.DidOpenTextDocumentParams) error {
	s.update(call, params.TextDocument.URI, lineEnds.Replace(params.TextDocument.Text))
	return nil
}

func (s *server) didChange(call *glsp.Context, params *protocol.DidChangeTextDocumentParams) error {
	d, err := s.document(params.TextDocument.TextDocumentIdentifier)
	if err != nil {
		return err
	}
	text := d.file.Text
	for _, change := range params.ContentChanges {
		switch change := change.(type) {
		case protocol.TextDocumentContentChangeEventWhole:
			text = lineEnds.Replace(change.Text)
		case protocol.TextDocumentContentChangeEvent:
			lines := linesOf(text)
			text = text[:lines.offset(change.Range.Start)] + lineEnds.Replace(change.Text) + text[lines.offset(change.Range.End):]
		}
	}
	s.update(call, d.uri, text)
	return nil
}

// didSave looks again at the other documents, which may use the one that was saved.
func (s *server) didSave(call *glsp.Context, params *protocol.DidSaveTextDocumentParams) error {
	for _, uri := range slices.Sorted(maps.Keys(s.documents)) {
		if uri != params.TextDocument.URI {
			s.update(call, uri, s.documents[uri].file.Text)
		}
	}
	return nil
}

func (s *server) didClose(call *glsp.Context, params *protocol.DidCloseTextDocumentParams) error {
	if d := s.documents[params.TextDocument.URI]; d != nil {
		d.stopBuild()
		delete(s.documents, d.uri)
		s.publish(call, d, nil)
	}
	return nil
}

// lineEnds are the three that the protocol knows. Making them alike moves no position.
var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func (s *server) update(call *glsp.Context, uri protocol.DocumentUri, text string) {
	if old := s.documents[uri]; old != nil {
		old.stopBuild()
	}
	path, files := pathOf(uri), s.files()
	files[path] = text
	ctx, stop := context.WithCancel(context.Background())
	d := &document{uri: uri, analysis: analyse(path, files), stopBuild: stop}
	s.documents[uri] = d
	s.publish(call, d, d.mistakes)
	if len(d.mistakes) == 0 {
		go s.build(ctx, call, d, files)
	}
}

// at gives the document of a request, and the offset of its position.
func (s *server) at(params protocol.TextDocumentPositionParams) (*document, int, error) {
	d, err := s.document(params.TextDocument)
	if err != nil {
		return nil, 0, err
	}
	return d, d.lines.offset(params.Position), nil
}

func (s *server) document(id protocol.TextDocumentIdentifier) (*document, error) {
	if d := s.documents[id.URI]; d != nil {
		return d, nil
	}
	return nil, fmt.Errorf("%s is not open", id.URI)
}

// overlay is the disk, with texts that are not saved yet in place of their files.
type overlay map[string]string

func (s *server) files() overlay {
	files := overlay{}
	for _, d := range s.documents {
		files[d.file.Name] = d.file.Text
	}
	return files
}

func (o overlay) Open(path string) (fs.File, error) {
	if text, open := o[filepath.FromSlash(path)]; open {
		return fstest.MapFS{"text": {Data: []byte(text)}}.Open("text")
	}
	return source.Disk.Open(path)
}
