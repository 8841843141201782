package reason

import (
	"context"
	"slices"

	"github.com/thus-lang/thus/compiler/encode"
	"github.com/thus-lang/thus/compiler/landscape"
	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/compiler/totals"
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
	rows  *landscape.Rows
	// Once counting has refuted a set, or local search has solved one, that comes before clause learning.
	short, mends bool
	// atEdge is true once a set that is not quite short has defeated local search. Its like are then given up sooner.
	atEdge bool
	// solutions has the last few that were found, the latest last.
	solutions []term.Assignment
}

// Trials prepares to test sets of members, which are units of the model.
func (r *Reasoner) Trials(ctx context.Context, members []*model.Unit) (*Trials, error) {
	t := &Trials{reasoner: r, members: members, rows: landscape.NewRows(r.model.Terms), session: newSession(r.model.Terms, encode.ForSearch, r.maxGround)}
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

// test tries the members together with some further units, by ever dearer means.
func (t *Trials) test(ctx context.Context, kept []int32, extra []*model.Unit, persistence explain.Persistence) (trial explain.Trial, solution term.Assignment, err error) {
	s, units := t.session, append(t.Units(kept), extra...)
	assumptions := make([]sat.Lit, len(kept))
	for i, member := range kept {
		assumptions[i] = t.selectors[member]
	}
	for _, unit := range extra {
		l, err := s.encoder.Implying(ctx, unit.At, unit.Formula)
		if err != nil {
			return trial, nil, err
		}
		assumptions = append(assumptions, l)
	}
	s.feed()
	trial = explain.Trial{Status: sat.Unknown, Members: kept, Work: int64(len(t.members))}
	search := func(budget int64) bool {
		before := s.solver.Work()
		s.solver.SetBudget(budget)
		trial.Status = s.solver.Solve(ctx, assumptions...)
		trial.Work += s.solver.Work() - before
		if err = ctx.Err(); trial.Status == sat.Sat {
			solution, err = s.solution(s.solver.Value, term.True)
		} else if core := s.solver.Core(); trial.Status == sat.Unsat {
			slices.Sort(core)
			trial.Members = slices.DeleteFunc(slices.Clone(kept), func(m int32) bool { _, has := slices.BinarySearch(core, t.selectors[m]); return !has })
		}
		return trial.Status != sat.Unknown || err != nil
	}
	mend := func() bool {
		var last term.Assignment
		if len(t.solutions) > 0 {
			last = t.solutions[len(t.solutions)-1]
		}
		var spent int64
		solution, spent = t.rows.Mend(ctx, t.with(units), last, t.mendingBudget(persistence))
		t.atEdge = t.atEdge || t.short && solution == nil && spent > 0
		trial.Work, trial.Hard, t.mends = trial.Work+spent/mendingStepsPerWork, true, t.mends || solution != nil
		return solution != nil
	}
	switch solution = t.recall(units, persistence); {
	case solution != nil:
	case t.atEdge && persistence == explain.Thorough && (mend() || t.count(ctx, units, len(extra) > 0, &trial) || t.mends):
	case t.short && t.count(ctx, units, len(extra) > 0, &trial):
	case persistence == explain.Quick:
		search(smallBudget)
	case !t.mends && search(s.easyBudget()):
	case !t.short && t.count(ctx, units, len(extra) > 0, &trial):
	case mend():
	default:
		trial.Hard = true
		solution, err = t.testAfresh(ctx, t.with(units), persistence, &trial)
	}
	if solution != nil && err == nil {
		trial.Status, trial.Members = sat.Sat, t.metBy(solution)
		t.solutions = append(t.solutions[max(0, len(t.solutions)-keptSolutions):], solution)
		s.check.Reset(solution)
		err = model.Confirm(s.check, slices.Concat(s.model.Units, units), term.True)
	}
	return trial, solution, err
}

func (t *Trials) mendingBudget(persistence explain.Persistence) int64 {
	switch easy := t.session.easyBudget(); {
	case !t.short || persistence == explain.Decisive:
		return mendingWork * easy
	case t.atEdge:
		return edgeMending + edgeMendingWork*easy
	default:
		return shortMending + shortMendingWork*easy
	}
}

// recall gives an earlier solution in which the units hold, if there is one.
func (t *Trials) recall(units []*model.Unit, persistence explain.Persistence) term.Assignment {
	check, solutions := t.session.check, t.solutions
	if persistence != explain.Decisive {
		solutions = solutions[max(0, len(solutions)-recalledSolutions):]
	}
	for _, solution := range slices.Backward(solutions) {
		if check.Reset(solution); !slices.ContainsFunc(units, func(unit *model.Unit) bool { return !check.Holds(unit.Formula) }) {
			return solution
		}
	}
	return nil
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

// count reports whether the units are short of something. Some of them may be foreign to the model.
func (t *Trials) count(ctx context.Context, units []*model.Unit, foreign bool, trial *explain.Trial) bool {
	m, tally := t.with(units), t.tally
	if foreign {
		tally = totals.NewTally(ctx, m)
	} else if tally == nil {
		tally = totals.NewTally(ctx, t.reasoner.model)
		t.tally = tally
	}
	inForce := setOf(m.Units)
	shortage, spent := tally.Any(ctx, func(unit *model.Unit) bool { return inForce[unit] }, multiplicationsPerWork*t.session.easyBudget())
	if trial.Work += spent / multiplicationsPerWork; shortage == nil || !shortage.Holds(m.Terms) {
		return false
	}
	cited := setOf(shortage.Units())
	trial.Members = slices.DeleteFunc(slices.Clone(trial.Members), func(member int32) bool { return !cited[t.members[member]] })
	trial.Status, trial.Hard, t.short = sat.Unsat, true, true
	return true
}

// testAfresh gives a model a solver of its own, whose propagators do best with what is simply required, and all the arguments.
func (t *Trials) testAfresh(ctx context.Context, m *model.Model, persistence explain.Persistence, trial *explain.Trial) (solution term.Assignment, err error) {
	s, err := t.reasoner.Of(m).current(ctx)
	if err != nil {
		return nil, err
	}
	switch {
	case persistence == explain.Decisive:
		trial.Status, err = s.decide(ctx, term.True)
	case t.mends || t.atEdge: // where local search does better than clause learning and has failed, that gets little time
		trial.Status, err = s.decideWithin(ctx, s.easyBudget())
	default:
		trial.Status, err = s.decideWithin(ctx, thoroughTest)
	}
	if trial.Work += s.solver.Work(); trial.Status != sat.Sat || err != nil {
		return nil, err
	}
	return s.solution(s.solver.Value, term.True)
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
	linear := &evidence{linear: totals.Read(ctx, &s.model, term.True), work: s.easyBudget()}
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
