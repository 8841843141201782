package explanations

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/compiler/timeline"
	"github.com/thus-lang/thus/compiler/totals"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/repl/internal/describe"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/reason"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/repl/internal/wording"
	"github.com/thus-lang/thus/solver/explain"
	"github.com/thus-lang/thus/solver/sat"
	"github.com/thus-lang/thus/solver/work"
)

// arguer words a contradiction that rests on arithmetic, which steps found in clauses would bury or never reach.
type arguer struct {
	Query
	model  *model.Model
	pace   pace
	answer *result.Explanation
	// hopeless is true once the model is known to have no solution.
	hopeless bool
	// supposed is the unit that denies what `why` asks about, if any.
	supposed *model.Unit
	// stated are those that rule out the other way for the question to fail.
	stated []*model.Unit
	// goal is the unit that asks for a better value of an objective, if any, and goalName that objective, if it is a whole one.
	goal     *model.Unit
	goalName string
	// learned has what a proof by cases supposes and finds, which is cited as facts.
	learned map[*model.Unit]result.Fact
	// casesWork is spent on cases for each question, before the rest are postponed, and spare is what is left of it.
	casesWork, spare int64
	// windows has the number of the step that shows each bound, if the steps are those of a schedule that has a solution.
	windows map[*timeline.Inference]string
	// postponed has the steps whose insides are worked out only when they are opened.
	postponed map[*result.Step]func(Query) (told, error)
	err       error // the first that wording met
}

// question is what `why` has to show, in words.
type question struct {
	formula      term.Formula
	holds, fails result.Fact
	limits       []model.Limit // of the question as it was asked
}

// pace is how much of an argument is wanted, and when.
type pace uint8

const (
	inFull        pace = iota
	asItComes          // in full, but the first step of a long one is shown at once
	firstStepOnly      // and that without waiting to know whether there is a solution
)

func (q Query) newArguer(pace pace) *arguer {
	answer := &result.Explanation{Verb: q.Word(), Argued: true, Unfolded: pace == asItComes && q.All}
	return &arguer{
		Query: q, model: new(q.Evaluator.Model.Snapshot()), pace: pace, answer: answer, casesWork: casesEffort * explain.DefaultEffort,
		learned: map[*model.Unit]result.Fact{}, postponed: map[*result.Step]func(Query) (told, error){},
	}
}

// argue explains by totals or by time windows why the model has no solution, or none in which the aim fails.
// It gives nil if there is one, or if neither suits. Its story has no inquiry.
func (a *arguer) argue(options explain.Options, aim *question) (*explanation, error) {
	if aim != nil {
		a.suppose(aim)
	}
	if !slices.ContainsFunc(a.model.Units, func(unit *model.Unit) bool { return !a.Describe.Mention(unit).Standard && unit.Kind != model.Given }) {
		return nil, nil
	}
	schedule, hasTotals := timeline.Read(a.model), a.mayCount()
	if options.Method != explain.OCUS || aim != nil && aim.formula == term.True || schedule == nil && !hasTotals {
		return nil, nil
	}
	a.hopeless, a.casesWork = a.hopeless || aim != nil, casesEffort*min(cmp.Or(options.Effort, work.Unlimited), work.Unlimited/casesEffort)
	var steps []*result.Step
	if schedule != nil {
		steps = a.bySchedule(schedule, options.Effort)
	}
	if steps == nil && hasTotals && a.mayBeHopeless(false) {
		steps = a.byTotals()
	}
	if steps == nil || a.err != nil {
		return nil, a.err
	}
	answer := a.answer
	answer.Steps, a.hopeless = steps, a.hopeless || steps[len(steps)-1].Contradiction
	if last := steps[len(steps)-1]; aim != nil {
		answer.Supposing = aim.fails.Words
		last.Contradiction, last.Derives, last.Findings = false, []result.Fact{aim.holds}, []result.Fact{aim.holds}
		for _, unit := range a.stated {
			last.Reckoning, last.Uses = append(last.Reckoning, result.Reckoned{Lead: "and ", Use: a.cite(unit)}), append(last.Uses, *a.cite(unit))
		}
		last.Reckoning = append(last.Reckoning, result.Reckoned{Tail: "so " + aim.holds.Words})
		finishStep(last)
	}
	return &explanation{answer: answer, steps: a.tellAll(steps)}, nil
}

