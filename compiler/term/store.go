// Package term holds ground formulas and integer terms over unknowns.
//
// A Store keeps each distinct term once, children before parents, so equal
// subterms are shared and a term is a small integer. The constructors fold
// constants and normalise, using nothing but the variables' domains.
//
// Terms are total. Where the language's term is undefined (a division by zero,
// a Select with no guard true) the value is arbitrary, and whoever builds the
// term also builds the formula that masks it.
package term

import (
	"slices"

	"github.com/thus-lang/thus/compiler/internal/grow"
	"github.com/thus-lang/thus/compiler/internal/hashed"
)

// ID numbers a node of a Store.
type ID int32

// Formula is a truth-valued node, or its negation.
type Formula int32

// Number is an integer-valued node.
type Number ID

// Var numbers the variables of a Store from 0.
type Var int32

// The constant formulas.
const (
	True  Formula = 0
	False Formula = 1
)

// Truth is the constant formula for b.
func Truth(b bool) Formula {
	if b {
		return True
	}
	return False
}

// Formula is the formula that holds when the node does.
func (id ID) Formula() Formula { return Formula(id << 1) }

// ID is the node that f asserts or denies.
func (f Formula) ID() ID { return ID(f >> 1) }

// Not is the negation of f.
func (f Formula) Not() Formula { return f ^ 1 }

// Negated reports whether f denies its node.
func (f Formula) Negated() bool { return f&1 == 1 }

// ID is the node of n.
func (n Number) ID() ID { return ID(n) }

// Op is the kind of a node. The comments use the fields of Node.
type Op uint8

// The formulas, then the numbers.
const (
	OpTrue       Op = iota
	OpAtom          // the Boolean variable Ints[0]
	OpAnd           // all Formulas hold; `or` is its dual
	OpXor           // exactly one of two Formulas holds
	OpIf            // Formulas[1] if Formulas[0], else Formulas[2]
	OpEqual         // Numbers[0] = Ints[0]
	OpAtMost        // Numbers[0] <= Ints[0]
	OpDistinct      // no two of three or more Numbers are equal
	OpCumulative    // see Node.Resource
	OpCircuit       // see Node.Tour

	OpVariable // the integer variable Ints[0]; Ints[1:] lists its values if they have gaps
	OpSum      // see Node.Linear; a constant is a sum of nothing
	OpProduct  // Numbers[0] * Numbers[1]
	OpDiv      // Numbers[0] div Numbers[1], rounded down
	OpMod      // Numbers[0] mod Numbers[1], with the sign of the divisor
	OpAbs      // |Numbers[0]|
	OpMax      // the largest of Numbers
	OpMin      // the smallest of Numbers
	OpSelect   // Numbers[i] if Formulas[i] is the only guard that holds
	OpTable    // see Node.Table
)

// IsNumber reports whether nodes of this kind are Numbers.
func (op Op) IsNumber() bool { return op >= OpVariable }

// Node is a view of one node. Its slices must not be changed.
type Node struct {
	Op       Op
	Formulas []Formula
	Numbers  []Number
	Ints     []int64
}

// Var is the variable of an OpAtom or OpVariable.
func (n Node) Var() Var { return Var(n.Ints[0]) }

// Linear reads an OpSum: the weight of each of its Formulas (which count 1
// when they hold), the weight of each of its Numbers, and a constant.
// No weight is zero, no Formula is negated and no Number is itself a sum.
func (n Node) Linear() (formulaWeights, numberWeights []int64, constant int64) {
	last := len(n.Ints) - 1
	return n.Ints[:len(n.Formulas)], n.Ints[len(n.Formulas):last], n.Ints[last]
}

// IsDifference reports whether the node is Numbers[0] - Numbers[1].
func (n Node) IsDifference() bool {
	return n.Op == OpSum && len(n.Numbers) == 2 && slices.Equal(n.Ints, []int64{1, -1, 0})
}

// Operands lists its Formulas and then its Numbers.
func (n Node) Operands() []ID {
	ids := make([]ID, 0, len(n.Formulas)+len(n.Numbers))
	for _, f := range n.Formulas {
		ids = append(ids, f.ID())
	}
	for _, number := range n.Numbers {
		ids = append(ids, number.ID())
	}
	return ids
}

