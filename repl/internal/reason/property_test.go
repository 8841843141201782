package reason

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/compiler/term/termtest"
	"github.com/thus-lang/thus/repl/internal/lists"
)

const noLimit = 1 << 30

func must[T any](result T, err error) T {
	if err != nil {
		panic(err)
	}
	return result
}

// trial is a random model with its solutions by brute force.
type trial struct {
	*testing.T
	*termtest.Generator
	model     *model.Model
	reasoner  *Reasoner
	told      []termtest.Formula
	solutions []term.Assignment
}

// TestAnswersAgreeWithBruteForce asks one Reasoner everything, in any order, as units come and go.
func TestAnswersAgreeWithBruteForce(t *testing.T) {
	for seed := range uint64(250) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			r := &trial{T: t, Generator: termtest.New(seed)}
			r.model = r.Model()
			for _, symbol := range r.model.Symbols {
				symbol.Helper = r.IntN(4) == 0
			}
			r.reasoner = New(r.model, noLimit)
			checks := []func(){r.checkFind, r.checkSolve, r.checkCount, r.checkConsequences, r.checkMinimize}
			for range 3 {
				r.change()
				for _, i := range r.Perm(len(checks)) {
					checks[i]()
				}
			}
		})
	}
}

func (r *trial) change() {
	if len(r.told) > 0 && r.IntN(3) == 0 {
		r.told, r.model.Units = r.told[1:], r.model.Units[1:]
	}
	f := r.Formula(2)
	r.told = append(r.told, f)
	termtest.Tell(r.model, f.Term)
	r.solutions = nil
	for a := range termtest.Assignments(r.Store) {
		if r.satisfies(a) {
			r.solutions = append(r.solutions, slices.Clone(a))
		}
	}
}

func (r *trial) satisfies(a term.Assignment) bool {
	return !slices.ContainsFunc(r.told, func(f termtest.Formula) bool { return !f.Holds(a) })
}

// different counts the assignments that differ outside the helpers.
func (r *trial) different(assignments []term.Assignment) int {
	seen := map[[5]int64]bool{}
	for _, a := range assignments {
		var shown [5]int64
		for v, symbol := range r.model.Symbols {
			if !symbol.Helper {
				shown[v] = a[v]
			}
		}
		seen[shown] = true
	}
	return len(seen)
}

func (r *trial) checkFind() {
	extra := r.Formula(2)
	got := must(r.reasoner.Find(r.Context(), Engine(r.IntN(2)), extra.Term))
	if want := slices.ContainsFunc(r.solutions, extra.Holds); want != (got != nil) || want && (!r.satisfies(got) || !extra.Holds(got)) {
		r.Errorf("Find gave %v; a solution exists: %v", got, want)
	}
	if must(r.reasoner.Refuted(r.Context())) != (len(r.solutions) == 0) {
		r.Errorf("Refuted is wrong about %d solutions", len(r.solutions))
	}
}

func (r *trial) checkSolve() {
	total, want, engine := r.different(r.solutions), 1+r.IntN(4), Engine(r.IntN(2))
	if engine == CDCL {
		want = []int{want, max(total, 1), math.MaxInt}[r.IntN(3)]
	}
	got := must(r.reasoner.Solve(r.Context(), engine, want))
	if n := min(want, total); len(got.Found) != n || r.different(got.Found) != n || got.Complete != (want >= total) || got.More != (want < total) {
		r.Errorf("asked for %d of %d solutions, got %+v", want, total, got)
	}
	for _, a := range got.Found {
		if !r.satisfies(a) {
			r.Errorf("%v is no solution", a)
		}
	}
}

func (r *trial) checkCount() {
	if got, want := must(r.reasoner.Count(r.Context())), r.different(r.solutions); got.Int64() != int64(want) {
		r.Errorf("counted %v, want %d", got, want)
	}
}

func (r *trial) checkConsequences() {
	got, satisfiable, err := r.reasoner.Consequences(r.Context())
	if err != nil || satisfiable != (len(r.solutions) > 0) {
		r.Fatalf("satisfiable is %v with %d solutions: %v", satisfiable, len(r.solutions), err)
	}
	var want []term.Formula
	for _, symbol := range r.model.Symbols {
		if satisfiable && !symbol.Helper {
			want = append(want, r.factsAbout(symbol.First)...)
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		r.Errorf("consequences (-want +got):\n%s", diff)
	}
}

func (r *trial) factsAbout(v term.Var) (facts []term.Formula) {
	taken := map[int64]bool{}
	for _, a := range r.solutions {
		taken[a[v]] = true
	}
	switch k := r.solutions[0][v]; {
	case r.Store.IsAtom(v) && len(taken) == 1:
		return []term.Formula{r.Store.Xor(r.Store.Atom(v), term.Truth(k == 0))}
	case len(taken) == 1:
		return []term.Formula{r.Store.Is(r.Store.Variable(v), k)}
	}
	for domain, i := r.Store.Domain(v), int64(0); i < domain.Len(); i++ {
		if !taken[domain.At(i)] {
			facts = append(facts, r.Store.Is(r.Store.Variable(v), domain.At(i)).Not())
		}
	}
	return facts
}

func (r *trial) checkMinimize() {
	var goal Goal
	var costs []termtest.Number
	for want := 1 + r.IntN(2); len(costs) < want; {
		if cost := r.Number(2); cost.Defined.Term == term.True {
			costs, goal.Costs = append(costs, cost), append(goal.Costs, cost.Term)
		}
	}
	values := func(a term.Assignment) []int64 {
		return lists.Map(costs, func(cost termtest.Number) int64 { return cost.Value(a) })
	}
	got := must(r.reasoner.Minimize(r.Context(), goal))
	if !got.Proved || (got.Solution == nil) != (len(r.solutions) == 0) {
		r.Fatalf("got %+v with %d solutions", got, len(r.solutions))
	}
	if got.Solution == nil {
		return
	}
	best := slices.MinFunc(lists.Map(r.solutions, values), slices.Compare)
	if !r.satisfies(got.Solution) || !slices.Equal(values(got.Solution), best) || !slices.Equal(got.Values, best) || !slices.Equal(got.Bounds, best) {
		r.Errorf("got %+v, want %v", got, best)
	}
}
