package reason

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/thus-lang/thus/compiler/encode"
	"github.com/thus-lang/thus/compiler/landscape"
	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/symmetry"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/compiler/totals"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/solver/explain"
	"github.com/thus-lang/thus/solver/sat"
)

// Trials tests which of some statements, the members, can hold together with all the rest of a model.
type Trials struct {
	reasoner  *Reasoner
	members   []*model.Unit
	session   *session // of the rest
	selectors []sat.Lit

	tally *totals.Tally // read once a search has been long
	short bool          // counting has refuted a set, so even a quick test tries it
	rows  *landscape.Rows
	// Clause learning and local search each suit some models only.
	learning, mending backoff

	// solved has the last few outcomes with a solution, the latest last.
	solved []outcome
	// hard has the outcomes that took long, for questions in their canonical form.
	hard  map[string]outcome
	alike *symmetry.Interchangeability // nil until one has
}

// backoff is how often a method's budget is halved, for having lately been of no use.
type backoff int

func (b backoff) share(budget int64) int64 { return budget >> b }

func (b *backoff) note(answered bool) {
	if answered {
		*b = max(*b-1, 0)
	} else {
		*b = min(*b+1, mostHalvings)
	}
}

// outcome is a trial with its solution, if it has one.
type outcome struct {
	explain.Trial
	solution term.Assignment
}

// Trials prepares to test sets of members, which are units of the model.
func (r *Reasoner) Trials(ctx context.Context, members []*model.Unit) (*Trials, error) {
	t := &Trials{reasoner: r, members: members, hard: map[string]outcome{}, rows: landscape.NewRows(r.model.Terms), session: newSession(r.model.Terms, encode.ForSearch, r.maxGround)}
	if err := t.session.follow(ctx, t.with(nil)); err != nil {
		return nil, err
	}
	for _, unit := range members {
		selector, err := t.session.encoder.Implying(ctx, unit.At, unit.Formula)
		if err != nil {
			return nil, err
		}
		t.selectors = append(t.selectors, selector)
	}
	t.session.feed()
	return t, nil
}

// with is the model without the members, but with some other units.
func (t *Trials) with(units []*model.Unit) *model.Model {
	m, isMember := t.reasoner.model.Snapshot(), setOf(t.members)
	m.Units = append(slices.DeleteFunc(slices.Clone(m.Units), func(unit *model.Unit) bool { return isMember[unit] }), units...)
	return &m
}

func setOf(units []*model.Unit) map[*model.Unit]bool {
	set := make(map[*model.Unit]bool, len(units))
	for _, unit := range units {
		set[unit] = true
	}
	return set
}

// Units gives some members by their numbers.
func (t *Trials) Units(numbers []int32) []*model.Unit {
	units := make([]*model.Unit, len(numbers))
	for i, number := range numbers {
		units[i] = t.members[number]
	}
	return units
}

// Test is that of an explain.Sets.
func (t *Trials) Test(ctx context.Context, kept []int32, persistence explain.Persistence) (explain.Trial, error) {
	trial, _, err := t.test(ctx, kept, nil, persistence)
	return trial, err
}

// test tries the members together with some further units.
func (t *Trials) test(ctx context.Context, kept []int32, extra []*model.Unit, persistence explain.Persistence) (explain.Trial, term.Assignment, error) {
	o, known, err := t.ask(ctx, kept, extra, persistence)
	if known {
		o.Work = int64(len(t.members))
	}
	return o.Trial, o.solution, err
}

// ask does no hard work twice, not even for other people who are alike. An outcome that was known still has the Work that it first took.
func (t *Trials) ask(ctx context.Context, kept []int32, extra []*model.Unit, persistence explain.Persistence) (o outcome, known bool, err error) {
	renaming := t.alike.Canonical(kept)
	q := question{Trials: t, ctx: ctx, kept: renaming.Members(kept), extra: renaming.Units(extra), persistence: persistence}
	o, known = t.hard[keyOf(q.kept, q.extra)]
	if known = known && (o.Status != sat.Unknown || persistence != explain.Decisive); !known {
		if err := q.answer(); err != nil {
			return outcome{Trial: explain.Trial{Status: sat.Unknown}}, false, err
		}
		if o = q.outcome; o.Hard {
			t.remember(q.kept, q.extra, o)
		}
	}
	if o = o.renamed(renaming.Inverse()); o.solution != nil {
		t.session.check.Reset(o.solution)
		err = model.Confirm(t.session.check, slices.Concat(t.session.model.Units, t.Units(kept), extra), term.True)
	}
	return o, known, err
}

