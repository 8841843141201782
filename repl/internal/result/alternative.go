package result

import "github.com/thus-lang/thus/lang/value"

// Alternative is the best solution in which something else holds, told by how it differs from the last.
type Alternative struct {
	Solution Solution
	Changes  []Difference
	// Nearest is true when it is proved that none as good has fewer changes.
	Nearest bool
	// Breaks has the wishes that held before and do not now, and Frees the reverse.
	Breaks, Frees []Wish
	Score, Before Score
	// Outdated says that the model has changed since the earlier solution, which may account for some of the differences.
	Outdated bool
	// Compared has the pictures that change, with the changes marked.
	Compared Lazy[[]Picture]
}

// Difference is what an unknown now is.
type Difference struct {
	Fact
	// Was is its earlier value in the words of the fact, or "" if those words say it all.
	Was string
	// Unknown is its key in a solution, and From and To are its values.
	Unknown  string
	From, To Value
}

func (d Difference) record() value.Value {
	return value.Record(field("unknown", value.Text(d.Unknown)), field("from", d.From.Value), field("to", d.To.Value), field("words", value.Text(d.Words)))
}

// Supposed is the answer to `what if`.
type Supposed struct {
	Claim Claim
	// Facts is the claim in its author's words, if it is several facts.
	Facts []Fact
	// Source is the claim as it is typed, and Again is the query that gives the alternative once that has been told.
	Source, Again string
	// First says that nothing had been solved. The alternative is then beside a best solution that nobody has seen.
	First       bool
	Alternative *Alternative
	// Proved is true when nothing in which the claim holds is better, or it cannot hold.
	Proved bool
	// Refusal shows why it cannot.
	Refusal *Explanation
}

// Adoption is the statements that make the alternative the last solution.
func (r *Supposed) Adoption() string { return "tell " + r.Source + "; " + r.Again }

func (*Supposed) Query() string { return "what" }

func (r *Supposed) Record() *value.Map {
	fields := r.Alternative.record(r.Proved)
	var steps []*Step
	if r.Refusal != nil {
		steps = r.Refusal.Steps
	}
	fields.Put(value.Text("steps"), stepsRecord(steps))
	return fields
}

// Solutions has that of the alternative, which may be nil.
func (a *Alternative) Solutions() []Solution {
	if a == nil {
		return nil
	}
	return []Solution{a.Solution}
}

func (a *Alternative) record(proved bool) *value.Map {
	solutions := a.Solutions()
	if a == nil {
		a = &Alternative{}
	}
	fields := bestRecord(solutions, a.Score, proved)
	fields.Put(value.Text("changes"), value.ListOf(a.Changes, func(change Difference) value.Value { return value.Text(change.Source) }))
	fields.Put(value.Text("differences"), value.ListOf(a.Changes, Difference.record))
	fields.Put(value.Text("nearest"), value.Bool(a.Nearest))
	fields.Put(value.Text("outdated"), value.Bool(a.Outdated))
	fields.Put(value.Text("before"), value.ListOf(a.Before, Measure.record))
	fields.Put(value.Text("breaks"), wishesRecord(a.Breaks))
	fields.Put(value.Text("frees"), wishesRecord(a.Frees))
	return fields
}
