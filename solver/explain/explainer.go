package explain

import (
	"context"
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// Explainer answers questions about one Problem, and keeps what it finds out
// for the next question. It is not safe for concurrent use.
type Explainer struct {
	theory *theory
	meter  searchBudget

	solution []bool // the last one found, by literal
	state    *state // measured from that solution

	// Which of two equally cheap steps is found depends on what was asked
	// before, so answers are remembered: the same question gets the same one.
	moves   map[question]*move
	steps   map[*move]*Step
	answers map[question][]*Step
}

type question struct {
	known   digest
	goal    sat.Lit
	options Options
}

// New prepares to explain p, which must not change afterwards.
func New(p *Problem) *Explainer {
	x := &Explainer{
		moves:   map[question]*move{},
		steps:   map[*move]*Step{},
		answers: map[question][]*Step{},
	}
	x.theory = newTheory(p, &x.meter)
	return x
}

// Explain passes step after step to emit, until every fact that follows from
// the givens and the units is known. If they have no solution, it passes just
// the steps that the contradiction rests on. An error from emit ends it. emit
// may call the methods of a Step, but not those of the Explainer.
func (x *Explainer) Explain(ctx context.Context, given []sat.Lit, options Options, emit func(*Step, Progress) error) error {
	s, refutation, err := x.prepare(ctx, given, options)
	if err != nil {
		return err
	}
	for i, step := range refutation {
		if err := emit(step, Progress{i + 1, len(refutation)}); err != nil {
			return err
		}
	}
	if s == nil {
		return nil
	}
	for total := 0; ; {
		step, err := x.nextStep(s)
		if step == nil {
			return err
		}
		// Counting what follows can be hard, so it waits until there is a step to show.
		if total == 0 {
			s.filter()
			total = len(s.queue)
		}
		s.learn(step.Derives)
		if err := emit(step, Progress{total - len(s.queue), total}); err != nil {
			return err
		}
	}
}

// prepare returns a state aimed at every open fact, or else the steps to the contradiction.
func (x *Explainer) prepare(ctx context.Context, given []sat.Lit, options Options) (*state, []*Step, error) {
	x.meter.start(ctx, unlimited)
	given = sortedSet(given)
	asked := question{digestOf(given), none, options}
	if steps, ok := x.answers[asked]; ok {
		return nil, steps, x.meter.Err
	}
	switch status, shortcut := x.solve(given, options.Effort); status {
	case sat.Unknown:
		return nil, nil, x.meter.Err
	case sat.Unsat:
		steps, err := x.answer(asked, x.refute(given, options, shortcut))
		return nil, steps, err
	}
	s := x.stateFor(given, options)
	s.aim(s.candidates(s.Atoms))
	return s, nil, nil
}

// solve makes x.solution one that fits the givens. The old one is kept if it
// fits, and with it all the counter-models. If it took a shortcut to show that
// there is none, it returns that too.
func (x *Explainer) solve(given []sat.Lit, effort int64) (sat.Status, Shortcut) {
	if x.meter.stopped() {
		return sat.Unknown, nil
	}
	if x.solution != nil && !slices.ContainsFunc(given, func(l sat.Lit) bool { return !x.solution[l] }) {
		return sat.Sat, nil
	}
	t := x.theory
	status, shortcut := t.solveOrShortcut(t.assuming(t.allUnits(), given), effort)
	if status == sat.Sat {
		x.solution, x.state = t.model(), nil
	}
	return status, shortcut
}

// stateFor returns a state that knows the givens, which x.solution fits.
func (x *Explainer) stateFor(given []sat.Lit, options Options) *state {
	if x.state == nil || x.state.options != options {
		x.state = newState(x.theory, options, x.solution)
	}
	x.state.begin(given)
	return x.state
}

// nextMove is next for a state that is aimed at every open fact.
func (x *Explainer) nextMove(s *state) *move {
	asked := question{s.digest, none, s.options}
	m, ok := x.moves[asked]
	if !ok {
		if m = s.next(); x.meter.Err == nil {
			x.moves[asked] = m
		}
	}
	return m
}

func (x *Explainer) nextStep(s *state) (*Step, error) {
	m := x.nextMove(s)
	if x.meter.Poll(); m == nil || x.meter.Err != nil {
		return nil, x.meter.Err
	}
	if x.steps[m] == nil {
		step, err := x.present(m)
		if err != nil {
			return nil, err
		}
		x.steps[m] = step
	}
	return x.steps[m], nil
}

// answer presents the moves, and remembers them as the answer to the question.
func (x *Explainer) answer(asked question, moves []*move) ([]*Step, error) {
	steps, err := x.presentAll(moves)
	if err == nil {
		x.answers[asked] = steps
	}
	return steps, err
}

func (x *Explainer) presentAll(moves []*move) ([]*Step, error) {
	if x.meter.Err != nil {
		return nil, x.meter.Err
	}
	steps := make([]*Step, len(moves))
	for i, m := range moves {
		var err error
		if steps[i], err = x.present(m); err != nil {
			return nil, err
		}
	}
	return steps, nil
}

// present makes a move fit to hand out: checked, and opened.
func (x *Explainer) present(m *move) (*Step, error) {
	step := x.theory.newStep(m, convert[int](m.units), m.facts, m.derives, m.needed)
	if step.Routine = x.theory.isRoutine(m); m.Technique == nil {
		step.Chain = x.theory.asChain(m)
	}
	if err := step.verify(x.meter.Context); err != nil {
		return nil, err
	}
	// Named steps open only on request. Among them, to open a large one now would take most of the time.
	if m.amongNamed && len(step.Units) > fewUnits {
		return step, nil
	}
	return step, nest(x.meter.Context, []*Step{step})
}
