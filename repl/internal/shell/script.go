package shell

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/thus-lang/thus/lang/resolve"
	"github.com/thus-lang/thus/lang/sharing"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/session"
)

// script is a program that builds the present state when it is run from a file
// in folder. The statements of loaded files are copied into it; original, which
// may be nil, is a loaded file that is copied whole, with its comments and queries.
func (sh *shell) script(folder string, original *source.File) string {
	var text strings.Builder
	for i, e := range essentials(sh.journal) {
		if e.load == nil {
			for _, s := range e.steps {
				text.WriteString(sh.written(s, folder))
			}
			continue
		}
		for _, file := range e.files {
			steps := slices.DeleteFunc(slices.Clone(e.steps), func(s step) bool { return s.Where().File != file })
			switch {
			case sharing.Holds(file):
				model, _ := session.SharedModel(file) // a collection has none, and left no mark
				text.WriteString(model)
			case file == original:
				text.WriteString(sh.whole(file, sh.journal[i].steps, steps))
			case session.Translates(file.Name):
				text.WriteString("use " + quotedPath(pathFrom(folder, file.Name)) + "\n")
			default:
				text.WriteString("# From " + file.Name + "\n")
				for _, s := range steps {
					text.WriteString(sh.written(s, folder))
				}
			}
			text.WriteString("\n")
		}
	}
	return strings.TrimRight(text.String(), "\n") + "\n"
}

// written is a step as it stands in a script in folder.
func (sh *shell) written(s step, folder string) string {
	edits := append(pathEdits(s.Statement, folder), sh.paramEdits(s.Statement)...)
	return recalling(s) + edited(s.Where(), edits) + "\n"
}

func recalling(s step) string {
	if s.choices == nil {
		return ""
	}
	return string(syntax.Recall) + " " + s.choices.String() + "\n"
}

// whole is the text of a file, with only what its steps need to run as they did.
func (sh *shell) whole(file *source.File, steps, essential []step) string {
	var edits []edit
	recalled := false // by the statement before
	for _, s := range steps {
		if s.Where().File != file {
			continue
		}
		start := file.Span(int(s.Where().Start), int(s.Where().Start))
		if !recalled && s.choices != nil && slices.ContainsFunc(essential, func(other step) bool { return other.Statement == s.Statement }) {
			edits = append(edits, edit{start, recalling(s)})
		}
		settings := sh.paramEdits(s.Statement)
		if param, ok := s.Statement.(*syntax.Param); ok && settings != nil && param.Default != nil && settings[0].text != param.Source() {
			edits = append(edits, edit{start, "# " + strings.ReplaceAll(param.Source(), "\n", "\n# ") + "\n"})
		}
		q, isQuery := s.Statement.(*syntax.Query)
		edits, recalled = append(edits, settings...), isQuery && q.Verb == syntax.Recall
	}
	return strings.TrimRight(edited(file.Span(0, len(file.Text)), edits), "\n") + "\n"
}

// pathFrom gives a path as a file in folder would name it.
func pathFrom(folder, path string) string {
	from, _ := filepath.Abs(folder)
	path, _ = filepath.Abs(path)
	if relative, err := filepath.Rel(from, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

func quotedPath(path string) string { return value.Text(path).String() }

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
	home := pathFrom(folder, filepath.Dir(statement.Where().File.Name))
	move := func(at source.Span, written string) {
		if !filepath.IsAbs(written) {
			edits = append(edits, edit{at, quotedPath(path.Join(home, written))})
		}
	}
	syntax.Walk(statement, func(node syntax.Node) bool {
		if use, ok := node.(*syntax.Use); ok && use.Path != "" {
			move(use.Target, use.Path)
		}
		if call, ok := node.(*syntax.Call); ok && readsFile(call) {
			if written, ok := call.Args[0].(*syntax.Literal); ok {
				move(written.Span, value.Display(written.Value))
			} else if at := call.Args[0].Where(); home != "." { // whether it is relative shows only when it runs
				edits = append(edits, edit{at, "let path = (" + at.Source() + `): if path[1] = "/" or ":" in path then path else ` + quotedPath(home+"/") + " + path"})
			}
		}
		return true
	})
	return edits
}

func readsFile(call *syntax.Call) bool {
	name, ok := call.Callee.(*syntax.Name)
	return ok && name.Binding != nil && name.Binding.Meaning == syntax.IsBuiltin &&
		strings.HasPrefix(name.Text, "read_") && len(call.Args) > 0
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
