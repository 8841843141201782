package workbench

import (
	"context"
	"errors"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/repl/internal/games"
	"github.com/thus-lang/thus/repl/internal/page"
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
	before []mark // of each step
	// answers has the session as each answer left it.
	answers []session.Snapshot
	// output is that of the statements that are running.
	output result.Output
	// player takes the match that a `play` starts. Without one, the game is left unfinished.
	player func(*games.Match) error
}

// step is some statements, and how they are cited.
type step struct {
	name string
	Asked
	linesBefore int
}

// mark is a state to go back to.
type mark struct {
	session.Snapshot
	answers int
}

func (r Request) steps() (steps []step) {
	lines := 0
	for i, asked := range r.History {
		steps = append(steps, step{typedName, asked, lines})
		lines += linesIn(r.History[i : i+1])
	}
	for i, fact := range r.Entries {
		steps = append(steps, step{entryName, Asked{Text: "tell " + fact}, i})
	}
	return steps
}

func linesIn(history []Asked) (lines int) {
	for _, asked := range history {
		lines += strings.Count(asked.Text, "\n") + 1
	}
	return lines
}

func (m Model) file() (*source.File, error) { return source.Read(m.Name, strings.NewReader(m.Text)) }

// benchFor brings the bench to the state that a request starts from, keeping the steps that it shares with the last.
func (e *Engine) benchFor(ctx context.Context, request Request) (b *bench, err error) {
	if e.bench == nil || !reflect.DeepEqual(e.bench.model, request.Model) || e.bench.ran != request.Ran {
		e.bench = nil
		if b, err = e.newBench(ctx, request.Model, request.Ran); err != nil {
			return nil, err
		}
		e.bench = b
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
	b := &bench{model: model, output: result.Discard}
	options := e.optionsFor(model)
	options.Interactive, options.Page, options.Play, options.WriteFile = true, true, b.seat, b.handOver
	b.Session = session.New(options)
	return b
}

// newBench leaves the model's queries out, unless they have been run or the model itself depends on their answers.
func (e *Engine) newBench(ctx context.Context, model Model, ran bool) (*bench, error) {
	b := e.emptyBench(model)
	if ran {
		return b, b.run(ctx, unseen{result.Discard})
	}
	file, err := model.file()
	if err != nil {
		return nil, err
	}
	if err = b.Build(ctx, file); session.NeedsInput(err) {
		b = e.emptyBench(model)
		err = b.RunWhole(ctx, result.Discard, file)
	}
	return b, err
}

// run runs the model with its queries.
func (b *bench) run(ctx context.Context, output result.Output) error {
	file, err := b.model.file()
	if err != nil {
		return err
	}
	b.ran = true
	return b.RunWhole(ctx, b.showingOn(output), file)
}

// take runs a step. One that fails leaves no mark.
func (b *bench) take(ctx context.Context, next step, output result.Output) error {
	file, err := source.Read(next.name, strings.NewReader(next.Text))
	if err != nil {
		return err
	}
	file.LinesBefore = next.linesBefore
	before, leave := mark{b.Snapshot(), len(b.answers)}, func() {}
	if next.About < 0 || next.About > len(b.answers) {
		return errors.New("that answer is gone; ask its question again")
	} else if next.About > 0 {
		leave = b.Revisit(b.answers[next.About-1])
	}
	err = b.RunTo(ctx, b.showingOn(output), file)
	if leave(); err != nil {
		b.goBack(before)
		return err
	}
	b.steps, b.before = append(b.steps, next), append(b.before, before)
	return nil
}

func (b *bench) rewind(steps int) {
	if steps < len(b.steps) {
		b.goBack(b.before[steps])
		b.steps, b.before = b.steps[:steps], b.before[:steps]
	}
}

func (b *bench) goBack(to mark) {
	b.Restore(to.Snapshot)
	b.answers = b.answers[:to.answers]
}

// showingOn gives the Output for the session: the bench itself, unless nothing is to be worked out for show.
func (b *bench) showingOn(output result.Output) result.Output {
	if b.output = output; output == result.Discard {
		return output
	}
	return b
}

func (b *bench) Update(r result.Result) error { return b.output.Update(r) }

func (b *bench) Show(r result.Result) error {
	if _, printed := r.(result.Printed); r.Query() != "" && !printed {
		b.answers = append(b.answers, b.Snapshot())
	}
	return b.output.Show(r)
}

// handOver takes the place of writing a file.
func (b *bench) handOver(path string, content []byte) error {
	return b.output.Show(page.Download{Name: filepath.Base(path), Content: string(content)})
}

func (b *bench) seat(match *games.Match, _ result.Output) (*result.Played, error) {
	if b.player != nil {
		if err := b.player(match); err != nil {
			return nil, err
		}
	}
	return match.Outcome()
}