func (o outcome) renamed(r symmetry.Renaming) outcome {
	o.Members, o.solution = r.Members(o.Members), r.Solution(o.solution)
	return o
}

func (t *Trials) remember(kept []int32, extra []*model.Unit, o outcome) {
	if t.alike == nil && extra == nil {
		t.alike = symmetry.FindInterchangeability(t.with(nil), t.members)
	}
	note := func(members []int32, extra []*model.Unit) {
		renaming := t.alike.Canonical(members)
		if key := keyOf(renaming.Members(members), renaming.Units(extra)); t.hard[key].solution == nil {
			t.hard[key] = o.renamed(renaming)
		}
	}
	if note(kept, extra); o.Status == sat.Sat {
		note(o.Members, nil)
	}
}

func keyOf(kept []int32, extra []*model.Unit) string {
	var members big.Int
	for _, member := range slices.Backward(kept) {
		members.SetBit(&members, int(member), 1)
	}
	return fmt.Sprint(members.Text(big.MaxBase), lists.Map(extra, func(unit *model.Unit) term.Formula { return unit.Formula }))
}

// question is one test, and how far it has come. Each of its methods reports whether that is the end of it.
type question struct {
	*Trials
	ctx         context.Context
	kept        []int32
	extra       []*model.Unit
	persistence explain.Persistence

	outcome
	err error
}

func (q *question) model() *model.Model { return q.with(append(q.Units(q.kept), q.extra...)) }

// answer tries ever dearer means.
func (q *question) answer() error {
	q.Trial = explain.Trial{Status: sat.Unknown, Members: q.kept, Work: int64(len(q.members))}
	switch budget := q.learning.share(q.session.easyBudget()); {
	case q.recall():
		return nil
	case q.persistence == explain.Quick:
		_ = q.search(smallBudget) || q.short && q.count()
	case q.search(budget):
		if q.Work > budget/2 { // a quicker answer is no reason for more
			q.learning.note(true)
		}
	default:
		q.Hard = true
		q.learning.note(!q.count() && !q.mend() && q.searchAfresh())
	}
	if q.solution != nil && q.err == nil {
		q.Status, q.Members = sat.Sat, q.metBy(q.solution)
		q.solved = append(q.solved[max(0, len(q.solved)-keptSolutions):], q.outcome)
	}
	return cmp.Or(q.err, q.ctx.Err())
}

// recall looks for an earlier solution that will do.
func (q *question) recall() bool {
	check := q.session.check
	for _, earlier := range slices.Backward(q.solved) {
		check.Reset(earlier.solution)
		if explain.Contains(earlier.Members, q.kept) && !slices.ContainsFunc(q.extra, func(unit *model.Unit) bool { return !check.Holds(unit.Formula) }) {
			q.Status, q.Members, q.Hard, q.solution = sat.Sat, earlier.Members, earlier.Hard, earlier.solution
			return true
		}
	}
	return false
}

func (t *Trials) metBy(solution term.Assignment) (members []int32) {
	t.session.check.Reset(solution)
	for i, unit := range t.members {
		if t.session.check.Holds(unit.Formula) {
			members = append(members, int32(i))
		}
	}
	return members
}

