package neighbourhood

import (
	"cmp"
	"math"
	"slices"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/value"
)

func anyOf[T any](c *Chooser, items []T) T { return items[c.random.IntN(len(items))] }

func shuffled[T any](c *Chooser, items []T) []T {
	items = slices.Clone(items)
	c.random.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items
}

func first[T any](count int, items []T) []T { return items[:min(count, len(items))] }

// ranked sorts variables by a key, and ties at random.
func (c *Chooser) ranked(vars []term.Var, key func(term.Var) float64) []term.Var {
	keys := make([]float64, len(c.roles))
	for _, v := range vars {
		keys[v] = key(v)
	}
	vars = shuffled(c, vars)
	slices.SortFunc(vars, func(a, b term.Var) int { return cmp.Compare(keys[a], keys[b]) })
	return vars
}

// lottery gives each key a random number, the same each time.
func (c *Chooser) lottery(winner int64) func(key int64) float64 {
	drawn := map[int64]float64{winner: 0}
	return func(key int64) float64 {
		if _, ok := drawn[key]; !ok {
			drawn[key] = c.random.Float64()
		}
		return drawn[key]
	}
}

// pivot is a decision to gather others around. Most often it is one that is being paid for.
func (c *Chooser) pivot() term.Var {
	paid := slices.DeleteFunc(slices.Clone(c.penalties), func(f term.Formula) bool { return !c.values.Holds(f) })
	if len(paid) > 0 && c.random.IntN(4) > 0 {
		if v := anyOf(c, c.terms.VarsOf(anyOf(c, paid).ID())); slices.Contains(c.decisions, v) {
			return v
		}
	}
	return anyOf(c, c.decisions)
}

func (c *Chooser) anyAtAll(count int) []term.Var { return first(count, shuffled(c, c.decisions)) }

// timeWindow picks times that follow each other. The first and last are picked as often as the rest.
func (c *Chooser) timeWindow(count int) []term.Var {
	times := c.ranked(c.times, func(v term.Var) float64 { return float64(c.solution[v]) })
	count = min(count, len(times))
	from := c.random.IntN(len(times)) - count/2
	return first(count, times[max(0, min(from, len(times)-count)):])
}

// machines picks the tasks of a few resources.
func (c *Chooser) machines(count int) (vars []term.Var) {
	for _, tasks := range shuffled(c, c.resources) {
		for _, t := range shuffled(c, tasks) {
			vars = append(vars, t.time)
		}
	}
	return first(count, vars)
}

// sameValues picks the choices that have one of a few values, such as the items of some bins.
func (c *Chooser) sameValues(count int) []term.Var {
	draw := c.lottery(c.solution[c.pivot()])
	return first(count, c.ranked(c.choices, func(v term.Var) float64 { return draw(c.solution[v]) }))
}

// rows picks by one argument, such as a few nurses or a stretch of days.
func (c *Chooser) rows(count int) []term.Var {
	return c.along(first(1, shuffled(c, c.axesOf(c.pivot()))), count)
}

// block picks by all arguments, such as a stretch of days of a few nurses.
func (c *Chooser) block(count int) []term.Var { return c.along(c.axesOf(c.pivot()), count) }

// An axis is a set of arguments, with a distance from 0 to 1 for each of its places.
type axis struct {
	set      *value.Set
	param    int
	distance func(place int64) float64
}

// axesOf measures along each argument of a variable, in the order of its set or in a random one.
func (c *Chooser) axesOf(pivot term.Var) (axes []axis) {
	symbol := c.model.SymbolOf(pivot)
	for i, arg := range symbol.Args(pivot) {
		set := symbol.Params[i]
		centre, _ := set.Find(arg)
		a := axis{set, i, c.lottery(int64(centre))}
		if c.random.IntN(2) == 0 {
			a.distance = func(place int64) float64 { return 2 * math.Abs(float64(place)-float64(centre)) / float64(set.Len()) }
		}
		axes = append(axes, a)
	}
	return axes
}

// along picks the decisions that are nearest on all axes. One that lies on none has a random distance.
func (c *Chooser) along(axes []axis, count int) []term.Var {
	return first(count, c.ranked(c.decisions, func(v term.Var) float64 {
		symbol, distance := c.model.SymbolOf(v), -1.0
		args := symbol.Args(v)
		for _, a := range axes {
			alike := func(set *value.Set) bool { return set.Len() == a.set.Len() }
			param := a.param
			if param >= len(args) || !alike(symbol.Params[param]) {
				param = slices.IndexFunc(symbol.Params, alike)
			}
			if param < 0 {
				continue
			}
			if place, found := a.set.Find(args[param]); found {
				distance = max(distance, a.distance(int64(place)))
			}
		}
		if distance < 0 {
			return c.random.Float64()
		}
		return distance
	}))
}

// nearbyNodes picks the nodes of a tour that are cheapest to reach from one of them.
func (c *Chooser) nearbyNodes(count int) []term.Var {
	tour := anyOf(c, c.tours)
	table, priced := c.prices[anyOf(c, tour.Next)]
	if !priced {
		return c.stretchOfTour(count)
	}
	codes, costs := table.Table()
	var vars []term.Var
	cost := map[term.Var]float64{}
	for i, code := range codes {
		if node, found := slices.BinarySearch(tour.Codes, code); found {
			for _, v := range c.terms.VarsOf(tour.Next[node].ID(), tour.Visited[node].ID()) {
				vars, cost[v] = append(vars, v), float64(costs[i])
			}
		}
	}
	return first(count, c.ranked(vars, func(v term.Var) float64 { return cost[v] }))
}

// stretchOfTour picks nodes that follow each other.
func (c *Chooser) stretchOfTour(count int) (vars []term.Var) {
	tour := anyOf(c, c.tours)
	node := c.random.IntN(len(tour.Next))
	for range min(count, len(tour.Next)) {
		vars = append(vars, c.terms.VarsOf(tour.Next[node].ID(), tour.Visited[node].ID())...)
		var found bool
		if node, found = slices.BinarySearch(tour.Codes, c.values.Value(tour.Next[node])); !found {
			break
		}
	}
	return vars
}

// connected grows a region of the graph of terms by one random link at a time. So
// it spreads through small constraints, and is not swamped by a sum of everything.
func (c *Chooser) connected(count int) (vars []term.Var) {
	type frontier struct {
		links []term.ID
		taken int
		from  int
	}
	var open []frontier
	reached := make([]bool, len(c.links))
	reach := func(id term.ID) {
		if reached[id] {
			return
		}
		reached[id] = true
		if node := c.terms.Node(id); (node.Op == term.OpAtom || node.Op == term.OpVariable) && c.roles[node.Var()] != unused {
			vars = append(vars, node.Var())
		}
		if links := c.links[id]; len(links) > 0 {
			open = append(open, frontier{links: links, from: c.random.IntN(len(links))})
		}
	}
	for reach(c.terms.VarID(c.pivot())); len(vars) < count && len(open) > 0; {
		at := c.random.IntN(len(open))
		f := &open[at]
		next := f.links[(f.from+f.taken)%len(f.links)]
		if f.taken++; f.taken == len(f.links) {
			open[at] = open[len(open)-1]
			open = open[:len(open)-1]
		}
		reach(next)
	}
	return vars
}
