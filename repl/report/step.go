package report

import (
	"slices"
	"strconv"
	"strings"

	"github.com/thus-lang/thus/lang/value"
)

// Step says that some statements and known facts give new facts, or cannot all hold.
type Step struct {
	Number  string // "7", or "7.2" inside step 7
	Cost    int
	Optimal bool

	Uses          []Use
	Facts         []Fact
	Derives       []Fact
	Contradiction bool

	// Nested is the step in simpler steps. An Openable step may not have been opened yet.
	Nested   []Refutation
	Openable bool
}

// Refutation supposes a fact and reaches a contradiction.
type Refutation struct {
	Assume Fact
	Steps  []*Step
}

// Method is what the reader must know of how steps were chosen.
type Method struct {
	// SeeksCheapest is true when a step that is not Optimal means that the effort ran out.
	SeeksCheapest bool
}

func stepsRecord(steps []*Step) value.Value { return value.ListOf(steps, (*Step).record) }

func (s *Step) record() value.Value {
	derives := factsRecord(s.Derives)
	if s.Contradiction {
		derives = value.List{value.Text("false")}
	}
	number, _ := strconv.Atoi(s.Number[strings.LastIndex(s.Number, ".")+1:])
	return value.Record(
		field("number", value.Int(number)),
		field("cost", value.Int(s.Cost)),
		field("optimal", value.Bool(s.Optimal)),
		field("uses", usesRecord(s.Uses)),
		field("facts", factsRecord(s.Facts)),
		field("derives", derives),
		field("nested", s.nestedRecord()),
	)
}

func (s *Step) nestedRecord() value.Value {
	return value.ListOf(s.Nested, func(r Refutation) value.Value {
		return value.Record(field("assume", value.Text(r.Assume.Source)), field("steps", stepsRecord(r.Steps)))
	})
}

// needed gives the conclusions that the question needs.
func (s *Step) needed() []Fact {
	return slices.DeleteFunc(slices.Clone(s.Derives), func(fact Fact) bool { return fact.Spare })
}

// conclusion words what the step comes to.
func (s *Step) conclusion() string {
	switch {
	case s.Contradiction && len(s.Uses)+len(s.Facts) == 0:
		return backgroundFails
	case s.Contradiction:
		return "which cannot be."
	case len(s.Uses)+len(s.Facts) == 0:
		const mostShown = 6
		evident := phrases(s.needed(), false)
		if more := len(evident) - mostShown; more > 1 {
			evident = append(evident[:mostShown], strconv.Itoa(more)+" more such facts")
		}
		return sentenceEnd("From the start, " + clauses(evident))
	}
	return sentenceEnd("so " + clauses(phrases(s.needed(), false)))
}

// cited is the statement, with the instances that were used.
func (use Use) cited() string {
	if len(use.Instances) == 0 {
		return use.words()
	}
	shownInstances := 4
	if strings.Contains(use.Instances[0], " = ") {
		shownInstances = 2 // they are long
	}
	shown := mapped(use.Instances[:min(len(use.Instances), shownInstances)], glued)
	if more := len(use.Instances) - len(shown); more > 0 {
		shown = append(shown, glued(strconv.Itoa(more)+" more"))
	}
	return use.words() + " (here" + glue + listed(shown, "and") + ")"
}

// Opened is the answer to `why step`.
type Opened struct {
	Step *Step
	Method
	// Board is that of the explanation which the step is from.
	Board *Board
}

func (*Opened) Query() string { return "why" }

// inner lists the steps that s opens into.
func (s *Step) inner() []*Step {
	var steps []*Step
	for _, refutation := range s.Nested {
		steps = append(steps, refutation.Steps...)
	}
	return steps
}

func (r *Opened) Record() *value.Map {
	steps := r.Step.inner()
	if len(steps) == 0 {
		steps = []*Step{r.Step}
	}
	return value.Record(field("steps", stepsRecord(steps)), field("nested", r.Step.nestedRecord()))
}

func (r *Opened) write(p *printer) {
	if p.page != nil {
		p.page.opened(r)
		return
	}
	w := stepWriter{printer: p, margin: 2}
	if !strings.Contains(r.Step.Number, ".") {
		w.Method = r.Method
	}
	w.step(r.Step)
	w.refutations(r.Step)
	p.skip()
	stepWriter{printer: p}.legend(r.Step.inner())
	if w.legend([]*Step{{Optimal: r.Step.Optimal}}); len(r.Step.Nested) == 0 {
		p.say("This step is as simple as it gets.")
	}
}
