package shell

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/thus-lang/thus/lang/resolve"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/session"
)

// changes reports whether a statement does more than ask, print and expect.
func changes(statement syntax.Statement) bool {
	switch s := statement.(type) {
	case *syntax.Query, *syntax.Print, *syntax.Expect, *syntax.Break:
		return false
	case *syntax.For:
		return slices.ContainsFunc(s.Body, changes)
	case *syntax.While:
		return slices.ContainsFunc(s.Body, changes)
	case *syntax.If:
		return slices.ContainsFunc(s.Then, changes) || slices.ContainsFunc(s.Else, changes)
	}
	return true
}

// answers reports whether a statement asks a query, and whether it may use the answer to one.
func answers(statement syntax.Statement) (gives, uses bool) {
	syntax.Walk(statement, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Query:
			gives = true
			uses = uses || node.Verb == syntax.Why || node.Verb == syntax.WhyStep
		case *syntax.Name:
			uses = uses || node.Text == "solution" || node.Binding != nil && node.Text == "it" && !node.Binding.Local
		}
		return true
	})
	return gives, uses
}

// essentials is the journal without what the state does not depend on. A query
// stays only if a later statement that stays may use an answer.
func essentials(journal []entry) []entry {
	var kept []entry
	answerUsed := false
	for _, e := range slices.Backward(journal) {
		statements := e.statements
		e.statements = nil
		for _, statement := range slices.Backward(statements) {
			if gives, uses := answers(statement); changes(statement) || gives && answerUsed {
				e.statements, answerUsed = append(e.statements, statement), answerUsed || uses
			}
		}
		if slices.Reverse(e.statements); e.statements != nil || e.load != nil {
			kept = append(kept, e)
		}
	}
	slices.Reverse(kept)
	return kept
}

// script is a program that builds the present state when it is run from a file
// in folder. The statements of loaded files are copied into it.
func (sh *shell) script(folder string) string {
	var text strings.Builder
	for _, e := range essentials(sh.journal) {
		if e.load != nil {
			text.WriteString("# From " + e.load.String() + "\n")
		}
		used := ""
		for _, statement := range e.statements {
			if path := e.translatedFrom(statement); path != "" {
				if path != used {
					text.WriteString("use " + pathFrom(folder, path) + "\n")
				}
				used = path
				continue
			}
			edits := append(pathEdits(statement, folder), sh.paramEdits(statement)...)
			text.WriteString(edited(statement.Where(), edits) + "\n")
		}
		if e.load != nil {
			text.WriteString("\n")
		}
	}
	return text.String()
}

// translatedFrom gives the loaded file in English or DIMACS that a statement was
// made from, or "". The text made from such a file is named after it.
func (e entry) translatedFrom(statement syntax.Statement) string {
	if e.load == nil {
		return ""
	}
	name := statement.Where().File.Name
	for _, path := range e.load.paths {
		if session.Translates(path) && (name == path || strings.HasPrefix(name, path+" (")) {
			return path
		}
	}
	return ""
}

// pathFrom writes a path as a file in folder would name it.
func pathFrom(folder, path string) string {
	from, _ := filepath.Abs(folder)
	path, _ = filepath.Abs(path)
	if relative, err := filepath.Rel(from, path); err == nil {
		path = relative
	}
	return value.Text(filepath.ToSlash(path)).String()
}

// edit replaces a part of a statement.
type edit struct {
	at   source.Span
	text string
}

func edited(whole source.Span, edits []edit) string {
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Compare(a.at.Start, b.at.Start) })
	text, done := "", whole.Start
	for _, e := range edits {
		if e.at.End <= whole.End && e.at.Start >= done { // else it lies inside an earlier edit
			text, done = text+whole.File.Text[done:e.at.Start]+e.text, e.at.End
		}
	}
	return text + whole.File.Text[done:whole.End]
}

// pathEdits keeps the relative paths in a statement right when it moves to folder.
func pathEdits(statement syntax.Statement, folder string) (edits []edit) {
	move := func(at source.Span, path string) {
		if !filepath.IsAbs(path) {
			edits = append(edits, edit{at, pathFrom(folder, filepath.Join(filepath.Dir(at.File.Name), path))})
		}
	}
	syntax.Walk(statement, func(node syntax.Node) bool {
		if use, ok := node.(*syntax.Use); ok && use.Path != "" {
			move(use.Target, use.Path)
		}
		if call, ok := node.(*syntax.Call); ok && readsFile(call) {
			if path, ok := call.Args[0].(*syntax.Literal); ok {
				move(path.Span, value.Display(path.Value))
			}
		}
		return true
	})
	return edits
}

func readsFile(call *syntax.Call) bool {
	name, ok := call.Callee.(*syntax.Name)
	return ok && name.Binding != nil && name.Binding.Meaning == syntax.IsBuiltin &&
		strings.HasPrefix(name.Text, "read_") && len(call.Args) == 1
}

// paramEdits writes into a statement the values that the command line gave its params.
func (sh *shell) paramEdits(statement syntax.Statement) []edit {
	var settings []string
	for _, param := range resolve.OpenParams(&syntax.File{Statements: []syntax.Statement{statement}}) {
		if v, set := sh.session.Setting(param); set {
			settings = append(settings, param.Name.Text+" = "+v.String())
		}
	}
	if settings == nil {
		return nil
	}
	use, isUse := statement.(*syntax.Use)
	if !isUse {
		return []edit{{statement.Where(), "param " + settings[0]}}
	}
	if len(use.Settings) > 0 {
		first := use.Settings[0].Name.Span
		first.End = first.Start
		return []edit{{first, strings.Join(settings, ", ") + ", "}}
	}
	rest := source.Span{File: use.File, Start: use.Target.End, End: use.End}
	text := "(" + strings.Join(settings, ", ") + ")"
	if use.Alias != nil {
		text += " as " + use.Alias.Text
	}
	return []edit{{rest, text}}
}
