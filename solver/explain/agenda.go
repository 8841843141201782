package explain

import "github.com/thus-lang/thus/solver/sat"

func (p *probe) postpone(c int32) {
	p.agendaPlace[c], p.agenda = int32(len(p.agenda)), append(p.agenda, c)
}

// decide satisfies a waiting clause with few ways left. It reports false if none waits.
func (p *probe) decide() bool {
	choice, fewest := sat.Lit(none), 0
	for i := p.settled; i < len(p.agenda) && i < p.settled+agendaWindow && fewest != 2; i++ {
		switch lit, ways := p.ways(p.agenda[i]); {
		case ways == 0 && i == p.settled:
			p.settled++
		case ways > 0 && (choice == none || ways < fewest):
			choice, fewest = lit, ways
		}
	}
	if choice == none {
		return false
	}
	p.decisions = append(p.decisions, decision{len(p.trail), len(p.agenda), p.settled})
	p.assign(choice, none)
	return true
}

// ways counts the literals that could satisfy a waiting clause, or gives 0 if
// one does. The least disturbing is a helper, and the most a known fact.
func (p *probe) ways(c int32) (mildest sat.Lit, count int) {
	least := 3
	clause := p.clauses.Clause(int(c))
	p.meter.Spent += 1 + int64(len(clause)>>3)
	for _, lit := range clause {
		if p.value[lit] > 0 {
			return none, 0
		}
		if p.value[lit] < 0 {
			continue
		}
		if count++; least == 0 {
			continue
		}
		disturbance := 0
		if p.known[lit] != 0 {
			disturbance = 2
		} else if p.isAtom[lit.Var()] {
			disturbance = 1
		}
		if disturbance < least {
			mildest, least = lit, disturbance
		}
	}
	return mildest, count
}
