package sat

import "math/bits"

// activityQueue orders variables by how much they took part in recent conflicts
// (VSIDS). It holds at least the unassigned ones. Those that have never been in
// a conflict, in a large or easy problem nearly all, wait by number in a bit
// set, which is far cheaper than the heap.
type activityQueue struct {
	heap      []heapEntry
	positions []int32   // by variable: its place in the heap, or absent, or idle
	activity  []float64 // by variable
	increment float64   // grows, which is the same as all activities fading

	waiting     bitset // the idle variables that are in the queue
	firstWaiter int    // no word of waiting before this has a member
}

type heapEntry struct {
	activity float64
	v        Var
}

const (
	absent  = -1 // active, but not in the queue
	idle    = -2 // never bumped
	retired = -3 // not to be decided until it is bumped
)

func (q *activityQueue) reserve(n int) {
	known := len(q.activity)
	q.activity = extend(q.activity, n)
	q.positions = extend(q.positions, n)
	q.waiting = extend(q.waiting, n/64+1)
	for v := Var(known); v < Var(n); v++ {
		q.positions[v] = idle
		q.insert(v)
	}
}

func (q *activityQueue) insert(v Var) {
	switch q.positions[v] {
	case idle:
		q.waiting.add(int32(v))
		q.firstWaiter = min(q.firstWaiter, int(v>>6))
	case absent:
		q.heap = append(q.heap, heapEntry{})
		q.siftUp(v, len(q.heap)-1)
	}
}

// retire makes v wait for a bump, unless it is in the heap already.
func (q *activityQueue) retire(v Var) {
	if q.positions[v] < 0 {
		q.waiting.remove(int32(v))
		q.positions[v], q.activity[v] = retired, 0
	}
}

// enlist undoes retire.
func (q *activityQueue) enlist(v Var) {
	if q.positions[v] == retired {
		q.positions[v] = idle
		q.insert(v)
	}
}

const noVar Var = -1

// pop is noVar if the queue is empty.
func (q *activityQueue) pop() Var {
	if len(q.heap) == 0 {
		return q.popIdle()
	}
	top, last := q.heap[0].v, q.heap[len(q.heap)-1]
	q.heap = q.heap[:len(q.heap)-1]
	q.positions[top] = absent
	if len(q.heap) > 0 {
		q.siftDown(last)
	}
	return top
}

func (q *activityQueue) popIdle() Var {
	for q.firstWaiter < len(q.waiting) && q.waiting[q.firstWaiter] == 0 {
		q.firstWaiter++
	}
	if q.firstWaiter == len(q.waiting) {
		return noVar
	}
	v := int32(64*q.firstWaiter + bits.TrailingZeros64(q.waiting[q.firstWaiter]))
	q.waiting.remove(v)
	return Var(v)
}

func (q *activityQueue) bump(v Var, amount float64) {
	// The conversion forbids a fused multiply-add, which only some processors have.
	q.activity[v] += float64(amount * q.increment)
	switch at := q.positions[v]; at {
	case absent:
	case idle, retired:
		q.waiting.remove(int32(v))
		q.positions[v] = absent
		q.insert(v)
	default:
		q.siftUp(v, int(at))
	}
}

func (q *activityQueue) decay() {
	if q.increment /= activityDecay; q.increment < maxActivity {
		return
	}
	for v := range q.activity {
		q.activity[v] /= maxActivity
	}
	for i := range q.heap {
		q.heap[i].activity /= maxActivity
	}
	q.increment /= maxActivity
}

func (q *activityQueue) siftUp(v Var, at int) {
	heap, positions, entry := q.heap, q.positions, heapEntry{q.activity[v], v}
	for at > 0 {
		parent := (at - 1) / 2
		if heap[parent].activity >= entry.activity {
			break
		}
		heap[at], positions[heap[parent].v] = heap[parent], int32(at)
		at = parent
	}
	heap[at], positions[v] = entry, int32(at)
}

// siftDown puts an entry in the place of the top one.
func (q *activityQueue) siftDown(entry heapEntry) {
	heap, positions, at := q.heap, q.positions, 0
	for child := 1; child < len(heap); child = 2*at + 1 {
		if child+1 < len(heap) && heap[child+1].activity > heap[child].activity {
			child++
		}
		if heap[child].activity <= entry.activity {
			break
		}
		heap[at], positions[heap[child].v] = heap[child], int32(at)
		at = child
	}
	heap[at], positions[entry.v] = entry, int32(at)
}
