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

	// Grounds has the Uses and Facts in the order in which a person checks them, and Findings the needed
	// conclusions. In both, the values that an unknown lacks may be told as those it has left, or as a bound.
	Grounds  []Ground
	Findings []Fact
	// Reckoning tells a step that rests on arithmetic.
	Reckoning []Reckoned
	// Balance has the figures of one by totals, and Timing those of one about a schedule. Either may be nil.
	Balance *Balance
	Timing  *Timing
	// Pricing has those of a step that bounds a goal, and is otherwise nil.
	Pricing *Pricing
	// Searched is true of a step that rests on the solver's search. Its inside is worked out when it is opened.
	Searched bool
	// CutOffs tell a step that rests on connectivity.
	CutOffs []CutOff
	// ByCases is true of the rest of a case, which is no simpler until it is split again.
	ByCases bool

	// Nested is the step in simpler steps. An Openable step may not have been opened yet.
	Nested   []Refutation
	Openable bool
}

// Ground is a statement, and the facts to check it against. Facts that go with no statement have a Ground with no Use.
type Ground struct {
	Use   *Use
	Facts []Fact
}

// Reckoned is a line of arithmetic: a statement or some facts, if any, with the words before and after.
type Reckoned struct {
	Lead  string
	Use   *Use
	Facts []Fact
	Tail  string
}

// Nothing is what a Refutation assumes when it only has the parts of a long step.
var Nothing = Fact{Key: NoKey, Source: "true"}

// CutOff says that some nodes of a recursive definition would have no way to the rest.
type CutOff struct {
	// If has the opposites of the conclusions that this accounts for. It is empty where the facts are enough.
	If    []Fact
	Nodes []string
	// From is a node that they have to be joined to, or "" if the definition has a root of its own.
	From string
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

// Link is what one inference of a chain finds. The first is the supposition, and
// the last is the contradiction, which finds nothing.
type Link struct {
	Findings []Fact
	After    []int    // the earlier links that it rests on
	Takes    [][]Fact // what it needs of each one's findings
	Uses     []Use    // none if an unknown's having just one value is enough
	Facts    []Fact
	CutOffs  []CutOff
}

// Refutation supposes a fact and reaches a contradiction.
type Refutation struct {
	Assume Fact
	// Shows is the opposite of Assume.
	Shows Fact
	Steps []*Step
}

// Supposes is false of one that only has the parts of a long step.
func (r Refutation) Supposes() bool { return r.Assume.Words != "" }

// Method is what the reader must know of how steps were chosen.
type Method struct {
	// SeeksCheapest is true when a step that is not Optimal means that the effort ran out.
	SeeksCheapest bool
}

// IsUnproved reports whether a step was meant to be the cheapest, and is not known to be. One that rests on arithmetic never was.
func (m Method) IsUnproved(s *Step) bool {
	return m.SeeksCheapest && !s.Optimal && len(s.Reckoning) == 0
}

func stepsRecord(steps []*Step) value.Value { return value.ListOf(steps, (*Step).record) }

func (s *Step) record() value.Value {
	derives := factsRecord(s.Derives)
	if s.Contradiction {
		derives = value.List{value.Text("false")}
	}
	number, _ := strconv.Atoi(s.Number[strings.LastIndex(s.Number, ".")+1:])
	fields := value.Record(
		field("number", value.Int(number)),
		field("cost", value.Int(s.Cost)),
		field("optimal", value.Bool(s.Optimal)),
		field("technique", textOrNull(s.Technique)),
		field("routine", value.Bool(s.Routine)),
		field("text", value.Text(s.Text)),
		field("uses", usesRecord(s.Uses)),
		field("facts", factsRecord(s.Facts)),
		field("derives", derives),
		field("opens", value.Bool(s.Openable)),
		field("nested", s.nestedRecord()),
	)
	if s.Balance != nil {
		fields.Put(value.Text("balance"), s.Balance.record())
	}
	if s.Pricing != nil {
		fields.Put(value.Text("pricing"), s.Pricing.record())
	}
	if s.Timing != nil {
		fields.Put(value.Text("timing"), s.Timing.record())
	}
	if s.Searched {
		fields.Put(value.Text("searched"), value.Bool(true))
	}
	return fields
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

// Premises gives the facts of all the Grounds.
func (s *Step) Premises() (facts []Fact) {
	for _, part := range s.Grounds {
		facts = append(facts, part.Facts...)
	}
	return facts
}

// Inner lists the steps that s opens into.
func (s *Step) Inner() []*Step {
	var steps []*Step
	for _, refutation := range s.Nested {
		steps = append(steps, refutation.Steps...)
	}
	return steps
}
