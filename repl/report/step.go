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

// premises words the facts that the step uses, or gives "".
func (s *Step) premises() string {
	if len(s.Facts) == 0 {
		return ""
	}
	lead := "and "
	if len(s.Uses) == 0 {
		lead = ""
	}
	return lead + clauses(phrases(s.Facts, true)) + ","
}

// conclusion words what the step comes to.
func (s *Step) conclusion() string {
	switch {
	case s.Contradiction && len(s.Uses)+len(s.Facts) == 0:
		return backgroundFails
	case s.Contradiction:
		return "which cannot be."
	case len(s.Uses)+len(s.Facts) == 0:
		return sentenceEnd("From the start, " + clauses(phrases(s.needed(), false)))
	}
	return sentenceEnd("so " + clauses(phrases(s.needed(), false)))
}

// cited is the statement, with the instances that were used.
func (use Use) cited() string {
	const shownInstances = 4
	if len(use.Instances) == 0 {
		return use.words()
	}
	shown := make([]string, 0, shownInstances+1)
	for _, instance := range use.Instances[:min(len(use.Instances), shownInstances)] {
		shown = append(shown, glued(instance))
	}
	if more := len(use.Instances) - len(shown); more > 0 {
		shown = append(shown, glued(strconv.Itoa(more)+" more"))
	}
	return use.words() + " " + glued("(here: ") + strings.Join(shown, "; ") + ")"
}

// stepWriter writes steps with their numbers in a margin.
type stepWriter struct {
	*printer
	Method
	indent string
	margin int // columns for the number
}

func (w stepWriter) numbered(number string) (first, rest string) {
	padding := strings.Repeat(" ", max(0, w.margin-len(number)))
	rest = w.indent + strings.Repeat(" ", len(padding)+len(number)+2)
	return w.indent + padding + w.paint(notice, number) + "  ", rest
}

func (w stepWriter) step(s *Step) {
	first, rest := w.numbered(s.Number)
	for i, use := range s.Uses {
		text, tone := use.cited(), plain
		if i > 0 {
			text = "and " + text
		}
		if use.Kind == "clue" || i == 0 {
			tone = strong
		}
		w.cite(first, rest, tone, text, use.At)
		first = rest
	}
	if premises := s.premises(); premises != "" {
		w.indented(first, rest, plain, premises)
		first = rest
	}
	tone := good
	if s.Contradiction {
		tone = bad
	}
	w.indented(first, rest, tone, s.conclusion())
	if marks := w.marks(s); marks != "" {
		w.indented(rest, rest, faint, marks)
	}
}

func (w stepWriter) marks(s *Step) string {
	var marks []string
	if w.SeeksCheapest && !s.Optimal {
		marks = append(marks, "not proved the simplest")
	}
	if s.Openable {
		marks = append(marks, glued("`why step "+s.Number+"`")+" opens this")
	}
	if len(marks) == 0 {
		return ""
	}
	return "(" + strings.Join(marks, "; ") + ")"
}

// refutations writes what a step opens into.
func (w stepWriter) refutations(s *Step) {
	_, rest := w.numbered(s.Number)
	inner := stepWriter{printer: w.printer, Method: w.Method, indent: rest}
	for _, refutation := range s.Nested {
		inner.margin = max(inner.margin, len(refutation.Steps[len(refutation.Steps)-1].Number))
	}
	for _, refutation := range s.Nested {
		w.skip()
		w.indented(rest, rest, strong, sentenceEnd("Suppose "+refutation.Assume.Words)+" Then:")
		for _, step := range refutation.Steps {
			inner.step(step)
		}
	}
}

// Opened is the answer to `why step`.
type Opened struct {
	Step *Step
	Method
	// Board is that of the explanation which the step is from.
	Board *Board
}

func (*Opened) Query() string { return "why" }

func (r *Opened) Record() *value.Map {
	var steps []*Step
	for _, refutation := range r.Step.Nested {
		steps = append(steps, refutation.Steps...)
	}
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
	w := stepWriter{printer: p, Method: r.Method, margin: 2}
	closed := *r.Step
	closed.Openable = false
	w.step(&closed)
	w.refutations(r.Step)
	if len(r.Step.Nested) == 0 {
		p.skip()
		p.say("This step is as simple as it gets.")
	}
}
