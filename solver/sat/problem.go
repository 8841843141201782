package sat

import (
	byteorder "encoding/binary"
	"slices"
)

// A problem is a formula to count the models of. No clause of it mentions a
// variable twice.
type problem struct {
	cnf       CNF
	projected []bool // by variable

	occurrences []int32 // clause numbers, grouped by literal
	starts      []int32 // by literal, and one more: where its group starts
}

func (p *problem) vars() int { return len(p.projected) }

func (p *problem) clausesWith(l Lit) []int32 { return p.occurrences[p.starts[l]:p.starts[l+1]] }

func newProblem(cnf *CNF, over []Var, assumptions []Lit) *problem {
	vars := max(cnf.Vars(), varsOf(assumptions))
	for _, v := range over {
		vars = max(vars, int(v)+1)
	}
	p := &problem{projected: membership(vars, over)}
	p.cnf = CNF{make([]Lit, 0, cnf.Literals()+len(assumptions)), make([]int32, 0, cnf.Len()+len(assumptions))}
	var clause []Lit
	for i := range cnf.Len() {
		clause = append(clause[:0], cnf.Clause(i)...)
		slices.Sort(clause)
		if clause = slices.Compact(clause); !sortedTautology(clause) {
			p.cnf.Add(clause...)
		}
	}
	for _, l := range assumptions {
		p.cnf.Add(l)
	}
	p.index()
	return p
}

func sortedTautology(clause []Lit) bool {
	for i := 1; i < len(clause); i++ {
		if clause[i] == clause[i-1].Not() {
			return true
		}
	}
	return false
}

// index prepares clausesWith.
func (p *problem) index() {
	p.starts = make([]int32, 2*p.vars()+1)
	for _, l := range p.cnf.lits {
		p.starts[l]++
	}
	for l := 1; l < len(p.starts); l++ {
		p.starts[l] += p.starts[l-1]
	}
	p.occurrences = make([]int32, p.cnf.Literals())
	for c := p.cnf.Len() - 1; c >= 0; c-- {
		for _, l := range p.cnf.Clause(c) {
			p.starts[l]--
			p.occurrences[p.starts[l]] = int32(c)
		}
	}
}

func (p *problem) projection() (over []Var) {
	for v, projected := range p.projected {
		if projected {
			over = append(over, Var(v))
		}
	}
	return over
}

func (p *problem) newSolver() *Solver {
	s := New()
	s.Reserve(p.vars())
	s.AddCNF(&p.cnf)
	return s
}

// text spells the problem out, so that equal problems are counted once.
func (p *problem) text() string {
	var text []byte
	for c := range p.cnf.Len() {
		for _, l := range p.cnf.Clause(c) {
			code := 2 * uint64(l+1)
			if p.projected[l.Var()] {
				code++
			}
			text = byteorder.AppendUvarint(text, code)
		}
		text = append(text, 0)
	}
	return string(text)
}
