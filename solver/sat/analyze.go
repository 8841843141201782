package sat

// mark is a note on a variable, cleared before its maker returns.
type mark uint8

const (
	unmarked     mark = iota
	reached           // in the learnt clause, or on the way to it
	redundant         // follows from the learnt clause's other literals
	essential         // does not
	seenPositive      // in the clause being added
	seenNegative
)

func signMark(l Lit) mark { return seenPositive + mark(l&1) }

// analysis is the working memory of conflict analysis.
type analysis struct {
	marks       []mark // by variable
	marked      []Var
	learnt      []Lit
	levelStamps []int64 // by level; equal to stamp for the levels that glueOf last saw
	stamp       int64
}

func (a *analysis) mark(v Var, m mark) {
	a.marks[v] = m
	a.marked = append(a.marked, v)
}

func (a *analysis) clearMarks() {
	for _, v := range a.marked {
		a.marks[v] = unmarked
	}
	a.marked = a.marked[:0]
}

// learnFrom adds a clause that rules the conflict out, and jumps back to the
// level at which that clause implies a literal.
func (s *Solver) learnFrom(c conflict) {
	s.conflicts++
	s.noteTarget()
	clause := s.resolveToFirstCut(c)
	glue := s.glueOf(clause)
	clause = s.minimize(clause)
	s.analysis.clearMarks()
	s.order.decay()
	s.restarts.observe(glue)

	if len(clause) == 1 {
		s.backtrack(0)
		s.assign(clause[0], noReason)
		return
	}
	for i := 2; i < len(clause); i++ {
		if s.levelOf(clause[i]) > s.levelOf(clause[1]) {
			clause[1], clause[i] = clause[i], clause[1]
		}
	}
	s.backtrack(int(s.levelOf(clause[1])))
	why := s.attach(clause, glue)
	if why.isClause() {
		s.clauses.touch(clauseRef(why), s.conflicts)
		s.upkeep.learnt++
	}
	s.assign(clause[0], why)
}

// resolveToFirstCut resolves the conflict with reasons, newest first, until one
// literal of the current level is left. That literal comes first in the result.
func (s *Solver) resolveToFirstCut(c conflict) []Lit {
	a := &s.analysis
	a.learnt = append(a.learnt[:0], noLit)
	spare := [1]Lit{c.lit}
	open := s.reach(spare[:])
	why := c.why
	for i := len(s.trail) - 1; ; i-- {
		if why.isClause() {
			s.noteUse(clauseRef(why))
		}
		open += s.reach(s.antecedents(why, &spare))
		for a.marks[s.trail[i].Var()] == unmarked {
			i--
		}
		if open--; open == 0 {
			a.learnt[0] = s.trail[i].Not()
			return a.learnt
		}
		why = s.origins[s.trail[i].Var()].reason
	}
}

// reach takes false literals into the resolvent. It returns how many new ones
// are of the current level, and so still have to be resolved.
func (s *Solver) reach(lits []Lit) (open int) {
	a := &s.analysis
	s.work += int64(len(lits))
	for _, l := range lits {
		level := int(s.levelOf(l))
		if level == 0 || a.marks[l.Var()] != unmarked {
			continue
		}
		a.mark(l.Var(), reached)
		s.order.bump(l.Var(), 1)
		if level == len(s.levels) {
			open++
		} else {
			a.learnt = append(a.learnt, l)
		}
	}
	return open
}

// noteUse keeps a learnt clause that is still of use from being forgotten.
func (s *Solver) noteUse(c clauseRef) {
	if !s.clauses.learnt(c) {
		return
	}
	s.clauses.touch(c, s.conflicts)
	if glue := s.clauses.glue(c); glue > 2 {
		s.clauses.setGlue(c, min(glue, s.glueOf(s.clauses.lits(c))))
	}
}

// glueOf counts the levels among the literals, and stamps them. The fewer they
// are, the more often the clause is likely to propagate.
func (s *Solver) glueOf(lits []Lit) (glue int32) {
	a := &s.analysis
	a.levelStamps = extend(a.levelStamps, len(s.levels)+1)
	a.stamp++
	for _, l := range lits {
		if level := s.levelOf(l); a.levelStamps[level] != a.stamp {
			a.levelStamps[level] = a.stamp
			glue++
		}
	}
	return glue
}

// minimize drops the literals that the rest of the clause implies. The clause's
// levels must be stamped.
func (s *Solver) minimize(clause []Lit) []Lit {
	kept := clause[:1]
	for _, l := range clause[1:] {
		if !s.followsFromClause(l.Var(), 0) {
			kept = append(kept, l)
		}
	}
	return kept
}

// maxMinimizeDepth bounds the recursion on long chains of implications.
const maxMinimizeDepth = 200

// followsFromClause reports whether every path back from v through reasons ends
// in the learnt clause or at level 0.
func (s *Solver) followsFromClause(v Var, depth int) bool {
	a := &s.analysis
	why := s.origins[v].reason
	if why == noReason || depth > maxMinimizeDepth {
		return false
	}
	s.work++
	var spare [1]Lit
	for _, l := range s.antecedents(why, &spare) {
		m, level := a.marks[l.Var()], s.levelOf(l)
		if m == reached || m == redundant || level == 0 {
			continue
		}
		if m == essential || a.levelStamps[level] != a.stamp {
			return false
		}
		if !s.followsFromClause(l.Var(), depth+1) {
			a.mark(l.Var(), essential)
			return false
		}
		a.mark(l.Var(), redundant)
	}
	return true
}
