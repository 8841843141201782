package interp

import (
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/result"
)

// Step says that some statements and known facts give new facts, or cannot all hold.
type Step struct {
	Number        string // "7", or "7.2" inside step 7
	Text          string // as a sentence
	Cost          int
	Technique     string
	Uses          []Statement
	Facts         []Fact
	Derives       []Fact
	Contradiction bool

	// Balance has the figures of a step by totals, Pricing those of one that bounds a goal, and Timing those of one about a schedule.
	Balance *Balance
	Pricing *Pricing
	Timing  *Timing
	// Searched says that it rests on the solver's search.
	Searched bool
	// Opens says that [Session.Open] has simpler steps for it.
	Opens bool
}

type (
	// Balance sets the Needs of some statements against the Supplies of others. Need and Supply add them up.
	Balance = result.Balance
	// Amount is the Size that some like statements ask for or allow. Of names them.
	Amount = result.Amount
	// Pricing has the Bound that a goal cannot better, and the Rates by which the limits set it.
	Pricing = result.Pricing
	// Rate is how far that bound moves if the Limit Of some statement gives way by 1.
	Rate = result.Rate
	// Timing has the Tasks that a step speaks of. They may form a Path, or be added up as a Load.
	Timing = result.Timing
	// Task has a Name, the Earliest and Latest start and the Duration, as far as the step uses those.
	Task = result.Task
	// Load is the stretch From one time To another, on a resource of some Capacity.
	Load = result.Load
)

// Case is a part of a step: it supposes a fact, and reaches a contradiction.
// One that only lists the parts of a long step supposes nothing, and has no Words in Suppose.
type Case struct {
	Suppose Fact
	Steps   []Step
}

func stepOf(s *result.Step) Step {
	return Step{
		Number: s.Number, Text: s.Text, Cost: s.Cost, Technique: s.Technique,
		Uses: lists.Map(s.Uses, statementOf), Facts: lists.Map(s.Facts, factOf), Derives: lists.Map(s.Derives, factOf), Contradiction: s.Contradiction,
		Balance: s.Balance, Pricing: s.Pricing, Timing: s.Timing, Searched: s.Searched, Opens: s.Openable,
	}
}

func caseOf(r result.Refutation) Case {
	return Case{Suppose: factOf(r.Assume), Steps: lists.Map(r.Steps, stepOf)}
}
