package shell

import (
	"context"
	"fmt"
	"os"
	"strings"
	"unicode"

	"github.com/thus-lang/thus/lang/sharing"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/repl/internal/console"
	"github.com/thus-lang/thus/repl/internal/manual"
	"github.com/thus-lang/thus/repl/internal/render"
	"github.com/thus-lang/thus/repl/internal/result"
)

// command is something typed after a colon. Its name may be cut short.
type command struct {
	name     string
	argument string // in brackets if optional
	about    string // "" for one that :help does not list
	run      func(sh *shell, ctx context.Context, argument string) error
}

const aFile = "FILE"

func commands() []command {
	return []command{
		{"help", "[NAME]", "show this, or describe a module, function, word or name of yours", (*shell).help},
		{"show", "[NAME]", "list the unknowns and what has been stated, or show one declaration", (*shell).show},
		{"load", aFile, "run a file, or open a puzzle's link", (*shell).loadFile},
		{"reload", "", "read the files again, and run again what you typed", (*shell).reload},
		{"undo", "", "take back the last change", (*shell).undo},
		{"reset", "", "start again with an empty model", (*shell).reset},
		{"save", aFile, "write a script that rebuilds this state; :save! replaces a file", (*shell).saveNew},
		{"save!", aFile, "", (*shell).save},
		{"html", aFile, "write the answers so far as a web page", (*shell).html},
		{"stats", "", "show which statements the clauses and the time come from", (*shell).stats},
		{"quit", "", "leave; so does Ctrl-D", (*shell).leave},
		{"exit", "", "", (*shell).leave},
		{"?", "[NAME]", "", (*shell).help},
	}
}

func (sh *shell) command(ctx context.Context, line string) error {
	word, argument := strings.TrimPrefix(strings.TrimSpace(line), ":"), ""
	if space := strings.IndexFunc(word, unicode.IsSpace); space >= 0 {
		word, argument = word[:space], strings.TrimSpace(word[space:])
	}
	c, err := findCommand(word)
	switch {
	case err != nil:
		return err
	case c.argument == "" && argument != "" && argument[0] != '#':
		return console.Errorf(":%s takes nothing after it", c.name)
	case c.argument == aFile && argument == "":
		return console.Errorf(":%s needs the name of a file", c.name)
	case c.argument == aFile:
		argument = typedPath(argument)
	}
	return c.run(sh, ctx, argument)
}

// findCommand gives the first command that starts with word.
func findCommand(word string) (command, error) {
	var names []string
	for _, c := range commands() {
		if strings.HasPrefix(c.name, word) {
			return c, nil
		}
		names = append(names, c.name)
	}
	return command{}, console.Errorf("there is no command `:%s`%s\n  :help lists the commands.", word, source.Suggest(word, names))
}

// typedPath does what a shell would have done: it drops quotes and expands `~`.
func typedPath(text string) string {
	if last := len(text) - 1; last > 0 && text[0] == text[last] && (text[0] == '"' || text[0] == '\'') {
		return text[1:last]
	}
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(text, "~/") {
		return home + text[1:]
	}
	return text
}

const tour = `Type statements as you would in a file:

  find x, y: 1..9                 declare unknowns
  clue x + y = 5 and x > 2 * y    say what you know
  solve                           or: explain, hint, why x = 4, ask y < 3, count solutions

Tab completes a word, the up arrow recalls a line, and Ctrl-C stops a statement.
`

func (sh *shell) help(_ context.Context, name string) error {
	if name == "" {
		sh.notef("%s", tour)
		for _, c := range commands() {
			if c.about != "" {
				sh.notef("  %-14s %s", ":"+c.name+" "+c.argument, c.about)
			}
		}
		sh.notef("\n`:help topics` lists the modules, functions and words.")
		return nil
	}
	page, err := sh.helpPage(name)
	fmt.Fprint(sh.notes, page)
	return err
}

func (sh *shell) helpPage(name string) (string, error) {
	if name == "topics" {
		return manual.Standard().Index()
	}
	if file, declaration := sh.declaration(name); declaration != nil {
		at := sh.session.Declaration(name)
		if page := manual.Describe(file, "").Lookup(at.Source()); page != "" {
			return page, nil
		}
		return headline(declaration) + "\n", nil
	}
	page, err := manual.Standard().Lookup(name)
	if c, unknown := findCommand(strings.TrimPrefix(name, ":")); err != nil && unknown == nil && c.about != "" {
		return fmt.Sprintf(":%s %s\n    %s\n", c.name, c.argument, c.about), nil
	}
	return page, err
}

// declaration finds the top-level statement that declared a name, or gives nil.
func (sh *shell) declaration(name string) (*syntax.File, syntax.Statement) {
	at := sh.session.Declaration(name)
	if at.File == nil {
		return nil, nil
	}
	if file, err := syntax.Parse(at.File); err == nil {
		for _, statement := range file.Statements {
			if statement.Where().End >= at.End {
				return file, statement
			}
		}
	}
	return nil, nil
}

func (sh *shell) show(ctx context.Context, name string) error {
	if name == "" {
		return sh.remark(sh.session.Overview(ctx))
	}
	_, declaration := sh.declaration(name)
	if declaration == nil {
		return console.Errorf("nothing has declared `%s`%s", name, source.Suggest(name, sh.session.Names()))
	}
	sh.notef("# %s\n%s", declaration.Where().FileLine(), declaration.Where().Source())
	return nil
}

func (sh *shell) stats(ctx context.Context, _ string) error { return sh.remark(sh.session.Stats(ctx)) }

// remark shows a result that has no JSON.
func (sh *shell) remark(r result.Result, err error) error {
	if err != nil {
		return err
	}
	if sh.JSON {
		return render.NewText(sh.notes, render.TextOptions{}).Show(r)
	}
	return sh.results.Show(r)
}

func (sh *shell) loadFile(ctx context.Context, path string) error {
	request := load{paths: []string{path}}
	if sh.has(request) {
		return sh.reload(ctx, "")
	}
	err := sh.loadAndKeep(ctx, request)
	if err == nil {
		if sharing.IsPuzzle(path) {
			path = "the puzzle"
		}
		sh.notef("Loaded %s.", path)
	}
	return err
}

func (sh *shell) html(_ context.Context, path string) error {
	if sh.paged.Empty() {
		return console.Errorf("there is no answer to put on a page yet; try `explain` or `solve` first")
	}
	err := sh.paged.Save(path)
	if err == nil {
		sh.notef("Wrote %s.", path)
	}
	return err
}

func (sh *shell) leave(context.Context, string) error {
	sh.quit = true
	return nil
}
