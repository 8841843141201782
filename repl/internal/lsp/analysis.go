package lsp

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/thus-lang/thus/lang/resolve"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/repl/internal/session"
)

// analysis is what can be known of a text without running it.
type analysis struct {
	file     *source.File
	lines    lines
	tree     *syntax.File
	globals  *resolve.Resolver
	names    []*syntax.Name // declared or used, in the order of the text
	skipped  []source.Span  // what could not be parsed
	mistakes []*source.Error
}

// analyse reads one of the overlay's own texts.
func analyse(path string, files overlay) *analysis {
	a := &analysis{file: source.NewFile(path, files[path]), lines: linesOf(files[path])}
	tree, unparsed := syntax.ParseAll(a.file)
	for _, mistake := range unparsed {
		a.mistakes, a.skipped = append(a.mistakes, mistake.Error), append(a.skipped, mistake.Skipped)
	}
	globals, unresolved := session.Inspect(context.Background(), files, tree)
	a.tree, a.globals = tree, globals
	for _, statement := range tree.Statements {
		syntax.Walk(statement, func(node syntax.Node) bool {
			if name, ok := node.(*syntax.Name); ok {
				a.names = append(a.names, name)
			}
			return true
		})
	}
	slices.SortStableFunc(a.names, func(a, b *syntax.Name) int { return cmp.Compare(a.Start, b.Start) })
	a.mistakes = append(a.mistakes, slices.DeleteFunc(unresolved, a.excuses())...)
	return a
}

// excuses gives a test for a missing name that text with a syntax error may well have declared.
func (a *analysis) excuses() func(*source.Error) bool {
	unread := map[string]bool{}
	for _, span := range a.skipped {
		for _, word := range wordsIn(span.Source()) {
			unread[word] = true
		}
	}
	return func(mistake *source.Error) bool {
		if mistake.Span.File != a.file {
			return false
		}
		name := a.nameAt(int(mistake.Span.Start))
		return name != nil && name.Binding == nil && (unread[name.Text] || unread["use"])
	}
}

// nameAt gives the name that an offset is in or right after, or nil.
func (a *analysis) nameAt(offset int) *syntax.Name {
	i, _ := slices.BinarySearchFunc(a.names, offset, func(name *syntax.Name, offset int) int { return int(name.End) - offset })
	if i < len(a.names) && int(a.names[i].Start) <= offset {
		return a.names[i]
	}
	return nil
}

// useAt gives the `use` whose module is named at an offset, or nil.
func (a *analysis) useAt(offset int) *syntax.Use {
	for _, statement := range a.tree.Statements {
		if use, ok := statement.(*syntax.Use); ok && int(use.Target.Start) <= offset && offset <= int(use.Target.End) {
			return use
		}
	}
	return nil
}

// treeOf finds a file in a tree or among the modules that it leads to.
func treeOf(file *source.File, within *syntax.File) *syntax.File {
	if within == nil || within.Source == file {
		return within
	}
	for _, statement := range within.Statements {
		if use, ok := statement.(*syntax.Use); ok {
			if tree := treeOf(file, use.Module); tree != nil {
				return tree
			}
		}
	}
	return nil
}

// declarations gives where a name is declared: nowhere for a built-in, and in several places for a member of several types.
func declarations(name *syntax.Name) (found []*syntax.Name) {
	if name == nil || name.Binding == nil || name.Binding.Name == nil || name.Text == "it" {
		return nil
	}
	for _, choice := range name.Binding.Choices {
		found = append(found, choice.Name)
	}
	if found == nil {
		found = append(found, name.Binding.Name)
	}
	return found
}

func isWordRune(r rune) bool {
	return r == '_' || unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
}

func wordsIn(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !isWordRune(r) })
}

// wordAt gives the word that an offset is in or right after, which may be empty.
func (a *analysis) wordAt(offset int) source.Span {
	text := a.file.Text
	return a.file.Span(len(strings.TrimRightFunc(text[:offset], isWordRune)), len(text)-len(strings.TrimLeftFunc(text[offset:], isWordRune)))
}
