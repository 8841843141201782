package textbook

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/local"
)

// localTrace follows one run of local search.
type localTrace struct {
	method local.Method
	// sign turns a cost into the objective's value. It is 0 if there is no objective.
	sign int64
	// tightening is true if the run must beat the best objective so far.
	tightening bool
	// name gives a variable in source syntax, or "" for a place that parks a spare value.
	name func(variable int) string
	// value words a value of a variable.
	value func(variable int, value int64) string
	// shown lists the variables of a state, if they are few enough to show.
	shown []int

	events result.Excerpt[local.Event]
}

// observe takes the next step.
func (t *localTrace) observe(event local.Event) {
	if event.Moves = slices.Clone(event.Moves); len(t.shown) > 0 {
		event.State = slices.Clone(event.State)
	}
	t.events.Add(event)
}

// localColumn is a column of the table of steps.
type localColumn struct {
	heading string
	cell    func(local.Event) string
}

func methodName(method local.Method) string {
	switch method.(type) {
	case local.Hill:
		return "Hill climbing"
	case local.Annealing:
		return "Simulated annealing"
	case local.Beam:
		return "Beam search"
	}
	return "The genetic algorithm"
}

// working is the run so far.
func (t *localTrace) working() *result.Working {
	w := &result.Working{}
	if t.tightening {
		w.Heading(methodName(t.method) + " again, with the constraint that the objective is better:")
	} else {
		w.Heading(methodName(t.method) + ", step by step:")
	}
	columns := t.columns()
	headings := lists.Map(columns, func(column localColumn) string { return column.heading })
	t.events.Tabulate(w, headings, func(event local.Event) []string {
		return lists.Map(columns, func(column localColumn) string { return column.cell(event) })
	})
	legend := "Violation is how far the statements are from holding."
	if names := lists.Map(t.shown, t.name); len(names) > 0 {
		legend += " A state lists " + prose.Listed(names, "and") + "."
	}
	w.Say(legend)
	return w
}

func (t *localTrace) columns() []localColumn {
	step := func(e local.Event) string { return prose.Whole(e.Step) }
	columns := []localColumn{{"start", func(e local.Event) string { return prose.Whole(e.Round) }}}
	best := func(e local.Event) local.Score { return e.Score }
	switch t.method.(type) {
	case local.Hill:
		columns = append(columns, localColumn{"try", step}, localColumn{"move", t.moves}, localColumn{"", verdictOn})
		columns = append(columns, t.scoreColumns("", best)...)
	case local.Annealing:
		columns = append(columns, localColumn{"step", step}, localColumn{"temperature", temperatureOf},
			localColumn{"move", t.moves}, localColumn{"", verdictOn})
		columns = append(columns, t.scoreColumns("", best)...)
	default:
		columns = slices.Concat(columns, []localColumn{{"generation", step}, {"", verdictOn}},
			t.scoreColumns("best ", best), t.scoreColumns("worst ", func(e local.Event) local.Score { return e.Worst }))
	}
	if len(t.shown) > 0 {
		columns = append(columns, localColumn{"state", t.state})
	}
	return columns
}

func (t *localTrace) scoreColumns(whose string, score func(local.Event) local.Score) []localColumn {
	columns := []localColumn{{whose + "violation", func(e local.Event) string { return prose.Whole(score(e).Violation) }}}
	if t.sign != 0 {
		columns = append(columns, localColumn{whose + "objective", func(e local.Event) string { return prose.Whole(t.sign * score(e).Cost) }})
	}
	return columns
}

func temperatureOf(e local.Event) string {
	switch {
	case e.Happening == local.Started:
		return ""
	case e.Temperature >= 1000:
		return value.GroupDigits(strconv.FormatFloat(e.Temperature, 'f', 0, 64))
	}
	return strconv.FormatFloat(e.Temperature, 'g', 3, 64)
}

func verdictOn(e local.Event) string {
	switch {
	case e.Happening == local.Started && e.Climbing:
		return "at random; all now climb"
	case e.Happening == local.Worse:
		return fmt.Sprintf("worse, taken (%.0f%%)", 100*e.Chance)
	case e.Happening == local.Rejected:
		return fmt.Sprintf("worse, refused (%.0f%%)", 100*e.Chance)
	}
	return map[local.Happening]string{
		local.Started: "at random", local.Better: "better", local.Sideways: "sideways", local.Stuck: "stuck",
		local.Shaken: "a shake", local.Returned: "back to before the shake",
	}[e.Happening]
}

func (t *localTrace) state(e local.Event) string {
	values := lists.Map(t.shown, func(variable int) string { return t.value(variable, e.State[variable]) })
	return strings.Join(values, " ")
}

func (t *localTrace) moves(e local.Event) string {
	return strings.Join(lists.Map(e.Moves, t.move), "; ")
}

func (t *localTrace) move(m local.Move) string {
	first, last := t.name(min(m.From, m.To)), t.name(max(m.From, m.To))
	switch {
	case m.Kind == local.Assign:
		return t.name(m.From) + " := " + t.value(m.From, m.Value)
	case m.Kind == local.Swap && last == "":
		return first + " := an unused value"
	case m.Kind == local.Swap:
		return "swap " + first + ", " + last
	case m.Kind == local.Reverse:
		return "reverse " + first + ".." + last
	case m.Value == 1:
		return "move " + t.name(m.From) + " to " + t.name(m.To)
	}
	return fmt.Sprintf("move %d from %s to %s", m.Value, t.name(m.From), t.name(m.To))
}
