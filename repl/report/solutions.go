package report

import (
	"fmt"
	"math/big"

	"github.com/thus-lang/thus/lang/value"
)

// Solution is one way to give the unknowns their values.
type Solution struct {
	// Values maps texts such as "queen(1)" to values.
	Values   *value.Map
	Pictures []Picture
}

func solutionsRecord(solutions []Solution) value.Value {
	return value.ListOf(solutions, func(solution Solution) value.Value { return solution.Values })
}

// Solved is the answer to `solve`.
type Solved struct {
	Solutions []Solution
	// Complete is true when it is proved that there are no others.
	Complete bool
	// More is true when another is known to exist.
	More bool
	// Conflict may show why there is no solution.
	Conflict *Conflict
}

func (*Solved) Query() string { return "solve" }

func (r *Solved) Record() *value.Map {
	status := "sat"
	switch {
	case len(r.Solutions) > 0:
	case r.Complete:
		status = "unsat"
	default:
		status = "unknown"
	}
	return value.Record(field("status", value.Text(status)), field("solutions", solutionsRecord(r.Solutions)))
}

func (r *Solved) write(p *printer) {
	switch n := len(r.Solutions); {
	case n == 0 && r.Complete:
		writeNoSolution(p, r.Conflict)
	case n == 0:
		p.sayIn(notice, "No solution was found, but there may be one.")
	case n == 1:
		p.pictures(r.Solutions[0].Pictures)
		p.skip()
		p.say(r.verdict("This is the only solution.", "This is one solution; there are others.", "This is a solution."))
	default:
		for i, solution := range r.Solutions {
			p.skip()
			p.sayIn(strong, fmt.Sprintf("Solution %d", i+1))
			p.pictures(solution.Pictures)
		}
		p.skip()
		count := value.Plural(n, "solution")
		p.say(r.verdict("These are all "+count+".", count+"; there are others.", count+"."))
	}
}

func (r *Solved) verdict(complete, more, otherwise string) string {
	switch {
	case r.Complete:
		return complete
	case r.More:
		return more
	}
	return otherwise
}

const noSolutionAdvice = "`conflict` shows what clashes, `explain` how, and `repair` what to drop."

func writeNoSolution(p *printer, conflict *Conflict) {
	p.sayIn(bad, "There is no solution.")
	if conflict == nil {
		p.say(noSolutionAdvice)
		return
	}
	conflict.writeSet(p)
	p.say("`explain` shows how, and `repair` what to drop.")
}

// Counted is the answer to `count solutions`, `count states` or `count paths`.
type Counted struct {
	Noun  string // in the singular
	Count *big.Int
}

func (Counted) Query() string        { return "count" }
func (r Counted) Record() *value.Map { return record("count", value.Count(r.Count)) }

func (r Counted) write(p *printer) {
	noun := r.Noun + "s"
	if r.Count.IsInt64() && r.Count.Int64() == 1 {
		noun = r.Noun
	}
	p.say(value.GroupDigits(r.Count.String()) + " " + noun + ".")
}

// Optimised is the answer to `minimize` or `maximize`.
type Optimised struct {
	Verb      string
	Objective string // as written
	// Bounds has each value that was the best so far; the last is that of Solution.
	Bounds   []int64
	Solution *Solution
	// Proved is true when nothing is better, or there is no solution at all.
	Proved   bool
	Conflict *Conflict

	written int // of Bounds
}

func (r *Optimised) Query() string { return r.Verb }

func (r *Optimised) Record() *value.Map {
	status, objective := "unknown", value.Value(value.Null{})
	var solutions []Solution
	switch {
	case r.Solution != nil:
		status, objective, solutions = "sat", value.Int(r.Bounds[len(r.Bounds)-1]), []Solution{*r.Solution}
		if r.Proved {
			status = "optimal"
		}
	case r.Proved:
		status = "unsat"
	}
	return value.Record(field("status", value.Text(status)), field("objective", objective), field("solutions", solutionsRecord(solutions)))
}

func (r *Optimised) writeNew(p *printer) {
	for ; r.written < len(r.Bounds); r.written++ {
		p.line(p.paint(faint, fmt.Sprintf("best so far: %d", r.Bounds[r.written])))
	}
}

func (r *Optimised) write(p *printer) {
	if r.Solution == nil {
		(&Solved{Complete: r.Proved, Conflict: r.Conflict}).write(p)
		return
	}
	p.pictures(r.Solution.Pictures)
	p.skip()
	best, extreme := r.Bounds[len(r.Bounds)-1], "least"
	if r.Verb == "maximize" {
		extreme = "greatest"
	}
	if r.Proved {
		p.say(fmt.Sprintf("The %s value of %s is %d. This is proved optimal.", extreme, r.Objective, best))
	} else {
		p.sayIn(notice, fmt.Sprintf("The %s value of %s that was found is %d. This is not proved optimal.", extreme, r.Objective, best))
	}
}
