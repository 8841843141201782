package totals

import (
	"cmp"
	"context"
	"encoding/binary"
	"math"
	"slices"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/solver/relax"
)

// relaxation is a Pricing solved in fractions.
//
// The rows of a class are added up into one, and groups that are alike in all those sums move together, so
// a rota of any size starts as a program of a few rows and columns. Where the solution of that breaks some
// rows, their class is split, and it is solved again.
type relaxation struct {
	// shares has a multiple of each entry: the plainest that did as well as any. It is nil if there was no time for one.
	shares     []float64
	infeasible bool    // even without the goal
	excess     float64 // of the goal over its limit
	// point has the value of each term. It is nil unless it meets every row but the goal.
	point   map[term.ID]float64
	refined []int // the classes
	spent   int64
}

// refutes reports whether the case seems to have no solution.
func (r *relaxation) refutes() bool { return r.infeasible || r.excess > slightExcess }

func (p *Pricing) relax(ctx context.Context, work int64) *relaxation {
	r, b := &relaxation{refined: p.classes}, p.newBalance(everyPin)
	for stalls := 0; r.spent < work && ctx.Err() == nil; {
		program := p.fold(r.refined, b)
		found := relax.Minimise(ctx, program.columns, program.cost, program.rows, work-r.spent)
		r.spent += found.Work + program.work
		excess := 0.0
		if p.HasGoal() {
			excess = found.Bound
		}
		switch stalls++; {
		case r.shares == nil || found.Infeasible || p.HasGoal() && p.entries[p.goal].steps(excess) > p.entries[p.goal].steps(r.excess):
			r.shares, r.infeasible, r.excess, stalls = program.unfoldShares(found), found.Infeasible, excess, 0
		case r.refutes() && stalls > patientRounds: // and the whole of the shortage is known, most likely
			return r
		}
		if found.Point == nil {
			break
		}
		point := program.unfoldPoint(found.Point)
		classes, isMet := p.split(r.refined, point, stalls < patientRounds)
		if isMet {
			r.point = point
			break
		}
		r.refined = classes
	}
	return r
}

// split parts the rows of some classes by how far a point breaks them. Small families may go first, since they often
// settle the bound, and to split a large one leaves no two groups alike. If no class parts, only rounding breaks any row.
func (p *Pricing) split(classes []int, point map[term.ID]float64, smallOnly bool) (finer []int, isMet bool) {
	type key struct {
		class  int
		excess float64
	}
	keys, firsts, smallest := make([]key, len(classes)), map[int]float64{}, len(classes)
	isMet = true
	for i, e := range p.entries {
		if keys[i].class = classes[i]; i != p.goal {
			keys[i].excess = max(0, math.Round((e.valueAt(point)-float64(e.limit))/slightlyOff))
		}
		if first, seen := firsts[classes[i]]; !seen {
			firsts[classes[i]] = keys[i].excess
		} else if first != keys[i].excess {
			smallest, isMet = min(smallest, p.familySizes[i]), false
		}
	}
	numbers := map[key]int{}
	for i, k := range keys {
		if smallOnly && i < len(p.familySizes) && p.familySizes[i] > likeSize*smallest {
			k.excess = 0
		}
		finer = append(finer, numberOf(numbers, k))
	}
	return finer, isMet
}

func (r row) valueAt(point map[term.ID]float64) (total float64) {
	for _, p := range r.parts {
		total += float64(float64(p.weight) * point[p.id])
	}
	return total
}

// program is a Pricing with its classes and its like groups folded.
type program struct {
	*Pricing
	classes []int
	columns int
	cost    relax.Sum
	rows    []relax.Sum // one for each class, and then some for choices
	// moves has, for each group, its value when all columns are 0 and then what each of its columns is for.
	moves [][]option
	first []int // each group's first column
	work  int64
}

