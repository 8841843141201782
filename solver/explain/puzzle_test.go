package explain

import (
	"errors"
	"slices"
	"testing"

	"github.com/thus-lang/thus/solver/sat"
)

func problemWithAtoms(count int) *Problem {
	p := &Problem{Vars: count}
	for v := range sat.Var(count) {
		p.Atoms = append(p.Atoms, v)
	}
	return p
}

func addUnit(p *Problem, cost int, clauses ...[]sat.Lit) {
	unit := Unit{Cost: cost}
	for _, clause := range clauses {
		unit.Clauses.Add(clause...)
	}
	p.Units = append(p.Units, unit)
}

func atMostOne(lits []sat.Lit) (clauses [][]sat.Lit) {
	for i, a := range lits {
		for _, b := range lits[:i] {
			clauses = append(clauses, []sat.Lit{a.Not(), b.Not()})
		}
	}
	return clauses
}

func atom(v int) sat.Lit { return sat.Var(v).Lit() }

// pigeonhole returns the clauses that house each pigeon, and those of each hole.
func pigeonhole(holes int) (p *Problem, housed [][]sat.Lit, unshared [][][]sat.Lit) {
	housed = make([][]sat.Lit, holes+1)
	for hole := range holes {
		var sitters []sat.Lit
		for pigeon := range housed {
			sits := atom(pigeon*holes + hole)
			housed[pigeon], sitters = append(housed[pigeon], sits), append(sitters, sits)
		}
		unshared = append(unshared, atMostOne(sitters))
	}
	return problemWithAtoms(holes * (holes + 1)), housed, unshared
}

func sudoku(grid string) (p *Problem, given []sat.Lit) {
	p = problemWithAtoms(729)
	for cell, mark := range grid {
		addFunction(p, p.Atoms[9*cell:9*cell+9])
		if mark != '.' {
			given = append(given, atom(9*cell+int(mark-'1')))
		}
	}
	for i := range 81 {
		house, digit := i/9, i%9
		var row, column, box []sat.Lit
		for j := range 9 {
			row, column = append(row, atom(9*(9*house+j)+digit)), append(column, atom(9*(9*j+house)+digit))
			box = append(box, atom(9*(9*(house/3*3+j/3)+house%3*3+j%3)+digit))
		}
		for _, places := range [][]sat.Lit{row, column, box} {
			addUnit(p, 60, append(atMostOne(places), places)...)
		}
	}
	return p, given
}

const (
	gentleSudoku = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
	inkalaSudoku = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
)

// checkOpensFully opens the step to the end, and fails unless every leaf cites one unit at most.
func checkOpensFully(t *testing.T, step *Step) {
	t.Helper()
	refutations, err := step.Open(t.Context())
	if err != nil || (len(refutations) == 0) == step.Openable() || len(refutations) == 0 && len(step.Units) > 1 {
		t.Fatalf("%+v gave %d refutations and %v", step, len(refutations), err)
	}
	for _, r := range refutations {
		known := append(slices.Clone(step.Facts), r.Assume)
		for _, inner := range r.Steps {
			for _, fact := range inner.Facts {
				if !slices.Contains(known, fact) {
					t.Fatalf("%+v cites %v, which is not known", inner, fact)
				}
			}
			known = append(known, inner.Derives...)
			checkOpensFully(t, inner)
		}
		if !r.Steps[len(r.Steps)-1].Contradiction {
			t.Fatalf("supposing %v ends in no contradiction", r.Assume)
		}
	}
}

func TestTheCheapestStepIsNotTheSmallest(t *testing.T) {
	p := problemWithAtoms(4)
	given, q, r, s := atom(0), atom(1), atom(2), atom(3)
	addUnit(p, 500, []sat.Lit{given.Not(), s})
	addUnit(p, 10, []sat.Lit{q, r})
	addUnit(p, 10, []sat.Lit{given.Not(), q.Not(), s})
	addUnit(p, 10, []sat.Lit{given.Not(), r.Not(), s})
	for method, want := range map[Method]int{OCUS: 31, OUS: 31, SMUS: 501} {
		if steps := explainAll(t, New(p), []sat.Lit{given}, Options{Method: method}); len(steps) != 1 || steps[0].Cost != want {
			t.Errorf("method %d gave %+v, want one step of cost %d", method, steps[0], want)
		}
	}
}

func TestAGentleSudokuTakesOnlyEasySteps(t *testing.T) {
	p, given := sudoku(gentleSudoku)
	x, options := New(p), Options{Effort: DefaultEffort}
	steps := explainAll(t, x, given, options)
	if i := slices.IndexFunc(steps, func(s *Step) bool { return !s.Optimal || s.Cost > 68 }); i >= 0 {
		t.Errorf("step %d is %+v", i+1, steps[i])
	}
	centre := atom(9*40 + 4)
	why, err := x.Why(t.Context(), given, Goal{Lit: centre}, options)
	if err != nil || len(why) > 9 || !slices.Contains(why[len(why)-1].Derives, centre) {
		t.Errorf("the centre takes %d steps, %v; eight exclusions are enough", len(why), err)
	}
	wrong := explainAll(t, x, append(given, atom(9*2+0)), options)
	if !wrong[len(wrong)-1].Contradiction || len(wrong) > len(steps)/3 {
		t.Errorf("a wrong guess takes %d steps to refute, and the whole puzzle %d", len(wrong), len(steps))
	}
}

