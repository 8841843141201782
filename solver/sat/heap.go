package sat

// activityHeap orders variables by how much they took part in recent conflicts
// (VSIDS), and then by number. It holds at least the unassigned variables.
type activityHeap struct {
	heap      []Var
	positions []int32   // by variable; absent if it is not in the heap
	activity  []float64 // by variable
	increment float64   // grows, which is the same as all activities fading
}

const (
	absent        = -1
	activityDecay = 0.95
	maxActivity   = 1e100
)

func (h *activityHeap) reserve(n int) {
	known, size := len(h.activity), len(h.heap)
	h.activity = extend(h.activity, n)
	h.positions = extend(h.positions, n)
	h.heap = extend(h.heap, size+n-known)
	for i := range n - known {
		h.place(Var(known+i), size+i)
	}
}

func (h *activityHeap) insert(v Var) {
	if h.positions[v] == absent {
		h.push(v)
	}
}

func (h *activityHeap) push(v Var) {
	h.heap = append(h.heap, v)
	h.siftUp(v, len(h.heap)-1)
}

func (h *activityHeap) pop() Var {
	top, last := h.heap[0], h.heap[len(h.heap)-1]
	h.heap = h.heap[:len(h.heap)-1]
	h.positions[top] = absent
	if len(h.heap) > 0 {
		h.siftDown(last, 0)
	}
	return top
}

func (h *activityHeap) bump(v Var, amount float64) {
	// The conversion forbids a fused multiply-add, which only some processors have.
	h.activity[v] += float64(amount * h.increment)
	if at := h.positions[v]; at != absent {
		h.siftUp(v, int(at))
	}
}

func (h *activityHeap) decay() {
	h.increment /= activityDecay
	if h.increment > maxActivity {
		for v := range h.activity {
			h.activity[v] /= maxActivity
		}
		h.increment /= maxActivity
	}
}

func (h *activityHeap) before(a, b Var) bool {
	return h.activity[a] > h.activity[b] || h.activity[a] == h.activity[b] && a < b
}

func (h *activityHeap) place(v Var, at int) {
	h.heap[at] = v
	h.positions[v] = int32(at)
}

func (h *activityHeap) siftUp(v Var, at int) {
	for at > 0 && h.before(v, h.heap[(at-1)/2]) {
		h.place(h.heap[(at-1)/2], at)
		at = (at - 1) / 2
	}
	h.place(v, at)
}

func (h *activityHeap) siftDown(v Var, at int) {
	for child := 2*at + 1; child < len(h.heap); child = 2*at + 1 {
		if child+1 < len(h.heap) && h.before(h.heap[child+1], h.heap[child]) {
			child++
		}
		if !h.before(h.heap[child], v) {
			break
		}
		h.place(h.heap[child], at)
		at = child
	}
	h.place(v, at)
}
