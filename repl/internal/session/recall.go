package session

import (
	"context"
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/models"
	"github.com/thus-lang/thus/repl/internal/query"
	"github.com/thus-lang/thus/repl/internal/reason"
	"github.com/thus-lang/thus/repl/internal/result"
)

// Which of several solutions a query finds depends on all that the solver has
// been asked, even on what was taken back, and on the seed. No script can repeat
// that history, so an interactive session notes each query's choice, and `recall`
// makes a query choose the same again. A choice is a map with these fields.
const (
	seedField      value.Text = "seed"
	solutionsField value.Text = "solutions"
	// statusField marks the whole record of a query that ended unproved, which need not run again.
	statusField value.Text = "status"
)

// defaultSeed is the seed that a choice need not name.
const defaultSeed = 1

// choices has a choice for each query that a top-level statement runs, in order.
type choices struct {
	next     value.List // to be made by the next statement
	recalled value.List // still to be made by this one
	made     value.List
	stream   stream
	earlier  func(syntax.Statement) value.List
}

// Choices gives what the queries of the last top-level statement chose, or nil if they had no choice.
func (s *Session) Choices() value.List {
	if s.choices.stream.numbers != nil {
		return append(slices.Clip(s.choices.made), s.choices.stream.choice())
	}
	if !slices.ContainsFunc(s.choices.made, func(choice value.Value) bool { return choice.(*value.Map).Len() > 0 }) {
		return nil
	}
	return s.choices.made
}

// Recall makes each top-level statement repeat the choices that earlier gives for it, as far as
// the model allows; earlier may be nil.
func (s *Session) Recall(earlier func(syntax.Statement) value.List) { s.choices.earlier = earlier }

// begin starts a top-level statement.
func (c *choices) begin(statement syntax.Statement) {
	c.next, c.recalled, c.made = nil, c.next, nil
	if c.earlier != nil {
		if made := c.earlier(statement); made != nil {
			c.recalled = made
		}
	}
	c.recalled, c.stream = streamAmong(c.recalled)
}

func (s *Session) recall(q *syntax.Query) error {
	v, err := s.evaluator.Known(q.Subject)
	if err != nil {
		return err
	}
	made, ok := v.(value.List)
	if !ok || slices.ContainsFunc(made, func(choice value.Value) bool { return choice.Kind() != value.KindMap }) {
		return (&query.Env{Evaluator: s.evaluator}).Errorf(q.Subject, "`recall` takes a list of maps as `:save` writes them, not %s", value.Brief(v))
	}
	s.choices.next = made
	return nil
}

// nextChoice is the choice that the next query is to repeat; it may be empty.
func (s *Session) nextChoice() *value.Map {
	if len(s.choices.recalled) == 0 {
		return value.NewMap()
	}
	choice := s.choices.recalled[0].(*value.Map)
	s.choices.recalled = s.choices.recalled[1:]
	return choice
}

func (s *Session) seedOf(choice *value.Map) uint64 {
	written, _ := choice.Get(seedField)
	if seed, ok := written.(value.Int); ok {
		return uint64(seed)
	}
	return s.options.Seed
}

// noteChoice keeps what a query chose.
func (s *Session) noteChoice(env *query.Env, record *value.Map, unproved bool) {
	choice := value.NewMap()
	s.choices.made = append(s.choices.made, choice)
	if env.Seed != defaultSeed && env.Seed != 0 {
		choice.Put(seedField, value.Int(env.Seed))
	}
	listed, _ := record.Get(solutionsField)
	solutions, _ := listed.(value.List)
	if len(solutions) == 0 || env.Verb == syntax.WhatIf { // which follows from the last solution
		return
	}
	_, ranked := record.Get(value.Text("objective"))
	if status, _ := record.Get(statusField); status == value.Text("sat") && (unproved || ranked) && env.Verb.Solves() {
		for i, field := range record.Values() {
			choice.Put(record.At(i), field)
		}
	}
	written := value.ListOf(solutions, func(solution value.Value) value.Value {
		return solution.(*value.Map).WithValues(value.ListOf(solution.(*value.Map).Values(), nameless))
	})
	if env.Verb.Solves() {
		s.addHelpers(written[len(written)-1].(*value.Map))
	}
	choice.Put(solutionsField, written)
}

// addHelpers adds what no record shows, but `solution(...)` can see.
func (s *Session) addHelpers(solution *value.Map) {
	for _, symbol := range s.evaluator.Model.Symbols {
		for i := 0; symbol.Helper && i < symbol.Len() && int(symbol.Var(i)) < len(s.models.Solution); i++ {
			solution.Put(value.Text(symbol.Text(symbol.Var(i))), nameless(symbol.Decode(s.models.Solution[symbol.Var(i)])))
		}
	}
}

// nameless is v in a form that reads back whatever names are in scope.
func nameless(v value.Value) value.Value {
	switch v.(type) {
	case value.Int, value.Bool, value.Text:
		return v
	}
	return value.Text(v.String())
}

