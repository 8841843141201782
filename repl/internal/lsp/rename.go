package lsp

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/thus-lang/thus/lang/syntax"
)

// rename changes a name in every file that uses it, or refuses if any name could come to mean something else.
func (s *server) rename(_ *glsp.Context, params *protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	d, offset, err := s.at(params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	declared, err := renamable(d.nameAt(offset))
	if err != nil {
		return nil, err
	}
	if !syntax.IsName(params.NewName) {
		return nil, fmt.Errorf("`%s` cannot be a name", params.NewName)
	}
	files := s.filesThatMayUse(d, declared)
	affected, renamed := mentionsOf(declared, files), maps.Clone(files)
	edit := &protocol.WorkspaceEdit{Changes: map[protocol.DocumentUri][]protocol.TextEdit{}}
	for _, file := range affected {
		renamed[file.file.Name] = file.replaced(params.NewName)
		uri := s.uriOf(file.file.Name)
		for _, name := range file.found {
			edit.Changes[uri] = append(edit.Changes[uri], protocol.TextEdit{Range: file.lines.rangeOf(name.Span), NewText: params.NewName})
		}
	}
	for _, file := range affected {
		if len(file.skipped) > 0 {
			return nil, fmt.Errorf("mend the mistake at %s first, since the name may be used there", file.mistakes[0].Span.Position())
		}
		if err := sameMeaning(file.analysis, analyse(file.file.Name, renamed)); err != nil {
			return nil, err
		}
	}
	return edit, nil
}

func renamable(name *syntax.Name) (*syntax.Name, error) {
	declared := declarations(name)
	switch {
	case declared == nil:
		return nil, errors.New("only a name that a model declares can be renamed, and not an action")
	case len(declared) > 1:
		return nil, fmt.Errorf("`%s` is a member of several types; rename it where it is declared", name.Text)
	case isStandard(declared[0].File) || !strings.HasSuffix(declared[0].File.Name, ".thus") && declared[0].File != name.File:
		return nil, fmt.Errorf("`%s` belongs to %s", name.Text, declared[0].File.Name)
	}
	return declared[0], nil
}

func (m mentions) replaced(newName string) string {
	var text strings.Builder
	var copied int32
	for _, name := range m.found {
		text.WriteString(m.file.Text[copied:name.Start] + newName)
		copied = name.End
	}
	return text.String() + m.file.Text[copied:]
}

// sameMeaning checks that every name of a file leads to the same declarations after a renaming.
func sameMeaning(before, after *analysis) error {
	if len(after.mistakes) > len(before.mistakes) {
		return fmt.Errorf("that would be a mistake: %s", after.mistakes[0].Message)
	}
	if len(after.names) != len(before.names) {
		return errors.New("that name would be read as a word of the language")
	}
	same := func(a, b *syntax.Name) bool { return identify(a) == identify(b) }
	for i, name := range before.names {
		if !slices.EqualFunc(declarations(name), declarations(after.names[i]), same) {
			return fmt.Errorf("that would change what `%s` means at %s", name.Text, name.Position())
		}
	}
	return nil
}
