package explanations

import (
	"strconv"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/compiler/timeline"
	"github.com/thus-lang/thus/repl/internal/reason"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/work"
)

// timekeeper has a proof about a schedule found, checked and worded.
type timekeeper struct {
	*arguer
	checker *timeline.Checker
	effort  int64                          // for the whole proof, and again for each case that is opened
	origins map[*timeline.Inference]string // the number of the step that shows each
	rows    map[*model.Unit]*model.Unit    // a statement as it is cited where it stands for one at each time
	// isOfAmounts is true where the model is no schedule.
	isOfAmounts bool
}

func (a *arguer) newTimekeeper(schedule *timeline.Schedule, effort int64) (*timekeeper, *timeline.Prover) {
	if effort == 0 || effort > work.Unlimited/scheduleEffort {
		effort = work.Unlimited / scheduleEffort
	}
	k := &timekeeper{
		arguer: a, checker: schedule.Checker(), effort: scheduleEffort * effort,
		origins: map[*timeline.Inference]string{}, rows: map[*model.Unit]*model.Unit{},
	}
	return k, schedule.Prover(a.Ctx, func(cases int) { a.Progress("ruling out cases", cases, 0) })
}

// bySchedule gives the outline of a proof by time windows, or as much of it as the pace allows.
// If the schedule has a solution, it gives the windows of its tasks.
func (a *arguer) bySchedule(schedule *timeline.Schedule, effort int64) (steps []*result.Step) {
	k, prover := a.newTimekeeper(schedule, effort)
	next := numbering(&steps)
	inDoubt, prompt := a.mayBeHopeless(true), min(k.effort, promptEffort)
	if inDoubt {
		if a.failsWithoutTimes(schedule) {
			return nil
		}
		proof, fits, err := prover.Refute(prompt)
		switch a.note(err); {
		case fits && a.hopeless || err != nil || a.supposed != nil && isOneHop(proof):
			return nil
		case proof != nil:
			k.tellParts(proof, next)
			return steps
		}
	} else if a.err != nil || len(a.Evaluator.Techniques()) > 0 {
		return nil
	}
	if inDoubt || a.pace == firstStepOnly {
		k.tellParts(prover.Window(prompt), next)
		a.show(steps)
	}
	switch {
	case a.pace == firstStepOnly && steps != nil:
		a.answer.Undecided = inDoubt && !a.hopeless
	case inDoubt && a.mayBeHopeless(false):
		k.prove(prover, next)
	case a.pace == asItComes && a.err == nil:
		k.tellParts(prover.Windows(prompt), next)
		a.show(steps)
		a.windows = k.origins
	}
	return steps
}

// failsWithoutTimes reports whether the statements that speak of no task have no solution by themselves, as when a budget is too small.
func (a *arguer) failsWithoutTimes(schedule *timeline.Schedule) bool {
	rest := a.model.Snapshot()
	rest.Units = schedule.Untimed(rest.Units)
	solution, err := a.Reasoner.Of(&rest).Find(a.Ctx, reason.CDCL, term.True)
	a.note(err)
	return solution == nil
}

// isOneHop reports whether a proof only carries a bound over a gap. An ordinary step does that as well, and with no need to suppose anything.
func isOneHop(proof []*timeline.Part) bool {
	return len(proof) == 1 && len(proof[0].Inferences) <= 2 && (proof[0].Last().Kind == timeline.Crossed || proof[0].Last().Kind == timeline.Broken)
}

// prove tells what is left of a proof, in a model that is known to have no solution. One that is too long is cut into cases.
func (k *timekeeper) prove(prover *timeline.Prover, next func() *result.Step) {
	proof, fits, err := prover.Refute(k.effort)
	if proof == nil && !fits && err == nil {
		proof, err = prover.Divide(k.effort / dividingShare)
	}
	if k.note(err); proof == nil && err == nil {
		k.tellRest(next(), branch{Appraisal: k.appraise(k.goal)}) // the reason is in what the schedule does not read
	}
	for i, step := range k.tellParts(proof, next) {
		if open := proof[i].Last(); open.IsOpen() {
			k.postpone(step, func(opened *result.Step) {
				k.openCase(opened, open)
				k.prove(prover.Within(k.Ctx, open), func() *result.Step { return addInner(opened) })
			})
		}
	}
}

// numbering adds the next step to a list each time it is called.
func numbering(steps *[]*result.Step) func() *result.Step {
	return func() *result.Step {
		*steps = append(*steps, &result.Step{Number: strconv.Itoa(len(*steps) + 1)})
		return (*steps)[len(*steps)-1]
	}
}

func (k *timekeeper) tellParts(parts []*timeline.Part, next func() *result.Step) (steps []*result.Step) {
	for i, part := range parts {
		steps = append(steps, next())
		k.tell(steps[i], part)
		k.Progress("checking steps", i+1, len(parts))
	}
	return steps
}
