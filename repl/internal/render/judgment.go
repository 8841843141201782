package render

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/thus-lang/thus/compiler/machine"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
)

// EndOfGame stands among the terms for the part of a value that comes from finished games.
const EndOfGame = "(the end of the game)"

// TermTable is two judgments side by side, the terms that differ most first.
type TermTable struct {
	Rows        []TermRow
	left, right *machine.Breakdown
}

// TermRow is one term on both sides. A side that lacks it has 0.
type TermRow struct {
	Text        string
	Left, Right float64
}

func (row TermRow) difference() float64 { return row.Left - row.Right }

// CompareTerms matches terms by their texts.
func CompareTerms(left, right *machine.Breakdown) TermTable {
	t := TermTable{left: left, right: right}
	if left == nil || right == nil {
		return t
	}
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
	slices.SortStableFunc(t.Rows, func(a, b TermRow) int { return cmp.Compare(math.Abs(b.difference()), math.Abs(a.difference())) })
	return t
}

func (t TermTable) record() value.Value {
	return value.ListOf(t.Rows, func(row TermRow) value.Value {
		return value.Record(
			field("text", value.Text(row.Text)), field("left", machine.Number(row.Left)),
			field("right", machine.Number(row.Right)), field("difference", machine.Number(row.difference())))
	})
}

// write lays out the terms under the names of both sides, or of one.
func (t TermTable) write(p *printer, names ...string) {
	terms := append(slices.Clip(t.Rows), TermRow{"total", t.left.Total, t.right.Total})
	const digits = 4
	var figures []float64
	for _, row := range terms {
		figures = append(figures, row.Left, row.Right)
	}
	write := columnOfFigures(digits, figures)
	rows := [][]string{append([]string{"term"}, names...)}
	if len(names) == 2 {
		rows[0] = append(rows[0], "difference")
	}
	for _, row := range terms {
		rows = append(rows, []string{row.Text, write(row.Left), write(row.Right), write(row.difference())}[:len(rows[0])])
	}
	p.table(rows)
	left, right := coefficientsInWords(t.left), coefficientsInWords(t.right)
	if left == "" || right == "" || left == right {
		if either := cmp.Or(left, right); either != "" {
			p.say("Coefficients in force: " + either + ".")
		}
		return
	}
	p.say("Coefficients for " + names[0] + ": " + left + ".")
	p.say("Coefficients for " + names[1] + ": " + right + ".")
}

// columnOfFigures gives figures that stand under one another the same decimals:
// as many as they need, up to so many digits of the largest.
func columnOfFigures(digits int, figures []float64) func(float64) string {
	largest, needed := 0.0, 0
	for _, x := range figures {
		_, fraction, _ := strings.Cut(strconv.FormatFloat(x, 'f', -1, 64), ".")
		largest, needed = max(largest, math.Abs(x)), max(needed, len(fraction))
	}
	decimals := 0
	if needed > 0 {
		decimals = min(needed, max(1, digits-1-int(math.Floor(math.Log10(largest)))))
	}
	return func(x float64) string {
		text := strconv.FormatFloat(x, 'f', decimals, 64)
		if strings.Trim(text, "-0.") == "" {
			return strings.TrimPrefix(text, "-")
		}
		return text
	}
}

func coefficientsInWords(b *machine.Breakdown) string {
	return strings.Join(lists.Map(b.Coefficients, func(c machine.Coefficient) string {
		if x, isNumber := value.Float(c.Value); isNumber {
			return prose.Glued(c.Name + " = " + figure(x))
		}
		return prose.Glued(c.Name+" = ") + value.Display(c.Value)
	}), ", ")
}

// JudgmentReason is the answer to `why` about a judgment, or a comparison of two.
type JudgmentReason struct {
	Names    []string
	Relation string
	Holds    bool
	Terms    TermTable
}

