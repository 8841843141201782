package explain

import "github.com/thus-lang/thus/solver/sat"

// reason is a set of units and facts that entails something.
type reason struct {
	units   []int32
	facts   []sat.Lit
	weight  int  // what the method minimises: the cost, or the size for SMUS
	trimmed bool // nothing could be dropped
}

// target is something a step might derive, and what is known about its price.
type target struct {
	lit  sat.Lit // none for the contradiction
	rank int     // breaks ties

	// No step for it weighs less than floor. That stays true until a fact is
	// learnt that one of the counter-models in the proof falsifies.
	floor int
	proof int     // counts the proofs, so that the watches of old ones are ignored
	best  *reason // the lightest found; its facts may have been taken back
	spare *reason // a reason to fall back on once its facts are known
	spent int64   // the work on it since floor was last reset

	needs     []*need // from counter-models that falsify it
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

// watch ties a target's floor to an atom that its counter-models flip.
type watch struct {
	target *target
	proof  int
}

// queue is a heap of targets, the lowest floor first.
type queue []*target

func (q queue) Len() int { return len(q) }

func (q queue) Less(i, j int) bool {
	return q[i].floor < q[j].floor || q[i].floor == q[j].floor && q[i].rank < q[j].rank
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
