package timeline

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/compiler/term/termtest"
	"github.com/thus-lang/thus/lang/value"
)

const horizon = 6

// sketch builds a small schedule at random.
type sketch struct {
	*rand.Rand
	*model.Model
	terms *term.Store
	tasks []term.Task
}

func newSketch(seed uint64) *sketch {
	m := model.New()
	return &sketch{Rand: rand.New(rand.NewPCG(seed, 4)), Model: m, terms: m.Terms}
}

func (k *sketch) declare(v term.Var) term.Var {
	k.Symbols = append(k.Symbols, &model.Symbol{First: v, Numeric: !k.terms.IsAtom(v), Range: value.NewSet(value.Int(0)), Tuples: value.NewSet(value.Int(1))})
	return v
}

func (k *sketch) unknown(low, high int64) term.Number {
	return k.terms.Variable(k.declare(k.terms.NewVariable(term.Domain{Low: low, High: high})))
}

func (k *sketch) flag() term.Formula { return k.terms.Atom(k.declare(k.terms.NewAtom())) }

func (k *sketch) state(f term.Formula) { k.Add(&model.Unit{Formula: f}) }

func (k *sketch) upTo(most int64) term.Number { return k.terms.Constant(1 + k.Int64N(most)) }

func (k *sketch) addTasks(n int, largest int64) {
	for range n {
		values := term.Domain{High: horizon - 1}
		if k.IntN(6) == 0 {
			values.Listed = []int64{0, 2, horizon - 1}
		}
		start := minus(k.terms, k.terms.Variable(k.declare(k.terms.NewVariable(values))), Zero, k.Int64N(4)/3)
		k.tasks = append(k.tasks, term.Task{Start: start, Duration: k.upTo(3), Need: k.upTo(largest)})
	}
}

func (k *sketch) some() term.Task { return k.tasks[k.IntN(len(k.tasks))] }

func (k *sketch) eachPair(tasks []term.Task, f func(a, b term.Task) term.Formula) {
	for i, a := range tasks {
		for _, b := range tasks[:i] {
			k.state(f(a, b))
		}
	}
}

// fixedSizes has a named resource, and a machine that is written pair by pair.
func (k *sketch) fixedSizes() {
	capacity := 1 + k.Int64N(3)
	k.addTasks(5, min(2, capacity))
	resource := term.Resource{Tasks: slices.Clone(k.tasks[k.IntN(3):]), Capacity: k.terms.Constant(capacity)}
	if k.IntN(3) == 0 {
		resource.Tasks[0].Start = k.terms.Constant(k.Int64N(horizon))
	}
	k.state(k.terms.Cumulative(resource))
	k.eachPair(k.tasks[:2+k.IntN(3)], k.terms.Apart)
	if k.IntN(5) == 0 {
		k.state(k.terms.Less(k.tasks[3].Start, k.tasks[4].Start))
		k.state(k.terms.Precedes(k.tasks[4], k.tasks[2]))
		k.state(k.terms.Precedes(k.tasks[2], k.tasks[3]))
	}
}

// unknownSizes has modes, an unknown duration and capacity, an end that is an unknown of its own, and a task that may be left out.
func (k *sketch) unknownSizes() {
	k.addTasks(3, 2)
	mode, capacity, wanted := k.unknown(1, 3), k.unknown(1, 3), k.flag()
	k.tasks[0].Duration = k.terms.Table(mode, []int64{1, 2, 3}, []int64{4, 1 + k.Int64N(3), 2})
	k.tasks[0].Need = k.terms.Table(mode, []int64{1, 2, 3}, []int64{1, 3, 2})
	if k.IntN(2) == 0 {
		k.tasks[1].Duration = k.unknown(1, 4)
	} else {
		k.tasks[1].Duration = minus(k.terms, k.unknown(1, horizon+1), k.tasks[1].Start, 0)
	}
	work, _ := k.terms.Product(k.tasks[1].Duration, capacity)
	k.state(k.terms.AtLeast(work, 2+k.Int64N(6)))
	k.state(k.terms.AtLeast(k.tasks[1].Duration, 1+k.Int64N(3)))
	k.state(k.terms.AtMost(capacity, 1+k.Int64N(2)))
	k.tasks[2].Present = wanted
	k.state(k.terms.Or(wanted, k.terms.And(k.terms.Is(mode, 1), k.terms.AtLeast(k.terms.Mod(k.tasks[0].Start, k.terms.Constant(3)), 2))))
	k.state(k.terms.Cumulative(term.Resource{Tasks: k.tasks, Capacity: capacity}))
}

