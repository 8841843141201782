package textbook

import (
	"fmt"
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/repl/internal/reason"
)

// gathering collects up to want solutions that differ in what is shown.
type gathering struct {
	reason.Solutions
	want  int
	shown []term.Var
	seen  map[string]bool
}

func newGathering(m *model.Model, want int) *gathering {
	return &gathering{want: want, shown: m.Shown(), seen: map[string]bool{}}
}

// add copies a solution if it is new, and reports whether it was.
func (g *gathering) add(solution term.Assignment) bool {
	var key []byte
	for _, v := range g.shown {
		key = fmt.Append(key, solution[v], " ")
	}
	if g.seen[string(key)] {
		return false
	}
	if g.More = len(g.Found) == g.want; !g.More {
		g.seen[string(key)], g.Found = true, append(g.Found, slices.Clone(solution))
	}
	return true
}

// sample runs an incomplete method with one seed after another, until it has
// enough solutions, fails, or keeps finding the same ones.
func (q Query) sample(name string, want int, attempt func(seed uint64) (term.Assignment, error)) (reason.Solutions, error) {
	if q.All {
		return reason.Solutions{}, q.Errorf(q, "`%s` cannot tell when it has all the solutions; ask for some, as in `solve 5`", name)
	}
	g := newGathering(q.Evaluator.Model, want)
	for seed, repeats := q.Seed, 0; len(g.Found) < want && repeats < mostRepeats; seed += seedStride {
		solution, err := attempt(seed)
		if repeats++; solution != nil && g.add(solution) {
			repeats = 0
		}
		if solution == nil || err != nil {
			return g.Solutions, err
		}
	}
	return g.Solutions, nil
}