func TestAHardStepIsMarkedAndOpensIntoEasyOnes(t *testing.T) {
	p, given := sudoku(inkalaSudoku)
	found := errors.New("found")
	err := New(p).Explain(t.Context(), given, Options{Effort: DefaultEffort / 2}, func(step *Step, _ Progress) error {
		if len(step.Units) < 2 {
			return nil
		}
		if step.Optimal || len(step.Nested) == 0 {
			t.Errorf("the first hard step is %+v", step)
		}
		checkOpensFully(t, step)
		return found
	})
	if !errors.Is(err, found) {
		t.Fatalf("no hard step, but %v", err)
	}
}

func TestAContradictionOpensByCases(t *testing.T) {
	fine, housed, unshared := pigeonhole(4)
	for _, clause := range housed {
		addUnit(fine, 60, clause)
	}
	for _, clauses := range unshared {
		addUnit(fine, 60, clauses...)
	}
	coarse, _, _ := pigeonhole(4)
	addUnit(coarse, 60, housed...)
	addUnit(coarse, 60, slices.Concat(unshared...)...)
	for _, p := range []*Problem{fine, coarse} {
		for _, step := range explainAll(t, New(p), nil, Options{Effort: DefaultEffort}) {
			checkOpensFully(t, step)
		}
	}
}

func TestAFunctionSplitsByItsValues(t *testing.T) {
	p, _, unshared := pigeonhole(3)
	for holes := range slices.Chunk(p.Atoms, 3) {
		addFunction(p, holes)
	}
	for _, clauses := range unshared {
		addUnit(p, 60, clauses...)
	}
	steps := explainAll(t, New(p), nil, Options{})
	if len(steps) != 1 || len(steps[0].Nested) != 3 {
		t.Fatalf("got %+v, want one step of three cases", steps[0])
	}
	newBrute(p).checkNested(t, steps[0], steps[0].Nested)
	checkOpensFully(t, steps[0])
}

func TestQuickConflictGivesUp(t *testing.T) {
	p, housed, unshared := pigeonhole(6)
	addUnit(p, 60, housed...)
	addUnit(p, 60, slices.Concat(unshared...)...)
	x := New(p)
	if conflict, err := x.QuickConflict(t.Context(), nil, 1000); conflict != nil || err != nil {
		t.Errorf("with little work: %+v, %v", conflict, err)
	}
	if conflict, err := x.QuickConflict(t.Context(), nil, DefaultEffort); err != nil || conflict.Cost != 120 {
		t.Errorf("with enough work: %+v, %v", conflict, err)
	}
}

func TestWhyStaysNearItsGoal(t *testing.T) {
	const links = 5 * focusSize
	p := problemWithAtoms(links + 1)
	given := []sat.Lit{atom(links / 2)}
	for i := range links {
		addUnit(p, 60, []sat.Lit{atom(i).Not(), atom(i + 1)}, []sat.Lit{atom(i), atom(i + 1).Not()})
	}
	x := New(p)
	steps, err := x.Why(t.Context(), given, Goal{Lit: atom(links/2 + 3)}, Options{Effort: DefaultEffort})
	if err != nil || len(steps) != 3 {
		t.Fatalf("got %d steps, %v", len(steps), err)
	}
	if x.state.targets[atom(0)] != nil {
		t.Error("it looked for a step to the far end")
	}
}

func TestAWrongStepIsNotHandedOut(t *testing.T) {
	p := problemWithAtoms(2)
	addUnit(p, 60, []sat.Lit{atom(0), atom(1)})
	x := New(p)
	x.meter.start(t.Context(), unlimited)
	wrong := &move{reason: &reason{units: []int32{0}}, derives: []sat.Lit{atom(0)}}
	if _, err := x.present(wrong); !errors.Is(err, ErrDisagreement) {
		t.Errorf("got %v", err)
	}
}

func TestAStepOfALargeUnitNamesItsInstance(t *testing.T) {
	const links = 400
	p := problemWithAtoms(2*links + 1)
	p.Units = []Unit{{Cost: 60}}
	for i := range links {
		p.Units[0].Clauses.Add(atom(2*i).Not(), atom(2*i+1))
		p.Units[0].PartEnds = append(p.Units[0].PartEnds, i+1)
		addUnit(p, 100, []sat.Lit{atom(2*i + 1).Not(), atom(2*i + 2)})
	}
	steps := explainAll(t, New(p), []sat.Lit{atom(0)}, Options{})
	for i := range links {
		used, err := steps[2*i].PartsUsed(t.Context(), steps[2*i].Derives)
		if err != nil || !slices.Equal(used[0], []int{i}) {
			t.Fatalf("step %d uses parts %v, %v", 2*i+1, used, err)
		}
	}
}

func TestALongChainIsOneStep(t *testing.T) {
	const links = 400
	p := problemWithAtoms(links + 1)
	var chain [][]sat.Lit
	for i := range links {
		chain = append(chain, []sat.Lit{atom(i).Not(), atom(i + 1)})
	}
	addUnit(p, 60, chain...)
	steps, err := New(p).Why(t.Context(), []sat.Lit{atom(0)}, Goal{Lit: atom(links)}, Options{})
	if err != nil || len(steps) != 1 || len(steps[0].Derives) != links || !steps[0].Optimal {
		t.Fatalf("got %d steps, %v", len(steps), err)
	}
}
