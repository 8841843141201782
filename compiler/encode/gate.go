package encode

import (
	"slices"

	"github.com/thus-lang/thus/compiler/internal/grow"
	"github.com/thus-lang/thus/compiler/internal/hashed"
	"github.com/thus-lang/thus/solver/sat"
)

// signal is the output of a gate, or its negation.
type signal int32

const (
	always signal = 0
	never  signal = 1
)

func constantSignal(holds bool) signal { return always.flipped(!holds) }

func (s signal) not() signal   { return s ^ 1 }
func (s signal) negated() bool { return s&1 == 1 }

func (s signal) flipped(flip bool) signal {
	if flip {
		return s.not()
	}
	return s
}

func negations(signals []signal) []signal {
	negated := make([]signal, len(signals))
	for i, s := range signals {
		negated[i] = s.not()
	}
	return negated
}

type gateKind uint8

const (
	andGate       gateKind = iota // all arguments hold
	inputGate                     // a part of a variable of the model
	parityGate                    // an odd number of two or three arguments hold
	majorityGate                  // two of three arguments hold
	choiceGate                    // guards, of which exactly one holds, then the option of each
	atMostOneGate                 // no two arguments hold
	familyGate                    // the arguments number a family and one of its members
)

type gate struct {
	start, end int32 // of its arguments
	variable   sat.Var
	kind       gateKind
	used       [2]bool // whether a clause has the signal, and its negation
}

const noVariable sat.Var = -1

// gateSize is what a gate is charged besides its arguments.
const gateSize = 4

// A family is a gate for each integer k, such as the bounds on one sum. A
// member's arguments are made only when its clauses are.
type family interface {
	// expand writes the clauses which say that member k holds, or that it does not.
	expand(e *Encoder, to target, k int64, holds bool)
}

// circuit keeps each distinct gate once. Gate 0 is the empty conjunction.
type circuit struct {
	gates     []gate
	arguments []signal
	families  []family

	index hashed.Index[signal] // of every gate but the inputs and gate 0
}

func newCircuit() circuit {
	return circuit{gates: []gate{{variable: noVariable}}, index: hashed.NewIndex[signal]()}
}

// gate is valid until another is added.
func (c *circuit) gate(s signal) *gate { return &c.gates[s>>1] }

func (c *circuit) argumentsOf(s signal) []signal {
	g := c.gate(s)
	return c.arguments[g.start:g.end:g.end]
}

func (e *Encoder) addGate(kind gateKind, arguments []signal) signal {
	e.charge(gateSize + len(arguments))
	start := len(e.arguments)
	e.arguments = grow.Append(e.arguments, arguments...)
	e.gates = grow.Append(e.gates, gate{start: int32(start), end: int32(len(e.arguments)), variable: noVariable, kind: kind})
	return signal(len(e.gates)-1) << 1
}

// intern finds or adds a gate.
func (e *Encoder) intern(kind gateKind, arguments ...signal) signal {
	hash := hashed.Hash(0).Mix(uint64(kind))
	for _, s := range arguments {
		hash = hash.Mix(uint64(s))
	}
	for s := range e.index.Candidates(hash) {
		if e.gate(s).kind == kind && slices.Equal(e.argumentsOf(s), arguments) {
			return s
		}
	}
	s := e.addGate(kind, arguments)
	e.index.Add(hash, s)
	return s
}

// inputs are n new signals that nothing defines.
func (e *Encoder) inputs(n int) []signal {
	signals := make([]signal, n)
	for i := range signals {
		signals[i] = e.input(e.newVar())
	}
	return signals
}

func (e *Encoder) input(v sat.Var) signal {
	s := e.addGate(inputGate, nil)
	e.gate(s).variable, e.gate(s).used = v, [2]bool{true, true}
	return s
}

func (e *Encoder) newVar() sat.Var {
	e.vars = e.Vars() + 1
	return sat.Var(e.vars - 1)
}

type familyID int32

func (e *Encoder) addFamily(f family) familyID {
	e.families = grow.Append(e.families, f)
	return familyID(len(e.families) - 1)
}

func (e *Encoder) member(id familyID, k int64) signal {
	return e.intern(familyGate, signal(id), signal(k>>32), signal(k))
}

// memberOf is the inverse of member.
func (c *circuit) memberOf(arguments []signal) (family, int64) {
	return c.families[arguments[0]], int64(arguments[1])<<32 | int64(uint32(arguments[2]))
}
