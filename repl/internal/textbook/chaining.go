package textbook

import (
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/repl/internal/describe"
	"github.com/thus-lang/thus/repl/internal/reason"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/logic"
	"github.com/thus-lang/thus/solver/sat"
)

// chainer answers questions about a theory whose clauses are all Horn.
type chainer struct {
	*theory
	horn *logic.Horn
	// partial is true if the theory has only the `if` of some definition's `if and only if`.
	partial bool
}

func (q Query) askByChaining(method string, f term.Formula) (reason.Verdict, error) {
	m, c := q.Evaluator.Model, chainer{}
	var units []*model.Unit
	for _, unit := range slices.DeleteFunc(slices.Clone(m.Units), rulesOutCycles) {
		if unit.Kind == model.Definition {
			unit, c.partial = new(*unit), true
			unit.Formula = m.Terms.Implies(unit.Body, unit.Head)
		}
		units = append(units, unit)
	}
	var err error
	if c.theory, err = q.newTheory(method, units, mentioned(m, nil, f)); err != nil {
		return reason.Verdict{}, err
	}
	if err := c.keepHorn(); err != nil {
		return reason.Verdict{}, err
	}
	c.horn = logic.NewHorn(c.CNF)
	return q.bothWays(f, c.find)
}

// keepHorn refuses a clause that is not Horn. That a function has a value is no
// such clause if a fact gives the value, so it is dropped.
func (t *theory) keepHorn() error {
	facts := map[sat.Lit]bool{}
	for _, clause := range t.Clauses {
		if len(clause) == 1 {
			facts[clause[0]] = true
		}
	}
	kept := 0
	for i, clause := range t.Clauses {
		premise := t.origins[i]
		switch v, ofFunction := t.oneValue[premise]; {
		case clause.IsHorn():
			t.Clauses[kept], t.origins[kept] = clause, premise
			kept++
		case !ofFunction:
			return source.Errorf(t.places[premise], "`%s` takes only Horn sentences, and %s is not one: its clause `%s` has more than one positive literal; "+
				"`resolution` takes any", t.method, brief(premise.text), t.clause(clause))
		case !slices.ContainsFunc(clause, func(l sat.Lit) bool { return facts[l] }):
			return source.Errorf(t.Span, "`%s` takes only Horn sentences, and that `%s` has one of its values is not one; "+
				"give its value, or use `resolution`", t.method, describe.VarText(t.Evaluator.Model, v))
		}
	}
	t.Clauses, t.origins = t.Clauses[:kept], t.origins[:kept]
	return nil
}

// find gives a solution with s, unless every clause of its opposite can be proved.
// So the question itself need not be Horn.
func (c chainer) find(s side) (term.Assignment, error) {
	opposite, err := c.translator.Sentence(s.formula.Not())
	var clauses []logic.Clause
	if err == nil {
		clauses, err = c.converter.Equivalent(c.Ctx, opposite)
	}
	if err != nil {
		return nil, c.refusal(c.Span, "the question", err)
	}
	for i, clause := range clauses {
		least, err := c.prove(clause.Denial(), i < mostTracedProofs)
		if err != nil {
			return nil, err
		}
		if least != nil {
			return c.solutionFrom(least, s.formula)
		}
	}
	return nil, nil
}

// prove gives the least model of the rules and the question's facts, or nil if it has a proof.
func (c chainer) prove(asked logic.Question, traced bool) (least logic.Model, err error) {
	trace := &chainTrace{clauses: c.clauseSet, hornRules: c.horn.Rules, question: asked, forward: c.method == "forward"}
	var observe func(logic.Link)
	if traced && c.Tracing() {
		observe = trace.observe
	}
	var proof logic.Proof
	if trace.forward {
		proof, least, err = c.horn.Forward(c.Ctx, asked, observe)
	} else if proof, err = c.horn.Backward(c.Ctx, asked, observe); err == nil && !proof.Proved {
		_, least, err = c.horn.Forward(c.Ctx, asked, nil) // only for the example that goes with the answer
	}
	// A vain search for a contradiction is a formality that nobody wants to read.
	if traced && (proof.Proved || len(asked.Goals) > 0) {
		err = c.show(func() *result.Working { return trace.working(proof) }, err)
	}
	return least, err
}

func (c chainer) solutionFrom(least logic.Model, f term.Formula) (term.Assignment, error) {
	solution, err := c.decode(least, f)
	if err == nil || !c.partial {
		return solution, err
	}
	handedOver := &result.Working{}
	handedOver.Say("Chaining uses a `derive` only to show what holds. Whether the rest can hold is left to `cdcl`.")
	if err := c.ShowWorking(func() *result.Working { return handedOver }, nil); err != nil {
		return nil, err
	}
	return c.Reasoner.Find(c.Ctx, reason.CDCL, f)
}
