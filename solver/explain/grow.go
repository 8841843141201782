package explain

import (
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// mendConflicts bounds the search that mends one unit.
const mendConflicts = 30

// holds gives a literal's value in the model that the probe has found.
func (p *probe) holds(lit sat.Lit) bool {
	return p.value[lit] > 0 || p.value[lit] == 0 && p.reference[lit]
}

func (p *probe) falsified(c int32) bool {
	for _, lit := range p.clauses.Clause(int(c)) {
		if p.holds(lit) {
			return false
		}
	}
	return true
}

func (p *probe) runFalsified(r run) bool {
	p.meter.spent += int64(r.to - r.from)
	for _, u := range p.uses[r.from:r.to] {
		if !p.holds(u.other) && (u.binary || p.falsified(u.clause)) {
			return true
		}
	}
	return false
}

// flips lists the atoms on which the model differs from the reference.
func (p *probe) flips() []sat.Var {
	var atoms []sat.Var
	for _, lit := range p.trail {
		if !p.reference[lit] && p.isAtom[lit.Var()] {
			atoms = append(atoms, lit.Var())
		}
	}
	return atoms
}

// grow extends the model to satisfy more units, for as long as its trail is
// shorter than reach, and returns the units that it leaves broken. Every step
// that rules the model out must cite one of these, so the fewer the better.
func (p *probe) grow(reach int) []int32 {
	var left []int32
	enforced := len(p.inForce)
	p.seenOwner.clear()
	tend := func(unit int32) {
		p.seenOwner.add(unit)
		if len(p.trail) >= reach || !p.mend(unit) {
			left = append(left, unit)
		}
	}
	untended := func(unit int32) bool { return !p.active[unit] && !p.seenOwner.has(unit) }
	for next, old := 0, 0; next < len(p.trail) || old < len(p.broken); {
		if next == len(p.trail) {
			if c := p.broken[old]; untended(p.owner[c]) && p.falsified(c) {
				tend(p.owner[c])
			}
			old++
			continue
		}
		if lit := p.trail[next]; !p.reference[lit] {
			for _, r := range p.runsOf(lit.Not()) {
				if untended(r.owner) && p.runFalsified(r) {
					tend(r.owner)
				}
			}
		}
		next++
	}
	p.enforce(p.inForce[:enforced])
	return left
}

// mend tries to satisfy one more unit without undoing anything.
func (p *probe) mend(unit int32) bool {
	p.restart()
	root := len(p.trail)
	p.active[unit] = true
	if p.revisit(unit) && p.search(mendConflicts) == sat.Sat {
		p.inForce = append(p.inForce, unit)
		return true
	}
	p.undo(root)
	p.decisions = p.decisions[:0]
	p.active[unit] = false
	return false
}

// revisit shows a newly active unit what it has missed. It reports false on a conflict.
func (p *probe) revisit(unit int32) bool {
	p.meter.spent += int64(len(p.trail))
	for _, lit := range p.trail {
		if p.reference[lit] {
			continue
		}
		for _, r := range p.runsOf(lit.Not()) {
			if r.owner == unit && p.visitRun(r) != none {
				return false
			}
		}
	}
	first, _ := slices.BinarySearchFunc(p.broken, unit, func(c, unit int32) int { return int(p.owner[c] - unit) })
	for _, c := range p.broken[first:] {
		if p.owner[c] != unit {
			break
		}
		if !p.visit(c) {
			return false
		}
	}
	return true
}

// adopt makes the literals true in the reference.
func (p *probe) adopt(lits []sat.Lit) {
	for _, lit := range lits {
		if p.reference[lit] {
			continue
		}
		p.reference[lit], p.reference[lit.Not()] = true, false
		for _, r := range p.runsOf(lit.Not()) {
			for _, u := range p.uses[r.from:r.to] {
				p.broken = append(p.broken, u.clause)
			}
		}
	}
	p.meter.spent += int64(len(p.broken))
	p.broken = sortedSet(slices.DeleteFunc(p.broken, func(c int32) bool { return !p.falsified(c) }))
}
