package search

import (
	"context"
	"errors"
	"math/big"
	"math/bits"

	"github.com/thus-lang/thus/solver/internal/states"
	"github.com/thus-lang/thus/solver/work"
)

// AnyDepth makes CountStates count all that can be reached.
const AnyDepth = -1

// ErrEndlessChance is the error for counting paths where chance can go on for ever.
var ErrEndlessChance = errors.New("chance can go on without end, so the paths cannot be counted")

// traversal visits the states of a graph breadth first.
type traversal struct {
	Problem
	expanded work.Meter
	nodes    *store
	next     Successors
}

func newTraversal(ctx context.Context, p Problem) *traversal {
	return &traversal{Problem: p, expanded: p.meter(ctx), nodes: storeOf(p.Start, p.maxStates())}
}

// expand stores the successors of a node, and calls visit, if any, with each edge.
func (f *traversal) expand(node int, visit func(choice, child int) error) error {
	if err := f.expanded.Add(1); err != nil {
		return err
	}
	if err := f.next.fill(f.Graph, f.nodes.At(node)); err != nil {
		return f.nodes.fault(f.Graph, node, err)
	}
	for i := range f.next.costs {
		child, _, err := f.nodes.add(f.next.state(i), node)
		if err == nil && visit != nil {
			err = visit(i, child)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *Problem) byChance(state State) (bool, error) {
	if p.Chance == nil {
		return false, nil
	}
	return p.Chance(state)
}

// expandIf expands a node if it is, or else is not, one of chance.
func (f *traversal) expandIf(chance bool, node int) error {
	is, err := f.byChance(f.nodes.At(node))
	if err != nil {
		return f.nodes.fault(f.Graph, node, err)
	}
	if is != chance {
		return nil
	}
	return f.expand(node, nil)
}

// CountStates counts the states whose shortest path from the start has that depth.
func CountStates(ctx context.Context, p Problem, depth int) (int, error) {
	f := newTraversal(ctx, p)
	// The nodes of one depth have consecutive numbers.
	first := 0
	for level := 0; first < f.nodes.Len(); level++ {
		for node := first; f.Chance != nil && node < f.nodes.Len(); node++ {
			if err := f.expandIf(true, node); err != nil {
				return 0, err
			}
		}
		end := f.nodes.Len()
		if level == depth {
			return end - first, nil
		}
		for ; first < end; first++ {
			if err := f.expandIf(false, first); err != nil {
				return 0, err
			}
		}
	}
	if depth == AnyDepth {
		return f.nodes.Len(), nil
	}
	return 0, nil
}

// layer is the ends of some paths, with how many lead to each.
type layer struct {
	nodes *store
	small column[uint64]
	large map[int]*big.Int // what small could not hold, for the few nodes that need it
}

func (l *layer) paths(node int) *big.Int {
	n := new(big.Int).SetUint64(*l.small.at(node))
	if more := l.large[node]; more != nil {
		n.Add(n, more)
	}
	return n
}

// add extends to a state the paths that end in a node of another layer.
func (l *layer) add(state State, from *layer, node int) error {
	to, added, err := l.nodes.add(state, none)
	if err != nil {
		return err
	}
	if added {
		l.small.push(0)
	}
	if sum, carry := bits.Add64(*l.small.at(to), *from.small.at(node), 0); carry == 0 && from.large[node] == nil {
		*l.small.at(to) = sum
		return nil
	}
	n := l.paths(to)
	l.large[to], *l.small.at(to) = n.Add(n, from.paths(node)), 0
	return nil
}

// pathCounter merges paths that meet while their ends fit in memory, and then follows each on its own.
type pathCounter struct {
	Problem
	expanded work.Meter
	levels   []*Successors
}

// CountPaths counts the paths from the start that have exactly that depth, and do not end with chance.
func CountPaths(ctx context.Context, p Problem, depth int) (*big.Int, error) {
	c := &pathCounter{Problem: p, expanded: p.meter(ctx)}
	total, err := c.count(depth)
	if _, faulty := errors.AsType[*Fault](err); faulty {
		// Layers keep no paths. The same mistake comes up no deeper in a traversal, which does.
		if _, withPath := CountStates(ctx, p, depth); withPath != nil {
			err = withPath
		}
	}
	return total, err
}

func (c *pathCounter) newLayer() *layer {
	return &layer{nodes: &store{Set: states.New(len(c.Start)), limit: max(c.maxStates()/2, 1)}, large: map[int]*big.Int{}}
}

func (c *pathCounter) count(depth int) (*big.Int, error) {
	ends := c.newLayer()
	_, _, _ = ends.nodes.add(c.Start, none) // there is room for one
	ends.small.push(1)
	for chances := 0; depth > 1 && ends.nodes.Len() > 0; {
		next, byChance, err := c.advance(ends)
		if _, full := errors.AsType[*LimitError](err); full {
			break
		} else if err != nil {
			return nil, err
		}
		if ends, chances = next, chances+1; !byChance {
			depth, chances = depth-1, 0
		} else if chances > maxChances {
			return nil, ErrEndlessChance
		}
	}
	total := new(big.Int)
	for node := range ends.nodes.Len() {
		n, err := c.follow(ends.nodes.At(node), depth, 0)
		if err != nil {
			return nil, err
		}
		paths := ends.paths(node)
		total.Add(total, paths.Mul(paths, new(big.Int).SetUint64(n)))
	}
	return total, nil
}

// advance extends the paths that chance goes on with, or if there are none, all of them.
func (c *pathCounter) advance(ends *layer) (next *layer, byChance bool, err error) {
	chance := make([]bool, ends.nodes.Len())
	for node := range chance {
		if chance[node], err = c.byChance(ends.nodes.At(node)); err != nil {
			return nil, false, &Fault{Err: err}
		}
		byChance = byChance || chance[node]
	}
	next = c.newLayer()
	for node := 0; node < len(chance) && err == nil; node++ {
		if byChance && !chance[node] {
			err = next.add(ends.nodes.At(node), ends, node)
			continue
		}
		var edges *Successors
		edges, err = c.expand(ends.nodes.At(node), 0)
		for i := 0; err == nil && i < len(edges.costs); i++ {
			err = next.add(edges.state(i), ends, node)
		}
	}
	return next, byChance, err
}

// expand fills the storage of one level of recursion.
func (c *pathCounter) expand(state State, level int) (*Successors, error) {
	if level == len(c.levels) {
		c.levels = append(c.levels, &Successors{})
	}
	if err := c.levels[level].fill(c.Graph, state); err != nil {
		return nil, &Fault{Err: err}
	}
	return c.levels[level], c.expanded.Add(1)
}

// follow counts the paths of a depth one by one, so their number fits a word.
func (c *pathCounter) follow(state State, depth, level int) (total uint64, err error) {
	if depth == 0 {
		return 1, nil
	}
	chance, err := c.byChance(state)
	switch {
	case err != nil:
		return 0, &Fault{Err: err}
	case chance && level > maxChances:
		return 0, ErrEndlessChance
	case level > maxDepth:
		return 0, &LimitError{maxDepth}
	case !chance:
		depth--
	}
	edges, err := c.expand(state, level)
	for i := 0; err == nil && i < len(edges.costs); i++ {
		var n uint64
		n, err = c.follow(edges.state(i), depth, level+1)
		total += n
	}
	return total, err
}