// fold takes the goal for a class after all others.
func (p *Pricing) fold(classes []int, b *balance) *program {
	goal := 0
	for _, class := range classes {
		goal = max(goal, class+1)
	}
	g := &program{Pricing: p, classes: classes, rows: make([]relax.Sum, goal+1)}
	weights := g.weightsByClass(goal)
	var sizes []int64
	var effects [][][]relax.Term // for each kind of group and each of its moves, the change in each class
	kinds, kindOf := map[string]int{}, make([]int, len(p.groups))
	for group := range p.groups {
		moves := b.options(group)
		if len(moves) == 0 {
			moves = []option{{id: p.groups[group][0]}}
		}
		slices.SortStableFunc(moves, func(x, y option) int {
			return cmp.Compare(x.value*lastWeight(weights[x.id], goal), y.value*lastWeight(weights[y.id], goal))
		})
		var key []byte
		var changes [][]relax.Term
		for _, t := range weights[moves[0].id] {
			g.rows[t.Column].Constant += t.Weight * moves[0].value
		}
		for _, m := range moves[1:] {
			change := difference(weights[m.id], m.value, weights[moves[0].id], moves[0].value)
			changes, key = append(changes, change), binary.AppendUvarint(key, uint64(len(change)))
			for _, t := range change {
				key = binary.AppendVarint(binary.AppendUvarint(key, uint64(t.Column)), t.Weight)
			}
		}
		if kindOf[group] = numberOf(kinds, string(key)); kindOf[group] == len(sizes) {
			sizes, effects = append(sizes, 0), append(effects, changes)
		}
		sizes[kindOf[group]]++
		g.moves, g.work = append(g.moves, moves), g.work+foldingWork*int64(len(moves))
	}
	var firsts []int
	var choices []relax.Sum
	for kind, changes := range effects {
		firsts = append(firsts, g.columns)
		justOne := relax.Sum{Constant: -1}
		for _, change := range changes {
			for _, t := range change {
				g.rows[t.Column].Terms = append(g.rows[t.Column].Terms, relax.Term{Column: g.columns, Weight: sizes[kind] * t.Weight})
			}
			justOne.Terms, g.columns = append(justOne.Terms, relax.Term{Column: g.columns, Weight: 1}), g.columns+1
		}
		if len(changes) > 1 {
			choices = append(choices, justOne)
		}
	}
	for _, kind := range kindOf {
		g.first = append(g.first, firsts[kind])
	}
	g.cost, g.rows = g.rows[goal], append(g.rows[:goal:goal], choices...)
	return g
}

// weightsByClass adds up the rows of each class. It gives each term's weights, with the class for a column, in order.
func (g *program) weightsByClass(goal int) map[term.ID][]relax.Term {
	members := make([][]int, goal+1)
	for i, class := range g.classes {
		if i == g.goal {
			class = goal
		}
		members[class] = append(members[class], i)
	}
	weights := map[term.ID][]relax.Term{}
	for class, entries := range members {
		for _, i := range entries {
			e := g.entries[i]
			g.rows[class].Constant, g.work = g.rows[class].Constant-e.limit, g.work+foldingWork*int64(len(e.parts))
			for _, p := range e.parts {
				if own := weights[p.id]; len(own) > 0 && own[len(own)-1].Column == class {
					own[len(own)-1].Weight += p.weight
				} else {
					weights[p.id] = append(own, relax.Term{Column: class, Weight: p.weight})
				}
			}
		}
	}
	return weights
}

func lastWeight(terms []relax.Term, column int) int64 {
	if last := len(terms) - 1; last >= 0 && terms[last].Column == column {
		return terms[last].Weight
	}
	return 0
}

// difference is so many times a, less so many times b.
func difference(a []relax.Term, timesA int64, b []relax.Term, timesB int64) (terms []relax.Term) {
	for len(a)+len(b) > 0 {
		var next relax.Term
		fromA, fromB := len(b) == 0 || len(a) > 0 && a[0].Column <= b[0].Column, len(a) == 0 || len(b) > 0 && b[0].Column <= a[0].Column
		if fromA {
			next, a = relax.Term{Column: a[0].Column, Weight: timesA * a[0].Weight}, a[1:]
		}
		if fromB {
			next, b = relax.Term{Column: b[0].Column, Weight: next.Weight - timesB*b[0].Weight}, b[1:]
		}
		if next.Weight != 0 {
			terms = append(terms, next)
		}
	}
	return terms
}

func (g *program) unfoldShares(found relax.Optimum) []float64 {
	shares := make([]float64, len(g.classes))
	for i, class := range g.classes {
		if i != g.goal {
			shares[i] = found.Shares[class]
		} else if !found.Infeasible {
			shares[i] = 1
		}
	}
	return shares
}

func (g *program) unfoldPoint(columns []float64) map[term.ID]float64 {
	point := make(map[term.ID]float64, len(g.groupOf))
	for group, moves := range g.moves {
		point[moves[0].id] = float64(moves[0].value)
		for i, m := range moves[1:] {
			taken := columns[g.first[group]+i]
			point[moves[0].id] -= float64(taken * float64(moves[0].value))
			point[m.id] += float64(taken * float64(m.value))
		}
	}
	return point
}
