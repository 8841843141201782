package explain

import (
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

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
	p.meter.Spent += int64(r.to - r.from)
	for _, u := range p.uses[r.from:r.to] {
		if !p.holds(u.second) && (u.third == none || u.third >= 0 && !p.holds(u.third) || u.third == long && p.falsified(u.clause)) {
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

// brokenUnits lists the inactive units that the model falsifies: every step that
// rules the model out must cite one of them. The first few were broken in the
// reference already.
func (p *probe) brokenUnits() (units []int32, already int) {
	p.seenOwner.clear()
	for _, c := range p.broken {
		if unit := p.owner[c]; p.unlisted(unit) && p.falsified(c) {
			p.seenOwner.add(unit)
			units = append(units, unit)
		}
	}
	p.meter.Spent += int64(len(p.broken))
	return p.brokenSince(0, units), len(units)
}

func (p *probe) unlisted(unit int32) bool { return !p.active[unit] && !p.seenOwner.has(unit) }

// brokenSince appends the units, not yet listed, that the trail breaks from that point on.
func (p *probe) brokenSince(from int, units []int32) []int32 {
	for _, lit := range p.trail[from:] {
		if p.reference[lit] {
			continue
		}
		for _, r := range p.runsOf(lit.Not()) {
			if p.unlisted(r.owner) && p.runFalsified(r) {
				p.seenOwner.add(r.owner)
				units = append(units, r.owner)
			}
		}
	}
	return units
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
	p.meter.Spent += int64(len(p.broken))
	p.broken = sortedSet(slices.DeleteFunc(p.broken, func(c int32) bool { return !p.falsified(c) }))
}