// search asks the solver that all the tests share.
func (q *question) search(budget int64) bool {
	s, assumptions := q.session, lists.Map(q.kept, func(member int32) sat.Lit { return q.selectors[member] })
	for _, unit := range q.extra {
		var l sat.Lit
		if l, q.err = s.encoder.Implying(q.ctx, unit.At, unit.Formula); q.err != nil {
			return true
		}
		assumptions = append(assumptions, l)
	}
	s.feed()
	before := s.solver.Work()
	s.solver.SetBudget(budget)
	q.Status = s.solver.Solve(q.ctx, assumptions...)
	if q.Work += s.solver.Work() - before; q.Status == sat.Sat {
		q.solution, q.err = s.solution(s.solver.Value, term.True)
	} else if core := s.solver.Core(); q.Status == sat.Unsat {
		slices.Sort(core)
		q.refuteWithout(func(member int32) bool { _, has := slices.BinarySearch(core, q.selectors[member]); return !has })
	}
	return q.Status != sat.Unknown || q.ctx.Err() != nil
}

func (q *question) refuteWithout(idle func(member int32) bool) {
	q.Status, q.Members = sat.Unsat, slices.DeleteFunc(slices.Clone(q.kept), idle)
}

// count looks for a shortage.
func (q *question) count() bool {
	m, tally := q.model(), q.tally
	if len(q.extra) > 0 {
		tally = totals.NewTally(q.ctx, m)
	} else if tally == nil {
		tally = totals.NewTally(q.ctx, q.reasoner.model)
		q.tally = tally
	}
	inForce := setOf(m.Units)
	shortage, spent := tally.Any(q.ctx, func(unit *model.Unit) bool { return inForce[unit] }, multiplicationsPerWork*q.session.easyBudget())
	if q.Work += spent / multiplicationsPerWork; shortage == nil || !shortage.Holds(m.Terms) {
		return false
	}
	cited := setOf(shortage.Units())
	q.refuteWithout(func(member int32) bool { return !cited[q.members[member]] })
	q.Hard, q.short = true, true
	return true
}

// mend has local search change the last solution.
func (q *question) mend() bool {
	var last term.Assignment
	if len(q.solved) > 0 {
		last = q.solved[len(q.solved)-1].solution
	}
	budget := mendingBase + mendingWork*q.session.easyBudget()
	if q.persistence != explain.Decisive {
		budget = q.mending.share(budget)
	}
	solution, spent := q.rows.Mend(q.ctx, q.model(), last, budget)
	q.solution, q.Work = solution, q.Work+spent/stepsPerWork
	q.mending.note(solution != nil)
	// Where local search has failed in a model that does not suit clause learning, there is no more to try.
	return solution != nil || spent > 0 && q.learning == mostHalvings && q.persistence != explain.Decisive
}

// searchAfresh gives the question a solver of its own, whose propagators do best with what is simply required, and all the arguments.
func (q *question) searchAfresh() bool {
	var s *session
	if s, q.err = q.reasoner.Of(q.model()).current(q.ctx); q.err != nil {
		return true
	}
	if q.persistence == explain.Decisive {
		q.Status, q.err = s.decide(q.ctx, term.True)
	} else {
		q.Status, q.err = s.decideWithin(q.ctx, q.learning.share(thoroughTest))
	}
	if q.Work += s.solver.Work(); q.Status == sat.Sat && q.err == nil {
		q.solution, q.err = s.solution(s.solver.Value, term.True)
	}
	return q.Status != sat.Unknown
}

// Attempt decides whether there is a solution, unless that takes long.
func (r *Reasoner) Attempt(ctx context.Context) (sat.Status, error) {
	s, err := r.current(ctx)
	if err != nil {
		return sat.Unknown, err
	}
	return s.search(ctx, thoroughTest)
}

// decideWithin is decide with a bound on each of its searches.
func (s *session) decideWithin(ctx context.Context, budget int64) (sat.Status, error) {
	linear := newEvidence(ctx, &s.model, term.True, s.easyBudget())
	for _, refutes := range arguments {
		if refuted, err := refutes(linear, ctx); refuted || err != nil {
			return sat.Unsat, err
		}
	}
	status, err := s.search(ctx, budget)
	if status == sat.Unknown && err == nil && budget > s.easyBudget() {
		if refuted, err := withoutSymmetry(budget)(ctx, &s.model); refuted || err != nil {
			return sat.Unsat, err
		}
	}
	return status, err
}
