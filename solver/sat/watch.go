package sat

import "slices"

// A watch asks for a clause to be visited when one of its literals turns false.
type watch struct {
	blocker Lit       // another literal of the clause; while it is true there is nothing to do
	clause  clauseRef // or binary: the clause is just the watched literal and the blocker
}

const binary clauseRef = -1

// watchTable keeps the watch lists of all literals in one array, so that the
// garbage collector has nothing to trace. A list that outgrows its room moves
// to the end with twice as much, which bounds the holes by the live space.
type watchTable struct {
	pool  []watch
	lists []watchList // by literal
}

type watchList struct{ start, size, room int32 }

// of is valid until a list grows.
func (t *watchTable) of(l Lit) []watch {
	list := t.lists[l]
	return t.pool[list.start : list.start+list.size]
}

func (t *watchTable) add(l Lit, w watch) {
	list := &t.lists[l]
	if list.size == list.room {
		t.move(list, max(4, 2*list.room))
	}
	t.pool[list.start+list.size] = w
	list.size++
}

// move puts a list at the end of the pool.
func (t *watchTable) move(list *watchList, room int32) {
	start := len(t.pool)
	t.pool = slices.Grow(t.pool, int(room))[:start+int(room)]
	copy(t.pool[start:], t.pool[list.start:list.start+list.size])
	list.start, list.room = int32(start), room
}

// makeRoom lets each list take extra[l] more watches without moving.
func (t *watchTable) makeRoom(extra []int32) {
	roomFor := func(l int) int32 {
		list := t.lists[l]
		if list.size+extra[l] <= list.room {
			return 0
		}
		// The spare room keeps a long list from doubling for the first watch that moves in.
		return max(list.size+extra[l]+extra[l]/8, 2*list.room)
	}
	total := 0
	for l := range extra {
		total += int(roomFor(l))
	}
	// The slack spares a copy of the whole pool when the first few lists move.
	t.pool = slices.Grow(t.pool, total+total/4)
	for l := range extra {
		if room := roomFor(l); room > 0 {
			t.move(&t.lists[l], room)
		}
	}
}
