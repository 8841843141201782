package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/thus-lang/thus/lang/value"
)

// unfoldedSteps is the length up to which an explanation is shown in full.
const unfoldedSteps = 12

// Explanation is the answer to `explain`, `hint` or `why`.
type Explanation struct {
	Verb    string
	Verdict *Verdict // of `why`
	Steps   []*Step
	Method

	// HasClues is true when the model has clues, so that its rules are mere bookkeeping.
	HasClues bool
	// Unfolded asks for every step in the text.
	Unfolded bool
	// Hopeless is true of a hint on a model that is known to have no solution.
	Hopeless bool
	// Unfinished is true when the query was stopped.
	Unfinished bool
	// Outcome is what is known after the last step.
	Outcome []Picture
	// Board is what a web page draws the steps on.
	Board *Board

	written int // of Steps
	folded  int // of those written
}

// Verdict is what `why` says before its steps.
type Verdict struct {
	Claim  Claim
	Answer Answer
	// Given are the statements that settle the claim with no step at all.
	Given []Use
	// Counterexample is a solution in which the claim fails.
	Counterexample *Solution
}

func (r *Explanation) Query() string { return r.Verb }

func (r *Explanation) Record() *value.Map {
	steps := field("steps", stepsRecord(r.Steps))
	switch {
	case r.Verdict != nil:
		examples := (&Asked{Fails: r.Verdict.Counterexample}).examples()
		return value.Record(field("answer", value.Text(r.Verdict.Answer)), steps, field("solutions", solutionsRecord(examples)))
	case r.Verb == "hint":
		return value.Record(steps)
	}
	hardest, total := r.difficulty()
	cost := 0
	if hardest != nil {
		cost = hardest.Cost
	}
	return value.Record(steps, field("difficulty", value.Record(field("hardest", value.Int(cost)), field("total", value.Int(total)))))
}

func (r *Explanation) difficulty() (hardest *Step, total int) {
	for _, step := range r.Steps {
		if total += step.Cost; hardest == nil || step.Cost > hardest.Cost {
			hardest = step
		}
	}
	return hardest, total
}

// routine reports whether a step is bookkeeping: at most one rule and no clue.
// Where there are no clues the rules are the puzzle, and only ruling out is routine.
func (r *Explanation) routine(s *Step) bool {
	if s.Contradiction || len(s.Uses) > 1 || len(s.Uses) == 1 && s.Uses[0].Kind == "clue" {
		return false
	}
	return r.HasClues || !slices.ContainsFunc(s.needed(), func(fact Fact) bool { return !fact.Negative })
}

func (r *Explanation) folds() bool { return !r.Unfolded && len(r.Steps) > unfoldedSteps }

func (r *Explanation) writeNew(p *printer) {
	// Until there are enough steps to fold, it is not known how routine ones are to be shown.
	upTo := slices.IndexFunc(r.Steps[r.written:], r.routine)
	switch {
	case r.Unfolded || upTo < 0:
		r.writeSteps(p, len(r.Steps))
	case r.folds():
		upTo = len(r.Steps)
		for upTo > r.written && r.routine(r.Steps[upTo-1]) {
			upTo--
		}
		r.writeSteps(p, upTo)
	default:
		r.writeSteps(p, r.written+upTo)
	}
}

func (r *Explanation) writeSteps(p *printer, upTo int) {
	w := stepWriter{printer: p, Method: r.Method, margin: 3, inFull: r.Unfolded}
	for r.written < upTo {
		run := r.Steps[r.written:upTo]
		if end := slices.IndexFunc(run, func(s *Step) bool { return !r.routine(s) }); end >= 0 {
			run = run[:end]
		}
		// The last step of `why` is the answer, however routine.
		if r.Verdict != nil && r.written+len(run) == len(r.Steps) && len(run) > 0 {
			run = run[:len(run)-1]
		}
		if len(run) == 0 || !r.folds() {
			if r.written == 0 || r.Verdict != nil && !r.folds() {
				p.skip()
			}
			w.step(r.Steps[r.written])
			r.written++
			continue
		}
		if r.written == 0 {
			p.skip()
		}
		w.fold(run, r.written == 0)
		r.written, r.folded = r.written+len(run), r.folded+len(run)
	}
}

