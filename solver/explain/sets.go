package explain

import (
	"cmp"
	"context"
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// Sets finds the repairs and the conflicts among some members, which are numbered
// from 0 and cannot all hold. It knows them only through Test.
//
// The two searches are one. A repair meets every conflict and a conflict meets every
// repair, so each is a hitting set of what the failed candidates reveal of the other.
type Sets struct {
	// Prices has a positive price for each member.
	Prices []int
	// Test says whether some members, in ascending order, can all hold.
	Test func(members []int32, persistence Persistence) (Trial, error)
	// Effort bounds the proof that a set is the cheapest left; 0 means no limit.
	Effort int64
}

// Persistence is how hard a test tries.
type Persistence uint8

// The degrees of persistence. Only a Decisive test must have an answer.
const (
	Quick Persistence = iota
	Thorough
	Decisive
)

// Trial is the outcome of a test.
type Trial struct {
	Status sat.Status
	// Members ascend. They are all that the solution meets, or else some that cannot all hold.
	Members []int32
	// Hard says that tests of similar sets would be slow.
	Hard bool
	Work int64
}

// Found is a set that has nothing to spare, as far as the tests tell.
type Found struct {
	Members []int32
	// Cheapest is true when it is proved that no later set costs less.
	Cheapest bool
	// MaySpare is true when a test had no answer, so that a part of the set may be enough.
	MaySpare bool
}

// Repairs passes the sets without which the rest can hold to emit, the cheapest first,
// for as long as that wants more. It reports whether it proved that there is no other.
func (s Sets) Repairs(ctx context.Context, emit func(Found) (more bool, err error)) (complete bool, err error) {
	return s.enumerate(ctx, dropping, nil, emit)
}

// Conflicts is Repairs for the sets that cannot all hold. It goes on from the first, if that is known.
func (s Sets) Conflicts(ctx context.Context, first *Found, emit func(Found) (more bool, err error)) (complete bool, err error) {
	return s.enumerate(ctx, keeping, first, emit)
}

// Shrink takes from a set that cannot hold whatever quick tests show to be idle, the dearest first, within the Effort.
func (s Sets) Shrink(ctx context.Context, set []int32) ([]int32, error) {
	e := &enumeration{Sets: s, use: keeping}
	e.meter.start(ctx, unlimited)
	defer e.meter.allow(s.Effort)()
	set = e.shrink(keeping, set, Quick)
	return set, e.meter.Err
}

// purpose is what is done with a set. It is enough if dropping it leaves a solution, or keeping it leaves none.
type purpose bool

const dropping, keeping purpose = true, false

type enumeration struct {
	Sets
	use   purpose
	meter searchBudget

	found   [][]int32
	pending [][]int32        // enough and minimal, but displaced by a cheaper set
	toMeet  []*correctionSet // every set that is enough meets each of these
	meets   []int            // for each member, how many of them it is in
	// unexplored has a model for each set that meets them all, and contains none that was found.
	unexplored *sat.Solver

	exact bool // every set so far is proved cheapest
	floor int  // so none that is left costs less than this
	// doubts are the sets that were passed over because their tests had no answer.
	doubts [][]int32
}

func (s Sets) enumerate(ctx context.Context, use purpose, first *Found, emit func(Found) (bool, error)) (bool, error) {
	e := &enumeration{Sets: s, use: use, meets: make([]int, len(s.Prices)), unexplored: sat.New(), exact: true}
	e.meter.start(ctx, unlimited)
	e.unexplored.Reserve(len(s.Prices))
	if first != nil {
		e.exact = first.Cheapest
		e.accept(first.Members)
	}
	for {
		set, exists := e.next()
		if !exists || e.meter.Err != nil {
			return e.meter.Err == nil && e.doubts == nil, e.meter.Err
		}
		e.accept(set)
		if more, err := emit(Found{set, e.exact, e.maySpare(set)}); !more || err != nil {
			return false, err
		}
	}
}

func (e *enumeration) accept(set []int32) {
	e.found, e.floor = append(e.found, set), e.priceOf(set)
	e.pending = slices.DeleteFunc(e.pending, func(other []int32) bool { return Contains(other, set) })
	e.unexplored.AddClause(negated(literalsOf(set))...)
}

// maySpare reports whether the set is not proved to need each of its members.
func (e *enumeration) maySpare(set []int32) bool {
	return slices.ContainsFunc(e.doubts, func(doubt []int32) bool { return len(doubt) < len(set) && Contains(set, doubt) })
}

func literalsOf(set []int32) []sat.Lit {
	lits := make([]sat.Lit, len(set))
	for i, member := range set {
		lits[i] = sat.Var(member).Lit()
	}
	return lits
}

// Contains reports whether an ascending set has all of some members.
func Contains(sorted, part []int32) bool {
	return !slices.ContainsFunc(part, func(member int32) bool { _, has := slices.BinarySearch(sorted, member); return !has })
}

func (e *enumeration) priceOf(set []int32) (total int) {
	for _, member := range set {
		total += e.Prices[member]
	}
	return total
}

func (e *enumeration) outside(sorted []int32) (rest []int32) {
	for member := range int32(len(e.Prices)) {
		if len(sorted) > 0 && sorted[0] == member {
			sorted = sorted[1:]
		} else {
			rest = append(rest, member)
		}
	}
	return rest
}

// try tests a set. If that is enough, the Members of the trial are a part of it that is.
// If it is not, they are a set outside it which is enough for the opposite use.
func (e *enumeration) try(use purpose, set []int32, persistence Persistence) (t Trial, enough bool) {
	if e.meter.Err != nil {
		return Trial{Status: sat.Unknown}, false
	}
	if set = sortedSet(set); use == e.use && slices.ContainsFunc(e.doubts, func(doubt []int32) bool { return slices.Equal(doubt, set) }) {
		return Trial{Status: sat.Unknown}, false
	}
	if use == dropping {
		set = e.outside(set)
	}
	if t, e.meter.Err = e.Test(set, persistence); t.Status == sat.Sat {
		t.Members = e.outside(t.Members)
	}
	e.meter.Spent += t.Work
	return t, t.Status != sat.Unknown && (t.Status == sat.Sat) == (use == dropping)
}

// shrink takes from a set that is enough whatever can go, the dearest first.
func (e *enumeration) shrink(use purpose, set []int32, persistence Persistence) []int32 {
	set = slices.Clone(set)
	slices.SortStableFunc(set, func(a, b int32) int { return cmp.Compare(e.Prices[a], e.Prices[b]) })
	isSlow := false // a test has had no answer, so more like it would be wasted too
	return sortedSet(minimal(set, func() bool { return isSlow || e.meter.stopped() }, func(rest []int32) ([]int32, bool) {
		if use == e.use && e.missesOne(rest) {
			return nil, false
		}
		t, enough := e.try(use, rest, persistence)
		if t.Status == sat.Unknown {
			if isSlow = persistence == Quick || use == dropping; use == e.use {
				e.doubt(rest)
			}
		}
		return t.Members, enough
	}))
}

// doubt passes over a set whose test had no answer. A repair that is hidden in it would be cheaper than those around it.
func (e *enumeration) doubt(set []int32) {
	e.doubts, e.exact = append(e.doubts, sortedSet(set)), e.exact && e.use == keeping
}

func (e *enumeration) missesOne(set []int32) bool {
	set = sortedSet(set)
	return slices.ContainsFunc(e.toMeet, func(n *correctionSet) bool {
		return !slices.ContainsFunc(n.members, func(member int32) bool { _, has := slices.BinarySearch(set, member); return has })
	})
}

// learn notes what the trial of a set that is not enough has shown.
func (e *enumeration) learn(t Trial) *correctionSet {
	n := &correctionSet{members: t.Members}
	if !t.Hard {
		n.members = e.shrink(!e.use, t.Members, Quick)
	}
	for _, member := range n.members {
		e.meets[member]++
	}
	e.toMeet = append(e.toMeet, n)
	e.unexplored.AddClause(literalsOf(n.members)...)
	return n
}

func (e *enumeration) next() (set []int32, exists bool) {
	if len(e.pending) > 0 {
		set = slices.MinFunc(e.pending, func(a, b []int32) int { return cmp.Compare(e.priceOf(a), e.priceOf(b)) })
	} else if set, exists = e.anyOther(); !exists {
		return nil, false
	}
	if e.exact && e.priceOf(set) > e.floor {
		set = e.improve(set)
	}
	return set, true
}

// anyOther grows a set by cheap members of what it must meet, until it is enough. For a
// conflict it starts from all that it can, since the test then names those that matter.
func (e *enumeration) anyOther() (set []int32, exists bool) {
	if e.use == keeping {
		set = e.outside(nil)
		slices.SortStableFunc(set, func(a, b int32) int { return cmp.Compare(e.Prices[a], e.Prices[b]) })
	} else if e.doubts != nil && e.found != nil {
		// The way up from small sets leads through more tests without an answer, so swap a member of the last one.
		last := e.found[len(e.found)-1]
		others := e.leastWantedFirst(last)
		set = slices.Concat(others[max(0, len(others)-1):], last)
	}
	for !e.meter.stopped() {
		if set, exists = e.candidate(set); !exists {
			break
		}
		persistence := e.persistence()
		if len(set) == len(e.Prices) {
			persistence = Decisive
		}
		switch t, enough := e.try(e.use, set, persistence); {
		case enough:
			return e.shrink(e.use, t.Members, e.persistence()), true
		case t.Status == sat.Unknown:
			e.doubt(set)
			e.unexplored.AddClause(literalsOf(e.outside(set))...)
		default:
			e.learn(t)
		}
	}
	return nil, false
}

func (e *enumeration) persistence() Persistence {
	if e.Effort == 0 {
		return Decisive
	}
	return Thorough
}

// leastWantedFirst lists the members outside a set: the dear ones first, and among equals those that have seldom mattered.
func (e *enumeration) leastWantedFirst(set []int32) []int32 {
	others := e.outside(sortedSet(set))
	slices.SortFunc(others, func(a, b int32) int {
		return cmp.Or(cmp.Compare(e.Prices[b], e.Prices[a]), cmp.Compare(e.meets[a], e.meets[b]), cmp.Compare(b, a))
	})
	return others
}

// candidate is an unexplored set that keeps what it can of the last, and adds as little as it can.
func (e *enumeration) candidate(last []int32) (set []int32, exists bool) {
	e.unexplored.DecideFirst(append(literalsOf(last), negated(literalsOf(e.leastWantedFirst(last)))...)...)
	if e.unexplored.Solve(e.meter.Context) != sat.Sat {
		e.meter.Poll()
		return nil, false
	}
	for member := range int32(len(e.Prices)) {
		if e.unexplored.Value(sat.Var(member).Lit()) {
			set = append(set, member)
		}
	}
	return set, true
}

// improve looks for a cheaper set under a rising limit. Unless it proves the best one cheapest, the order is exact no more.
func (e *enumeration) improve(first []int32) []int32 {
	best, least := first, e.priceOf(first)
	search := newHittingSearch(&e.meter, e.Prices)
	ask := func(chosen []int32, price int) (*correctionSet, bool) {
		chosen = sortedSet(chosen)
		if !e.exact || slices.ContainsFunc(e.found, func(set []int32) bool { return Contains(chosen, set) }) {
			return nil, false
		}
		switch t, enough := e.try(e.use, chosen, e.persistence()); {
		case enough:
			best, least, search.limit = chosen, price, price-1
		case t.Status == sat.Unknown:
			e.exact = false
		default:
			return e.learn(t), true
		}
		return nil, false
	}
	restore := e.meter.allow(e.Effort)
	for lowerBound := e.floor; lowerBound < least && e.exact; lowerBound = search.beyond {
		finished := search.search(slices.Clone(e.toMeet), min(lowerBound+lowerBound/8, least-1), ask)
		e.exact = e.exact && finished
	}
	restore()
	if least == e.priceOf(first) {
		return first
	}
	if !slices.ContainsFunc(e.pending, func(set []int32) bool { return slices.Equal(set, first) }) {
		e.pending = append(e.pending, first)
	}
	if !e.exact {
		best = e.shrink(e.use, best, Thorough)
	}
	return best
}
