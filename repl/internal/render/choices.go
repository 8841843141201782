package render

import (
	"slices"
	"strconv"
	"strings"

	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
)

func (p *printer) choices(r *result.Choices) {
	if !r.Satisfiable {
		if p.noSolution(r.Conflict); r.Last != "" {
			p.say("To keep the last choice and change as few others as can be, ask `repair keeping` and that choice.")
		}
		return
	}
	rows := [][]string{{"unknown", "state", "values"}}
	var changes []string
	for _, o := range r.Unknowns {
		rows = append(rows, []string{o.Unknown, string(o.State), valuesText(o.Left)})
		if o.Before != nil && o.State != result.Chosen {
			changes = append(changes, change(o))
		}
	}
	p.table(rows)
	switch p.Skip(); {
	case r.Last == "":
	case changes == nil:
		p.say("The last choice, " + r.Last + ", changed nothing else.")
	default:
		p.say("Since the last choice, " + r.Last + ":")
		for _, text := range changes {
			p.indented("  - ", "    ", result.Strong, text)
		}
	}
}

// change says what an unknown has lost, or else what it has left.
func change(o result.Choosable) string {
	switch {
	case o.State == result.Forced:
		return o.Unknown + " must be " + o.Values[0]
	case o.Numeric && isRange(o.Left):
		return o.Unknown + " is in " + valuesText(o.Left) + ", where it was in " + valuesText(*o.Before)
	}
	lost := slices.DeleteFunc(slices.Clone(o.Before.Values), func(text string) bool { return slices.Contains(o.Values, text) })
	if len(lost) > mostValuesListed {
		return o.Unknown + " has lost " + value.Plural(len(lost), "value")
	}
	return o.Unknown + " can no longer be " + prose.Listed(lost, "or")
}

func isRange(left result.Left) bool {
	return left.Values == nil || len(left.Values) > 2 && int64(len(left.Values)) == left.High-left.Low+1
}

func valuesText(left result.Left) string {
	switch values := left.Values; {
	case left.Numeric && isRange(left):
		return strconv.FormatInt(left.Low, 10) + ".." + strconv.FormatInt(left.High, 10)
	case len(values) > mostValuesListed:
		return strings.Join(values[:mostValuesListed-2], ", ") + ", ..., " + values[len(values)-1] + " (" + value.Plural(len(values), "value") + ")"
	default:
		return strings.Join(values, ", ")
	}
}

func (p *printer) written(r result.Written) {
	if r.Held {
		p.sayIn(result.Notice, "Left "+r.Path+" as it is. To write it, type the `write` again, or run the file.")
	} else {
		p.say("Wrote " + value.Plural(r.Rows, "row") + " to " + r.Path + ".")
	}
}

func (p *printer) candidates(r *result.Candidates) {
	if !r.Satisfiable {
		p.noSolution(r.Conflict)
		return
	}
	p.Pictures(r.Pictures)
	if p.Skip(); r.Open == 0 {
		p.say("Everything is settled: this is the only solution.")
	} else {
		p.say("Still open: " + value.Plural(r.Open, "unknown") + ". Each candidate is right in some solution.")
	}
}
