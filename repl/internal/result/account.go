package result

import (
	"slices"

	"github.com/thus-lang/thus/lang/value"
)

// Accounted is the answer to `why optimum`, or to `why` about a wish.
type Accounted struct {
	Accounts []Account
	// Wish is the one that was asked about, if any. The accounts then have only its clashes.
	Wish    *Wish
	Granted bool
	// Alternative is the best solution that grants it, if one does.
	Alternative *Alternative
}

// Account leads from the Floor, which a measure would have if nothing clashed, to its best value.
type Account struct {
	Measure Measure
	Floor   int64
	Causes  []Cause
	// Unexplained is the rest of the way, where the value is not proved best.
	Unexplained int64
}

// Cause is a clash: some statements that together cost so much, whatever else is chosen.
type Cause struct {
	Number int
	Cost   int64
	// Parts counts the wishes, or the parts of an objective, that it concerns. It is 0 if that is all of them.
	Parts int
	// Residual is true of one that is all that those before it leave. It rests on the whole model.
	Residual bool
	// Least is how many of those must be paid for. If it is 0, they come to Cost between them.
	Least int64
	// Wishes or Facts names them, where that can be done.
	Wishes []Wish
	Facts  []Fact

	Uses []Use
	// Higher is true if it also rests on the earlier measures being at their best.
	Higher bool

	// A clash that is the whole of an objective has the Subtotals of that, if it is a sum. It has
	// Steps in place of its Uses if arithmetic is quick to show it.
	Subtotals []Subtotal
	Steps     *Explanation
}

// Broken gives those of the Wishes that the best solution breaks.
func (c Cause) Broken() []Wish {
	return slices.DeleteFunc(slices.Clone(c.Wishes), func(wish Wish) bool { return !wish.Broken })
}

// InPlace gives the steps, if it has any.
func (c Cause) InPlace() []*Step {
	if c.Steps == nil {
		return nil
	}
	return c.Steps.Steps
}

// Subtotal is what some like facts of a solution add to a sum. The Fact is the first, and is empty for amounts that have none.
type Subtotal struct {
	Fact    Fact
	Amounts []int64
}

// Total adds the amounts up.
func (s Subtotal) Total() (total int64) {
	for _, amount := range s.Amounts {
		total += amount
	}
	return total
}

func (s Subtotal) record() value.Value {
	return value.Record(field("first", value.Text(s.Fact.Source)), field("count", value.Int(len(s.Amounts))), field("total", value.Int(s.Total())))
}

func (*Accounted) Query() string { return "why" }

func (r *Accounted) Record() *value.Map {
	var clashes value.List
	for _, account := range r.Accounts {
		for _, cause := range account.Causes {
			clashes = append(clashes, value.Record(field("number", value.Int(cause.Number)), field("of", value.Text(account.Measure.Name)), field("cost", value.Int(cause.Cost)),
				field("wishes", wishesRecord(cause.Wishes)), field("broken", wishesRecord(cause.Broken())), field("facts", factsRecord(cause.Facts)), field("least", value.Int(cause.Least)),
				field("uses", usesRecord(cause.Uses)), field("higher", value.Bool(cause.Higher)),
				field("steps", stepsRecord(cause.InPlace())), field("subtotals", value.ListOf(cause.Subtotals, Subtotal.record))))
		}
	}
	fields := value.NewMap()
	if r.Wish == nil {
		fields.Put(value.Text("accounts"), value.ListOf(r.Accounts, func(a Account) value.Value {
			return value.Record(field("of", value.Text(a.Measure.Name)), field("base", value.Int(a.Floor)), field("value", value.Int(a.Measure.Value)),
				field("unexplained", value.Int(a.Unexplained)))
		}))
	} else if !r.Granted {
		fields = r.Alternative.record(true)
	}
	if r.Wish != nil {
		fields.Put(value.Text("granted"), value.Bool(r.Granted))
	}
	fields.Put(value.Text("clashes"), clashes)
	return fields
}

// ClashOpened is the answer to `why clash`.
type ClashOpened struct {
	Number      int
	Explanation *Explanation
}

func (*ClashOpened) Query() string { return "why" }

func (r *ClashOpened) Record() *value.Map { return record("steps", stepsRecord(r.Explanation.Steps)) }

// Contrast is the answer to `why` after a solution, about a claim that is not forced.
type Contrast struct {
	Claim Claim
	// Denies is true of a question that starts with `why not`.
	Denies bool
	// Holds says how the claim goes in the Last solution. In the Alternative it goes the other way.
	Holds       bool
	Last        Solution
	Alternative *Alternative
	Proved      bool
}

func (*Contrast) Query() string { return "why" }

// Record has the fields of any `why` whose claim is open, so its solution is one in which that fails.
func (r *Contrast) Record() *value.Map {
	fields := r.Alternative.record(r.Proved)
	fields.Put(value.Text("answer"), value.Text(Unknown))
	fields.Put(value.Text("steps"), value.List{})
	if !r.Holds {
		fields.Put(value.Text("solutions"), solutionsRecord([]Solution{r.Last}))
	}
	return fields
}
