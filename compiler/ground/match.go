package ground

import (
	"context"
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// Matcher finds the patterns of techniques as an explanation goes on. Each
// choice of a technique's first `for` is tried again only when a fact that it
// read has been decided.
type Matcher struct {
	*position
	searches map[*Technique]*search
}

// search is the choices of a technique's first `for`.
type search struct {
	memo
	branches []branch
}

type branch struct {
	memo
	locals  []local
	matches []*Match
}

// Match is one place where a technique's pattern is found.
type Match struct {
	// Concludes is the facts of its `so`, or nil for `so all`.
	Concludes []term.Formula

	technique *Technique
	locals    []local
	grounds   *Grounds // kept for `so all`, where they are the conclusion
}

// Grounds is what a match says that its conclusion rests on.
type Grounds struct {
	Labels  []string
	Facts   []term.Formula
	AnyUnit bool // there is no `by`
	AnyFact bool // there is no `from`
}

// NewMatcher is a matcher that knows no facts.
func (e *Evaluator) NewMatcher() *Matcher {
	fork := e.Fork()
	p := &position{Host: e.host, evaluator: fork, calls: map[*function]*callMemos{}}
	fork.host, fork.position = p, p
	return &Matcher{position: p, searches: map[*Technique]*search{}}
}

// Learn adds a fact.
func (m *Matcher) Learn(fact term.Formula) { m.learn(fact) }

// within runs work with the technique's statement in progress, and these locals.
func (m *Matcher) within(ctx context.Context, t *Technique, locals []local, work func(e *Evaluator)) error {
	e := m.evaluator
	e.Begin(ctx, t.statement.Span)
	e.locals = append(e.locals[:0], locals...)
	return e.try(func() { work(e) })
}

// Matches lists the matches of t that had something new to say when they were found.
func (m *Matcher) Matches(ctx context.Context, t *Technique) (matches []*Match, err error) {
	s := m.searches[t]
	if s == nil {
		s = &search{memo: memo{stale: true}}
		m.searches[t] = s
	}
	first, stages := splitFirstLoop(t.statement.Stages)
	err = m.within(ctx, t, t.locals, func(e *Evaluator) {
		if s.stale {
			m.record(&s.memo, func() { s.branches = m.branches(t, first) })
		}
		for i := range s.branches {
			b := &s.branches[i]
			if b.stale {
				e.locals, b.matches = append(e.locals[:0], b.locals...), nil
				m.record(&b.memo, func() { m.try(t, stages, b) })
			}
			matches = append(matches, b.matches...)
		}
	})
	return matches, err
}

// splitFirstLoop takes off the choices of a leading `for`, but not its guard.
func splitFirstLoop(stages []syntax.Stage) (first *syntax.Loop, rest []syntax.Stage) {
	if len(stages) == 0 || stages[0].Loop == nil {
		return nil, stages
	}
	if first, rest = stages[0].Loop, stages[1:]; first.Guard != nil {
		rest = append([]syntax.Stage{{Value: first.Guard}}, rest...)
	}
	return first, rest
}

func (m *Matcher) branches(t *Technique, first *syntax.Loop) (branches []branch) {
	e := m.evaluator
	add := func() bool {
		branches = append(branches, branch{memo: memo{stale: true}, locals: slices.Clone(e.locals)})
		e.check(t.statement, value.CheckItems(len(branches)))
		return true
	}
	if first == nil {
		add()
		return branches
	}
	unguarded := &syntax.Loop{Binders: first.Binders}
	defer delete(e.loops, unguarded)
	e.eachKnown(unguarded, visitsAll, add)
	return branches
}

// try finds the matches of one branch. Once a statement has been retracted, a pattern that rests on it can
// meet what it ruled out, such as a line with no room for its clue. Then the pattern merely does not apply.
func (m *Matcher) try(t *Technique, stages []syntax.Stage, b *branch) {
	e := m.evaluator
	err := e.try(func() { m.run(t, stages, func(match *Match) { b.matches = append(b.matches, match) }) })
	if err != nil && (!isMistake(err) || !m.restsOnRetracted(t)) {
		panic(failure{err})
	}
}

// restsOnRetracted reports whether the present branch may rest on a statement that is gone.
// Its `by` tells, unless that needs names from after the first `for`. A standard technique is trusted either way.
func (m *Matcher) restsOnRetracted(t *Technique) bool {
	e, s := m.evaluator, t.statement
	gone := m.retracted(t)
	isUnbound := func(name *syntax.Name) bool { return name.Binding.Slot >= len(e.locals) }
	switch {
	case len(gone) == 0 || e.host.Standard(s.File):
		return len(gone) > 0
	case s.By == nil || slices.ContainsFunc(freeLocals(s.By), isUnbound):
		return false
	}
	return slices.ContainsFunc(e.labelsIn(s.By), func(label string) bool { return gone[label] })
}

// retracted gives the labels of the rules and clues that t's author saw, and that are gone.
func (m *Matcher) retracted(t *Technique) map[string]bool {
	present, gone := map[*model.Unit]bool{}, map[string]bool{}
	for _, unit := range m.evaluator.Model.Units {
		present[unit] = true
	}
	for _, unit := range t.stated {
		if unit.Kind != model.Given && !present[unit] {
			gone[unit.Text] = true
		}
	}
	return gone
}

func (m *Matcher) run(t *Technique, stages []syntax.Stage, found func(*Match)) {
	e := m.evaluator
	if len(stages) == 0 {
		if match := m.conclude(t); match != nil {
			found(match)
		}
		return
	}
	switch stage := stages[0]; {
	case stage.Loop != nil:
		e.eachKnown(stage.Loop, visitsAll, func() bool { m.run(t, stages[1:], found); return true })
	case stage.Pattern != nil:
		mark := len(e.locals)
		e.bind(stage.Pattern, e.eval(stage.Value))
		m.run(t, stages[1:], found)
		e.locals = e.locals[:mark]
	case e.truth(stage.Value):
		m.run(t, stages[1:], found)
	}
}

// conclude gives nil if all that the match says is known.
func (m *Matcher) conclude(t *Technique) *Match {
	e := m.evaluator
	if t.statement.So == nil {
		return &Match{technique: t, locals: slices.Clone(e.locals), grounds: m.grounds(t)}
	}
	facts := slices.DeleteFunc(e.facts(t.statement.So, "so"), m.knows)
	if len(facts) == 0 {
		return nil
	}
	return &Match{Concludes: facts, technique: t, locals: slices.Clone(e.locals)}
}

// facts evaluates the clause that starts with word.
func (e *Evaluator) facts(x syntax.Expr, word string) []term.Formula {
	f := e.formula(x)
	facts, ok := e.Model.Facts(f)
	if f == term.False {
		panic(e.failf(x, "this is false whatever the unknowns are"))
	}
	if !ok {
		panic(e.failf(x, "`%s` takes facts, joined by `and` or `forall` (a fact is `p(a)`, `not p(a)`, `f(a) = v`, `f(a) != v` or `f(a) in S`)", word))
	}
	for _, f := range facts {
		if fact, _ := e.Model.Fact(f); fact.Symbol.Helper || fact.Symbol.Wide() {
			panic(e.failf(x, "a technique cannot speak of `%s`, which is a helper or a wide integer", fact.Symbol.Name))
		}
	}
	return facts
}

func (m *Matcher) grounds(t *Technique) *Grounds {
	e, s := m.evaluator, t.statement
	g := &Grounds{AnyUnit: s.By == nil, AnyFact: s.From == nil}
	if s.By != nil {
		g.Labels = e.labelsIn(s.By)
	}
	if s.From != nil {
		g.Facts = e.facts(s.From, "from")
	}
	if i := slices.IndexFunc(g.Facts, func(f term.Formula) bool { return !m.knows(f) }); i >= 0 {
		fact, _ := e.Model.Fact(g.Facts[i])
		panic(e.failf(s.From, "`from` cites `%s`, which is not known at this point", fact))
	}
	return g
}

// labelsIn evaluates a `by`, which gives one label or several.
func (e *Evaluator) labelsIn(by syntax.Expr) (labels []string) {
	v := e.known(by)
	items, isList := v.(value.Sequence)
	if !isList {
		items = value.List{v}
	}
	for i := range items.Len() {
		labels = append(labels, value.Display(items.At(i)))
	}
	return labels
}

// Grounds evaluates the `by` and `from` of a match.
func (m *Matcher) Grounds(ctx context.Context, match *Match) (g *Grounds, err error) {
	if match.grounds != nil {
		return match.grounds, nil
	}
	err = m.within(ctx, match.technique, match.locals, func(*Evaluator) { g = m.grounds(match.technique) })
	return g, err
}

// Words evaluates the `says` and `look` of a match.
func (m *Matcher) Words(ctx context.Context, match *Match) (says, look string, err error) {
	s := match.technique.statement
	err = m.within(ctx, match.technique, match.locals, func(e *Evaluator) { says, look = e.words(s.Says), e.words(s.Look) })
	return says, look, err
}

// CheckMissing is for a label in `by` that no statement has. That is a mistake,
// unless the statement has been retracted.
func (match *Match) CheckMissing(label string) error {
	stated := match.technique.stated
	if slices.ContainsFunc(stated, func(unit *model.Unit) bool { return unit.Text == label }) {
		return nil
	}
	labels := make([]string, len(stated))
	for i, unit := range stated {
		labels[i] = unit.Text
	}
	return source.Errorf(match.technique.statement.By.Where(), "nothing has the label %s%s", value.Text(label), source.Suggest(label, labels))
}

// Mistake is an error at the match's conclusion, with the values of its variables.
func (match *Match) Mistake(message string) *source.Error {
	return source.Errorf(match.technique.statement.So.Where(), "%s%s", message, withValues(match.locals))
}
