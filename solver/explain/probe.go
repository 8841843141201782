package explain

import (
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// none stands for no clause and no literal.
const none = -1

// probe finds models that differ little from a reference assignment, at a cost
// that depends on the difference and not on the size of the problem.
//
// A variable that the search has not assigned keeps its reference value, so a
// clause needs attention only once every literal that the reference makes true
// in it has been flipped. Such clauses wait on the agenda, and the search ends
// when none is left. Facts are values that are there before it starts: they are
// never propagated, only run into. Conflicts lead to backjumps, but what they
// teach is kept only as the reason for one literal, since most probes meet few.
type probe struct {
	*theory
	reference []bool  // for each literal
	broken    []int32 // the clauses that the reference falsifies

	active  []bool // for each owner
	inForce []int32

	// value gives 1, -1 or 0 for each literal. It is one of two tables:
	// all known facts, or only those held.
	value, every, few []int8
	known             []int8 // the known facts alone, without what the search assigns
	knownFacts, held  []sat.Lit
	holding           bool

	trail       []sat.Lit
	propagated  int
	level       []int32
	reason      []int32
	decisions   []decision
	agenda      []int32
	agendaPlace []int32 // for each clause, where it was last put
	settled     int     // the agenda's clauses before this one are satisfied
	lemmas      []lemma
	lemmaLits   []sat.Lit
	premises    []int32

	backoff       backoff
	conflictLimit int // after which the theory is asked
	supposed      sat.Lit
	conflict      int32 // after Unsat: the false clause, or none if the theory answered
	deferred      bool  // the theory answered

	seen, seenOwner marks
	stack, reasons  []int32
	blamed          []int32 // the problem's clauses in the last trace
}

// decision records where to return to when it is undone.
type decision struct {
	trail, agenda, settled int
}

func newProbe(t *theory, reference []bool) *probe {
	p := &probe{
		theory:        t,
		reference:     reference,
		active:        make([]bool, t.always+1),
		known:         make([]int8, 2*t.Vars),
		every:         make([]int8, 2*t.Vars),
		few:           make([]int8, 2*t.Vars),
		level:         make([]int32, t.Vars),
		reason:        slices.Repeat([]int32{none}, t.Vars),
		agendaPlace:   make([]int32, t.clauses.Len()),
		conflictLimit: t.firstConflictLimit,
		seen:          newMarks(t.Vars),
		seenOwner:     newMarks(int(t.always) + 1),
	}
	p.value = p.every
	p.active[t.always] = true
	for c := range int32(t.clauses.Len()) {
		if p.falsified(c) {
			p.broken = append(p.broken, c)
		}
	}
	return p
}

func set(table []int8, lit sat.Lit)   { table[lit], table[lit.Not()] = 1, -1 }
func unset(table []int8, lit sat.Lit) { table[lit], table[lit.Not()] = 0, 0 }

// enforce makes these the active units.
func (p *probe) enforce(units []int32) {
	for _, u := range p.inForce {
		p.active[u] = false
	}
	p.inForce = append(p.inForce[:0], units...)
	for _, u := range units {
		p.active[u] = true
	}
}

// holdKnown makes later searches keep every known fact.
func (p *probe) holdKnown() {
	p.undo(0)
	p.value, p.holding = p.every, false
}

// holdOnly makes later searches keep just these known facts.
func (p *probe) holdOnly(facts []sat.Lit) {
	p.undo(0)
	for _, fact := range p.held {
		unset(p.few, fact)
	}
	p.held = append(p.held[:0], facts...)
	for _, fact := range facts {
		set(p.few, fact)
	}
	p.meter.Spent += int64(len(facts))
	p.value, p.holding = p.few, true
}

// deny looks for a model of the active units and the held facts in which the
// literal, unless it is none, is false. The answer stands until the next call.
func (p *probe) deny(lit sat.Lit) sat.Status {
	return p.denyWithin(lit, p.conflictLimit)
}

// denyWithin is deny, but gives up after that many conflicts, if they are fewer than its conflict limit.
func (p *probe) denyWithin(lit sat.Lit, conflicts int) sat.Status {
	p.undo(0)
	p.meter.Spent += 8
	p.supposed, p.deferred = none, false
	p.restart()
	if lit != none {
		p.supposed = lit.Not()
		p.assign(p.supposed, none)
	}
	for _, c := range p.broken {
		if p.active[p.owner[c]] && !p.visit(c) {
			p.conflict = c
			return sat.Unsat
		}
	}
	if status := p.search(min(conflicts, p.conflictLimit)); status != sat.Unknown || conflicts < p.conflictLimit {
		return status
	}
	return p.askTheory()
}

// restart makes everything assigned so far the root of a new search.
func (p *probe) restart() {
	if len(p.decisions) > 0 {
		for _, lit := range p.trail[p.decisions[0].trail:] {
			p.level[lit.Var()] = 0
		}
	}
	p.decisions, p.agenda, p.settled = p.decisions[:0], p.agenda[:0], 0
	p.lemmas, p.lemmaLits, p.premises = p.lemmas[:0], p.lemmaLits[:0], p.premises[:0]
}

func (p *probe) search(conflicts int) sat.Status {
	for !p.meter.stopped() {
		if p.conflict = p.propagate(); p.conflict == none {
			if !p.decide() {
				return sat.Sat
			}
			continue
		}
		if len(p.decisions) == 0 {
			return sat.Unsat
		}
		if conflicts--; conflicts < 0 {
			break
		}
		p.backjump(p.conflict)
	}
	return sat.Unknown
}

func (p *probe) assign(lit sat.Lit, reason int32) {
	set(p.value, lit)
	p.level[lit.Var()], p.reason[lit.Var()] = int32(len(p.decisions)), reason
	p.trail = append(p.trail, lit)
}

// undo cuts the trail to that length.
func (p *probe) undo(length int) {
	for _, lit := range p.trail[length:] {
		unset(p.value, lit)
		p.level[lit.Var()], p.reason[lit.Var()] = 0, none
	}
	p.trail, p.propagated = p.trail[:length], length
	if length == 0 {
		p.decisions = p.decisions[:0]
	}
}

// propagate returns a false clause, or none.
func (p *probe) propagate() int32 {
	for p.propagated < len(p.trail) {
		runs := p.runsOf(p.trail[p.propagated].Not())
		p.propagated++
		p.meter.Spent += 1 + int64(len(runs)>>2)
		for _, r := range runs {
			if !p.active[r.owner] {
				continue
			}
			if conflict := p.visitRun(r); conflict != none {
				return conflict
			}
		}
	}
	return none
}

// visitRun visits the clauses of a run whose literal is false.
func (p *probe) visitRun(r run) int32 {
	p.meter.Spent += int64(r.to - r.from)
	for _, u := range p.uses[r.from:r.to] {
		second, third := p.value[u.second], int8(-1)
		if second > 0 {
			continue
		}
		if u.third >= 0 {
			third = p.value[u.third]
		}
		switch {
		case third > 0:
		case u.third == long:
			if !p.visit(u.clause) {
				return u.clause
			}
		case second < 0 && third < 0:
			return u.clause
		case third < 0:
			p.assign(u.second, u.clause)
		case second < 0:
			p.assign(u.third, u.clause)
		case !p.reference[u.second] && !p.reference[u.third]:
			p.postpone(u.clause)
		}
	}
	return none
}

// visit propagates a clause or puts it on the agenda, if it needs either.
// It reports false if the clause is false.
func (p *probe) visit(c int32) bool {
	free, last := 0, sat.Lit(none)
	clause := p.clauses.Clause(int(c))
	p.meter.Spent += int64(len(clause) >> 4)
	at := int(p.agendaPlace[c])
	safe := at < len(p.agenda) && p.agenda[at] == c // if it is not unit, it needs nothing
	// Decisions try a clause from the front, so its free literals gather at the back.
	for i := len(clause) - 1; i >= 0; i-- {
		lit := clause[i]
		switch value := p.value[lit]; {
		case value > 0:
			return true
		case value == 0:
			free, last, safe = free+1, lit, safe || p.reference[lit]
			if safe && free > 1 {
				return true
			}
		}
	}
	switch free {
	case 0:
		return false
	case 1:
		p.assign(last, c)
	default:
		p.postpone(c)
	}
	return true
}

// askTheory puts the current question to the CDCL solver, and its model on the trail.
func (p *probe) askTheory() sat.Status {
	p.undo(0)
	if p.meter.stopped() {
		return sat.Unknown
	}
	facts := p.knownFacts
	if p.holding {
		facts = p.held
	}
	assumptions := p.assuming(p.inForce, facts)
	assumptions = slices.DeleteFunc(assumptions, func(lit sat.Lit) bool {
		return int(lit.Var()) < p.Vars && p.value[lit] == 0
	})
	if p.supposed != none {
		assumptions = append(assumptions, p.supposed)
	}
	solver := p.engine()
	for lit, holds := range p.reference {
		if holds {
			solver.Prefer(sat.Lit(lit))
		}
	}
	if p.deferred = true; p.conflictLimit > minConflictLimit {
		p.conflictLimit /= 2
	}
	status := p.solve(assumptions)
	if status == sat.Sat {
		for lit, holds := range p.reference {
			if !holds && solver.Value(sat.Lit(lit)) {
				p.assign(sat.Lit(lit), none)
			}
		}
		p.propagated = len(p.trail)
	}
	return status
}
