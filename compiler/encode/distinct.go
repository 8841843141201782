package encode

// differenceCost is roughly the clauses that keep two wide numbers apart.
const differenceCost = 100

// distinct holds when no two of the numbers are equal.
func (e *Encoder) distinct(numbers []*number) signal {
	cost, wide := 0.0, false
	for _, n := range numbers {
		cost += float64(n.count()) * n.effort
		wide = wide || n.count() > e.limits.narrow
	}
	affordable := differenceCost * float64(len(numbers)) * float64(len(numbers)) / 2
	if !wide {
		affordable += 20 * e.limits.unary
	}
	if cost <= affordable {
		return e.distinctByValue(numbers)
	}
	var apart []signal
	for i, a := range numbers {
		for _, b := range numbers[:i] {
			apart = append(apart, e.linear(0, part{1, a}, part{-1, b}).is(e, 0).not())
		}
	}
	return e.and(apart...)
}

// distinctByValue lets at most one number take each value. With as many values
// as numbers, each value is also taken, which a solver would be slow to learn.
func (e *Encoder) distinctByValue(numbers []*number) signal {
	var takers [][]signal
	places := map[int64]int{}
	for _, n := range numbers {
		e.charge(int(n.count()))
		for k := range n.all() {
			place, known := places[k]
			if !known {
				place, places[k] = len(takers), len(takers)
				takers = append(takers, make([]signal, 0, min(len(numbers), 32)))
			}
			takers[place] = append(takers[place], n.is(e, k))
		}
	}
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
