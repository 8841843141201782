package logic

import (
	"context"
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// Contradiction is the conclusion of a Horn clause that has no positive literal.
const Contradiction sat.Var = -1

// Supposed stands in the place of a rule for a fact that a Question supposes.
const Supposed = -1

func (c Clause) positives() (count int) {
	for _, l := range c {
		if !l.Negative() {
			count++
		}
	}
	return count
}

// IsHorn reports whether the clause has at most one positive literal.
func (c Clause) IsHorn() bool { return c.positives() <= 1 }

// Denial is the question whose proof shows that the clause follows.
func (c Clause) Denial() (q Question) {
	for _, l := range c {
		if l.Negative() {
			q.Suppose = append(q.Suppose, l.Var())
		} else {
			q.Goals = append(q.Goals, l.Var())
		}
	}
	return q
}

// Question asks whether some facts lead to one of the goals, or to a contradiction.
type Question struct{ Suppose, Goals []sat.Var }

// Rule is a Horn clause, read as an implication.
type Rule struct {
	Premises   []sat.Var
	Conclusion sat.Var
}

// Horn is a set of rules, indexed for chaining either way.
type Horn struct {
	Rules []Rule

	symbols    int
	needing    map[sat.Var][]int
	concluding map[sat.Var][]int // facts first
}

// NewHorn takes clauses that are all Horn.
func NewHorn(cnf CNF) *Horn {
	h := &Horn{symbols: cnf.Symbols, needing: map[sat.Var][]int{}, concluding: map[sat.Var][]int{}}
	for i, clause := range cnf.Clauses {
		parts := clause.Denial()
		rule := Rule{Premises: parts.Suppose, Conclusion: append(parts.Goals, Contradiction)[0]}
		h.Rules, h.concluding[rule.Conclusion] = append(h.Rules, rule), append(h.concluding[rule.Conclusion], i)
		if rules := h.concluding[rule.Conclusion]; len(rule.Premises) == 0 {
			rules[0], rules[len(rules)-1] = i, rules[0]
		}
		for _, premise := range rule.Premises {
			h.needing[premise] = append(h.needing[premise], i)
		}
	}
	return h
}

// Proof is what chaining has found.
type Proof struct {
	// Proved is true if Goal, which may be Contradiction, was reached.
	Proved bool
	Goal   sat.Var
	// Rule has the rule that first gave each symbol that is known, or Supposed.
	Rule map[sat.Var]int
}

// Event is the kind of a Link.
type Event uint8

// What chaining does. The comments use the fields of Link.
const (
	Concluded Event = iota // Rule gives Symbol

	Taken   // forward: Symbol comes off the agenda
	Counted // Rule now lacks only Missing premises

	Sought   // backward: Symbol is a new goal
	Tried    // Rule might give it
	Recalled // Symbol is proved already
	Looped   // Symbol is a goal further up, so Rule waits for it
	Stalled  // Symbol has been sought in vain, so Rule waits for it
	Resumed  // Symbol, for which Rule waited, is proved
	Failed   // no rule gives Symbol so far
)

// Link is a step of chaining, under Depth goals.
type Link struct {
	Event   Event
	Symbol  sat.Var
	Rule    int
	Missing int
	Depth   int
}

// chain is what both directions keep.
type chain struct {
	*Horn
	Proof
	ctx     context.Context
	goals   []sat.Var
	observe func(Link)
}

func (h *Horn) newChain(ctx context.Context, q Question, observe func(Link)) chain {
	if observe == nil {
		observe = func(Link) {}
	}
	return chain{Horn: h, Proof: Proof{Rule: map[sat.Var]int{}}, ctx: ctx, goals: q.Goals, observe: observe}
}

func (c *chain) known(symbol sat.Var) bool {
	_, known := c.Rule[symbol]
	return known
}

func (c *chain) done() bool { return c.Proved || c.ctx.Err() != nil }

// conclude reports whether the symbol is new.
func (c *chain) conclude(symbol sat.Var, rule, depth int) bool {
	if c.Proved || c.known(symbol) {
		return false
	}
	c.Rule[symbol] = rule
	c.observe(Link{Event: Concluded, Symbol: symbol, Rule: rule, Depth: depth})
	if _, isGoal := slices.BinarySearch(c.goals, symbol); isGoal || symbol == Contradiction {
		c.Proved, c.Goal = true, symbol
	}
	return true
}

// Forward works from the facts, in linear time: each rule counts its missing
// premises, and fires at zero. Without a proof, it also gives the least model.
func (h *Horn) Forward(ctx context.Context, q Question, observe func(Link)) (Proof, Model, error) {
	c := h.newChain(ctx, q, observe)
	var agenda []sat.Var
	fire := func(symbol sat.Var, rule, depth int) {
		if c.conclude(symbol, rule, depth) {
			agenda = append(agenda, symbol)
		}
	}
	for _, symbol := range q.Suppose {
		fire(symbol, Supposed, 0)
	}
	missing := make([]int, len(h.Rules))
	for i, rule := range h.Rules {
		if missing[i] = len(rule.Premises); missing[i] == 0 {
			fire(rule.Conclusion, i, 0)
		}
	}
	model := make(Model, h.symbols)
	for ; len(agenda) > 0 && !c.done(); agenda = agenda[1:] {
		model[agenda[0]] = true
		c.observe(Link{Event: Taken, Symbol: agenda[0]})
		for _, i := range h.needing[agenda[0]] {
			if missing[i]--; missing[i] == 0 && !c.known(h.Rules[i].Conclusion) {
				fire(h.Rules[i].Conclusion, i, 1)
			} else if !c.Proved {
				c.observe(Link{Event: Counted, Rule: i, Missing: missing[i], Depth: 1})
			}
		}
	}
	if c.done() {
		model = nil
	}
	return c.Proof, model, ctx.Err()
}
