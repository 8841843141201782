package workbench

import (
	"context"
	"errors"
	"io/fs"
	"strings"

	"github.com/thus-lang/thus/examples"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/repl/internal/games"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/repl/internal/session"
)

// The names under which answers cite what was typed and what was entered. The brackets
// make the session remark on a statement that leaves no solution, which an entry must not give away.
const (
	typedName = "<asked>"
	entryName = "entry"
)

// bench is a session with a model, and the steps that have run on top of that.
type bench struct {
	*session.Session
	model Model
	ran   bool

	steps  []step
	before []session.Snapshot // of each step
	// player takes the match that a `play` starts. Without one, the game is left unfinished.
	player func(*games.Match) error
}

// step is some statements, and how they are cited.
type step struct {
	name, text  string
	linesBefore int
}

func (r Request) steps() (steps []step) {
	lines := 0
	for i, text := range r.History {
		steps = append(steps, step{typedName, text, lines})
		lines += linesIn(r.History[i : i+1])
	}
	for i, fact := range r.Entries {
		steps = append(steps, step{entryName, "tell " + fact, i})
	}
	return steps
}

func (m Model) file() (*source.File, error) { return source.Read(m.Name, strings.NewReader(m.Text)) }

func (e *Engine) optionsFor(model Model) session.Options {
	options := e.Options
	options.Progress, options.WriteFile, options.Files = e.progress, nil, noFiles{}
	if model.Home == InFolder && e.Folder != nil {
		options.Files = e.Folder
		return options
	}
	if options.Set, options.Data = nil, nil; model.Home == InGallery {
		options.Files = examples.Files
	}
	return options
}

// noFiles is the home of a model that was typed, pasted or sent in a link.
type noFiles struct{}

func (noFiles) Open(string) (fs.File, error) {
	return nil, errors.New("this model has no folder; save it, and open it with `thus web FILE`")
}

// benchFor brings the bench to the state that a request starts from, keeping the steps that it shares with the last.
func (e *Engine) benchFor(ctx context.Context, request Request) (b *bench, err error) {
	if e.bench == nil || e.bench.model != request.Model || e.bench.ran != request.Ran {
		if e.bench = nil; request.Ran {
			e.bench, err = e.newBench(ctx, request.Model, unseen{result.Discard})
		} else {
			e.bench, err = e.builtBench(ctx, request.Model)
		}
		if err != nil {
			return nil, err
		}
	}
	b, steps, shared := e.bench, request.steps(), 0
	for shared < min(len(steps), len(b.steps)) && steps[shared] == b.steps[shared] {
		shared++
	}
	b.rewind(shared)
	for _, next := range steps[shared:] {
		if err := b.take(ctx, next, unseen{result.Discard}); err != nil {
			return nil, err
		}
	}
	return b, nil
}

// unseen takes the answers of statements that are run again. Unlike Discard itself, it has
// them worked out as they were when they were shown, so that their steps can still be opened.
type unseen struct{ result.Output }

func (e *Engine) emptyBench(model Model) *bench {
	b := &bench{model: model}
	options := e.optionsFor(model)
	options.Interactive, options.Page, options.Play = true, true, b.seat
	b.Session = session.New(options)
	return b
}

// newBench runs a model with its queries.
func (e *Engine) newBench(ctx context.Context, model Model, output result.Output) (*bench, error) {
	file, err := model.file()
	if err != nil {
		return nil, err
	}
	b := e.emptyBench(model)
	b.ran = true
	if err := b.RunWhole(ctx, output, file); err != nil {
		return nil, err
	}
	return b, nil
}

// builtBench leaves the model's queries out, unless the model itself depends on their answers.
func (e *Engine) builtBench(ctx context.Context, model Model) (*bench, error) {
	file, err := model.file()
	if err != nil {
		return nil, err
	}
	b := e.emptyBench(model)
	if err = b.Build(ctx, file); session.NeedsInput(err) {
		b, err = e.newBench(ctx, model, result.Discard)
	}
	if err != nil {
		return nil, err
	}
	b.ran = false
	return b, nil
}

// take runs a step. One that fails leaves no mark.
func (b *bench) take(ctx context.Context, next step, output result.Output) error {
	file, err := source.Read(next.name, strings.NewReader(next.text))
	if err != nil {
		return err
	}
	file.LinesBefore = next.linesBefore
	before := b.Snapshot()
	if err := b.RunTo(ctx, output, file); err != nil {
		b.Restore(before)
		return err
	}
	b.steps, b.before = append(b.steps, next), append(b.before, before)
	return nil
}

func (b *bench) rewind(steps int) {
	if steps < len(b.steps) {
		b.Restore(b.before[steps])
		b.steps, b.before = b.steps[:steps], b.before[:steps]
	}
}

func (b *bench) seat(match *games.Match, _ result.Output) (*result.Played, error) {
	if b.player != nil {
		if err := b.player(match); err != nil {
			return nil, err
		}
	}
	return match.Outcome()
}