// mayBeHopeless is false if the model has a solution. A mere glance may miss one.
func (a *arguer) mayBeHopeless(glance bool) bool {
	if a.hopeless || a.err != nil {
		return a.err == nil
	}
	if glance {
		status, err := a.Reasoner.Glance(a.Ctx)
		a.note(err)
		a.hopeless = status == sat.Unsat
		return status != sat.Sat && err == nil
	}
	defer a.ShowWaiting("looking for a solution")()
	solution, err := a.Reasoner.Find(a.Ctx, reason.CDCL, term.True)
	a.note(err)
	a.hopeless = solution == nil && err == nil
	return a.hopeless
}

// show passes on the steps so far, if they are wanted as they come.
func (a *arguer) show(steps []*result.Step) {
	if a.pace == asItComes && len(steps) > 0 {
		a.answer.Steps = steps
		a.note(a.Output.Update(a.answer))
	}
}

// familiesOf groups statements by their place in the model's text.
func familiesOf(units []*model.Unit) [][]*model.Unit {
	return lists.Grouped(units, func(unit *model.Unit) source.Span { return unit.At })
}

// addFamilies gives a step a line for each of the first few places in the model's text that some statements come from.
func (a *arguer) addFamilies(step *result.Step, units []*model.Unit) {
	var facts []result.Fact
	units = slices.DeleteFunc(slices.Clone(units), func(unit *model.Unit) bool {
		fact, isLearned := a.learned[unit]
		if isLearned {
			facts = append(facts, fact)
		}
		return isLearned
	})
	families := familiesOf(units)
	for _, alike := range families[:min(len(families), mostOrdered)] {
		step.Reckoning = append(step.Reckoning, a.alike(and(step), alike, ""))
	}
	if more := len(families) - mostOrdered; more > 0 {
		step.Reckoning = append(step.Reckoning, result.Reckoned{Tail: "and so on for " + prose.Whole(more) + " more"})
	}
	if more := len(facts) - mostNamedFacts; more > 1 {
		step.Reckoning = append(step.Reckoning, result.Reckoned{Lead: and(step), Facts: facts[more:], Tail: ", with " + prose.Whole(more) + " earlier facts"})
	} else if len(facts) > 0 {
		step.Reckoning = append(step.Reckoning, result.Reckoned{Lead: and(step), Facts: facts})
	}
}

// suppose adds the opposite of a question to the model, with the limits that it sets.
func (a *arguer) suppose(aim *question) {
	a.supposed = &model.Unit{Kind: model.Given, At: a.Span, Text: "supposing that " + aim.fails.Words, Labelled: true, Cost: model.GivenCost, Formula: aim.formula.Not()}
	// Of an equation, one side is often stated, so that only the other is in doubt.
	doubted := slices.DeleteFunc(slices.Clone(aim.limits), func(l model.Limit) bool {
		at := slices.IndexFunc(a.model.Units, func(unit *model.Unit) bool {
			return slices.ContainsFunc(unit.Limits, func(own model.Limit) bool {
				return own.Amount == l.Amount && own.Upper == l.Upper && l.Excess(own.Bound) <= 0
			})
		})
		if at >= 0 && len(aim.limits) == 2 && l.Formula == aim.formula {
			a.stated = append(a.stated, a.model.Units[at])
		}
		return at >= 0
	})
	switch {
	case len(aim.limits) > 0 && aim.limits[0].Formula == a.supposed.Formula:
		a.supposed.Limits = aim.limits
	case len(doubted) == 1 && doubted[0].Formula == aim.formula:
		opposite := doubted[0].Opposite(a.model.Terms)
		a.supposed.Formula, a.supposed.Limits = opposite.Formula, []model.Limit{opposite}
	}
	a.model.Units = append(a.model.Units, a.supposed)
}

