package lsp

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/repl/internal/console"
	"github.com/thus-lang/thus/repl/internal/session"
)

// An editor is open all day, so a model is built only in a pause of the typing, and only so far.
const (
	typingPause = 300 * time.Millisecond
	buildTime   = 5 * time.Second
	buildMemory = 1 << 30
)

// build looks for the mistakes that only show when the model is built, as `thus check` does.
func (s *server) build(ctx context.Context, call *glsp.Context, d *document, files overlay) {
	select {
	case <-ctx.Done():
		return
	case <-time.After(typingPause):
	}
	limited, stop := context.WithTimeout(ctx, buildTime)
	defer stop()
	err := console.Guard(func() error {
		return session.New(session.Options{Files: files, MaxMemory: buildMemory}).Check(limited, source.NewFile(d.file.Name, d.file.Text))
	})
	s.busy.Lock()
	defer s.busy.Unlock()
	if mistake, found := errors.AsType[*source.Error](err); found && mistake.Fault != source.OverLimit && ctx.Err() == nil {
		s.publish(call, d, []*source.Error{mistake})
	}
}

func (s *server) publish(call *glsp.Context, d *document, mistakes []*source.Error) {
	diagnostics := make([]protocol.Diagnostic, len(mistakes))
	for i, mistake := range mistakes {
		diagnostics[i] = s.diagnostic(d, mistake)
	}
	call.Notify(protocol.ServerTextDocumentPublishDiagnostics, protocol.PublishDiagnosticsParams{URI: d.uri, Diagnostics: diagnostics})
}

func (s *server) diagnostic(d *document, mistake *source.Error) protocol.Diagnostic {
	diagnostic := protocol.Diagnostic{
		Range: d.lines.rangeOf(d.blame(mistake)), Message: mistake.Message,
		Severity: new(protocol.DiagnosticSeverityError), Source: new("thus"),
	}
	notes := mistake.Notes
	if mistake.Span.File != nil && !d.holds(mistake.Span) {
		diagnostic.Message = mistake.Span.Position() + ": " + mistake.Message
		notes = append([]source.Note{{Span: mistake.Span, Message: "the mistake is"}}, notes...)
	}
	for _, note := range notes {
		if note.Span.File == nil {
			diagnostic.Message += "\n" + note.Message
		} else if location, err := s.locate(note.Span); err == nil {
			diagnostic.RelatedInformation = append(diagnostic.RelatedInformation,
				protocol.DiagnosticRelatedInformation{Location: location, Message: note.Message + " here"})
		}
	}
	return diagnostic
}

func (d *document) holds(span source.Span) bool {
	return span.File != nil && span.File.Name == d.file.Name && span.File.Text == d.file.Text
}

// blame gives the place in the document to mark, also for a mistake in a module or in data.
func (d *document) blame(mistake *source.Error) source.Span {
	if d.holds(mistake.Span) {
		return mistake.Span
	}
	if i := slices.IndexFunc(mistake.Notes, func(note source.Note) bool { return d.holds(note.Span) }); i >= 0 {
		return mistake.Notes[i].Span
	}
	for _, statement := range d.tree.Statements {
		if use, ok := statement.(*syntax.Use); ok && treeOf(mistake.Span.File, use.Module) != nil {
			return use.Target
		}
	}
	return d.wordAt(0)
}
