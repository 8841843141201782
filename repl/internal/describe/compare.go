package describe

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/thus-lang/thus/compiler/ground"
	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/result"
)

// A table of more than wholeRows or wholeColumns does not fit a screen. It keeps those that are marked, and neighbours on each side.
const wholeRows, wholeColumns, neighbours = 20, 32, 1

// Compare draws a solution in the views where it differs from an earlier one, with what was there before.
func (d *Describer) Compare(before, after term.Assignment) result.Lazy[[]result.Picture] {
	return d.compare(before, after, nil)
}

// Without draws a solution that does without some statements, in the views that they speak of.
// Where one of them gave an unknown a value, that is what was there before.
func (d *Describer) Without(dropped []*model.Unit, solution term.Assignment) result.Lazy[[]result.Picture] {
	m, before, cited := d.evaluator.Model, slices.Clone(solution), map[term.Var]bool{}
	for _, unit := range dropped {
		switch fact, isFact := m.Fact(unit.Formula); {
		case isFact && fact.Relation == value.Equal:
			before[fact.Var] = fact.Code
		case isFact && fact.Symbol.Range == nil:
			before[fact.Var] = 0
		}
		for _, v := range m.Terms.VarsOf(unit.Formula.ID()) {
			cited[v] = true
		}
	}
	return d.compare(before, solution, cited)
}

func (d *Describer) compare(before, after term.Assignment, cited map[term.Var]bool) result.Lazy[[]result.Picture] {
	views, terms := d.Views(), d.evaluator.Model.Terms
	speaksOf := func(ids []term.ID) bool {
		return len(cited) > 0 && slices.ContainsFunc(terms.VarsOf(ids...), func(v term.Var) bool { return cited[v] })
	}
	return func() (pictures []result.Picture) {
		earlier := Draw(views, ground.Total(terms, before))
		for i, picture := range Draw(views, ground.Total(terms, after)) {
			if picture.Chart != nil {
				pictures = append(pictures, compareCharts(earlier[i], picture)...)
				continue
			}
			pictures = append(pictures, compareGrids(earlier[i], picture, lists.Map(views[i].Squares(), func(s *ground.Square) bool { return speaksOf(s.Terms()) }))...)
		}
		return pictures
	}
}

// compareGrids gives one picture if that can hold the old texts beside the new, none if nothing is marked, and otherwise both.
func compareGrids(before, after result.Picture, cited []bool) []result.Picture {
	differ, onlyInText := MarkDifferences([]result.Picture{before}, []result.Picture{after}), true
	earlier, squares := before.Squares(), after.Squares()
	for n, square := range squares {
		other := *earlier[n]
		other.Text = square.Text
		onlyInText = onlyInText && other == *square && (!square.Differs || square.Figure == nil)
	}
	if !onlyInText {
		return sideBySide(before, after)
	}
	for n, square := range squares {
		if square.Cited = cited[n]; square.Differs {
			square.Was = earlier[n].Text
		}
	}
	if !differ && !slices.Contains(cited, true) {
		return nil
	}
	return []result.Picture{abridged(after)}
}

func sideBySide(before, after result.Picture) []result.Picture {
	before.Title, after.Title = strings.TrimSuffix("Before: "+before.Title, ": "), strings.TrimSuffix("After: "+after.Title, ": ")
	return []result.Picture{before, after}
}

// abridged cuts a long or wide table down to its headings and what is marked. A board stays whole.
func abridged(table result.Picture) result.Picture {
	rows, columns := table.Grid()
	if rows.First == 0 || columns.First == 0 || len(table.Figures) > 0 || slices.ContainsFunc(table.Squares(), func(s *result.Square) bool { return s.Area != "" }) {
		return table
	}
	markedRows, markedColumns := map[int]bool{}, map[int]bool{}
	for row, squares := range table.Rows {
		for column, square := range squares {
			if square != nil && (square.Differs || square.Cited) {
				markedRows[row], markedColumns[column] = true, true
			}
		}
	}
	keptColumns := kept(columns, wholeColumns, markedColumns)
	cut := result.Picture{Title: table.Title}
	for _, row := range kept(rows, wholeRows, markedRows) {
		cut.Rows = append(cut.Rows, lists.Map(keptColumns, func(column int) *result.Square {
			switch {
			case row == leftOut && column == 0:
				return &result.Square{Text: "⋮", Heading: true}
			case column == leftOut && row == 0:
				return &result.Square{Text: "…", Heading: true}
			}
			return table.At(row, column)
		}))
	}
	return cut
}

// leftOut stands for a run of rows or columns.
const leftOut = -1

func kept(span result.Span, whole int, marked map[int]bool) (lines []int) {
	for line := range span.First + span.Count {
		near := line < span.First || span.Count <= whole
		for other := line - neighbours; other <= line+neighbours; other++ {
			near = near || marked[other]
		}
		if !near {
			line = leftOut
		}
		lines = append(lines, line)
	}
	return slices.Compact(lines)
}

// compareCharts marks the bars that have moved, and adds where they were. Charts without lanes stand side by side.
func compareCharts(before, after result.Picture) []result.Picture {
	switch {
	case reflect.DeepEqual(before.Chart, after.Chart):
		return nil
	case len(before.Chart.Lanes) == 0 || len(after.Chart.Lanes) == 0:
		return sideBySide(before, after)
	}
	chart, were, are := after.Chart, placedBars(before.Chart), placedBars(after.Chart)
	for i, bar := range are {
		if !slices.ContainsFunc(were, bar.isLike) {
			are[i].Role = result.Moved
		}
	}
	for _, bar := range were {
		if !slices.ContainsFunc(are, bar.isLike) {
			lane := slices.IndexFunc(chart.Lanes, func(lane result.Lane) bool { return lane.Heading == bar.row })
			if lane < 0 {
				lane, chart.Lanes = len(chart.Lanes), append(chart.Lanes, result.Lane{Heading: bar.row})
			}
			bar.Role = result.Former
			chart.Lanes[lane].Bars = append(chart.Lanes[lane].Bars, *bar.Bar)
		}
	}
	chart.FitAxis()
	return []result.Picture{after}
}

// placedBar is a bar, with the heading that its lane stands under.
type placedBar struct {
	*result.Bar
	row string
}

func (b placedBar) isLike(other placedBar) bool {
	return b.row == other.row && b.Text == other.Text && b.From == other.From && b.To == other.To
}

func placedBars(chart *result.Chart) (bars []placedBar) {
	row := ""
	for _, lane := range chart.Lanes {
		row = cmp.Or(lane.Heading, row)
		for i := range lane.Bars {
			bars = append(bars, placedBar{&lane.Bars[i], row})
		}
	}
	return bars
}
