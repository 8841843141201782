package render

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
)

// terms lays out the terms under the names of both sides, or of one.
func (p *printer) terms(t result.TermTable, names ...string) {
	terms := append(slices.Clip(t.Rows), result.TermRow{Text: "total", Left: t.Left.Total, Right: t.Right.Total})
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
		rows = append(rows, []string{row.Text, write(row.Left), write(row.Right), write(row.Difference())}[:len(rows[0])])
	}
	p.table(rows)
	left, right := coefficientsInWords(t.Left), coefficientsInWords(t.Right)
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

func coefficientsInWords(b result.Breakdown) string {
	return strings.Join(lists.Map(b.Coefficients, func(c result.Coefficient) string {
		if x, isNumber := value.Float(c.Value.Value); isNumber {
			return prose.Glued(c.Name + " = " + prose.Figure(x))
		}
		return prose.Glued(c.Name+" = ") + value.Display(c.Value.Value)
	}), ", ")
}

func (p *printer) judgmentReason(r *result.JudgmentReason) {
	left, right := prose.Figure(r.Terms.Left.Total), prose.Figure(r.Terms.Right.Total)
	if len(r.Names) == 1 {
		p.sayIn(result.Strong, r.Names[0]+" is "+left+".")
		p.terms(r.Terms, r.Names...)
		return
	}
	verdict := "Yes: "
	if !r.Holds {
		verdict = "No: it is not so that "
	}
	p.sayIn(result.Strong, verdict+r.Names[0]+" "+r.Relation+" "+r.Names[1]+". They are "+left+" and "+right+".")
	switch {
	case len(r.Terms.Left.Terms) == 0:
		p.terms(result.CompareTerms(r.Terms.Right, r.Terms.Left), r.Names[1])
	case len(r.Terms.Right.Terms) == 0:
		p.terms(r.Terms, r.Names[0])
	default:
		p.terms(r.Terms, r.Names...)
	}
}

func (p *printer) judgmentAudit(r *result.JudgmentAudit) {
	looked := "all " + value.Plural(r.Steps, "small step")
	if !r.Whole {
		looked = "a sample of " + value.Plural(r.Steps, "small step")
	}
	switch {
	case r.Steps == 0:
		p.sayIn(result.Notice, r.Name+" has no small steps to look at. `audit` needs a number that takes four values or more.")
	case len(r.Jumps) == 0:
		p.sayIn(result.Good, "No blemish in "+r.Name+": no term jumps in "+looked+".")
	default:
		p.sayIn(result.Bad, r.Name+" has a blemish in "+value.Plural(len(r.Jumps), "term")+", found among "+looked+".")
		for _, b := range r.Jumps {
			p.Skip()
			p.jump(b)
		}
		p.Skip()
		p.sayIn(result.Faint, "A search is drawn to such a step, or shies from it. A ramp or a sigmoid in place of the threshold smooths it.")
	}
}

func (p *printer) jump(b result.Jump) {
	const mostRest = 6
	text := "It jumps from " + prose.Figure(b.Before) + " to " + prose.Figure(b.After) + " between " + prose.Glued(b.From) + " and " + prose.Glued(b.To)
	if len(b.Rest) > 0 && len(b.Rest) <= mostRest {
		text += ", with " + strings.Join(lists.Map(b.Rest, prose.Glued), ", ")
	}
	text += "."
	if b.Nearby == 0 {
		text += " On either side it is flat."
	} else if b.Nearby > 0 {
		text += " On either side a step changes it by at most " + prose.Figure(b.Nearby) + "."
	}
	if b.Others > 0 {
		text += " There is a jump in " + value.Plural(b.Others, "other step") + " too."
	}
	p.Sentence(Sentence{Tone: result.Strong, Text: b.Term, Place: b.At})
	p.indented("  ", "  ", result.Plain, text)
}
