package global

// Subtour prevention, for a round trip.
//
// Rule: the arcs that hold make paths. While some node off a path is visited, the
// arc that would close the path cannot hold. If a path is closed, no node off it is visited.
//
// Reason: the arcs of the path, and the node off it.

import (
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// Tour is a round trip. The caller sees to it that exactly one arc leaves each node
// that is visited, and one enters it, and that none leaves or enters any other.
type Tour struct {
	Arcs    [][]sat.Lit // by the nodes that they leave and enter; false where there is none
	Visited []sat.Lit
}

type circuit struct {
	Tour
	handle  sat.Handle
	next    []int // of each node, or -1
	entered []bool
	walk    []int // that last met each node, from 1
	path    []int
}

// AddCircuit keeps the tour in one piece.
func AddCircuit(s *sat.Solver, when sat.Lit, tour Tour) {
	n := len(tour.Arcs)
	c := &circuit{Tour: tour, next: slices.Repeat([]int{-1}, n), entered: make([]bool, n), walk: make([]int, n)}
	c.handle = s.Add(c, when, sat.Cheap)
	for from, arcs := range tour.Arcs {
		s.WakeOn(tour.Visited[from], c.handle)
		for to, arc := range arcs {
			if s.Holds(arc) {
				c.next[from] = to
			}
			s.Listen(arc, c.handle, int32(from*n+to))
		}
	}
}

// Notify keeps the earlier of two arcs out of one node, which is undone last.
func (c *circuit) Notify(s *sat.Solver, tag int32) bool {
	if from, to := int(tag)/len(c.next), int(tag)%len(c.next); c.next[from] < 0 {
		c.next[from] = to
	}
	s.Wake(c.handle)
	return true
}

func (c *circuit) Undo(tag int32) {
	if from, to := int(tag)/len(c.next), int(tag)%len(c.next); c.next[from] == to {
		c.next[from] = -1
	}
}

func (c *circuit) Propagate(s *sat.Solver) bool {
	s.Charge(len(c.next))
	clear(c.entered)
	clear(c.walk)
	for _, to := range c.next {
		if to >= 0 {
			c.entered[to] = true
		}
	}
	// What is left after the paths lies on cycles.
	for _, onCycle := range []bool{false, true} {
		for first := range c.next {
			if c.walk[first] == 0 && c.entered[first] == onCycle && !c.follow(s, first) {
				return false
			}
		}
	}
	return true
}

// follow applies the rule to the path from a node.
func (c *circuit) follow(s *sat.Solver, first int) bool {
	c.path = c.path[:0]
	for at := first; at >= 0 && c.walk[at] == 0; at = c.next[at] {
		c.walk[at], c.path = first+1, append(c.path, at)
	}
	closing := c.Arcs[c.path[len(c.path)-1]][first]
	for node := 0; node < len(c.next) && !s.Holds(closing.Not()); node++ {
		visited := c.Visited[node]
		switch {
		case c.walk[node] == first+1:
		case s.Holds(visited):
			return s.Imply(closing.Not(), c.along(s, visited))
		case s.Holds(closing) && !s.Holds(visited.Not()) && !s.Imply(visited.Not(), c.along(s, closing)):
			return false
		}
	}
	return true
}

func (c *circuit) along(s *sat.Solver, also sat.Lit) *sat.Reason {
	why := s.Because()
	why.Lit(also)
	for i, to := range c.path[1:] {
		why.Lit(c.Arcs[c.path[i]][to])
	}
	return why
}
