package explain

import (
	"container/heap"
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// target is something a step might derive, and what is known about its price.
type target struct {
	lit  sat.Lit // none for the contradiction
	rank int     // breaks ties

	// No step for it weighs less than lowerBound. That stays true until a fact is
	// learnt that one of the counter-models in the proof falsifies.
	lowerBound int
	proof      int     // counts the proofs, so that the watches of old ones are ignored
	best       *reason // the lightest found; its facts may have been taken back
	spare      *reason // a reason to fall back on once its facts are known
	spent      int64   // the work on it since lowerBound was last reset

	sets      []*correctionSet // from counter-models that falsify it
	verdict   verdict
	estimated int // the last estimate that reached it
	place     int // in the queue, or none
}

// verdict says whether a target follows from the givens and all units.
type verdict uint8

const (
	unsettled verdict = iota
	follows
	doesNotFollow
)

// watch ties a target's lower bound to an atom that its counter-models flip.
type watch struct {
	target *target
	proof  int
}

// queue is a heap of targets, the lowest bound first.
type queue []*target

func (q queue) Len() int { return len(q) }

func (q queue) Less(i, j int) bool {
	return q[i].lowerBound < q[j].lowerBound || q[i].lowerBound == q[j].lowerBound && q[i].rank < q[j].rank
}

func (q queue) Swap(i, j int) {
	q[i], q[j] = q[j], q[i]
	q[i].place, q[j].place = i, j
}

func (q *queue) Push(item any) {
	t := item.(*target)
	t.place, *q = len(*q), append(*q, t)
}

func (q *queue) Pop() any {
	t := (*q)[len(*q)-1]
	t.place, *q = none, (*q)[:len(*q)-1]
	return t
}

func (s *state) target(lit sat.Lit) *target {
	if lit == none {
		return s.contradiction
	}
	if s.targets[lit] == nil {
		s.targets[lit] = &target{lit: lit, place: none}
	}
	return s.targets[lit]
}

// candidates lists the literals of the atoms that could follow.
func (s *state) candidates(atoms []sat.Var) []sat.Lit {
	lits := make([]sat.Lit, 0, len(atoms))
	for _, v := range atoms {
		for _, lit := range []sat.Lit{v.Lit(), v.Lit().Not()} {
			if s.known[lit] == 0 && (s.reference[lit] || !s.consistent) {
				lits = append(lits, lit)
			}
		}
	}
	return lits
}

// aim makes the undecided ones among these literals the targets to choose
// from. Of two equally cheap, the earlier wins.
func (s *state) aim(lits []sat.Lit) {
	for _, t := range s.queue {
		t.place = none
	}
	s.queue, s.filtered = s.queue[:0], !s.consistent
	for rank, lit := range lits {
		t := s.target(lit)
		if t.place == none && t.verdict != doesNotFollow && (lit == none || s.known[lit] == 0) {
			t.rank = rank
			s.queue.Push(t)
		}
	}
	heap.Init(&s.queue)
}

func (s *state) dequeue(t *target) {
	if t != nil && t.place != none {
		heap.Remove(&s.queue, t.place)
	}
}

// filter drops the targets that do not follow. A search for a step would find
// that out too, but only after trying every set of units.
func (s *state) filter() {
	if s.filtered {
		return
	}
	var doubtful []sat.Var
	for _, t := range s.queue {
		if t.verdict == unsettled {
			doubtful = append(doubtful, t.lit.Var())
		}
	}
	if len(doubtful) > 0 {
		entailed, done := s.entailed(s.assuming(s.allUnits(), s.knownFacts), sortedSet(doubtful))
		if !done {
			return
		}
		for _, lit := range entailed {
			s.targets[lit].verdict = follows
		}
	}
	for _, t := range slices.Clone(s.queue) {
		if t.verdict != follows {
			t.verdict = doesNotFollow
			s.dequeue(t)
		}
	}
	s.filtered = true
}