// fold sums up routine steps under the step that set them off.
func (w stepWriter) fold(steps []*Step, opening bool) {
	var found, excluded []Fact
	for _, step := range steps {
		for _, fact := range step.needed() {
			if fact.Negative {
				excluded = append(excluded, fact)
			} else {
				found = append(found, fact)
			}
		}
	}
	const spelledOut = 2
	parts := phrases(found, false)
	if len(excluded) <= spelledOut {
		parts = append(parts, phrases(excluded, false)...)
	} else {
		parts = append(parts, glued(fmt.Sprintf("%d options are ruled out", len(excluded))))
	}
	lead, numbers := "Then", "step "+steps[0].Number
	if opening {
		lead = "First"
	}
	if len(steps) > 1 {
		numbers = "steps " + steps[0].Number + "-" + steps[len(steps)-1].Number
	}
	numbers = glued(numbers)
	if rules := authorsRules(steps); 0 < len(rules) && len(rules) <= spelledOut {
		numbers += " (" + strings.Join(rules, "; ") + ")"
	}
	_, rest := w.numbered("", "")
	w.indented(rest, rest, faint, fmt.Sprintf("%s, by routine %s: %s.", lead, numbers, clauses(parts)))
}

// authorsRules lists what steps use, apart from the rules of standard modules.
func authorsRules(steps []*Step) []string {
	var rules []string
	for _, step := range steps {
		for _, use := range step.Uses {
			if !use.Standard && !slices.Contains(rules, use.words()) {
				rules = append(rules, use.words())
			}
		}
	}
	return rules
}

func (r *Explanation) write(p *printer) {
	if r.Verdict != nil {
		r.Verdict.write(p, len(r.Steps) > 0)
	}
	if p.page != nil {
		p.page.explanation(r)
	} else {
		r.writeSteps(p, len(r.Steps))
		p.pictures(r.Outcome)
	}
	p.skip()
	if p.page == nil {
		r.writeLegend(p)
	}
	switch {
	case r.Verdict != nil:
	case r.Unfinished:
		p.sayIn(notice, "Stopped after "+value.Plural(len(r.Steps), "step")+"; more may follow.")
	case len(r.Steps) == 0:
		p.say("Nothing more follows from what is known.")
	case r.Verb == "explain":
		r.writeEnd(p)
	case r.Hopeless:
		p.sayIn(bad, "There is no solution; `explain` shows the whole way to the contradiction.")
	default:
		r.Steps[0].writeHowToTake(p)
	}
}

// writeHowToTake follows a hint, which changes nothing by itself.
func (s *Step) writeHowToTake(p *printer) {
	const mostFacts = 8
	if p.page != nil || len(s.Derives) == 0 || len(s.Derives) > mostFacts {
		return
	}
	sources := mapped(s.Derives, func(fact Fact) string { return fact.Source })
	p.line(p.paint(faint, "To take this step: given "+printable(strings.Join(sources, " and "))))
}

func (r *Explanation) writeLegend(p *printer) {
	stepWriter{printer: p, Method: r.Method}.legend(r.Steps)
	switch {
	case r.folded == 0:
	case r.Verdict == nil:
		p.sayIn(faint, "Routine steps are folded: `why step N` shows one, and `explain all` shows them all.")
	default:
		p.sayIn(faint, "Routine steps are folded: `why step N` shows one.")
	}
}

func (r *Explanation) writeEnd(p *printer) {
	if r.Steps[len(r.Steps)-1].Contradiction {
		p.sayIn(bad, "So there is no solution.")
	}
	hardest, total := r.difficulty()
	p.say(fmt.Sprintf("Difficulty: %s at the hardest step (step %s), %s in all over %s.",
		whole(hardest.Cost), hardest.Number, whole(total), value.Plural(len(r.Steps), "step")))
}

func (v *Verdict) write(p *printer, stepsFollow bool) {
	switch v.Answer {
	case Unknown:
		p.sayIn(notice, "That does not follow.")
		writeExample(p, "Here is a solution in which "+v.Claim.Denial+":", v.Counterexample)
		return
	case Inconsistent:
		p.sayIn(bad, "There is no solution, so anything follows. This is why there is none:")
		return
	}
	v.Claim.writeVerdict(p, v.Answer)
	switch {
	case len(v.Given) > 0:
		p.say("That was given:")
		p.uses(v.Given)
	case !stepsFollow:
		p.say("That is so whatever the unknowns are.")
	}
}
