package lsp

import (
	"strings"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/thus-lang/thus/lang/syntax"
)

// kinds has the protocol's nearest words for each meaning of a name.
var kinds = map[syntax.Meaning]struct {
	symbol     protocol.SymbolKind
	completion protocol.CompletionItemKind
}{
	syntax.IsConstant:  {protocol.SymbolKindConstant, protocol.CompletionItemKindConstant},
	syntax.IsParam:     {protocol.SymbolKindProperty, protocol.CompletionItemKindProperty},
	syntax.IsVariable:  {protocol.SymbolKindVariable, protocol.CompletionItemKindVariable},
	syntax.IsBound:     {protocol.SymbolKindVariable, protocol.CompletionItemKindVariable},
	syntax.IsType:      {protocol.SymbolKindEnum, protocol.CompletionItemKindEnum},
	syntax.IsMember:    {protocol.SymbolKindEnumMember, protocol.CompletionItemKindEnumMember},
	syntax.IsAmbiguous: {protocol.SymbolKindEnumMember, protocol.CompletionItemKindEnumMember},
	syntax.IsFunction:  {protocol.SymbolKindFunction, protocol.CompletionItemKindFunction},
	syntax.IsSymbol:    {protocol.SymbolKindField, protocol.CompletionItemKindField},
	syntax.IsModule:    {protocol.SymbolKindModule, protocol.CompletionItemKindModule},
	syntax.IsBuiltin:   {protocol.SymbolKindFunction, protocol.CompletionItemKindFunction},
	syntax.IsState:     {protocol.SymbolKindVariable, protocol.CompletionItemKindVariable},
}

func (s *server) symbols(_ *glsp.Context, params *protocol.DocumentSymbolParams) (any, error) {
	d, err := s.document(params.TextDocument)
	if err != nil {
		return nil, err
	}
	return d.outline(d.tree.Statements), nil
}

// outline lists the declarations, actions, techniques and labelled rules among statements.
func (a *analysis) outline(statements []syntax.Statement) []protocol.DocumentSymbol {
	symbols := []protocol.DocumentSymbol{}
	for _, statement := range statements {
		add := func(name syntax.Node, kind protocol.SymbolKind, inside ...syntax.Statement) {
			symbols = append(symbols, protocol.DocumentSymbol{
				Name: name.Where().Source(), Kind: kind, Detail: new(strings.Fields(statement.Where().Source())[0]),
				Range: a.lines.rangeOf(statement.Where()), SelectionRange: a.lines.rangeOf(name.Where()), Children: a.outline(inside),
			})
		}
		switch s := statement.(type) {
		case *syntax.Machine:
			add(s.Name, protocol.SymbolKindClass, s.Body...)
		case *syntax.Action:
			add(s.Name, protocol.SymbolKindMethod)
		case *syntax.Technique:
			add(s.Name, protocol.SymbolKindMethod)
		case *syntax.For:
			symbols = append(symbols, a.outline(s.Body)...)
		case *syntax.If:
			symbols = append(append(symbols, a.outline(s.Then)...), a.outline(s.Else)...)
		case *syntax.Assert:
			if s.Label != nil {
				add(s.Label, protocol.SymbolKindBoolean)
			}
		default:
			syntax.Walk(statement, func(node syntax.Node) bool {
				if name, ok := node.(*syntax.Name); ok && name.Binding != nil && name.Binding.Name == name && !name.Binding.Local {
					add(name, kinds[name.Binding.Meaning].symbol)
				}
				return true
			})
		}
	}
	return symbols
}
