package lsp

import (
	"maps"
	"slices"
	"strings"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/stdlib"
)

func (s *server) complete(_ *glsp.Context, params *protocol.CompletionParams) (any, error) {
	d, offset, err := s.at(params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	if !d.isCode(offset) {
		return nil, nil
	}
	start := int(d.wordAt(offset).Start)
	typed, offers := d.file.Text[start:offset], d.offers(start)
	items := []protocol.CompletionItem{}
	for _, label := range slices.Sorted(maps.Keys(offers)) {
		if !strings.HasPrefix(label, "_") || strings.HasPrefix(typed, "_") {
			items = append(items, protocol.CompletionItem{Label: label, Kind: new(offers[label])})
		}
	}
	return items, nil
}

// offers gives what could start at an offset. The editor picks those that fit what has been typed.
func (a *analysis) offers(start int) map[string]protocol.CompletionItemKind {
	offers := map[string]protocol.CompletionItemKind{}
	offer := func(kind protocol.CompletionItemKind, labels ...string) {
		for _, label := range labels {
			offers[label] = kind
		}
	}
	before := a.file.Text[:start]
	switch {
	case strings.HasSuffix(before, ".") && !strings.HasSuffix(before, ".."):
		if owner := a.globals.Lookup(a.wordAt(start - 1).Source()); owner != nil {
			for name, binding := range owner.Names {
				offer(kinds[binding.Meaning].completion, name)
			}
		}
	case strings.TrimSpace(before[strings.LastIndexAny(before, "\n;")+1:]) == "use":
		offer(protocol.CompletionItemKindModule, stdlib.Names()...)
	default:
		offer(protocol.CompletionItemKindVariable, a.localsAround(start)...)
		offer(protocol.CompletionItemKindKeyword, slices.Concat(syntax.ReservedWords(), syntax.StatementWords(), syntax.QueryWords())...)
		for _, builtin := range value.Builtins {
			offer(protocol.CompletionItemKindFunction, builtin.Name)
		}
		for _, name := range a.globals.Names() {
			if binding := a.globals.Lookup(name); binding != nil {
				offer(kinds[binding.Meaning].completion, name)
			}
		}
	}
	return offers
}

// localsAround gives the names that the statement around an offset declares.
// Where that statement cannot be parsed, any of its words may be one.
func (a *analysis) localsAround(offset int) (locals []string) {
	for _, span := range a.skipped {
		if int(span.Start) <= offset && strings.TrimSpace(a.file.Text[min(int(span.End), offset):offset]) == "" {
			locals = slices.DeleteFunc(wordsIn(a.file.Text[span.Start:offset]), func(word string) bool { return !syntax.IsName(word) })
		}
	}
	for _, statement := range a.tree.Statements {
		if whole := statement.Where(); int(whole.Start) <= offset && offset <= int(whole.End) {
			syntax.Walk(statement, func(node syntax.Node) bool {
				if name, ok := node.(*syntax.Name); ok && name.Binding != nil && name.Binding.Name == name && int(name.Start) != offset {
					locals = append(locals, name.Text)
				}
				return true
			})
		}
	}
	return locals
}
