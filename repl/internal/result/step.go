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
