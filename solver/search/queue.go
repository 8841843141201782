package search

import "slices"

// entry is a node that waits in a frontier.
type entry struct {
	f    float64
	h    float32 // only breaks ties
	node int32
}

// queue decides which node is expanded next.
type queue interface {
	push(entry)
	pop() entry
	len() int
	// inOrder lists the entries as pop would give them.
	inOrder() []entry
}

// fifo needs no storage, since breadth-first search queues every node once, as it is numbered.
type fifo struct{ first, end int32 }

func (q *fifo) push(entry) { q.end++ }
func (q *fifo) len() int   { return int(q.end - q.first) }

func (q *fifo) pop() entry {
	q.first++
	return entry{node: q.first - 1}
}

func (q *fifo) inOrder() (entries []entry) {
	for node := q.first; node < q.end; node++ {
		entries = append(entries, entry{node: node})
	}
	return entries
}

type lifo struct{ nodes column[int32] }

func (q *lifo) push(e entry) { q.nodes.push(e.node) }
func (q *lifo) pop() entry   { return entry{node: q.nodes.pop()} }
func (q *lifo) len() int     { return q.nodes.len }

func (q *lifo) inOrder() (entries []entry) {
	for i := q.nodes.len - 1; i >= 0; i-- {
		entries = append(entries, entry{node: *q.nodes.at(i)})
	}
	return entries
}

// heap gives the least f; among equals the one nearest the goal, and then the oldest.
type heap struct{ entries column[entry] }

func (e entry) before(other entry) bool {
	if e.f != other.f {
		return e.f < other.f
	}
	if e.h != other.h {
		return e.h < other.h
	}
	return e.node < other.node
}

func (q *heap) len() int { return q.entries.len }

func (q *heap) push(e entry) {
	q.entries.push(e)
	i := q.entries.len - 1
	for ; i > 0 && e.before(*q.entries.at((i - 1) / 2)); i = (i - 1) / 2 {
		*q.entries.at(i) = *q.entries.at((i - 1) / 2)
	}
	*q.entries.at(i) = e
}

func (q *heap) pop() entry {
	top, last := *q.entries.at(0), q.entries.pop()
	i, n := 0, q.entries.len
	for child := 1; child < n; i, child = child, 2*child+1 {
		if child+1 < n && q.entries.at(child+1).before(*q.entries.at(child)) {
			child++
		}
		if !q.entries.at(child).before(last) {
			break
		}
		*q.entries.at(i) = *q.entries.at(child)
	}
	*q.entries.at(i) = last
	return top
}

func (q *heap) inOrder() []entry {
	entries := make([]entry, q.len())
	for i := range entries {
		entries[i] = *q.entries.at(i)
	}
	slices.SortFunc(entries, func(a, b entry) int {
		if a.before(b) {
			return -1
		}
		return 1
	})
	return entries
}