// twoMachines has each task choose one, by an unknown or by flags, and names the machines or writes them pair by pair.
func (k *sketch) twoMachines() {
	k.addTasks(4, 1)
	byFlags, machines, chosen := k.IntN(3) == 0, [2][]term.Task{}, map[term.Number]term.Number{}
	for _, t := range k.tasks {
		var on [2]term.Formula
		if byFlags {
			on = [2]term.Formula{k.flag(), k.flag()}
			k.state(k.terms.Is(k.terms.Count(on[:]...), 1))
		} else {
			chosen[t.Start] = k.unknown(0, 1)
			on = [2]term.Formula{k.terms.Is(chosen[t.Start], 0), k.terms.Is(chosen[t.Start], 1)}
		}
		for m := range machines {
			t.Present, t.Duration = on[m], minus(k.terms, t.Duration, Zero, k.Int64N(2))
			machines[m] = append(machines[m], t)
		}
	}
	for _, tasks := range machines {
		switch form := k.IntN(4); {
		case form == 0 && !byFlags:
			k.eachPair(k.tasks, func(a, b term.Task) term.Formula {
				return k.terms.Implies(k.terms.Equal(chosen[a.Start], chosen[b.Start]), k.terms.Apart(a, b))
			})
		case form == 1:
			k.eachPair(tasks, k.terms.Apart)
		default:
			k.state(k.terms.Cumulative(term.Resource{Tasks: tasks, Capacity: k.terms.Constant(1)}))
		}
	}
	for _, t := range k.tasks {
		k.state(k.terms.AtMost(k.terms.End(t), 3+k.Int64N(2)))
	}
}

// summed has a limit for each time, which may dip, or be missing.
func (k *sketch) summed() {
	k.addTasks(4, 3)
	dip, missing := k.Int64N(2*horizon), k.Int64N(3*horizon)
	for time := range int64(horizon + 1) {
		load := k.terms.NewSum()
		for _, t := range k.tasks {
			need, _ := k.terms.Fixed(t.Need)
			load.AddIf(need, k.terms.And(k.terms.AtMost(t.Start, time), k.terms.AtLeast(k.terms.End(t), time+1)))
		}
		limit := model.Limit{Upper: true, Bound: 3}
		if limit.Amount, _ = load.Total(); time == dip {
			limit.Bound = k.Int64N(3)
		}
		if limit.Formula = k.terms.AtMost(limit.Amount, limit.Bound); time != missing {
			k.Add(&model.Unit{Formula: limit.Formula, Limits: []model.Limit{limit}})
		}
	}
}

// otherPairs keeps tasks apart by distance, by a flag for their order, or with set-up times.
func (k *sketch) otherPairs() {
	k.addTasks(4, 1)
	k.state(k.terms.Cumulative(term.Resource{Tasks: k.tasks[1:], Capacity: k.terms.Constant(2)}))
	flags := 0
	k.eachPair(k.tasks, func(a, b term.Task) term.Formula {
		switch form := k.IntN(4); {
		case form == 0:
			return k.terms.AtLeast(k.terms.Abs(minus(k.terms, a.Start, b.Start, 0)), 1+k.Int64N(2))
		case form == 1 && flags < 2:
			first := k.flag()
			flags++
			excess := k.terms.NewSum()
			excess.Add(1, minus(k.terms, k.terms.End(a), b.Start, 0))
			excess.AddIf(-k.Int64N(30), first.Not())
			late, _ := excess.Total()
			k.state(k.terms.AtMost(late, 0))
			return k.terms.Or(first, k.terms.Precedes(b, a))
		}
		if flags == 0 && k.IntN(4) == 0 {
			there, back := k.flag(), k.flag()
			flags += 2
			k.state(k.terms.Iff(there, k.terms.Precedes(a, b)))
			k.state(k.terms.Implies(back, k.terms.Precedes(b, a)))
			return k.terms.Or(there, back)
		}
		a.Duration = minus(k.terms, a.Duration, Zero, k.Int64N(2))
		return k.terms.Apart(a, b)
	})
}

func randomSchedule(seed uint64) *model.Model {
	k := newSketch(seed)
	kinds := []func(){k.fixedSizes, k.unknownSizes, k.twoMachines, k.summed, k.otherPairs}
	kinds[seed%uint64(len(kinds))]()
	for range k.IntN(3) {
		k.state(k.terms.LessOrEqual(k.terms.Max(k.terms.End(k.some()), k.terms.Constant(1)), k.some().Start))
		k.state(k.terms.AtMost(k.terms.Max(k.terms.End(k.some()), k.terms.End(k.some())), 4+k.Int64N(4)))
	}
	return k.Model
}

// satisfiable tries every value of each variable in turn, and each formula once its variables have theirs.
func satisfiable(terms *term.Store, formulas []term.Formula) bool {
	due, used := make([][]term.Formula, terms.Vars()+1), make([]bool, terms.Vars())
	for _, f := range formulas {
		last := 0
		for _, v := range terms.VarsOf(f.ID()) {
			last, used[v] = max(last, int(v)+1), true
		}
		due[last] = append(due[last], f)
	}
	values, check := make(term.Assignment, terms.Vars()), terms.Evaluate(nil)
	var extends func(v int) bool
	extends = func(v int) bool {
		if check.Reset(values); slices.ContainsFunc(due[v], func(f term.Formula) bool { return !check.Holds(f) }) {
			return false
		} else if v == len(values) {
			return true
		}
		domain := terms.Domain(term.Var(v))
		for i := int64(0); i < domain.Len() && (used[v] || i == 0); i++ {
			if values[v] = domain.At(i); extends(v + 1) {
				return true
			}
		}
		return false
	}
	return extends(0)
}