// recallUnproved gives the record of a query that ended without a proof, if its solutions still are some.
func (s *Session) recallUnproved(env *query.Env, choice *value.Map) (*value.Map, error) {
	if _, whole := choice.Get(statusField); !whole || !env.Verb.Solves() {
		return nil, nil
	}
	listed, _ := choice.Get(solutionsField)
	found, err := s.complete(env.Ctx, listed)
	if len(found) == 0 {
		return nil, err
	}
	last := found[len(found)-1]
	if objective, has := choice.Get(value.Text("objective")); has && objective.String() != s.subjectIn(env, last) && objective.String() != s.brokenIn(last) {
		return nil, nil
	}
	record, solutions := choice.WithValues(slices.Clone(choice.Values())), s.describe.Solutions(false)
	record.Put(solutionsField, value.ListOf(found, func(a term.Assignment) value.Value { return solutions.Solution(a).Values.Value }))
	return record, models.Query{Env: env, Memory: &s.models}.Recall(last)
}

// recallSolutions puts the chosen solutions in the place of those in an answer, if they answer the query as well.
func (s *Session) recallSolutions(env *query.Env, choice *value.Map, answer result.Result) error {
	listed, has := choice.Get(solutionsField)
	if !has {
		return nil
	}
	places := solutionsIn(answer)
	chosen, err := s.complete(env.Ctx, listed)
	if len(chosen) != len(places) || len(chosen) == 0 {
		return err
	}
	found, err := s.complete(env.Ctx, value.ListOf(places, func(place *result.Solution) value.Value { return place.Values.Value }))
	if !slices.EqualFunc(chosen, found, func(a, b term.Assignment) bool {
		return s.subjectIn(env, a) == s.subjectIn(env, b) && s.brokenIn(a) == s.brokenIn(b)
	}) {
		return err
	}
	solutions := s.describe.Solutions(env.Shown)
	for i, place := range places {
		*place = solutions.Solution(chosen[i])
	}
	if env.Verb.Solves() {
		s.models.Solution = chosen[len(chosen)-1]
	}
	return nil
}

func solutionsIn(answer result.Result) (places []*result.Solution) {
	switch r := answer.(type) {
	case *result.Solved:
		for i := range r.Solutions {
			places = append(places, &r.Solutions[i])
		}
	case *result.Optimised:
		return solutionsIn(&r.Solved)
	case *result.Asked:
		places = append(places, r.Holds, r.Fails)
	case *result.Explanation:
		if r.Verdict != nil {
			places = append(places, r.Verdict.Counterexample)
		}
	}
	return slices.DeleteFunc(places, func(place *result.Solution) bool { return place == nil })
}

// brokenIn writes the weight of the wishes that a solution breaks, as the record of `solve` has it.
func (s *Session) brokenIn(solution term.Assignment) string {
	m := s.evaluator.Model
	weights := value.ListOf(m.Tiers(), func(tier model.Tier) value.Value { return value.Int(m.Terms.Evaluate(solution).Value(tier.Broken)) })
	if len(weights) == 1 {
		return weights[0].String()
	}
	return value.Tuple(weights).String()
}

// subjectIn writes the value of the query's objective or formula in a solution; "" if it has none.
func (s *Session) subjectIn(env *query.Env, solution term.Assignment) string {
	if env.Subject == nil {
		return ""
	}
	defer func(last term.Assignment) { s.models.Solution = last }(s.models.Solution)
	s.models.Solution = solution
	v, err := s.evaluator.InSolution(env.Subject)
	if err != nil {
		return ""
	}
	return v.String()
}

// complete finds the solution that each map in a list describes. It gives nil if one describes none.
func (s *Session) complete(ctx context.Context, listed value.Value) (found []term.Assignment, err error) {
	solutions, _ := listed.(value.List)
	m := s.evaluator.Model
	for _, solution := range solutions {
		values, ok := solution.(*value.Map)
		if !ok {
			return nil, nil
		}
		var facts []term.Formula
		for _, symbol := range m.Symbols {
			for i := range symbol.Len() {
				if v, has := values.Get(value.Text(symbol.Text(symbol.Var(i)))); has {
					facts = append(facts, holds(m.Terms, symbol, symbol.Var(i), nameless(v)))
				}
			}
		}
		assignment, err := s.reasoner.Find(ctx, reason.CDCL, m.Terms.And(facts...))
		if assignment == nil || err != nil {
			return nil, err
		}
		found = append(found, slices.Clone(assignment))
	}
	return found, nil
}

// holds is the fact that a variable has a nameless value.
func holds(terms *term.Store, symbol *model.Symbol, x term.Var, v value.Value) term.Formula {
	n, isInt := v.(value.Int)
	switch {
	case symbol.Range == nil && v == value.Bool(true):
		return terms.Atom(x)
	case symbol.Range == nil:
		return terms.Atom(x).Not()
	case symbol.Numeric && isInt:
		return terms.Is(terms.Variable(x), int64(n))
	}
	for place := 0; !symbol.Numeric && place < symbol.Range.Len(); place++ {
		if nameless(symbol.Range.At(place)) == v {
			return terms.Is(terms.Variable(x), int64(place))
		}
	}
	return term.False
}