// Table reads an OpTable, which is to[i] when Numbers[0] = from[i]. from ascends.
func (n Node) Table() (from, to []int64) {
	return n.Ints[:len(n.Ints)/2], n.Ints[len(n.Ints)/2:]
}

// Store holds terms. It only grows, so a term stays valid, until Truncate.
type Store struct {
	nodes    []storedNode
	formulas []Formula
	numbers  []Number
	ints     []int64
	vars     []ID
	circuits bool

	index hashed.Index[ID] // of every node but True
}

// storedNode holds where a node's arguments end; they start where the
// previous node's do.
type storedNode struct {
	formulas, numbers, ints int32
	op                      Op
	low, high               int64
}

// NewStore is a store that holds only True.
func NewStore() *Store {
	return &Store{nodes: []storedNode{{op: OpTrue}}, index: hashed.NewIndex[ID]()}
}

// Len is the number of nodes.
func (s *Store) Len() int { return len(s.nodes) }

// Size counts nodes and their arguments, and so measures memory.
func (s *Store) Size() int { return len(s.nodes) + len(s.formulas) + len(s.numbers) + len(s.ints) }

// Truncate keeps only the first nodes, and frees the memory of the rest.
func (s *Store) Truncate(nodes int) {
	if nodes == len(s.nodes) {
		return
	}
	last := s.nodes[nodes-1]
	vars, _ := slices.BinarySearch(s.vars, ID(nodes))
	*s = Store{
		nodes: slices.Clone(s.nodes[:nodes]), formulas: slices.Clone(s.formulas[:last.formulas]), numbers: slices.Clone(s.numbers[:last.numbers]),
		ints: slices.Clone(s.ints[:last.ints]), vars: slices.Clone(s.vars[:vars]), index: hashed.NewIndex[ID](),
	}
	for id := ID(1); int(id) < nodes; id++ {
		s.index.Add(s.Node(id).hash(), id)
	}
}

// Op is the kind of a node.
func (s *Store) Op(id ID) Op { return s.nodes[id].op }

// Node gives the kind and the arguments of a node.
func (s *Store) Node(id ID) Node {
	if id == 0 {
		return Node{}
	}
	before, node := &s.nodes[id-1], &s.nodes[id]
	return Node{
		Op:       node.op,
		Formulas: s.formulas[before.formulas:node.formulas:node.formulas],
		Numbers:  s.numbers[before.numbers:node.numbers:node.numbers],
		Ints:     s.ints[before.ints:node.ints:node.ints],
	}
}

// Bounds encloses the values that n takes wherever it is defined.
func (s *Store) Bounds(n Number) (low, high int64) { return s.nodes[n].low, s.nodes[n].high }

// intern finds or adds a node.
func (s *Store) intern(node Node, low, high int64) ID {
	hash := node.hash()
	for id := range s.index.Candidates(hash) {
		if s.Node(id).equal(node) {
			return id
		}
	}
	id := ID(len(s.nodes))
	s.formulas = grow.Append(s.formulas, node.Formulas...)
	s.numbers = grow.Append(s.numbers, node.Numbers...)
	s.ints = grow.Append(s.ints, node.Ints...)
	s.nodes = grow.Append(s.nodes, storedNode{
		formulas: int32(len(s.formulas)), numbers: int32(len(s.numbers)), ints: int32(len(s.ints)),
		op: node.Op, low: low, high: high,
	})
	s.index.Add(hash, id)
	return id
}

func (s *Store) formula(node Node) Formula { return s.intern(node, 0, 1).Formula() }

// number gives a constant when the bounds leave no choice.
func (s *Store) number(node Node, low, high int64) Number {
	if low == high {
		return s.Constant(low)
	}
	return Number(s.intern(node, low, high))
}

func (n Node) hash() hashed.Hash {
	hash := hashed.Hash(0).Mix(uint64(n.Op))
	for _, f := range n.Formulas {
		hash = hash.Mix(uint64(f))
	}
	for _, number := range n.Numbers {
		hash = hash.Mix(uint64(number))
	}
	for _, k := range n.Ints {
		hash = hash.Mix(uint64(k))
	}
	return hash
}

func (n Node) equal(other Node) bool {
	return n.Op == other.Op && slices.Equal(n.Formulas, other.Formulas) &&
		slices.Equal(n.Numbers, other.Numbers) && slices.Equal(n.Ints, other.Ints)
}
