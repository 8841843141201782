package ground

import (
	"cmp"
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// justifier grounds, for one question, just as much of the definitions over
// large known data as the question rests on: one proof of each tuple that
// holds, and one obstacle for each way in which a tuple might have held.
type justifier struct {
	*Evaluator
	atoms  map[*symbol]*value.Map // from arguments to places in tuples
	tuples []*justified
	byVar  map[term.Var]int
	queue  []int
}

type justified struct {
	symbol *symbol
	args   []value.Value
	v      term.Var
	rank   value.Int // when it was derived; 0 if it does not hold
	queued bool
	reason []term.Formula // facts that settle it
	needs  []int          // the false tuples among those, if it is false too
}

// Question grounds the subject of `why`. It may add symbols and units to the
// model that explain it; the caller takes them out again.
func (e *Evaluator) Question(x syntax.Expr) (f term.Formula, err error) {
	defer e.catch(e.checkpoint(), &err)
	j := &justifier{Evaluator: e, atoms: map[*symbol]*value.Map{}, byVar: map[term.Var]int{}}
	e.justifier = j
	defer func() { e.justifier = nil }()
	e.cite(func() { f = e.formula(x) })
	j.enqueue(f)
	for i := 0; i < len(j.queue); i++ {
		j.justify(j.tuples[j.queue[i]])
	}
	for _, cycle := range cycles(len(j.tuples), func(i int) []int { return j.tuples[i].needs }) {
		j.breakCycle(cycle)
	}
	if len(j.queue) > 0 {
		e.Model.Symbols = slices.SortedStableFunc(slices.Values(e.Model.Symbols), func(a, b *model.Symbol) int { return cmp.Compare(a.First, b.First) })
	}
	return f, nil
}

func (j *justifier) atom(s *symbol, args []value.Value) term.Formula {
	if j.atoms[s] == nil {
		j.atoms[s] = value.NewMap()
	}
	key := keyOf(args)
	if place, ok := j.atoms[s].Get(key); ok {
		return j.terms.Atom(j.tuples[place.(value.Int)].v)
	}
	tuple := &justified{symbol: s, args: slices.Clone(args), v: j.terms.NewAtom()}
	if rank, holds := s.derived.rank.Get(key); holds {
		tuple.rank = rank.(value.Int)
	}
	j.atoms[s].Put(key, value.Int(len(j.tuples)))
	j.byVar[tuple.v], j.tuples = len(j.tuples), append(j.tuples, tuple)
	return j.terms.Atom(tuple.v)
}

// enqueue makes each tuple in f a symbol of its own, to be justified in turn.
func (j *justifier) enqueue(f term.Formula) {
	for _, v := range j.terms.VarsOf(f.ID()) {
		if i, ok := j.byVar[v]; ok && !j.tuples[i].queued {
			tuple := j.tuples[i]
			single := *tuple.symbol.Symbol
			single.Tuples, single.First = value.NewSet(keyOf(tuple.args)), v
			tuple.queued, j.queue, j.Model.Symbols = true, append(j.queue, i), append(j.Model.Symbols, &single)
		}
	}
}

func (j *justifier) justify(tuple *justified) {
	d := tuple.symbol.derived
	globals, indexes := j.globals, j.indexes
	defer func() { j.globals, j.indexes = globals, indexes }()
	j.globals, j.indexes = d.globals, d.indexes
	j.inBody(tuple.symbol, tuple.args, func(x syntax.Expr) {
		fact := j.terms.Atom(tuple.v)
		body, words := term.Truth(tuple.rank > 0), " was settled when it was defined, by "+j.Quote(x)
		if !d.askedSolver {
			body, words = j.definiens(x)
		}
		if tuple.rank == 0 {
			fact, body = fact.Not(), body.Not()
		}
		tuple.reason = j.reasonFor(body, Partial(j.terms, j.factsBefore(tuple, body)))
		reason := j.terms.And(tuple.reason...)
		j.enqueue(reason)
		j.addTupleUnit(tuple.symbol, tuple.args, words, j.terms.Implies(reason, fact))
	})
	for _, fact := range tuple.reason {
		for _, v := range j.terms.VarsOf(fact.ID()) {
			if i, ok := j.byVar[v]; ok && tuple.rank == 0 && j.tuples[i].rank == 0 {
				tuple.needs = append(tuple.needs, i)
			}
		}
	}
}

// factsBefore gives the truth of the derived atoms in a tuple's body. If the
// tuple holds, what was derived along with it but no earlier counts as false.
func (j *justifier) factsBefore(tuple *justified, body term.Formula) []term.Formula {
	var facts []term.Formula
	for _, v := range j.terms.VarsOf(body.ID()) {
		holds := false
		if i, ok := j.byVar[v]; ok {
			other := j.tuples[i]
			circular := tuple.rank > 0 && other.rank >= tuple.rank && slices.Contains(tuple.symbol.derived.group, other.symbol)
			holds = other.rank > 0 && !circular
		} else if s := j.fixedSymbolOf(v); s != nil {
			holds = s.derived.has(s.Args(v))
		} else {
			continue
		}
		facts = append(facts, j.terms.Xor(j.terms.Atom(v), term.Truth(!holds)))
	}
	return facts
}

// fixedSymbolOf gives the definition over known data that v belongs to, or nil.
func (e *Evaluator) fixedSymbolOf(v term.Var) *symbol {
	for _, global := range e.globals {
		if s, ok := global.(*symbol); ok && s.derived != nil && s.derived.fixed && s.derived.hasAtoms && s.First <= v && v < s.Var(s.Len()) {
			return s
		}
	}
	return nil
}

// reasonFor gives parts of f that hold under the valuation and make f hold.
func (j *justifier) reasonFor(f term.Formula, valuation Valuation) []term.Formula {
	node := j.terms.Node(f.ID())
	if node.Op != term.OpAnd {
		return []term.Formula{f}
	}
	var reason []term.Formula
	for _, part := range node.Formulas {
		if !f.Negated() {
			reason = append(reason, j.reasonFor(part, valuation)...)
		} else if holds, known := valuation.Truth(part); known && !holds {
			return j.reasonFor(part.Not(), valuation)
		}
	}
	if f.Negated() {
		return []term.Formula{f}
	}
	return reason
}

// breakCycle says that false tuples whose only hope is each other stay false.
func (j *justifier) breakCycle(cycle []int) {
	j.addCycleUnit(j.tuples[cycle[0]].symbol, j.loopFormula(cycle, func(i int) (atom, support term.Formula) {
		return j.terms.Atom(j.tuples[i].v), j.terms.And(j.tuples[i].reason...).Not()
	}))
}
