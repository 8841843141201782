package result

import (
	"cmp"
	"math"
	"slices"

	"github.com/thus-lang/thus/lang/value"
)

// Breakdown is a judgment, part by part.
type Breakdown struct {
	Total        float64
	Terms        []Term
	Coefficients []Coefficient
}

// Term is one part of a judgment's sum.
type Term struct {
	Text  string
	Value float64
}

// Coefficient says how far the terms that use it apply.
type Coefficient struct {
	Name  string
	Value Value
}

// TermTable is two judgments side by side, the terms that differ most first.
type TermTable struct {
	Rows        []TermRow
	Left, Right Breakdown
}

// TermRow is one term on both sides. A side that lacks it has 0.
type TermRow struct {
	Text        string
	Left, Right float64
}

// Difference is by how much the left side is the greater.
func (row TermRow) Difference() float64 { return row.Left - row.Right }

// CompareTerms matches terms by their texts.
func CompareTerms(left, right Breakdown) TermTable {
	t := TermTable{Left: left, Right: right}
	row := func(text string) *TermRow {
		i := slices.IndexFunc(t.Rows, func(row TermRow) bool { return row.Text == text })
		if i < 0 {
			i, t.Rows = len(t.Rows), append(t.Rows, TermRow{Text: text})
		}
		return &t.Rows[i]
	}
	for _, term := range left.Terms {
		row(term.Text).Left += term.Value
	}
	for _, term := range right.Terms {
		row(term.Text).Right += term.Value
	}
	slices.SortStableFunc(t.Rows, func(a, b TermRow) int { return cmp.Compare(math.Abs(b.Difference()), math.Abs(a.Difference())) })
	return t
}

func (t TermTable) record() value.Value {
	return value.ListOf(t.Rows, func(row TermRow) value.Value {
		return value.Record(
			field("text", value.Text(row.Text)), field("left", value.Number(row.Left)),
			field("right", value.Number(row.Right)), field("difference", value.Number(row.Difference())))
	})
}

// JudgmentReason is the answer to `why` about a judgment, or a comparison of two.
type JudgmentReason struct {
	Names    []string
	Relation string
	Holds    bool
	Terms    TermTable
}

func (*JudgmentReason) Query() string { return "why" }

func (r *JudgmentReason) Record() *value.Map { return record("terms", r.Terms.record()) }

// JudgmentAudit is the answer to `audit` of a judgment.
type JudgmentAudit struct {
	Name  string
	Jumps []Jump
	Steps int
	Whole bool // whether those were all the steps, and no sample
}

// Jump is the largest jump of one term.
type Jump struct {
	Term, At      string   // its text, and its file and line
	From, To      string   // what the step changes
	Rest          []string // and what it does not
	Before, After float64
	Nearby        float64 // the larger change in a step on either side; -1 if the step is a move
	Others        int
}

func (*JudgmentAudit) Query() string { return "audit" }

func (r *JudgmentAudit) Record() *value.Map {
	return value.Record(field("steps", value.Int(r.Steps)), field("blemishes", value.ListOf(r.Jumps, func(b Jump) value.Value {
		return value.Record(
			field("term", value.Text(b.Term)), field("from", value.Text(b.From)), field("to", value.Text(b.To)),
			field("before", value.Number(b.Before)), field("after", value.Number(b.After)))
	})))
}
