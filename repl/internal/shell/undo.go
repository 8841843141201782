package shell

import (
	"context"
	"slices"
	"strings"

	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/console"
)

func (sh *shell) undo(context.Context, string) error {
	for i := len(sh.journal) - 1; i >= sh.inherits; i-- {
		e := sh.journal[i]
		switch {
		case e.load != nil:
			sh.forget(*e.load)
			sh.notef("Took back the loading of %s.", e.load)
		case changes(e.steps[0].Statement):
			sh.notef("Took back: %s", headline(e.steps[0].Statement))
		default:
			continue
		}
		if e.load == nil && i < sh.saved {
			sh.notef("The saved file still has it, and so :reload would bring it back; :save! again to take it out.")
		}
		sh.rewind(mark{e.before, i})
		return nil
	}
	if sh.replaced == nil {
		sh.notef("There is nothing to take back.")
		return nil
	}
	sh.state = sh.replaced
	sh.notef("Took back the :reset or :reload.")
	return nil
}

func headline(statement syntax.Statement) string {
	line, _, more := strings.Cut(statement.Where().Source(), "\n")
	if more {
		line += " ..."
	}
	return line
}

func (sh *shell) reset(context.Context, string) error {
	fresh := sh.newState(false)
	fresh.replaced, sh.state = sh.state, fresh
	sh.notef("The model is empty again. :undo brings it back.")
	return nil
}

// reload builds the state again from the files as they are now, and what was
// typed. If a file fails, the old state stays.
func (sh *shell) reload(ctx context.Context, _ string) error {
	entries := sh.toReplay()
	if len(entries) == 0 {
		return console.Errorf("there is nothing to reload; :load FILE reads a file")
	}
	fresh := sh.newState(entries[0].load != nil && entries[0].load.withParams)
	for _, e := range entries {
		if err := sh.replay(ctx, fresh, e); err != nil {
			return err
		}
	}
	fresh.replaced, fresh.inherits, sh.state = sh.state, len(fresh.journal), fresh
	sh.notef("Reloaded %s.", summary(fresh.journal))
	return nil
}

// toReplay lists the wanted files that failed or that :reset took away, and then what the state depends on.
func (sh *shell) toReplay() (entries []entry) {
	for _, request := range sh.wanted {
		if !slices.ContainsFunc(sh.journal[sh.saved:], request.made) {
			entries = append(entries, entry{load: &request})
		}
	}
	inFile := essentials(sh.journal[:sh.saved]) // which is the first of the wanted
	for i, e := range essentials(sh.journal) {
		switch {
		case e.load == nil && e.steps == nil:
		case i >= sh.saved, e.load == nil && inFile[i].steps == nil: // a query whose answer was used only after the save
			entries = append(entries, e)
		case len(entries) > 0:
			entries[0].steps = append(entries[0].steps, e.steps...)
		}
	}
	return entries
}

// replay runs an entry in a fresh state. A typed statement that no longer fits the files is left out.
func (sh *shell) replay(ctx context.Context, fresh *state, e entry) error {
	defer fresh.recallAmong(e.steps)()
	defer fresh.session.HoldWrites()()
	if e.load != nil {
		return fresh.load(ctx, *e.load)
	}
	at := e.steps[0].Where()
	line, _ := at.LineColumn()
	if err := fresh.rerun(ctx, sh.file(at.Source(), line-1)); err != nil && ctx.Err() == nil {
		sh.report(err)
		sh.notef("Left out: %s", headline(e.steps[0].Statement))
	}
	return ctx.Err()
}

func summary(journal []entry) string {
	var parts []string
	for _, e := range journal {
		if e.load != nil {
			parts = append(parts, e.load.String())
		}
	}
	if typed := len(journal) - len(parts); typed > 0 || parts == nil {
		parts = append(parts, value.Plural(typed, "typed statement"))
	}
	return strings.Join(parts, " and ")
}
