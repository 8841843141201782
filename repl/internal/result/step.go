package result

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
	// Routine is true of a step that is mere bookkeeping.
	Routine bool

	// Text is the step as a sentence.
	Text string
	Pattern

	Uses          []Use
	Facts         []Fact
	Derives       []Fact
	Contradiction bool

	// Nested is the step in simpler steps. An Openable step may not have been opened yet.
	Nested   []Refutation
	Openable bool
}

// Pattern is what a person would recognise in a step. It is empty for a plain one.
type Pattern struct {
	Technique string
	// Idea is how the technique works anywhere, Look where this use of it is, and
	// Says the reason in its author's words. Any may be empty.
	Idea, Look, Says string
	// Candidates are the undecided facts that the pattern is made of.
	Candidates []Fact
	Chain      []Link
	// Choices counts the different steps that techniques offered at this cost.
	Choices int
}

// Link is one inference of a chain. The first supposes its Fact, and the last is
// the contradiction, which has none.
type Link struct {
	Fact  Fact
	After []int // the earlier links that it rests on
	Uses  []Use // none if an unknown's having just one value is enough
	Facts []Fact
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
	var technique value.Value = value.Null{}
	if s.Technique != "" {
		technique = value.Text(s.Technique)
	}
	number, _ := strconv.Atoi(s.Number[strings.LastIndex(s.Number, ".")+1:])
	return value.Record(
		field("number", value.Int(number)),
		field("cost", value.Int(s.Cost)),
		field("optimal", value.Bool(s.Optimal)),
		field("technique", technique),
		field("routine", value.Bool(s.Routine)),
		field("text", value.Text(s.Text)),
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

// Needed gives the conclusions that the question needs.
func (s *Step) Needed() []Fact {
	return slices.DeleteFunc(slices.Clone(s.Derives), func(fact Fact) bool { return fact.Spare })
}

// Inner lists the steps that s opens into.
func (s *Step) Inner() []*Step {
	var steps []*Step
	for _, refutation := range s.Nested {
		steps = append(steps, refutation.Steps...)
	}
	return steps
}
