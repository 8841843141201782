package explanations

import (
	"cmp"
	"slices"

	"github.com/thus-lang/thus/compiler/timeline"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/explain"
	"github.com/thus-lang/thus/solver/sat"
)

// This file has the uses of time windows that lead to a bound, and not to a contradiction.

// beginWith takes over the steps that have found the windows of a schedule. It gives the facts that those leave known.
func (x *explanation) beginWith(windows *explanation, origins map[*timeline.Inference]string) (known []sat.Lit) {
	windows.answer.Argued, windows.answer.Method = false, x.answer.Method
	x.answer, x.steps = windows.answer, windows.steps
	terms, byStep := x.model.Terms, map[string][]*timeline.Inference{}
	for inference, number := range origins {
		byStep[number] = append(byStep[number], inference)
	}
	for _, step := range x.steps {
		var found []sat.Lit
		for _, inference := range byStep[step.Number] {
			for _, f := range inference.Finds.Implied(terms) {
				lit, isFact := x.Literal(f)
				if _, isKnown := x.known.lookup(lit); isFact && !isKnown {
					found = append(found, lit)
				}
			}
		}
		found = slices.Compact(slices.Sorted(slices.Values(found)))
		x.learn(x.known, result.Origin{Number: step.Number}, found...)
		known = append(known, found...)
	}
	return known
}

// creeps reports whether the last step only moves the bounds of large ranges, and less far than it might. The
// cheapest step takes as few facts as it can, and each value that a bound rules out is a fact.
func (x *explanation) creeps() bool {
	if len(x.steps) == 0 {
		return false
	}
	last := x.steps[len(x.steps)-1]
	isOfFewValues := func(lit sat.Lit) bool {
		about, _ := x.about(lit)
		return !about.Excludes() || x.model.Terms.Domain(about.Var).Len() <= fewValues
	}
	isNoBound := func(fact result.Fact) bool { return len(fact.Bounds) == 0 }
	return !last.Contradiction && (len(last.Facts) > 0 || len(last.Derives) <= len(last.Findings)) &&
		!slices.ContainsFunc(last.found.Derives, isOfFewValues) && !slices.ContainsFunc(last.Findings, isNoBound)
}

// hintAtRange works out the range of one integer, as the window of a task would be. It gives nil if there is nothing to work out.
func (q Query) hintAtRange(options explain.Options) (*explanation, error) {
	a := q.newArguer(firstStepOnly)
	k, prover := a.newTimekeeper(timeline.ReadAmounts(a.model), options.Effort)
	window := prover.Window(promptEffort)
	if window == nil {
		return nil, q.Ctx.Err()
	}
	k.isOfAmounts = true
	k.tellParts(window, numbering(&a.answer.Steps))
	var err error
	a.answer.Hopeless, err = q.Reasoner.Refuted(q.Ctx)
	return &explanation{answer: a.answer, steps: a.tellAll(a.answer.Steps)}, cmp.Or(a.err, err)
}

// followPath shows a bound on a time by the path that leads to it. It gives nil if that takes more, such as a load or a case.
func (q Query) followPath(options explain.Options, aim *question) (*explanation, error) {
	a := q.newArguer(inFull)
	if fact, _ := a.model.Fact(aim.formula); fact.Symbol == nil || options.Method != explain.OCUS || len(q.Evaluator.Techniques()) > 0 {
		return nil, nil
	}
	schedule := timeline.Read(a.model)
	if schedule == nil {
		return nil, nil
	}
	k, prover := a.newTimekeeper(schedule, options.Effort)
	steps := k.tellParts(prover.Reach(aim.formula, promptEffort), numbering(&a.answer.Steps))
	if steps == nil || a.err != nil {
		return nil, cmp.Or(a.err, q.Ctx.Err())
	}
	last := steps[len(steps)-1]
	if last.Findings[0].Source != aim.holds.Source {
		addLine(last, result.Reckoned{Tail: "and so " + aim.holds.Words})
	}
	last.Derives, last.Findings = []result.Fact{aim.holds}, []result.Fact{aim.holds}
	finishStep(last)
	return &explanation{answer: a.answer, steps: a.tellAll(steps)}, nil
}
