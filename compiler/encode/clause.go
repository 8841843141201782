package encode

import (
	"math"
	"math/bits"
	"slices"

	"github.com/thus-lang/thus/compiler/internal/grow"
	"github.com/thus-lang/thus/solver/sat"
)

// target is the origin that clauses are written under. Any value but the two
// constants is a signal, and each clause then holds on condition that it does.
type target signal

const (
	required target = -1
	domains  target = -2
)

func (t target) isDefinition() bool { return t >= 0 }

// use gives the literal that stands for s in a clause, and sees to it that the
// literal will imply s.
func (e *Encoder) use(s signal) sat.Lit {
	g := e.gate(s)
	if !g.used[s&1] {
		if g.variable == noVariable {
			g.variable = e.newVar()
		}
		g.used[s&1] = true
		e.pending = append(e.pending, s)
	}
	return g.variable.Lit() ^ sat.Lit(s&1)
}

func (e *Encoder) useBothWays(s signal) sat.Lit {
	e.use(s.not())
	return e.use(s)
}

func (e *Encoder) definePending() {
	for i := 0; i < len(e.pending); i++ {
		e.expand(target(e.pending[i]), e.pending[i])
	}
	e.pending = e.pending[:0]
}

// clause writes that one of the signals holds.
func (e *Encoder) clause(to target, signals ...signal) {
	if slices.Contains(signals, always) {
		return
	}
	literals := e.literals[:0]
	for _, s := range signals {
		if s != never {
			literals = append(literals, e.use(s))
		}
	}
	switch to {
	case required:
		e.out.Required.Add(literals...)
	case domains:
		e.out.Domains.Add(literals...)
	default:
		guard := e.use(signal(to))
		literals = append(literals, guard.Not())
		e.out.Definitions.Add(literals...)
		e.out.Defined = grow.Append(e.out.Defined, guard.Var())
	}
	e.literals = literals
	e.charge(len(literals))
}

// expand writes that s holds, in terms of its gate's arguments.
func (e *Encoder) expand(to target, s signal) {
	arguments, holds := e.argumentsOf(s), !s.negated()
	switch e.gate(s).kind {
	case inputGate:
		e.clause(to, s)
	case andGate:
		e.expandAnd(to, arguments, holds)
	case parityGate:
		e.expandParity(to, arguments, holds)
	case majorityGate:
		for i, a := range arguments {
			e.clause(to, a.flipped(!holds), arguments[(i+1)%3].flipped(!holds))
		}
	case choiceGate:
		e.expandChoice(to, arguments[:len(arguments)/2], arguments[len(arguments)/2:], holds)
	case atMostOneGate:
		if holds {
			e.expandAtMostOne(to, arguments)
		} else {
			e.expand(to, e.totalizer(e.flags(arguments)).atMost(e, 1).not())
		}
	case familyGate:
		f, k := e.memberOf(arguments)
		f.expand(e, to, k, holds)
	}
}

func (e *Encoder) expandAnd(to target, conjuncts []signal, holds bool) {
	if !holds {
		negated := make([]signal, 0, 32)
		for _, s := range conjuncts {
			negated = append(negated, s.not())
		}
		e.clause(to, negated...)
		return
	}
	for _, s := range conjuncts {
		switch {
		case to.isDefinition() && !e.isShortClause(s):
			e.clause(to, s)
		case to != required || e.firstExpansion(s):
			e.expand(to, s)
		}
	}
}

// isShortClause reports whether s is cheaper to repeat than to name.
func (e *Encoder) isShortClause(s signal) bool {
	g := e.gate(s)
	return g.kind == andGate && s.negated() && g.end-g.start <= 4 && !g.used[1]
}

// firstExpansion keeps a conjunction that is reached along many paths from
// being written once for each.
func (e *Encoder) firstExpansion(s signal) bool {
	if s.negated() || e.gate(s).kind != andGate {
		return true
	}
	if e.expanded == nil {
		e.expanded = map[signal]bool{}
	}
	first := !e.expanded[s]
	e.expanded[s] = true
	return first
}

// expandParity forbids each choice of true arguments that has the wrong parity.
func (e *Encoder) expandParity(to target, arguments []signal, odd bool) {
	for choice := range uint(1) << len(arguments) {
		if (bits.OnesCount(choice)%2 == 1) == odd {
			continue
		}
		clause := [3]signal{never, never, never}
		for i, s := range arguments {
			clause[i] = s.flipped(choice>>i&1 == 1)
		}
		e.clause(to, clause[:]...)
	}
}

func (e *Encoder) expandChoice(to target, guards, options []signal, holds bool) {
	// The support is redundant, but propagates before any guard is known.
	support := make([]signal, len(options))
	for i, option := range options {
		support[i] = option.flipped(!holds)
		e.clause(to, guards[i].not(), support[i])
		if support[i] == always {
			support[i] = guards[i]
		}
	}
	e.clause(to, support...)
}

func (e *Encoder) expandAtMostOne(to target, signals []signal) {
	switch {
	case len(signals) <= e.limits.pairwise:
		for i, a := range signals {
			for _, b := range signals[:i] {
				e.clause(to, b.not(), a.not())
			}
		}
	case e.style == ForSearch:
		steps := make([]step, len(signals))
		for i, s := range signals {
			steps[i] = step{s, 1}
		}
		e.writeAtMost(to, steps, 1)
	default:
		e.expandSquare(to, signals)
	}
}

// expandSquare lays the signals of an at-most-one out in a square: two that hold would
// be in two rows or in two columns. That takes about 2n clauses and 2√n variables.
func (e *Encoder) expandSquare(to target, signals []signal) {
	width := int(math.Ceil(math.Sqrt(float64(len(signals)))))
	var rows, columns, column []signal
	for row := range slices.Chunk(signals, width) {
		rows = append(rows, e.or(row...))
	}
	for first := range width {
		column = column[:0]
		for i := first; i < len(signals); i += width {
			column = append(column, signals[i])
		}
		columns = append(columns, e.or(column...))
	}
	e.expandAtMostOne(to, rows)
	e.expandAtMostOne(to, columns)
}
