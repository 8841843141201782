package search

import (
	"slices"

	"github.com/thus-lang/thus/solver/internal/states"
)

// onPath looks for a state among the nodes of the path whose g is at least so much. In a tree none comes twice.
func (d *deepener) onPath(state State, g float64) bool {
	if d.Tree {
		return false
	}
	if d.branches[d.at].depth > shortPath {
		d.index.follow(d)
		i, found := d.index.last[states.Hash(state)]
		return found && d.branches[i].g >= g && states.Equal(d.state(i), state)
	}
	for i := d.at; i != none && d.branches[i].g >= g; i = d.branches[i].parent {
		if states.Equal(d.state(i), state) {
			return true
		}
	}
	return false
}

// pathIndex finds a state on a long path. It is brought up to date only when asked.
type pathIndex struct {
	last  map[uint64]int // from a hash to the deepest branch that has it
	nodes []indexed      // by depth
}

type indexed struct {
	id     int
	hash   uint64
	hidden int // what last had for the hash before, or none
}

// follow drops the nodes that the search has left, and adds those that it has entered.
func (x *pathIndex) follow(d *deepener) {
	if x.last == nil {
		x.last = map[uint64]int{}
	}
	var entered []int
	for i := d.at; i != none; i = d.branches[i].parent {
		if b := &d.branches[i]; b.depth < len(x.nodes) && x.nodes[b.depth].id == b.id {
			break
		}
		entered = append(entered, i)
	}
	for shared := d.branches[d.at].depth + 1 - len(entered); len(x.nodes) > shared; x.nodes = x.nodes[:len(x.nodes)-1] {
		if left := x.nodes[len(x.nodes)-1]; left.hidden == none {
			delete(x.last, left.hash)
		} else {
			x.last[left.hash] = left.hidden
		}
	}
	for _, i := range slices.Backward(entered) {
		node := indexed{d.branches[i].id, states.Hash(d.state(i)), none}
		if hidden, found := x.last[node.hash]; found {
			node.hidden = hidden
		}
		x.nodes, x.last[node.hash] = append(x.nodes, node), i
	}
}
