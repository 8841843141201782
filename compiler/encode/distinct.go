package encode

import (
	"slices"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/solver/global"
	"github.com/thus-lang/thus/solver/sat"
)

// distinct holds when no two of the numbers are equal.
func (e *Encoder) distinct(numbers []*number) signal {
	byValue := e.haveFewValues(numbers)
	decomposed := func() signal {
		if byValue {
			return e.distinctByValue(numbers)
		}
		return e.distinctByPairs(numbers)
	}
	// Where numbers are computed, their bounds say more than any one value.
	byBounds := !byValue || slices.ContainsFunc(numbers, isComputed)
	if !byBounds && len(numbers) < e.limits.matchedNumbers {
		return decomposed()
	}
	return e.propagate(propagated{decomposed: decomposed, add: func(to target) {
		if byValue {
			e.expand(to, decomposed())
		} else {
			global.AddDistinct(e.leave(len(numbers)), e.condition(to), e.integersOf(numbers))
		}
		if byBounds {
			global.AddHallIntervals(e.leave(len(numbers)), e.condition(to), e.integersOf(numbers))
		} else {
			e.addMatching(to, numbers)
		}
	}})
}

func (e *Encoder) integersOf(numbers []*number) []sat.Int {
	integers := make([]sat.Int, len(numbers))
	for i, n := range numbers {
		integers[i] = n.integer(e)
	}
	return integers
}

func (e *Encoder) addMatching(to target, numbers []*number) {
	options := make([][]global.Option, len(numbers))
	values := e.eachValue(numbers, func(number, place int, is signal) {
		if options[number] == nil {
			options[number] = make([]global.Option, 0, numbers[number].count())
		}
		options[number] = append(options[number], global.Option{Value: int32(place), Lit: e.use(is.not()).Not()})
	})
	global.AddMatching(e.leave(len(numbers)), e.condition(to), options, values)
}

// eachValue visits the signal for each value of each number. It numbers the values as it meets them, and counts them.
func (e *Encoder) eachValue(numbers []*number, visit func(number, place int, is signal)) int {
	places := map[int64]int{}
	for i, n := range numbers {
		// Where nearly every value is taken, it is worth more clauses to see each one go.
		if tight := n.count() <= uint64(len(numbers))+1; !tight || n.effort <= e.limits.valueEffort || n.effort > e.limits.tightEffort {
			e.prepareValues(n)
		}
		e.charge(int(n.count()))
		for k := range n.all() {
			is := n.is(e, k)
			if is == never {
				continue
			}
			place, known := places[k]
			if !known {
				place, places[k] = len(places), len(places)
			}
			visit(i, place, is)
		}
	}
	return len(places)
}

// noteApart remembers numbers that are required to differ. That their differences are never
// zero may make those a permutation, as in a graceful labelling, which no clause would show.
func (e *Encoder) noteApart(numbers []term.Number) {
	e.apartGroups++
	for _, n := range numbers {
		e.number(n).apart = e.apartGroups
	}
}

// isApart reports whether the parts are the difference of two numbers that are required to differ.
func isApart(parts []part) bool {
	return len(parts) == 2 && parts[0].weight == -parts[1].weight && parts[0].n.apart != 0 && parts[0].n.apart == parts[1].n.apart
}

func isComputed(n *number) bool {
	if s, ok := n.form.(scaled); ok {
		return isComputed(s.n)
	}
	_, isSum := n.form.(*native)
	return isSum
}

func (e *Encoder) distinctByPairs(numbers []*number) signal {
	var apart []signal
	for i, a := range numbers {
		for _, b := range numbers[:i] {
			apart = append(apart, e.linear(0, part{1, a}, part{-1, b}).is(e, 0).not())
		}
	}
	return e.and(apart...)
}

// haveFewValues reports whether a signal for each value of each number is cheaper than comparing all pairs.
func (e *Encoder) haveFewValues(numbers []*number) bool {
	cost, widest := 0.0, uint64(0)
	for _, n := range numbers {
		cost, widest = cost+float64(n.count())*n.effort, max(widest, n.count())
	}
	if e.style == ForSearch {
		return widest <= max(e.limits.small, valuesPerNumber*uint64(len(numbers))) && widest*uint64(len(numbers)) <= e.limits.valueSignals
	}
	affordable := differenceCost * float64(len(numbers)) * float64(len(numbers)) / 2
	if widest <= e.limits.narrow {
		affordable += 20 * e.limits.unary
	}
	return cost <= affordable
}

// distinctByValue lets at most one number take each value. With as many values
// as numbers, each value is also taken, which a solver would be slow to learn.
func (e *Encoder) distinctByValue(numbers []*number) signal {
	var takers [][]signal
	e.eachValue(numbers, func(_, place int, is signal) {
		if place == len(takers) {
			takers = append(takers, make([]signal, 0, min(len(numbers), 32)))
		}
		takers[place] = append(takers[place], is)
	})
	if len(takers) < len(numbers) {
		return never
	}
	var conditions []signal
	for _, signals := range takers {
		conditions = append(conditions, e.atMostOne(signals))
		if len(takers) == len(numbers) {
			conditions = append(conditions, e.or(signals...))
		}
	}
	return e.and(conditions...)
}
