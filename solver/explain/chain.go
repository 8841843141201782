package explain

import (
	"cmp"
	"math"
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
// unit's share plus all that it rests on, and half as much again for all but its
// longest branch. A literal and its negation may both be inferred: so one line can
// run all the way round, where two would otherwise stop when they meet.
type chainSearch struct {
	*index
	meter  *searchBudget
	active []bool      // for each owner
	forced []int32     // the clauses of one literal
	live   [][]liveUse // for each listed literal
	listed marks

	holds    []bool      // for each literal
	inferred []inference // for each literal that holds
	trail    []sat.Lit
	root     int           // how much of the trail was there before the supposition
	waiting  [][]inference // by cost
	limit    int           // dearer inferences are of no interest
	conflict inference     // the cheapest so far
}

type liveUse struct {
	use
	share int // of its clause's owner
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
			index: t.index, meter: t.meter, active: make([]bool, t.always+1), holds: make([]bool, 2*t.Vars),
			inferred: make([]inference, 2*t.Vars), waiting: make([][]inference, longestChain+1),
			live: make([][]liveUse, 2*t.Vars), listed: newMarks(2 * t.Vars),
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
	c.listed.clear()
	for _, u := range append(slices.Clip(units), c.always) {
		c.active[u] = true
	}
	c.root, c.limit = infinite, infinite
	for _, fact := range facts {
		c.assign(fact, inference{lit: fact, clause: none})
		for _, sibling := range c.siblings(fact) {
			if !c.holds[sibling.Lit()] {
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
			c.visit(clause, none, helperOnly)
		}
	}
	for i := 0; i < len(c.trail); i++ {
		c.follow(c.trail[i], helperOnly)
	}
	c.root = len(c.trail)
}

// assign reports whether the literal is new.
func (c *chainSearch) assign(lit sat.Lit, why inference) bool {
	if c.holds[lit] {
		return false
	}
	why.place = len(c.trail)
	c.holds[lit], c.inferred[lit], c.trail = true, why, append(c.trail, lit)
	return true
}

func (c *chainSearch) undo(length int) {
	for _, lit := range c.trail[length:] {
		c.holds[lit] = false
	}
	c.trail = c.trail[:length]
}

// isKnown reports whether the literal holds without the supposition.
func (c *chainSearch) isKnown(lit sat.Lit) bool {
	return c.holds[lit] && c.inferred[lit].place < c.root
}

// follow reports the inferences that a newly inferred literal completes.
func (c *chainSearch) follow(lit sat.Lit, found func(inference)) {
	uses := c.liveUses(lit.Not())
	c.meter.Spent += int64(len(uses))
	room := c.limit - c.inferred[lit].cost
	for _, u := range uses {
		if u.share <= room && c.mayInfer(u.use) {
			c.visit(u.clause, lit, found)
		}
	}
}

// mayInfer passes over most short clauses without reading them.
func (c *chainSearch) mayInfer(u use) bool {
	isNews := func(lit sat.Lit) bool { return !c.holds[lit] || c.holds[lit.Not()] }
	if u.third < 0 || c.holds[u.third.Not()] {
		return isNews(u.second)
	}
	return c.holds[u.second.Not()] && isNews(u.third)
}

// liveUses leaves out the clauses that are not in force or that known facts
// satisfy. Every supposition meets the same literals, so the list is kept.
func (c *chainSearch) liveUses(lit sat.Lit) []liveUse {
	if !c.listed.add(int32(lit)) {
		return c.live[lit]
	}
	live := c.live[lit][:0]
	for _, r := range c.runsOf(lit) {
		if !c.active[r.owner] {
			continue
		}
		c.meter.Spent += int64(r.to - r.from)
		for _, u := range c.uses[r.from:r.to] {
			if !c.isKnown(u.second) && (u.third < 0 || !c.isKnown(u.third)) {
				live = append(live, liveUse{u, c.share(r.owner)})
			}
		}
	}
	c.live[lit] = live
	return live
}

// visit infers each literal of a clause whose others are all denied, and a conflict if it is too.
func (c *chainSearch) visit(clause int32, newest sat.Lit, found func(inference)) {
	lits, open := c.clauses.Clause(int(clause)), sat.Lit(none)
	for _, lit := range lits {
		if c.holds[lit.Not()] {
			continue
		}
		if open != none || c.holds[lit] {
			return
		}
		open = lit
	}
	if found(c.infer(open, clause)); open != none {
		return
	}
	for _, lit := range lits {
		if lit.Not() != newest && !c.holds[lit] && !c.isKnown(lit.Not()) {
			found(c.infer(lit, clause))
		}
	}
}

func (c *chainSearch) infer(conclusion sat.Lit, clause int32) inference {
	next, dearest := inference{lit: conclusion, clause: clause}, 0
	for _, lit := range c.clauses.Clause(int(clause)) {
		if lit != conclusion {
			premise := &c.inferred[lit.Not()]
			next.cost, dearest = next.cost+premise.cost, max(dearest, premise.cost)
			next.unpaid = max(next.unpaid, premise.unpaid)
		}
	}
	next.cost += (next.cost - dearest) / 2
	next.unpaid = max(next.unpaid, c.share(c.owner[clause]))
	switch {
	case conclusion != none && !c.isAtom[conclusion.Var()]:
	case next.unpaid > 0:
		next.cost, next.unpaid = next.cost+next.unpaid, 0
	case conclusion == none || c.siblings(conclusion.Not()) == nil:
		next.cost++
	}
	return next
}

// share is what a link by one of the owner's clauses costs.
func (c *chainSearch) share(owner int32) int {
	if owner == c.always {
		return 0
	}
	return max(c.Units[owner].Cost/linkShare, 1)
}

// refute returns the cheapest chain that supposes lit, if one costs at most limit.
func (c *chainSearch) refute(lit sat.Lit, limit int) (links []Link, cost int) {
	defer c.undo(c.root)
	c.limit, c.conflict = limit, inference{clause: none}
	offer := c.offer
	offer(inference{lit: lit, clause: none})
	for level := 0; level <= limit; level++ {
		for i := 0; i < len(c.waiting[level]) && level <= c.limit; i++ {
			if next := c.waiting[level][i]; c.assign(next.lit, next) {
				c.follow(next.lit, offer)
			}
		}
		c.waiting[level] = c.waiting[level][:0]
	}
	if c.conflict.clause == none {
		return nil, 0
	}
	b := chainBuilder{chainSearch: c, links: []Link{{Fact: lit}}, linkOf: map[sat.Lit]int{lit: 0}}
	b.add(c.conflict)
	return c.upToFirstClash(b.links), c.conflict.cost
}

// upToFirstClash ends a chain at the first link that denies an earlier one. The search
// may run past it, but a reader who has seen both needs no more.
func (c *chainSearch) upToFirstClash(links []Link) []Link {
	for i, link := range links[:len(links)-1] {
		denied := slices.IndexFunc(links[:i], func(earlier Link) bool {
			rivals := c.siblings(earlier.Fact)
			return earlier.Fact == link.Fact.Not() || !link.Fact.Negative() && slices.Contains(rivals, link.Fact.Var())
		})
		if denied >= 0 {
			link.Fact, link.After = none, sortedSet(append(link.After, denied))
			return withoutIdleLinks(append(links[:i], link))
		}
	}
	return links
}

// withoutIdleLinks keeps the supposition and the links that the last one rests on.
func withoutIdleLinks(links []Link) (kept []Link) {
	needed := make([]bool, len(links))
	needed[0], needed[len(links)-1] = true, true
	for i, link := range slices.Backward(links) {
		for _, earlier := range link.After {
			needed[earlier] = needed[earlier] || needed[i]
		}
	}
	place := make([]int, len(links))
	for i, link := range links {
		if needed[i] {
			for j, earlier := range link.After {
				link.After[j] = place[earlier]
			}
			place[i], kept = len(kept), append(kept, link)
		}
	}
	return kept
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
	linkOf map[sat.Lit]int
}

// add appends the link of an inference, after those that it rests on: the longest line first.
func (b *chainBuilder) add(last inference) int {
	link, premises := Link{Fact: last.lit}, []sat.Lit{}
	seen := map[sat.Lit]bool{}
	for within := []inference{last}; len(within) > 0; within = within[1:] {
		if owner := b.owner[within[0].clause]; owner != b.always {
			link.Units = append(link.Units, int(owner))
		}
		for _, lit := range b.clauses.Clause(int(within[0].clause)) {
			if lit == within[0].lit || seen[lit] {
				continue
			}
			seen[lit] = true
			switch premise := lit.Not(); {
			case !b.isAtom[lit.Var()]:
				within = append(within, b.inferred[premise])
			case b.isKnown(premise):
				link.Facts = append(link.Facts, b.inferred[premise].lit)
			default:
				premises = append(premises, b.valueBehind(premise))
			}
		}
	}
	slices.SortStableFunc(premises, func(x, y sat.Lit) int { return cmp.Compare(b.inferred[y].cost, b.inferred[x].cost) })
	for _, premise := range premises {
		if _, done := b.linkOf[premise]; !done {
			b.linkOf[premise] = b.add(b.inferred[premise])
		}
		link.After = append(link.After, b.linkOf[premise])
	}
	link.After, link.Units, link.Facts = sortedSet(link.After), sortedSet(link.Units), sortedSet(link.Facts)
	b.links = append(b.links, link)
	return len(b.links) - 1
}

// valueBehind gives the function's value that an exclusion came from, or else the literal itself.
func (b *chainBuilder) valueBehind(lit sat.Lit) sat.Lit {
	why := b.inferred[lit]
	for _, sibling := range b.siblings(lit.Not()) {
		value := sibling.Lit()
		if sibling != lit.Var() && b.holds[value] && b.inferred[value].cost == why.cost && b.inferred[value].place < why.place {
			return value
		}
	}
	return lit
}

// cheapestChain looks for a chain to any queued target. Where there are too many to try within
// its share of the effort, it settles for the cheapest that finds a value, which opens up the most.
// Failing that it tries them all, and from then on takes any chain that is about as cheap as that one.
func (s *state) cheapestChain(technique *Technique) *move {
	search, targets := s.chains(s.allUnits(), s.citeAll(s.knownFacts)), s.byRank()
	among := func(targets []*target, limit, enough int, until int64) (best *move, finished bool) {
		for _, t := range targets {
			if s.meter.Spent > until || best != nil && best.chainCost <= enough {
				return best, false
			}
			if m := s.chainMove(search, technique, t.lit, limit); m != nil {
				best, limit = m, m.chainCost-LeastChainCost-1
			}
		}
		return best, true
	}
	values := slices.DeleteFunc(slices.Clone(targets), func(t *target) bool { return t.lit == none || t.lit.Negative() })
	toValue, _ := among(values, longestChain, 0, math.MaxInt64)
	share := s.meter.Spent + s.options.Effort/chainShare
	limit, until := longestChain, int64(math.MaxInt64)
	if toValue != nil && s.options.Effort > 0 {
		if limit, until = toValue.chainCost-LeastChainCost, share; s.shortChain > 0 {
			until = 0
		}
	}
	best, finished := among(targets, limit, s.shortChain, until)
	switch {
	case !finished:
		best = cmp.Or(toValue, best)
		best.hurried = true
	case best != nil && s.options.Effort > 0 && s.meter.Spent > share:
		s.shortChain = max(s.shortChain, best.chainCost+chainSlack)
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
	derives := []sat.Lit{lit}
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
