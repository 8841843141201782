package manual

import (
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
)

// Page is what a file says about itself: the comment that it starts with, and
// its declarations, each with the comment right above it. Names that start
// with `_` are left out.
type Page struct {
	head    entry
	entries []entry
}

// Describe reads the page of a file, which `use` would call module.
func Describe(file *syntax.File, module string) Page {
	notes := notesOf(file)
	var page Page
	if len(notes) > 0 && (len(file.Statements) == 0 || notes[0].end <= file.Statements[0].Where().Start) {
		page.head.about, notes = notes[0].text, notes[1:]
	}
	var params []string
	for _, statement := range file.Statements {
		if param, ok := statement.(*syntax.Param); ok {
			params = append(params, param.Name.Text+" = ...")
		}
		names, usage := declared(statement)
		for _, name := range names {
			if !strings.HasPrefix(name.Text, "_") {
				page.entries = append(page.entries, entry{name.Text, usage, noteAbove(notes, statement)})
			}
		}
	}
	page.head.usage = "use " + module
	if params != nil {
		page.head.usage += "(" + strings.Join(params, ", ") + ")"
	}
	return page
}

func (p Page) String() string {
	text := p.head.String()
	for i, e := range p.entries {
		if i > 0 && e.usage == p.entries[i-1].usage { // one `find` of several names
			continue
		}
		if i == 0 || e.about != "" || p.entries[i-1].about != "" {
			text += "\n"
		}
		text += e.String()
	}
	return text
}

// Lookup describes the declaration of name, or gives "".
func (p Page) Lookup(name string) string {
	for _, e := range slices.Backward(p.entries) {
		if e.name == name {
			return e.String()
		}
	}
	return ""
}

// Declaration describes the statement of a file that declares name, at any depth, or gives "".
func Declaration(file *syntax.File, name *syntax.Name) (page string) {
	for _, top := range file.Statements {
		syntax.Walk(top, func(node syntax.Node) bool {
			if statement, ok := node.(syntax.Statement); ok {
				if names, usage := declared(statement); slices.Contains(names, name) {
					page = entry{name.Text, usage, noteAbove(notesOf(file), statement)}.String()
				}
			}
			return node.Where().Start <= name.Start && name.End <= node.Where().End
		})
	}
	return page
}

// summary is the first sentence.
func (p Page) summary() string {
	sentence, _, _ := strings.Cut(strings.Join(strings.Fields(p.head.about), " "), ". ")
	return strings.TrimSuffix(sentence, ".")
}

// declared gives the names that a statement declares, and as much of it as a user of them needs.
func declared(statement syntax.Statement) (names []*syntax.Name, usage string) {
	whole := statement.Where()
	first, _, more := strings.Cut(whole.Source(), "\n")
	if usage = runewidth.Truncate(first, 100, "..."); more {
		usage += " ..."
	}
	switch s := statement.(type) {
	case *syntax.Param:
		return []*syntax.Name{s.Name}, usage
	case *syntax.Type:
		return []*syntax.Name{s.Name}, usage
	case *syntax.Var:
		return []*syntax.Name{s.Name}, usage
	case *syntax.Let:
		if s.Pattern.Name != nil {
			return []*syntax.Name{s.Pattern.Name}, usage
		}
	case *syntax.Find:
		for _, symbol := range s.Symbols {
			names, whole.End = append(names, symbol.Name), symbol.End
		}
		if usage = whole.Source(); s.Set != nil {
			usage += ": " + s.Set.Where().Source()
		}
		return names, usage
	case *syntax.Derive:
		return []*syntax.Name{s.Symbol.Name}, whole.To(s.Symbol.Span).Source()
	case *syntax.Def:
		return []*syntax.Name{s.Name}, heading(whole, s.Name, s.Params)
	case *syntax.Machine:
		return []*syntax.Name{s.Name}, heading(whole, s.Name, s.Params)
	case *syntax.Judgment:
		if s.Name != nil {
			return []*syntax.Name{s.Name}, heading(whole, s.Name, s.Params)
		}
	}
	return nil, ""
}

func heading(whole source.Span, name *syntax.Name, params []*syntax.Parameter) string {
	text := whole.To(name.Span).Source()
	if params == nil {
		return text
	}
	written := make([]string, len(params))
	for i, param := range params {
		written[i] = param.Source()
	}
	return text + "(" + strings.Join(written, ", ") + ")"
}

// note is a run of lines that hold only comments.
type note struct {
	text string
	end  int32 // where the line after it starts
}

func notesOf(file *syntax.File) []note {
	var notes []note
	for _, comment := range file.Comments {
		before := strings.TrimRight(file.Source.Text[:comment.Start], " \t")
		if before != "" && !strings.HasSuffix(before, "\n") || strings.HasPrefix(comment.Source(), "#!") {
			continue
		}
		if len(notes) == 0 || int(notes[len(notes)-1].end) != len(before) {
			notes = append(notes, note{})
		}
		last := &notes[len(notes)-1]
		last.text += strings.TrimPrefix(comment.Source()[1:], " ") + "\n"
		last.end = comment.End + 1
	}
	return notes
}

func noteAbove(notes []note, statement syntax.Statement) string {
	i, found := slices.BinarySearchFunc(notes, statement.Where().Start, func(n note, start int32) int { return int(n.end - start) })
	if !found {
		return ""
	}
	return notes[i].text
}
