package result

import "github.com/thus-lang/thus/lang/value"

// unfoldedSteps is the length up to which an explanation is shown in full.
const unfoldedSteps = 12

// Explanation is the answer to `explain`, `hint` or `why`.
type Explanation struct {
	Verb    string
	Verdict *Verdict // of `why`
	Steps   []*Step
	Method

	// Asked is the technique whose uses a hint lists, if it does.
	Asked string
	// Wrong has the entries that leave no solution. The steps then show why the first cannot stand.
	Wrong []Use
	// Position is what is known where a hint's step is taken.
	Position []Picture
	// Argued is true of steps by totals or time windows. Its steps are an outline, with no claim to be cheapest.
	Argued bool
	// Supposing is what such steps start from, if they answer `why`.
	Supposing string
	// Unfolded asks for every step in the text.
	Unfolded bool
	// Hopeless is true of a hint on a model that is known to have no solution.
	Hopeless bool
	// Undecided is true of one that has not waited to know.
	Undecided bool
	// Unfinished is true when the query was stopped.
	Unfinished bool
	// Cut is of an `explain` or a `hint`, which have no steps for what large definitions settle.
	Cut Cut
	// Outcome is what is known after the last step.
	Outcome []Picture
	// Board is what a web page draws the steps on.
	Board Lazy[*Board]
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

// Examples lists the Counterexample, if there is one.
func (v *Verdict) Examples() []Solution { return (&Asked{Fails: v.Counterexample}).Examples() }

func (r *Explanation) Query() string { return r.Verb }

func (r *Explanation) Record() *value.Map {
	steps := field("steps", stepsRecord(r.Steps))
	switch {
	case r.Verdict != nil:
		fields := value.Record(field("answer", value.Text(r.Verdict.Answer)), steps, field("solutions", solutionsRecord(r.Verdict.Examples())))
		if r.Supposing != "" {
			fields.Put(value.Text("supposing"), value.Text(r.Supposing))
		}
		return fields
	case len(r.Wrong) > 0:
		return value.Record(steps, field("drop", usesRecord(r.Wrong)))
	case r.Verb == "hint":
		return r.Cut.noted(value.Record(steps, field("hopeless", value.Bool(r.Hopeless)), field("undecided", value.Bool(r.Undecided))))
	}
	return r.Cut.noted(value.Record(steps, field("difficulty", r.Difficulty().Record())))
}

// Folds reports whether bookkeeping is only summed up, and easy steps are run together.
func (r *Explanation) Folds() bool {
	return !r.Unfolded && !r.Argued && (len(r.Steps) > unfoldedSteps || r.Verb == "hint" && len(r.Wrong) == 0)
}

// Nudge is the answer to `hint where` and `hint how`. It holds nothing of the step's conclusion.
type Nudge struct {
	Position []Picture
	// Look is where to look, unless that is at the Uses. With neither, only bookkeeping is left, or nothing.
	Look string
	Uses []Use
	// Wrong has the entries that leave no solution, if there are any.
	Wrong []Use

	// How is true if the rest is told too: the technique, or else the Facts that the Uses go with.
	How             bool
	Technique, Idea string
	Facts           []Fact
}

func (*Nudge) Query() string { return "hint" }

func (r *Nudge) Record() *value.Map {
	return value.Record(
		field("look", textOrNull(r.Look)), field("uses", usesRecord(r.Uses)), field("drop", usesRecord(r.Wrong)),
		field("technique", textOrNull(r.Technique)), field("idea", textOrNull(r.Idea)),
	)
}

func textOrNull(text string) value.Value {
	if text == "" {
		return value.Null{}
	}
	return value.Text(text)
}

// Opened is the answer to `why step`.
type Opened struct {
	Step *Step
	Method
	// Position is what is known just before the step.
	Position []Picture
	Board    Lazy[*Board]
}

func (*Opened) Query() string { return "why" }

func (r *Opened) Record() *value.Map {
	steps := r.Step.Inner()
	if len(steps) == 0 {
		steps = []*Step{r.Step}
	}
	return value.Record(field("steps", stepsRecord(steps)), field("nested", r.Step.nestedRecord()))
}
