package sat

// A residual is a formula as it is left by a partial assignment, for the model
// counter. Unlike the Solver's watches, it knows exactly which clauses are
// still open, since those are what ties variables together.
//
// It keeps the models over the projected variables and nothing more: the
// clauses of any other variable are dropped as soon as some value of that
// variable is sure to satisfy them all.
type residual struct {
	*problem
	values   []truth // by literal
	closed   bitset  // the clauses that are satisfied or dropped
	gone     bitset  // the variables that are assigned or dropped
	assigned []Lit
	dropped  []Var
	closings []int32

	suspects  []Var  // unprojected variables that have lost a clause
	suspected []bool // by variable
	inClause  []bool // by literal; scratch
	work      int64
}

// A checkpoint is a state of a residual to return to.
type checkpoint struct{ assigned, dropped, closings int }

func newResidual(p *problem) *residual {
	return &residual{
		problem:   p,
		values:    make([]truth, 2*p.vars()),
		closed:    newBitset(p.cnf.Len()),
		gone:      newBitset(p.vars()),
		suspected: make([]bool, p.vars()),
		inClause:  make([]bool, 2*p.vars()),
	}
}

func (r *residual) checkpoint() checkpoint {
	return checkpoint{len(r.assigned), len(r.dropped), len(r.closings)}
}

func (r *residual) restore(to checkpoint) {
	for _, l := range r.assigned[to.assigned:] {
		r.values[l], r.values[l.Not()] = unset, unset
		r.gone.remove(int32(l.Var()))
	}
	for _, v := range r.dropped[to.dropped:] {
		r.gone.remove(int32(v))
	}
	for _, c := range r.closings[to.closings:] {
		r.closed.remove(c)
	}
	r.assigned, r.dropped, r.closings = r.assigned[:to.assigned], r.dropped[:to.dropped], r.closings[:to.closings]
}

// appendState names the formula that is left, exactly.
func (r *residual) appendState(key []byte) []byte {
	r.work += int64(len(r.gone)+len(r.closed)) / 8
	return r.closed.appendRuns(r.gone.appendRuns(key, 0), len(r.gone))
}

// simplify applies the unit clauses and drops what is not needed, before any
// decision. It reports false on a conflict.
func (r *residual) simplify() bool {
	for v := range Var(r.vars()) {
		r.suspect(v)
	}
	for c := range int32(r.cnf.Len()) {
		if !r.checkClause(c) {
			return false
		}
	}
	return r.settle(0)
}

// assume makes an unassigned literal true. It reports false on a conflict.
func (r *residual) assume(l Lit) bool {
	r.assign(l)
	return r.settle(len(r.assigned) - 1)
}

func (r *residual) assign(l Lit) {
	r.values[l], r.values[l.Not()] = isTrue, isFalse
	r.assigned = append(r.assigned, l)
	r.gone.add(int32(l.Var()))
}

// settle draws the consequences of the assignments from the given one on.
func (r *residual) settle(from int) bool {
	for i := from; i < len(r.assigned); i++ {
		for _, c := range r.clausesWith(r.assigned[i].Not()) {
			if !r.closed.has(c) && !r.checkClause(c) {
				return false
			}
		}
	}
	for _, l := range r.assigned[from:] {
		r.closeClausesWith(l)
	}
	for len(r.suspects) > 0 {
		v := r.suspects[len(r.suspects)-1]
		r.suspects = r.suspects[:len(r.suspects)-1]
		if !r.gone.has(int32(v)) && r.constrainsNothing(v) {
			r.drop(v)
		}
		r.suspected[v] = false
	}
	return true
}

func (r *residual) drop(v Var) {
	r.gone.add(int32(v))
	r.dropped = append(r.dropped, v)
	r.closeClausesWith(v.Lit())
	r.closeClausesWith(v.Lit().Not())
}

// checkClause assigns the last literal left in a clause, and reports false if
// there is none.
func (r *residual) checkClause(c int32) bool {
	r.work += 2
	last := noLit
	for _, l := range r.cnf.Clause(int(c)) {
		if r.values[l] == isFalse {
			continue
		}
		if r.values[l] == isTrue || last != noLit {
			return true
		}
		last = l
	}
	if last != noLit {
		r.assign(last)
	}
	return last != noLit
}

func (r *residual) closeClausesWith(l Lit) {
	clauses := r.clausesWith(l)
	r.work += int64(len(clauses))
	for _, c := range clauses {
		if !r.closed.has(c) {
			r.work += 2
			r.closed.add(c)
			r.closings = append(r.closings, c)
			for _, other := range r.cnf.Clause(int(c)) {
				r.suspect(other.Var())
			}
		}
	}
}

func (r *residual) suspect(v Var) {
	if !r.projected[v] && !r.suspected[v] && !r.gone.has(int32(v)) {
		r.suspected[v] = true
		r.suspects = append(r.suspects, v)
	}
}

// constrainsNothing reports whether every resolvent of open clauses on v is a
// tautology. That covers a variable left with one sign, and the output of a
// gate that nothing reads any more.
func (r *residual) constrainsNothing(v Var) bool {
	for _, c := range r.clausesWith(v.Lit()) {
		r.work++
		if !r.closed.has(c) && !r.blocked(c, v.Lit()) {
			return false
		}
	}
	return true
}

// blocked reports whether each open clause with the negation of l clashes with
// clause c on a second variable.
func (r *residual) blocked(c int32, l Lit) bool {
	clause := r.cnf.Clause(int(c))
	for _, own := range clause {
		r.inClause[own] = own != l
	}
	blocked := true
	for _, other := range r.clausesWith(l.Not()) {
		r.work++
		if blocked = r.closed.has(other) || r.clashes(other); !blocked {
			break
		}
	}
	for _, own := range clause {
		r.inClause[own] = false
	}
	return blocked
}

func (r *residual) clashes(c int32) bool {
	for _, l := range r.cnf.Clause(int(c)) {
		if r.inClause[l.Not()] {
			return true
		}
	}
	return false
}
