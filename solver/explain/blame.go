package explain

import (
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// lemma is a clause learnt from a conflict, and the clauses it was resolved
// from. Lemmas are numbered after the problem's clauses.
type lemma struct {
	lits     []sat.Lit
	premises []int32
	blamed   bool
}

func (p *probe) literals(c int32) []sat.Lit {
	if learnt := int(c) - len(p.owner); learnt >= 0 {
		return p.lemmas[learnt].lits
	}
	return p.clauses.Clause(int(c))
}

// backjump resolves a conflict to its first unique implication point, returns
// to the level where that literal is forced the other way, and assigns it.
// Root literals stay in the lemma, so that core can find the facts behind it.
func (p *probe) backjump(conflict int32) {
	firstLit, firstPremise := len(p.lemmaLits), len(p.premises)
	current, back := int32(len(p.decisions)), int32(0)
	p.seen.clear()
	at := len(p.trail)
	for pending := 0; ; conflict = p.reason[p.trail[at].Var()] {
		p.premises = append(p.premises, conflict)
		lits := p.literals(conflict)
		p.meter.Spent += 1 + int64(len(lits)>>1)
		for _, lit := range lits {
			switch level := p.level[lit.Var()]; {
			case !p.seen.add(int32(lit.Var())):
			case level == current:
				pending++
			default:
				p.lemmaLits, back = append(p.lemmaLits, lit), max(back, level)
			}
		}
		for at--; !p.seen.has(int32(p.trail[at].Var())); {
			at--
		}
		if pending--; pending == 0 {
			break
		}
	}
	forced := p.trail[at].Not()
	p.lemmaLits = append(p.lemmaLits, forced)
	p.lemmas = append(p.lemmas, lemma{lits: p.lemmaLits[firstLit:], premises: p.premises[firstPremise:]})

	d := p.decisions[back]
	p.undo(d.trail)
	p.decisions, p.agenda, p.settled = p.decisions[:back], p.agenda[:d.agenda], d.settled
	p.assign(forced, int32(len(p.owner)+len(p.lemmas)-1))
}

// core names units and held facts that suffice, after deny said Unsat.
func (p *probe) core() (units []int32, facts []sat.Lit) {
	if p.deferred {
		return p.split(slices.DeleteFunc(p.solver.Core(), func(lit sat.Lit) bool { return lit == p.supposed }))
	}
	return p.trace(p.conflict, func(sat.Var) bool { return false })
}

// trace follows the false literals of a clause back through their reasons, as
// far as held facts and the variables that it is told to take as facts.
func (p *probe) trace(clause int32, isFact func(sat.Var) bool) (units []int32, facts []sat.Lit) {
	p.seen.clear()
	p.seenOwner.clear()
	p.seenOwner.add(p.always)
	p.blamed = p.blamed[:0]
	p.reasons = append(p.reasons[:0], clause)
	for i := 0; i < len(p.reasons); i++ {
		units = p.blameOwners(units, p.reasons[i])
		for _, lit := range p.literals(p.reasons[i]) {
			switch reason := p.reason[lit.Var()]; {
			case p.value[lit] > 0 || !p.seen.add(int32(lit.Var())):
			case reason != none && !isFact(lit.Var()):
				p.reasons = append(p.reasons, reason)
			case lit.Not() != p.supposed:
				facts = append(facts, lit.Not())
			}
		}
	}
	p.meter.Spent += int64(2*len(p.reasons) + len(facts))
	return units, facts
}

// blameOwners appends the units, not yet blamed, that a clause or lemma comes from.
func (p *probe) blameOwners(units []int32, c int32) []int32 {
	for p.stack = append(p.stack[:0], c); len(p.stack) > 0; {
		c, p.stack = p.stack[len(p.stack)-1], p.stack[:len(p.stack)-1]
		if learnt := int(c) - len(p.owner); learnt < 0 {
			p.blamed = append(p.blamed, c)
			if p.seenOwner.add(p.owner[c]) {
				units = append(units, p.owner[c])
			}
		} else if l := &p.lemmas[learnt]; !l.blamed {
			l.blamed = true
			p.stack = append(p.stack, l.premises...)
		}
	}
	return units
}
