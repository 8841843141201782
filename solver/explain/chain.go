package explain

import (
	"cmp"
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// Link is one inference of a chain. The first link supposes its Fact, and the
// last has none: it is the contradiction.
type Link struct {
	Fact  sat.Lit
	After []int     // the earlier links that it rests on, ascending
	Units []int     // none if a function's having just one value is enough
	Facts []sat.Lit // known ones
}

// chainSearch refutes a supposition by unit propagation, cheapest inference first
// (Knuth's generalisation of Dijkstra's algorithm). An inference costs its own
// unit's share plus all that it rests on, so a line is preferred to a net.
type chainSearch struct {
	*index
	meter  *searchBudget
	active []bool  // for each owner
	forced []int32 // the clauses of one literal

	value    []int8
	inferred []inference // for each assigned variable
	trail    []sat.Lit
	root     int           // how much of the trail was there before the supposition
	waiting  [][]inference // by cost
	limit    int           // dearer inferences are of no interest
	conflict inference     // the cheapest so far
}

type inference struct {
	lit    sat.Lit // none for a conflict; for a known atom, the fact to cite
	clause int32   // none for a known atom or the supposition
	cost   int
	unpaid int // for a helper variable, the share that the next atom pays for its unit
	place  int // on the trail
}

// chains returns the search, with just these units and facts in force.
func (t *theory) chains(units []int32, facts []sat.Lit) *chainSearch {
	if t.chainSearch == nil {
		t.chainSearch = &chainSearch{
			index: t.index, meter: t.meter, active: make([]bool, t.always+1), value: make([]int8, 2*t.Vars),
			inferred: make([]inference, t.Vars), waiting: make([][]inference, longestChain+1),
		}
		for c, clause := range clausesOf(&t.clauses) {
			if len(clause) == 1 {
				t.chainSearch.forced = append(t.chainSearch.forced, c)
			}
		}
	}
	t.chainSearch.begin(units, facts)
	return t.chainSearch
}

// begin gives the helper variables the values that the facts force on them.
func (c *chainSearch) begin(units []int32, facts []sat.Lit) {
	c.undo(0)
	clear(c.active)
	for _, u := range append(slices.Clip(units), c.always) {
		c.active[u] = true
	}
	for _, fact := range facts {
		c.assign(fact, inference{lit: fact, clause: none})
		for _, sibling := range c.siblings(fact) {
			if c.value[sibling.Lit()] == 0 {
				c.assign(sibling.Lit().Not(), inference{lit: fact, clause: none})
			}
		}
	}
	helperOnly := func(next inference) {
		if next.lit != none && !c.isAtom[next.lit.Var()] {
			c.assign(next.lit, next)
		}
	}
	for _, clause := range c.forced {
		if c.active[c.owner[clause]] {
			c.visit(clause, helperOnly)
		}
	}
	for i := 0; i < len(c.trail); i++ {
		c.follow(c.trail[i], helperOnly)
	}
	c.root = len(c.trail)
}

func (c *chainSearch) assign(lit sat.Lit, why inference) {
	set(c.value, lit)
	why.place = len(c.trail)
	c.inferred[lit.Var()], c.trail = why, append(c.trail, lit)
}

func (c *chainSearch) undo(length int) {
	for _, lit := range c.trail[length:] {
		unset(c.value, lit)
	}
	c.trail = c.trail[:length]
}

// follow reports the inferences that a newly true literal completes.
func (c *chainSearch) follow(lit sat.Lit, found func(inference)) {
	for _, r := range c.runsOf(lit.Not()) {
		if !c.active[r.owner] {
			continue
		}
		c.meter.Spent += int64(r.to - r.from)
		for _, u := range c.uses[r.from:r.to] {
			if c.value[u.second] <= 0 {
				c.visit(u.clause, found)
			}
		}
	}
}

func (c *chainSearch) visit(clause int32, found func(inference)) {
	next := inference{lit: none, clause: clause}
	for _, lit := range c.clauses.Clause(int(clause)) {
		switch {
		case c.value[lit] < 0:
			premise := &c.inferred[lit.Var()]
			next.cost, next.unpaid = next.cost+premise.cost, max(next.unpaid, premise.unpaid)
		case c.value[lit] > 0 || next.lit != none:
			return
		default:
			next.lit = lit
		}
	}
	if owner := c.owner[clause]; owner != c.always {
		next.unpaid = max(next.unpaid, c.Units[owner].Cost/linkShare, 1)
	}
	switch {
	case next.lit != none && !c.isAtom[next.lit.Var()]:
	case next.unpaid > 0:
		next.cost, next.unpaid = next.cost+next.unpaid, 0
	case next.lit == none || c.siblings(next.lit.Not()) == nil:
		next.cost++
	}
	found(next)
}

// refute returns the cheapest chain that supposes lit, if one costs at most limit.
func (c *chainSearch) refute(lit sat.Lit, limit int) (links []Link, cost int) {
	defer c.undo(c.root)
	c.limit, c.conflict = limit, inference{clause: none}
	c.waiting[0] = append(c.waiting[0], inference{lit: lit, clause: none})
	offer := c.offer
	for level := 0; level <= limit; level++ {
		for i := 0; i < len(c.waiting[level]) && level <= c.limit; i++ {
			if next := c.waiting[level][i]; c.value[next.lit] == 0 {
				c.assign(next.lit, next)
				c.follow(next.lit, offer)
			}
		}
		c.waiting[level] = c.waiting[level][:0]
	}
	if c.conflict.clause == none {
		return nil, 0
	}
	b := chainBuilder{chainSearch: c, links: []Link{{Fact: lit}}, linkOf: map[sat.Var]int{lit.Var(): 0}}
	b.add(c.conflict)
	return b.links, c.conflict.cost
}

func (c *chainSearch) offer(next inference) {
	switch {
	case next.cost > c.limit:
	case next.lit == none:
		c.conflict, c.limit = next, next.cost-1
	default:
		c.waiting[next.cost] = append(c.waiting[next.cost], next)
	}
}

// chainBuilder reads the links off a conflict.
type chainBuilder struct {
	*chainSearch
	links  []Link
	linkOf map[sat.Var]int
}

// add appends the link of an inference, after those that it rests on: the longest line first.
func (b *chainBuilder) add(last inference) int {
	link, premises := Link{Fact: last.lit}, []sat.Var{}
	seen := map[sat.Var]bool{}
	if last.lit != none {
		seen[last.lit.Var()] = true
	}
	for clauses := []int32{last.clause}; len(clauses) > 0; clauses = clauses[1:] {
		if owner := b.owner[clauses[0]]; owner != b.always {
			link.Units = append(link.Units, int(owner))
		}
		for _, lit := range b.clauses.Clause(int(clauses[0])) {
			v := lit.Var()
			switch why := b.inferred[v]; {
			case seen[v]:
			case !b.isAtom[v]:
				clauses = append(clauses, why.clause)
			case why.place < b.root:
				link.Facts = append(link.Facts, why.lit)
			default:
				premises = append(premises, b.valueBehind(v))
			}
			seen[v] = true
		}
	}
	slices.SortStableFunc(premises, func(x, y sat.Var) int { return cmp.Compare(b.inferred[y].cost, b.inferred[x].cost) })
	for _, v := range premises {
		if _, done := b.linkOf[v]; !done {
			b.linkOf[v] = b.add(b.inferred[v])
		}
		link.After = append(link.After, b.linkOf[v])
	}
	link.After, link.Units, link.Facts = sortedSet(link.After), sortedSet(link.Units), sortedSet(link.Facts)
	b.links = append(b.links, link)
	return len(b.links) - 1
}

// valueBehind gives the function's value that has ruled v out, or else v.
func (b *chainBuilder) valueBehind(v sat.Var) sat.Var {
	for _, sibling := range b.siblings(v.Lit()) {
		if b.value[v.Lit()] < 0 && b.value[sibling.Lit()] > 0 && b.inferred[sibling].place < b.inferred[v].place {
			return sibling
		}
	}
	return v
}

// cheapestChain looks for a chain to any queued target.
func (s *state) cheapestChain(technique *Technique) (best *move) {
	search, limit := s.chains(s.allUnits(), s.citeAll(s.knownFacts)), longestChain
	for _, t := range s.byRank() {
		if m := s.chainMove(search, technique, t.lit, limit); m != nil {
			best, limit = m, m.chainCost-LeastChainCost-1
		}
	}
	return best
}

func (s *state) byRank() []*target {
	return slices.SortedFunc(slices.Values(s.queue), func(a, b *target) int { return cmp.Compare(a.rank, b.rank) })
}

// chainMove returns nil if there is no chain of several units within the limit.
func (s *state) chainMove(search *chainSearch, technique *Technique, lit sat.Lit, limit int) *move {
	if lit == none || s.meter.stopped() {
		return nil
	}
	links, cost := search.refute(lit.Not(), limit)
	var units []int32
	var facts []sat.Lit
	for _, link := range links {
		units, facts = append(units, convert[int32](link.Units)...), append(facts, link.Facts...)
	}
	if units = sortedSet(units); len(units) < 2 {
		return nil
	}
	derives := s.asValues([]sat.Lit{lit})
	return &move{
		reason: s.newReason(units, facts), derives: derives, needed: derives, chainCost: LeastChainCost + cost,
		Pattern: Pattern{Technique: technique, Chain: links, Choices: 1},
	}
}

// asChain puts a plain move in the order of a chain, if it is one and is long enough to gain by that.
func (t *theory) asChain(m *move) []Link {
	if len(m.units) < fewestChainUnits || len(m.needed) != 1 {
		return nil
	}
	links, _ := t.chains(m.units, m.facts).refute(m.needed[0].Not(), longestChain)
	// Two cases of one link each read better as they are.
	if len(links) == fewestChainUnits+1 && !slices.Contains(links[2].After, 1) {
		return nil
	}
	return links
}
