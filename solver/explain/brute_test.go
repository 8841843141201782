package explain

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/thus-lang/thus/solver/sat"
)

// randomProblem has a few atoms, and sometimes functions, helpers, gates and
// background. Most of its clauses hold in one hidden assignment.
func randomProblem(rng *rand.Rand) *Problem {
	p := &Problem{Vars: 4 + rng.IntN(3)}
	for v := range sat.Var(p.Vars) {
		p.Atoms = append(p.Atoms, v)
	}
	hidden := rng.Uint32()
	if rng.IntN(2) == 0 {
		size := 1 + rng.IntN(3)
		addFunction(p, p.Atoms[:size])
		hidden = hidden>>size<<size | 1<<rng.IntN(size)
	}
	p.Vars += rng.IntN(3)
	anyLit := func() sat.Lit { return sat.Lit(rng.IntN(2 * p.Vars)) }
	for range rng.IntN(3) {
		a, b, gate := anyLit(), anyLit(), sat.Var(p.Vars)
		p.Vars++
		defineAnd(&p.Definitions, gate.Lit(), a, b)
		p.Defined = append(p.Defined, gate, gate, gate)
		if hidden &^= 1 << gate; isTrue(hidden, a) && isTrue(hidden, b) {
			hidden |= 1 << gate
		}
	}
	careless := rng.IntN(4) == 0
	clause := func() []sat.Lit {
		for {
			lits := make([]sat.Lit, []int{1, 2, 2, 2, 2, 2, 3, 3}[rng.IntN(8)])
			for i := range lits {
				lits[i] = anyLit()
			}
			if careless || satisfies(hidden, lits) {
				return lits
			}
		}
	}
	if rng.IntN(4) == 0 {
		p.Background.Add(clause()...)
	}
	costs := [][]int{{60, 100}, {1, 2, 3}, {1, 10, 60, 500}}[rng.IntN(3)]
	p.Units = make([]Unit, 2+rng.IntN(5))
	for u := range p.Units {
		unit := &p.Units[u]
		unit.Cost = costs[rng.IntN(len(costs))]
		for c := range 1 + rng.IntN(4) {
			unit.Clauses.Add(clause()...)
			unit.PartEnds = append(unit.PartEnds, c+1)
		}
	}
	return p
}

func addFunction(p *Problem, atoms []sat.Var) {
	p.Functions = append(p.Functions, atoms)
	var some []sat.Lit
	for _, v := range atoms {
		for _, earlier := range some {
			p.Background.Add(earlier.Not(), v.Lit().Not())
		}
		some = append(some, v.Lit())
	}
	p.Background.Add(some...)
}

func defineAnd(cnf *sat.CNF, gate, a, b sat.Lit) {
	cnf.Add(gate.Not(), a)
	cnf.Add(gate.Not(), b)
	cnf.Add(gate, a.Not(), b.Not())
}

func randomFacts(rng *rand.Rand, p *Problem) []sat.Lit {
	facts := make([]sat.Lit, rng.IntN(4))
	for i := range facts {
		facts[i] = sat.Lit(rng.IntN(2 * len(p.Atoms)))
	}
	return facts
}

func isTrue(model uint32, lit sat.Lit) bool { return (model>>lit.Var()&1 == 1) != lit.Negative() }

func satisfies(model uint32, clause []sat.Lit) bool {
	return slices.ContainsFunc(clause, func(lit sat.Lit) bool { return isTrue(model, lit) })
}

func satisfiesAll(model uint32, cnf *sat.CNF) bool {
	return cnf.SatisfiedBy(func(lit sat.Lit) bool { return isTrue(model, lit) })
}

// brute answers questions from the list of all assignments that satisfy
// Background and Definitions. Sets of units and of literals are bit masks.
type brute struct {
	*Problem
	worlds []world
}

type world struct {
	model       uint32
	units, lits uint64
}

func newBrute(p *Problem) *brute {
	b := &brute{Problem: p}
	for model := range uint32(1) << p.Vars {
		if !satisfiesAll(model, &p.Background) || !satisfiesAll(model, &p.Definitions) {
			continue
		}
		w := world{model: model}
		for u := range p.Units {
			if satisfiesAll(model, &p.Units[u].Clauses) {
				w.units |= 1 << u
			}
		}
		for lit := range sat.Lit(2 * p.Vars) {
			if isTrue(model, lit) {
				w.lits |= 1 << lit
			}
		}
		b.worlds = append(b.worlds, w)
	}
	return b
}

func mask[T ~int | ~int32](members []T) (m uint64) {
	for _, member := range members {
		m |= 1 << member
	}
	return m
}

// absurd is what an unsatisfiable set entails: every literal.
const absurd = ^uint64(0)

func (b *brute) entails(units, facts uint64) uint64 {
	common := absurd
	for _, w := range b.worlds {
		if units&^w.units == 0 && facts&^w.lits == 0 {
			common &= w.lits
		}
	}
	return common
}

func (b *brute) allUnits() uint64 { return 1<<len(b.Units) - 1 }

func (b *brute) open(known uint64) (lits uint64) {
	for _, v := range b.Atoms {
		if both := uint64(3) << v.Lit(); known&both == 0 {
			lits |= both
		}
	}
	return lits
}

