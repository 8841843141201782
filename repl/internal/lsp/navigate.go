package lsp

import (
	"strings"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/repl/internal/manual"
)

func (s *server) hover(_ *glsp.Context, params *protocol.HoverParams) (*protocol.Hover, error) {
	d, offset, err := s.at(params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	text := strings.TrimSpace(d.describe(offset))
	if text == "" {
		return nil, nil
	}
	// Plain text, so that a model's comments stay text.
	return &protocol.Hover{Contents: protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: text}}, nil
}

func (a *analysis) describe(offset int) string {
	if use := a.useAt(offset); use != nil && use.Module != nil {
		return manual.Describe(use.Module, use.Target.Source()).String()
	}
	name := a.nameAt(offset)
	var pages []string
	for _, declared := range declarations(name) {
		pages = append(pages, a.describeDeclaration(declared))
	}
	if pages == nil && (name != nil && name.Binding != nil || name == nil && a.isCode(offset)) {
		pages = manual.Word(a.wordAt(offset).Source())
	}
	return strings.Join(pages, "\n")
}

// describeDeclaration falls back on the line of a name that has no statement of its own, such as a loop's.
func (a *analysis) describeDeclaration(name *syntax.Name) string {
	if tree := treeOf(name.File, a.tree); tree != nil {
		if page := manual.Declaration(tree, name); page != "" {
			return page
		}
	}
	text := name.File.Text
	line, _, _ := strings.Cut(text[strings.LastIndexByte(text[:name.Start], '\n')+1:], "\n")
	return strings.TrimSpace(line) + "\n"
}

// isCode reports whether an offset is outside comments and the words of texts.
func (a *analysis) isCode(offset int) bool {
	covers := func(span source.Span) bool { return int(span.Start) < offset && offset < int(span.End) }
	for _, comment := range a.tree.Comments {
		if covers(comment) || offset == int(comment.End) {
			return false
		}
	}
	code := true
	for _, statement := range a.tree.Statements {
		syntax.Walk(statement, func(node syntax.Node) bool {
			_, literal := node.(*syntax.Literal)
			code = code && (!literal || !covers(node.Where()))
			return covers(node.Where())
		})
	}
	return code
}

func (s *server) definition(_ *glsp.Context, params *protocol.DefinitionParams) (any, error) {
	d, offset, err := s.at(params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	if use := d.useAt(offset); use != nil && use.Module != nil {
		return s.locate(use.Module.Source.Span(0, 0))
	}
	var locations []protocol.Location
	for _, name := range declarations(d.nameAt(offset)) {
		location, err := s.locate(name.Span)
		if err != nil {
			return nil, err
		}
		locations = append(locations, location)
	}
	return locations, nil
}

func (s *server) format(_ *glsp.Context, params *protocol.DocumentFormattingParams) ([]protocol.TextEdit, error) {
	d, err := s.document(params.TextDocument)
	if err != nil || len(d.skipped) > 0 { // the mistake is marked already, and saving should go on
		return nil, err
	}
	text, err := syntax.Format(d.file)
	if err != nil || text == d.file.Text {
		return nil, err
	}
	return []protocol.TextEdit{{Range: d.lines.rangeOf(d.file.Span(0, len(d.file.Text))), NewText: text}}, nil
}