// hasOwnTotals leaves out the totals of the standard modules, whose techniques explain them better.
func (q Query) hasOwnTotals(unit *model.Unit) bool {
	return !q.Describe.Mention(unit).Standard && totals.HasTotals(q.Evaluator.Model.Terms, unit)
}

func (a *arguer) tellAll(steps []*result.Step) []told {
	all := make([]told, len(steps))
	for i, step := range steps {
		all[i] = told{Step: step, inner: a.tellAll(step.Inner()), workOut: a.postponed[step]}
	}
	return all
}

// postpone leaves the inside of a step until it is opened. Fill then adds that to a copy of the step, while the arguer
// serves the query that opens it. The session's model may have changed by then, so fill must read only the arguer's.
func (a *arguer) postpone(step *result.Step, fill func(opened *result.Step)) {
	var done *told
	step.Openable = true
	a.postponed[step] = func(q Query) (told, error) {
		if done == nil {
			opened := new(*step)
			a.Query, a.pace, a.spare, a.err = q, inFull, 0, nil // or it would depend on what was opened before
			if fill(opened); a.err != nil {
				return told{}, a.err
			}
			done = &a.tellAll([]*result.Step{opened})[0]
		}
		return *done, nil
	}
}

func (a *arguer) note(err error) {
	if a.err == nil {
		a.err = err
	}
}

func (a *arguer) cite(unit *model.Unit) *result.Use {
	use, err := a.Describe.Cite(unit)
	a.note(err)
	if use.Words == "" && len(unit.Bindings) > 0 {
		use.Instances = []string{describe.Bindings(unit)}
	}
	use.Standard = use.Standard || unit == a.supposed || unit == a.goal
	return &use
}

// alike is an entry for some statements that stand in one place: the first, and how many more there are.
func (a *arguer) alike(lead string, units []*model.Unit, tail string) result.Reckoned {
	if fact, isLearned := a.learned[units[0]]; isLearned {
		return result.Reckoned{Lead: lead, Facts: []result.Fact{fact}, Tail: tail}
	}
	use := a.cite(units[0])
	if merged := describe.Pairs(units); merged != "" {
		use.Words, use.Instances = merged, nil
	} else if len(units) > 1 {
		tail, use.Instances = prose.MoreLike(len(units))+tail, nil
	}
	return result.Reckoned{Lead: lead, Use: use, Tail: tail}
}

// restOn adds statements to what a step cites. Background is never cited, and a given fact is cited as a fact.
func (a *arguer) restOn(step *result.Step, units []*model.Unit) {
	for _, unit := range distinct(units) {
		learned, isLearned := a.learned[unit]
		switch _, isFact := a.model.Fact(unit.Formula); {
		case isLearned:
			step.Facts = append(step.Facts, learned)
		case unit.Cost == 0:
		case isFact && unit.Kind == model.Given:
			fact, err := describe.Fact(a.model, unit.Formula)
			a.note(err)
			step.Facts = append(step.Facts, fact)
		default:
			step.Uses, step.Cost = append(step.Uses, *a.cite(unit)), step.Cost+unit.Cost
		}
	}
	step.Cost += len(step.Facts)
}

func distinct[T comparable](items []T) []T {
	seen := map[T]bool{}
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool {
		again := seen[item]
		seen[item] = true
		return again
	})
}

// addInner gives a step one more step to open into, with nothing supposed unless that has been said before.
func addInner(outer *result.Step) *result.Step {
	if outer.Nested == nil {
		outer.Nested = []result.Refutation{{Assume: result.Nothing}}
	}
	steps := &outer.Nested[0].Steps
	inner := &result.Step{Number: outer.Number + "." + strconv.Itoa(len(*steps)+1)}
	*steps, outer.Openable = append(*steps, inner), true
	return inner
}

// and joins the next entry of a step to those before it.
func and(step *result.Step) string {
	if len(step.Reckoning) == 0 {
		return ""
	}
	return "and "
}

func finishStep(step *result.Step) {
	step.Grounds = []result.Ground{{Facts: step.Facts}}
	step.Text = prose.Unglued(wording.Sentence(step))
}
