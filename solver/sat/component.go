package sat

import "math"

// A component is a set of unassigned variables with all the open clauses that
// mention them. Its slices are parts of its parent's, which splitting permutes,
// so a deep search takes no more memory than a shallow one.
type component struct {
	vars    []Var
	clauses []int32
}

// A splitter finds the components of a residual and names them.
type splitter struct {
	*residual
	leaders   []Var   // by variable: a union-find forest
	groups    []int32 // by leader: which component it heads
	anchors   []Var   // by place in the parent: an unassigned variable of that clause
	shortened []bool  // by clause: it has lost a literal
	spare     component
	members   bitset // scratch for appendKey
	numbers   []Var  // by variable; scratch for extract
}

// noGroup is the group of a variable that is in no open clause.
const noGroup = -1

func newSplitter(p *problem) *splitter {
	vars, clauses := p.vars(), p.cnf.Len()
	return &splitter{
		residual:  newResidual(p),
		leaders:   make([]Var, vars),
		groups:    make([]int32, vars),
		numbers:   make([]Var, vars),
		anchors:   make([]Var, clauses),
		shortened: make([]bool, clauses),
		spare:     component{make([]Var, vars), make([]int32, clauses)},
		members:   newBitset(vars + clauses + 64),
	}
}

func (s *splitter) whole() component {
	return component{upTo[Var](s.vars()), upTo[int32](s.cnf.Len())}
}

func upTo[T ~int32](n int) []T {
	numbers := make([]T, n)
	for i := range numbers {
		numbers[i] = T(i)
	}
	return numbers
}

func (s *splitter) leader(v Var) Var {
	for s.leaders[v] != v {
		s.leaders[v] = s.leaders[s.leaders[v]]
		v = s.leaders[v]
	}
	return v
}

// split divides what is left of a component. It also returns how many projected
// variables are in no open clause, and so are free.
func (s *splitter) split(parent component) (parts []component, free uint) {
	for _, v := range parent.vars {
		s.leaders[v], s.groups[v] = v, noGroup
	}
	open := s.joinOpenClauses(parent.clauses)

	type extent struct{ vars, clauses int }
	var extents []extent
	for i := range open {
		leader := s.leader(s.anchors[i])
		if s.anchors[i] = leader; s.groups[leader] == noGroup {
			s.groups[leader] = int32(len(extents))
			extents = append(extents, extent{})
		}
		extents[s.groups[leader]].clauses++
	}
	tied := 0
	for i, v := range parent.vars {
		if group := s.groups[s.leader(v)]; group != noGroup {
			extents[group].vars++
			parent.vars[tied], parent.vars[i] = v, parent.vars[tied]
			tied++
		} else if s.projected[v] && s.values[v.Lit()] == unset {
			free++
		}
	}
	s.work += int64(len(parent.vars) + len(parent.clauses) + len(open))

	rest := component{parent.vars[:tied], open}
	if len(extents) == 1 {
		return []component{rest}, free
	}
	copy(s.spare.vars, rest.vars)
	copy(s.spare.clauses, rest.clauses)
	for _, e := range extents {
		parts = append(parts, component{rest.vars[:0], rest.clauses[:0]})
		rest = component{rest.vars[e.vars:], rest.clauses[e.clauses:]}
	}
	s.distribute(component{s.spare.vars[:tied], s.spare.clauses[:len(open)]}, parts)
	return parts, free
}

// joinOpenClauses moves the open clauses to the front and returns them, having
// united the variables of each.
func (s *splitter) joinOpenClauses(clauses []int32) []int32 {
	open := 0
	for i, c := range clauses {
		if s.closed.has(c) {
			continue
		}
		anchor, shortened := Var(-1), false
		for _, l := range s.cnf.Clause(int(c)) {
			if s.values[l] != unset {
				shortened = true
			} else if leader := s.leader(l.Var()); anchor < 0 {
				anchor = leader
			} else if leader != anchor {
				s.leaders[max(leader, anchor)] = min(leader, anchor)
				anchor = min(leader, anchor)
			}
		}
		s.anchors[open], s.shortened[c] = anchor, shortened
		clauses[open], clauses[i] = c, clauses[open]
		open++
	}
	return clauses[:open]
}

func (s *splitter) distribute(all component, parts []component) {
	for _, v := range all.vars {
		part := &parts[s.groups[s.leader(v)]]
		part.vars = append(part.vars, v)
	}
	for i, c := range all.clauses {
		part := &parts[s.groups[s.anchors[i]]]
		part.clauses = append(part.clauses, c)
	}
}

// appendKey names a component that split has just made, exactly: by its
// variables and its shortened clauses. Any whole clause over these variables is
// open, so it goes without saying.
func (s *splitter) appendKey(key []byte, part component) []byte {
	low, high := int32(math.MaxInt32), int32(0)
	add := func(i int32) {
		s.members.add(i)
		low, high = min(low, i), max(high, i)
	}
	for _, v := range part.vars {
		add(int32(v))
	}
	for _, c := range part.clauses {
		if s.shortened[c] {
			add(int32(s.vars()) + c)
		}
	}
	words := s.members[low/64 : high/64+2] // the empty word ends the last run
	key = words.appendRuns(key, int(low/64))
	clear(words)
	return key
}

// extract copies what is left of a component into a problem of its own, not yet
// indexed, with the variables in the component's order.
func (s *splitter) extract(part component) *problem {
	p := &problem{projected: make([]bool, len(part.vars))}
	for i, v := range part.vars {
		s.numbers[v], p.projected[i] = Var(i), s.projected[v]
	}
	var clause []Lit
	for _, c := range part.clauses {
		if s.closed.has(c) {
			continue
		}
		clause = clause[:0]
		for _, l := range s.cnf.Clause(int(c)) {
			if s.values[l] == unset {
				clause = append(clause, s.numbers[l.Var()].Lit()|l&1)
			}
		}
		p.cnf.Add(clause...)
	}
	return p
}