// audit follows a proof, and compares each step and its check with brute force.
type audit struct {
	*testing.T
	*Checker
	seed  uint64
	kinds map[Kind]int
}

func (a audit) follow(prover *Prover, parts []*Part, known []*Inference) {
	for _, part := range parts {
		last := part.Last()
		if slices.ContainsFunc(part.Premises, func(i *Inference) bool { return i.Kind > Stated && !slices.Contains(known, i) }) {
			a.Fatalf("seed %d: a part uses what has not been shown", a.seed)
		}
		inside := append(slices.Clone(part.Premises), last.Supposition)
		switch a.kinds[last.Kind]++; {
		case last.IsOpen():
			within := prover.Within(a.Context(), last)
			proof, _, _ := within.Refute(1 << 40)
			if proof == nil {
				a.Fatalf("seed %d: a case does not open", a.seed)
			}
			a.follow(within, proof, append(inside, known...))
		case len(part.Parts) > 0:
			a.follow(prover, part.Parts, inside)
		case satisfiable(a.terms, a.denialOf(part)):
			a.Fatalf("seed %d: a part of kind %d does not follow", a.seed, last.Kind)
		}
		for _, i := range part.Inferences {
			a.compareCheck(i)
		}
		known = append(known, part.Findings...)
	}
}

// denialOf takes the whole of each statement, so that it does not rest on how they were read.
func (a audit) denialOf(part *Part) []term.Formula {
	formulas := a.cited(nil, part.Premises)
	for _, inference := range part.Inferences {
		for _, source := range inference.Sources {
			if formulas = append(formulas, source.Unit.Formula); source.Likewise {
				formulas = append(formulas, source.formula)
			}
		}
	}
	if !part.Last().Contradicts() {
		formulas = append(formulas, part.Last().Finds.Formula(a.terms).Not())
	}
	return formulas
}

// compareCheck has the checker pass an inference, and refuse it where a finding that goes further does not follow.
func (a audit) compareCheck(i *Inference) {
	if err := a.Check(a.Context(), i); err != nil {
		a.Fatalf("seed %d: kind %d: %v", a.seed, i.Kind, err)
	}
	if i.Load != nil && i.Load.Pooled > 0 {
		a.kinds[Declared]++ // stands for pools
	}
	if i.Contradicts() || i.Supposition != nil || i.Finds.Values != 0 {
		return
	}
	bolder := *i
	bolder.Finds.Least++
	if a.Check(a.Context(), &bolder) == nil && satisfiable(a.terms, a.denialOf(&Part{Inferences: []*Inference{&bolder}, Premises: i.Premises})) {
		a.Fatalf("seed %d: the checker passes a false step of kind %d", a.seed, i.Kind)
	}
}

// prove has the prover settle a model by one of its ways, and audits what it gives.
func (a audit) prove(m *model.Model, schedule *Schedule) {
	var stated []term.Formula
	for _, unit := range m.Units {
		stated = append(stated, unit.Formula)
	}
	a.Checker = schedule.Checker()
	prover, isSolvable := schedule.Prover(a.Context(), func(int) {}), satisfiable(m.Terms, stated)
	var known []*Inference
	if proof, _, _ := prover.Refute(int64(a.seed % 7 * 200)); proof == nil { // to be cut short must do no harm
		for _, window := range prover.Window(0) {
			a.follow(prover, []*Part{window}, nil)
			known = window.Findings
		}
	}
	if a.seed%3 == 0 && !isSolvable {
		cases, _ := prover.Divide(int64(a.seed % 4 * 2000))
		a.follow(prover, cases, known)
		return
	}
	proof, fits, err := prover.Refute(1 << 40)
	if err != nil || (proof == nil) != fits || fits != isSolvable {
		a.Fatalf("seed %d: proof %v, fits %v, error %v", a.seed, proof, fits, err)
	}
	if fits {
		proof = prover.Windows(1 << 40)
	}
	a.follow(prover, proof, known)
}

func TestSchedulesAgainstBruteForce(t *testing.T) {
	kinds := map[Kind]int{}
	for seed := range uint64(500) {
		m := randomSchedule(seed)
		if schedule := Read(m); schedule != nil {
			audit{T: t, seed: seed, kinds: kinds}.prove(m, schedule)
		}
	}
	if len(kinds) < int(Remaining-Stated) {
		t.Errorf("not every kind of inference was met: %v", kinds)
	}
}

func TestAnyStatementsAgainstBruteForce(t *testing.T) {
	for seed := range uint64(500) {
		g := termtest.New(seed)
		m := g.Model()
		for range 3 {
			termtest.Tell(m, g.Formula(1+g.IntN(3)).Term)
		}
		audit{T: t, seed: seed, kinds: map[Kind]int{}}.prove(m, ReadAmounts(m))
	}
}
