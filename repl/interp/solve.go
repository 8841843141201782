package interp

import (
	"cmp"
	"math"
	"slices"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/reason"
	"github.com/thus-lang/thus/repl/report"
)

// MaxListedValues bounds the values in all the solutions of one `solve`.
const MaxListedValues = 10_000_000

var engines = map[string]reason.Engine{"cdcl": reason.CDCL, "gophersat": reason.Gophersat}

// completeOffers are the algorithms that can settle both `solve` and `ask`.
var completeOffers = []offer{{name: "cdcl"}, {name: "gophersat"}, {name: "dpll", traces: true}, {name: "truth_table", traces: true}}

func (r request) solve() (report.Result, error) {
	walksat := offer{name: "walksat", options: []string{"flips", "noise"}, traces: true}
	chosen, err := r.algorithm(slices.Concat(completeOffers, []offer{walksat}, localOffers)...)
	if err != nil {
		return nil, err
	}
	want, err := r.wanted()
	if err != nil {
		return nil, err
	}
	most := r.mostSolutions()
	found, err := r.findSolutions(chosen, min(want, most+1))
	if len(found.Found) > most {
		return nil, source.Limitf(r.Span, "there are more than %s solutions, too many to list; "+
			"`count solutions` counts them, and `solve 10` shows some", value.Grouped(int64(most)))
	}
	if err != nil && !stopped(err) {
		return nil, err
	}
	result, resultErr := r.solved(found)
	if resultErr != nil && len(result.Solutions) == 0 {
		return nil, resultErr
	}
	return result, cmp.Or(err, resultErr)
}

func (r request) findSolutions(chosen *algorithm, want int) (reason.Solutions, error) {
	switch chosen.name {
	case "cdcl", "gophersat":
		defer r.showWaiting("solving")()
		return r.reasoner.Solve(r.ctx, engines[chosen.name], want)
	case "dpll":
		return r.solveWithDPLL(want)
	case "truth_table":
		return r.solveWithTruthTable(want)
	case "walksat":
		return r.solveWithWalkSAT(chosen, want)
	}
	return r.solveLocally(chosen, want)
}

// solved reports solutions, and remembers the last for `solution(...)`. Once the
// query is stopped it keeps only a few, since drawing them all takes long.
func (r request) solved(found reason.Solutions) (*report.Solved, error) {
	const mostWhenStopped = 20
	result := &report.Solved{Complete: found.Complete, More: found.More}
	r.solution = nil
	artist := r.newArtist()
	for i, assignment := range found.Found {
		if i >= mostWhenStopped && r.ctx.Err() != nil {
			r.solution = found.Found[mostWhenStopped-1]
			return &report.Solved{Solutions: result.Solutions[:mostWhenStopped], More: true}, r.ctx.Err()
		}
		result.Solutions, r.solution = append(result.Solutions, artist.solution(assignment)), assignment
	}
	var err error
	if len(found.Found) == 0 && found.Complete {
		result.Conflict, err = r.cheapConflict()
	}
	return result, err
}

// wanted is how many solutions `solve` asks for.
func (r request) wanted() (int, error) {
	switch {
	case r.All:
		return math.MaxInt, nil
	case r.Subject == nil:
		return 1, nil
	}
	v, err := r.evaluator.Known(r.Subject)
	if err != nil {
		return 0, err
	}
	n, ok := value.Whole(v)
	if !ok || n < 1 {
		return 0, r.errorf(r.Subject, "`solve` takes how many solutions to show, from 1 up, or `all`; not %s", value.Brief(v))
	}
	return int(min(n, math.MaxInt)), nil
}

func (r request) mostSolutions() int {
	const valuesOfASolution = 10 // what it takes even when it is empty
	return max(1, MaxListedValues/(valuesOfASolution+r.evaluator.Model.Terms.Vars()))
}

func (r request) countSolutions() (report.Result, error) {
	if err := r.plainly(); err != nil {
		return nil, err
	}
	defer r.showWaiting("counting")()
	count, err := r.reasoner.Count(r.ctx)
	if err != nil {
		return nil, err
	}
	return report.Counted{Noun: "solution", Count: count}, nil
}
