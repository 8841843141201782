package logic

import (
	"cmp"
	"context"
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// Line is a clause of a proof: one of the input, or the resolvent of two earlier lines.
type Line struct {
	Clause      Clause
	Input       int // its place in the input, or -1
	Left, Right int
	On          sat.Var
}

// Outcome is a proof of the empty clause, or else a model.
type Outcome struct {
	// Proof has only the lines that the last one needs, those of the input first.
	Proof []Line
	Model Model
	// Resolvents counts those that were made, needed or not.
	Resolvents int
}

// Resolve makes resolvents until it has the empty clause or there are no new ones.
//
// It takes the shortest clause first, drops any that another subsumes, and
// resolves two clauses only if one is a unit, or on the symbol that comes first in
// both under a fixed order. That is still complete, and it ends soon enough to say no.
func Resolve(ctx context.Context, cnf CNF, progress func(resolvents int)) (Outcome, error) {
	r := newResolver(cnf)
	for turn := 1; ; turn++ {
		id, ok := r.shortest()
		outcome := Outcome{Resolvents: len(r.lines) - len(cnf.Clauses)}
		switch {
		case !ok:
			outcome.Model = r.model()
			return outcome, nil
		case len(r.lines[id].Clause) == 0:
			outcome.Proof = r.proof(id)
			return outcome, nil
		case outcome.Resolvents > MaxResolvents || r.comparisons > maxComparisons:
			return outcome, ErrTooLarge
		case ctx.Err() != nil:
			return outcome, ctx.Err()
		case turn%stepsBetweenChecks == 0:
			progress(outcome.Resolvents)
		}
		if !r.subsumed(id) {
			r.dropSubsumed(id)
			r.resolveWithKept(id)
			r.keep(id)
		}
	}
}

type resolver struct {
	order []sat.Var // rarest first, which keeps the resolvents few
	rank  []int     // by symbol, its place in order

	lines   []candidate
	waiting [][]int // by length, oldest first

	// The kept clauses, by each literal and by the leading one.
	having, leading [][]int
	comparisons     int
}

type candidate struct {
	Line
	signature uint64 // a bit for each literal, to rule out most subsumptions at once
	lead      sat.Lit
	dropped   bool
}

func newResolver(cnf CNF) *resolver {
	r := &resolver{
		order: make([]sat.Var, cnf.Symbols), rank: make([]int, cnf.Symbols),
		having: make([][]int, 2*cnf.Symbols), leading: make([][]int, 2*cnf.Symbols),
	}
	occurs := cnf.occurrences()
	pairs := func(v sat.Var) int { return len(occurs[v.Lit()]) * len(occurs[v.Lit().Not()]) }
	for v := range r.order {
		r.order[v] = sat.Var(v)
	}
	slices.SortStableFunc(r.order, func(a, b sat.Var) int { return cmp.Compare(pairs(a), pairs(b)) })
	for place, v := range r.order {
		r.rank[v] = place
	}
	for i, clause := range cnf.Clauses {
		r.add(Line{Clause: clause, Input: i})
	}
	return r
}

func (r *resolver) add(line Line) {
	c := candidate{Line: line}
	for i, l := range line.Clause {
		if c.signature |= 1 << (l % 64); i == 0 || r.rank[l.Var()] < r.rank[c.lead.Var()] {
			c.lead = l
		}
	}
	for len(r.waiting) <= len(line.Clause) {
		r.waiting = append(r.waiting, nil)
	}
	r.waiting[len(line.Clause)] = append(r.waiting[len(line.Clause)], len(r.lines))
	r.lines = append(r.lines, c)
	r.comparisons += 8 * len(line.Clause) // so that long resolvents cannot fill the memory
}

func (r *resolver) shortest() (id int, ok bool) {
	for length, queue := range r.waiting {
		if len(queue) > 0 {
			r.waiting[length] = queue[1:]
			return queue[0], true
		}
	}
	return 0, false
}

// live tidies a list of kept clauses, and counts a comparison with each.
func (r *resolver) live(list *[]int) []int {
	*list = slices.DeleteFunc(*list, func(id int) bool { return r.lines[id].dropped })
	r.comparisons += len(*list)
	return *list
}

func (c *candidate) subsumes(other *candidate) bool {
	if c.signature&^other.signature != 0 {
		return false
	}
	return !slices.ContainsFunc(c.Clause, func(l sat.Lit) bool {
		_, found := slices.BinarySearch(other.Clause, l)
		return !found
	})
}

func (r *resolver) subsumed(id int) bool {
	for _, l := range r.lines[id].Clause {
		for _, other := range r.live(&r.leading[l]) {
			if r.lines[other].subsumes(&r.lines[id]) {
				return true
			}
		}
	}
	return false
}

func (r *resolver) dropSubsumed(id int) {
	rarest := slices.MinFunc(r.lines[id].Clause, func(a, b sat.Lit) int { return cmp.Compare(len(r.having[a]), len(r.having[b])) })
	for _, other := range r.live(&r.having[rarest]) {
		r.lines[other].dropped = r.lines[id].subsumes(&r.lines[other])
	}
}

func (r *resolver) resolveWithKept(id int) {
	given := r.lines[id]
	for _, l := range given.Clause {
		// A kept unit has subsumed all the other clauses with its literal.
		if partners := r.live(&r.leading[l.Not()]); len(partners) == 1 && len(r.lines[partners[0]].Clause) == 1 {
			r.resolve(partners[0], id, l.Var())
			r.lines[id].dropped = true // by that resolvent
			return
		}
	}
	partners := &r.leading[given.lead.Not()]
	if len(given.Clause) == 1 {
		partners = &r.having[given.lead.Not()]
	}
	for _, other := range r.live(partners) {
		r.resolve(other, id, given.lead.Var())
		r.lines[other].dropped = len(given.Clause) == 1
	}
}

func (r *resolver) resolve(left, right int, on sat.Var) {
	rest := func(id int) Clause {
		return slices.DeleteFunc(slices.Clone(r.lines[id].Clause), func(l sat.Lit) bool { return l.Var() == on })
	}
	r.comparisons += 8 * (len(r.lines[left].Clause) + len(r.lines[right].Clause))
	if clause, ok := union(rest(left), rest(right)); ok {
		r.add(Line{Clause: clause, Input: -1, Left: left, Right: right, On: on})
	}
}

func (r *resolver) keep(id int) {
	c := &r.lines[id]
	r.leading[c.lead] = append(r.leading[c.lead], id)
	for _, l := range c.Clause {
		r.having[l] = append(r.having[l], id)
	}
}

// model reads one off the saturated clauses: from the last symbol to the first,
// each is true only if a clause that it leads needs it.
func (r *resolver) model() Model {
	model := make(Model, len(r.order))
	for _, v := range slices.Backward(r.order) {
		model[v] = slices.ContainsFunc(r.live(&r.leading[v.Lit()]), func(id int) bool {
			return !slices.ContainsFunc(r.lines[id].Clause, model.Holds)
		})
	}
	return model
}

func (r *resolver) proof(last int) (proof []Line) {
	needed := make([]bool, last+1)
	needed[last] = true
	for id := last; id >= 0; id-- {
		if line := r.lines[id]; needed[id] && line.Input < 0 {
			needed[line.Left], needed[line.Right] = true, true
		}
	}
	numbers := map[int]int{}
	for id, isNeeded := range needed {
		if line := r.lines[id].Line; isNeeded {
			line.Left, line.Right = min(numbers[line.Left], numbers[line.Right]), max(numbers[line.Left], numbers[line.Right])
			numbers[id], proof = len(proof), append(proof, line)
		}
	}
	return proof
}
