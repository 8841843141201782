package explanations

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/thus-lang/thus/compiler/ground"
	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/describe"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/repl/internal/wording"
	"github.com/thus-lang/thus/solver/explain"
	"github.com/thus-lang/thus/solver/sat"
)

// explanation puts the engine's steps into the model's words as they come, and
// keeps them so that any can be opened later.
type explanation struct {
	*inquiry
	answer *result.Explanation
	steps  []told

	model   model.Model             // as it was, in case it changes before a step is opened
	facts   map[sat.Lit]result.Fact // worded so far
	origins origins
	setting *setting // nil unless a page is wanted
}

// told is a step with its words.
type told struct {
	*result.Step
	found *explain.Step
	// origins covers the facts that the step uses.
	origins origins
	// inner has the steps of all its refutations, in the order of their numbers.
	inner []told
}

// origins says which step derived each fact.
type origins map[sat.Lit]string

func (q Query) newExplanation(in *inquiry) *explanation {
	return &explanation{
		inquiry: in,
		answer:  &result.Explanation{Verb: q.Word(), Method: result.Method{SeeksCheapest: in.options.Method <= explain.OUS}},
		model:   q.Evaluator.Model.Snapshot(),
		facts:   map[sat.Lit]result.Fact{},
		origins: origins{},
	}
}

func (x *explanation) add(q Query, step *explain.Step) error {
	next, err := x.tell(q, step, strconv.Itoa(len(x.steps)+1), x.origins)
	if err == nil {
		x.steps, x.answer.Steps = append(x.steps, next), append(x.answer.Steps, next.Step)
	}
	return err
}

// tell words a step, and notes in from that its conclusions come from it.
func (x *explanation) tell(q Query, step *explain.Step, number string, from origins) (told, error) {
	t := told{found: step, origins: origins{}, Step: &result.Step{
		Number: number, Cost: step.Cost, Optimal: step.Optimal, Routine: step.Routine,
		Contradiction: step.Contradiction, Openable: step.Openable(),
	}}
	for _, lit := range step.Facts {
		fact, err := x.fact(lit)
		if err != nil {
			return t, err
		}
		fact.From, t.origins[lit] = from[lit], from[lit]
		t.Facts = append(t.Facts, fact)
	}
	for _, lit := range step.Derives {
		fact, err := x.fact(lit)
		if err != nil {
			return t, err
		}
		fact.Spare, from[lit] = !slices.Contains(step.Needed, lit), number
		t.Derives = append(t.Derives, fact)
	}
	var err error
	if t.Uses, err = x.uses(q, step); err != nil {
		return t, err
	}
	for i, use := range t.Uses {
		t.Uses[i].Again = use.Kind == "clue" && slices.ContainsFunc(x.answer.Steps, func(s *result.Step) bool {
			return !s.Routine && slices.ContainsFunc(s.Uses, func(earlier result.Use) bool { return earlier.Text == use.Text })
		})
	}
	if t.Pattern, err = x.pattern(q, step); err != nil {
		return t, err
	}
	t.Text = prose.Unglued(wording.Sentence(t.Step))
	return t, x.nest(q, &t, step.Nested)
}

// nest words the refutations that a step opens into.
func (x *explanation) nest(q Query, t *told, refutations []explain.Refutation) error {
	for _, refutation := range refutations {
		assumed, err := x.fact(refutation.Assume)
		if err != nil {
			return err
		}
		worded, from := result.Refutation{Assume: assumed}, maps.Clone(t.origins)
		for _, step := range refutation.Steps {
			inner, err := x.tell(q, step, t.Number+"."+strconv.Itoa(len(t.inner)+1), from)
			if err != nil {
				return err
			}
			t.inner, worded.Steps = append(t.inner, inner), append(worded.Steps, inner.Step)
		}
		t.Nested = append(t.Nested, worded)
	}
	return nil
}

// open gives a step with its refutations, working them out if they are missing.
func (x *explanation) open(q Query, t told) (told, error) {
	if len(t.inner) > 0 || !t.Openable {
		return t, nil
	}
	refutations, err := t.found.Open(q.Ctx)
	if err != nil {
		return t, err
	}
	t.Step = new(*t.Step)
	return t, x.nest(q, &t, refutations)
}

func (x *explanation) fact(lit sat.Lit) (result.Fact, error) {
	fact, done := x.facts[lit]
	if done {
		return fact, nil
	}
	f, _ := x.Fact(lit)
	fact, err := describe.Fact(&x.model, f)
	x.facts[lit] = fact
	return fact, err
}

// uses cites a step's units, clues first, each with the instances that were really used.
func (x *explanation) uses(q Query, step *explain.Step) ([]result.Use, error) {
	var parts [][]int
	if q.Shown && slices.ContainsFunc(step.Units, func(i int) bool { return len(x.Units[i].Instances) > 1 }) {
		var err error
		if parts, err = step.PartsUsed(q.Ctx, step.Needed); err != nil {
			return nil, err
		}
	}
	uses := make([]result.Use, len(step.Units))
	for k, i := range step.Units {
		unit := x.Units[i]
		uses[k] = q.Describe.Mention(unit)
		uses[k].Keys = []int{int(unit.Formula)}
		if len(unit.Instances) > 1 && parts != nil {
			uses[k].Keys = nil
			for _, part := range parts[k] {
				uses[k].Keys = append(uses[k].Keys, int(unit.Instances[part].Formula))
				uses[k].Instances = append(uses[k].Instances, wordInstance(unit, unit.Instances[part]))
			}
		}
	}
	isClue := func(use result.Use) bool { return use.Kind == string(model.Clue) }
	clues := slices.DeleteFunc(slices.Clone(uses), func(use result.Use) bool { return !isClue(use) })
	return append(clues, slices.DeleteFunc(uses, isClue)...), nil
}

// wordInstance names the variables where the unit is shown as its source, or where a row of numbers would not speak.
func wordInstance(unit *model.Unit, instance model.Instance) string {
	named := !unit.Labelled || len(instance.Bindings) > 1 &&
		slices.ContainsFunc(instance.Bindings, func(binding value.Field) bool { return binding.Value.Kind() == value.KindNumber })
	texts := make([]string, len(instance.Bindings))
	for i, binding := range instance.Bindings {
		if texts[i] = value.Display(binding.Value); named {
			texts[i] = binding.Name + " = " + texts[i]
		}
	}
	if len(texts) == 1 {
		return texts[0]
	}
	return "(" + strings.Join(texts, ", ") + ")"
}

// drawOutcome draws what is known once all the steps are taken, if the model has a view.
func (x *explanation) drawOutcome(q Query) {
	views := q.Evaluator.Views()
	if len(views) == 0 || len(x.steps) == 0 || x.steps[len(x.steps)-1].Contradiction {
		return
	}
	known := slices.Clone(x.given)
	for _, step := range x.steps {
		known = append(known, step.found.Derives...)
	}
	x.answer.Outcome = describe.Draw(views[:1], ground.Partial(x.model.Terms, x.formulas(known)))
}

// formulas gives the facts among some literals.
func (x *explanation) formulas(lits []sat.Lit) []term.Formula {
	var facts []term.Formula
	for _, lit := range lits {
		if f, ok := x.Fact(lit); ok {
			facts = append(facts, f)
		}
	}
	return facts
}