func (*JudgmentReason) Query() string        { return "why" }
func (r *JudgmentReason) Record() *value.Map { return record("terms", r.Terms.record()) }

func (r *JudgmentReason) write(p *printer) {
	left, right := figure(r.Terms.left.Total), figure(r.Terms.right.Total)
	if len(r.Names) == 1 {
		p.sayIn(result.Strong, r.Names[0]+" is "+left+".")
		r.Terms.write(p, r.Names...)
		return
	}
	verdict := "Yes: "
	if !r.Holds {
		verdict = "No: it is not so that "
	}
	p.sayIn(result.Strong, verdict+r.Names[0]+" "+r.Relation+" "+r.Names[1]+". They are "+left+" and "+right+".")
	switch {
	case len(r.Terms.left.Terms) == 0:
		CompareTerms(r.Terms.right, r.Terms.left).write(p, r.Names[1])
	case len(r.Terms.right.Terms) == 0:
		r.Terms.write(p, r.Names[0])
	default:
		r.Terms.write(p, r.Names...)
	}
}

// JudgmentAudit is the answer to `audit` of a judgment.
type JudgmentAudit struct {
	Name      string
	Blemishes []Blemish
	Steps     int
	Whole     bool // whether those were all the steps, and no sample
}

// Blemish is the largest jump of one term.
type Blemish struct {
	Term          machine.Term
	From, To      string   // what the step changes
	Rest          []string // and what it does not
	Before, After float64
	Nearby        float64 // the larger change in a step on either side, or NaN
	Others        int
}

func (*JudgmentAudit) Query() string { return "audit" }

func (r *JudgmentAudit) Record() *value.Map {
	return value.Record(field("steps", value.Int(r.Steps)), field("blemishes", value.ListOf(r.Blemishes, func(b Blemish) value.Value {
		return value.Record(
			field("term", value.Text(b.Term.Text)), field("from", value.Text(b.From)), field("to", value.Text(b.To)),
			field("before", machine.Number(b.Before)), field("after", machine.Number(b.After)))
	})))
}

func (r *JudgmentAudit) write(p *printer) {
	looked := "all " + value.Plural(r.Steps, "small step")
	if !r.Whole {
		looked = "a sample of " + value.Plural(r.Steps, "small step")
	}
	switch {
	case r.Steps == 0:
		p.sayIn(result.Notice, r.Name+" has no small steps to look at. `audit` needs a number that takes four values or more.")
	case len(r.Blemishes) == 0:
		p.sayIn(result.Good, "No blemish in "+r.Name+": no term jumps in "+looked+".")
	default:
		p.sayIn(result.Bad, r.Name+" has a blemish in "+value.Plural(len(r.Blemishes), "term")+", found among "+looked+".")
		for _, b := range r.Blemishes {
			p.Skip()
			b.write(p)
		}
		p.Skip()
		p.sayIn(result.Faint, "A search is drawn to such a step, or shies from it. A ramp or a sigmoid in place of the threshold smooths it.")
	}
}

func (b Blemish) write(p *printer) {
	const mostRest = 6
	text := "It jumps from " + figure(b.Before) + " to " + figure(b.After) + " between " + prose.Glued(b.From) + " and " + prose.Glued(b.To)
	if len(b.Rest) > 0 && len(b.Rest) <= mostRest {
		text += ", with " + strings.Join(lists.Map(b.Rest, prose.Glued), ", ")
	}
	text += "."
	if b.Nearby == 0 {
		text += " On either side it is flat."
	} else if b.Nearby > 0 {
		text += " On either side a step changes it by at most " + figure(b.Nearby) + "."
	}
	if b.Others > 0 {
		text += " There is a jump in " + value.Plural(b.Others, "other step") + " too."
	}
	p.Sentence(Sentence{Tone: result.Strong, Text: b.Term.Text, Place: b.Term.At.FileLine()})
	p.indented("  ", "  ", result.Plain, text)
}
