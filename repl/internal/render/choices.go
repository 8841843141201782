package render

import (
	"fmt"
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
			p.offerToKeep(pick(r.IsSource, r.Last, "..."))
		}
		return
	}
	rows := [][]string{{"unknown", "state", "values"}}
	var changes []string
	isUntouched := func(o result.Choosable) bool { return o.Whole && o.State == result.Open }
	untouched, room := 0, shownChoices-len(slices.DeleteFunc(slices.Clone(r.Unknowns), isUntouched))
	for _, o := range r.Unknowns {
		if isUntouched(o) {
			untouched++
		}
		if !isUntouched(o) || untouched <= room {
			rows = append(rows, []string{o.Unknown, string(o.State), valuesText(o.Left)})
		}
		if o.Before != nil && o.State != result.Chosen {
			changes = append(changes, change(o))
		}
	}
	p.table(rows)
	if more := untouched - max(0, room); more > 0 {
		p.indented("  ", "  ", result.Faint, "and "+prose.Whole(more)+" more that can still have any value; `it.choices` has them all.")
	}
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

// offerToKeep says how to have something that the model rules out.
func (p *printer) offerToKeep(source string) {
	p.Suggest("To have it all the same, `repair keeping " + source + "` says what must give.")
}

// change says what an unknown has lost, or else what it has left.
func change(o result.Choosable) string {
	switch {
	case o.State == result.Forced:
		return o.Unknown + " must be " + o.Values[0] + pick(o.Words == "", "", ": "+o.Words)
	case o.Numeric && (o.Low != o.Before.Low || o.High != o.Before.High) && (isRange(o.Left) || len(o.Before.Values)-len(o.Values) > mostValuesListed):
		return fmt.Sprintf("%s is now from %d to %d (was %d to %d)", o.Unknown, o.Low, o.High, o.Before.Low, o.Before.High)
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