// excluded is the siblings that the true function atoms among the facts bring.
func (b *brute) excluded(facts uint64) (lits uint64) {
	for _, atoms := range b.Functions {
		for _, v := range atoms {
			for _, sibling := range atoms {
				if facts>>v.Lit()&1 == 1 && sibling != v {
					lits |= 1 << sibling.Lit().Not()
				}
			}
		}
	}
	return lits
}

func (b *brute) cost(units, facts uint64) int {
	cost := bits.OnesCount64(facts)
	for u := range b.Units {
		cost += b.Units[u].Cost * int(units>>u&1)
	}
	return cost
}

func size(units, facts uint64) int { return bits.OnesCount64(units) + bits.OnesCount64(facts) }

// least is the least weight of a subset of the units and facts that passes the test.
func least(units, facts uint64, weigh func(u, f uint64) int, passes func(u, f uint64) bool) int {
	best := infinite
	for u := units; ; u = (u - 1) & units {
		for f := facts; ; f = (f - 1) & facts {
			if weight := weigh(u, f); weight < best && passes(u, f) {
				best = weight
			}
			if f == 0 {
				break
			}
		}
		if u == 0 {
			return best
		}
	}
}

// checkStep checks a step that may use these units and known facts. If it is
// complete, no fact has been left out of known. It returns what is known after.
func (b *brute) checkStep(t *testing.T, step *Step, units, known uint64, complete bool) uint64 {
	t.Helper()
	u, f, derives := mask(step.Units), mask(step.Facts), mask(step.Derives)
	if u&^units != 0 || f&^known != 0 || step.Cost != b.cost(u, f) {
		t.Fatalf("%+v cites what it may not, or has the wrong cost; known %b", step, known)
	}
	entailed, want := b.entails(u, f), derives
	if step.Contradiction {
		want = absurd
	}
	if want&^entailed != 0 || want == 0 || step.Contradiction != (entailed == absurd) || derives&known != 0 {
		t.Fatalf("%+v does not follow, or says nothing new", step)
	}
	if complete && !step.Contradiction {
		if fresh := entailed & b.open(known); derives != fresh&^b.excluded(fresh) || f&b.excluded(known) != 0 {
			t.Fatalf("%+v should derive %b, and cite no excluded value", step, fresh&^b.excluded(fresh))
		}
	}
	if missed := entailed & b.open(known) &^ (derives | b.excluded(derives) | b.entails(0, 0)); !step.Contradiction && missed != 0 {
		t.Fatalf("%+v should also derive %b", step, missed)
	}
	if least(u, f, size, func(u, f uint64) bool { return want&^b.entails(u, f) == 0 }) < size(u, f) {
		t.Fatalf("%+v is redundant", step)
	}
	if step.Optimal {
		cheapest := func(goal uint64) bool {
			return least(units, known, b.cost, func(u, f uint64) bool { return goal&^b.entails(u, f) == 0 }) == step.Cost
		}
		if !slices.ContainsFunc(step.Derives, func(l sat.Lit) bool { return cheapest(1 << l) }) && !cheapest(want) {
			t.Fatalf("%+v is not cheapest for any of its conclusions", step)
		}
	}
	b.checkNested(t, step, step.Nested)
	return known | derives | b.excluded(derives)
}

func (b *brute) checkNested(t *testing.T, step *Step, refutations []Refutation) {
	t.Helper()
	if step.Contradiction && len(refutations) > 0 {
		noCase := mask(step.Facts)
		for _, r := range refutations {
			noCase |= 1 << r.Assume.Not()
		}
		if b.entails(0, noCase) != absurd {
			t.Fatalf("the cases of %+v are not exhaustive", step)
		}
	}
	for _, r := range refutations {
		if !step.Contradiction && !slices.Contains(step.Needed, r.Assume.Not()) {
			t.Fatalf("%+v supposes %v", step, r.Assume)
		}
		if slices.ContainsFunc(r.Steps, func(inner *Step) bool { return inner.Cost >= step.Cost }) {
			t.Fatalf("%+v opens into a step that is no cheaper", step)
		}
		b.checkRoute(t, r.Steps, mask(step.Units), mask(step.Facts)|1<<r.Assume, none)
	}
}

// checkRoute checks steps that lead to the goal, none of them in vain.
func (b *brute) checkRoute(t *testing.T, steps []*Step, units, given uint64, goal sat.Lit) {
	t.Helper()
	known := given | b.excluded(given)
	for _, step := range steps {
		known = b.checkStep(t, step, units, known, false)
	}
	last := steps[len(steps)-1]
	if goal == none && !last.Contradiction || goal != none && !slices.Equal(last.Needed, []sat.Lit{goal}) {
		t.Fatalf("the last step %+v does not reach %v", last, goal)
	}
	cited := mask(last.Facts)
	for _, step := range slices.Backward(steps[:len(steps)-1]) {
		if needed := mask(step.Needed); needed == 0 || needed != cited&mask(step.Derives) {
			t.Fatalf("%+v: later steps cite %b", step, cited)
		}
		cited |= mask(step.Facts)
	}
}
