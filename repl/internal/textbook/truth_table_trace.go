package textbook

import (
	"fmt"
	"slices"

	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
)

// tableTrace follows the rows of a truth table.
type tableTrace struct {
	rows      int
	columns   []string
	sentences []string
	// question is the formula that is asked about, or "".
	question string

	shown                [][]string
	next                 int // the row after the last that is shown
	seen, models, agreed int
}

// tableRow is the cells of a row of a tableTrace.
type tableRow struct {
	values    []value.Value
	sentences []bool
}

// observe takes the next row: whether it is a model and the question holds in it, and a way to its cells.
func (t *tableTrace) observe(isModel, answer bool, cells func() tableRow) {
	if t.seen++; isModel {
		t.models++
	}
	if isModel && answer {
		t.agreed++
	}
	if t.rows > wholeTable && (t.seen > firstRows && !isModel || len(t.shown) >= mostTableRows) {
		return
	}
	if t.seen > t.next+1 {
		t.shown = append(t.shown, []string{"⋮"})
	}
	t.shown, t.next = append(t.shown, t.row(cells(), isModel, answer)), t.seen
}

func (t *tableTrace) row(cells tableRow, isModel, answer bool) (row []string) {
	letter := map[value.Value]string{value.Bool(true): "T", value.Bool(false): "F"}
	for _, v := range cells.values {
		if v.Kind() == value.KindBool {
			row = append(row, letter[v])
		} else {
			row = append(row, value.Display(v))
		}
	}
	var sentences []string
	for _, holds := range cells.sentences {
		sentences = append(sentences, letter[value.Bool(holds)])
	}
	mark := ""
	if isModel {
		mark = "← a solution"
	}
	return append(t.arrange(row, sentences, letter[value.Bool(isModel)], letter[value.Bool(answer)]), mark)
}

func (t *tableTrace) arrange(symbols, sentences []string, all, question string) []string {
	if len(sentences) > mostTableSentences {
		sentences = nil
	}
	cells := slices.Concat(symbols, []string{"│"}, sentences, []string{all})
	if t.question != "" {
		cells = append(cells, "│", question)
	}
	return cells
}

// working is the table so far.
func (t *tableTrace) working() *result.Working {
	w := &result.Working{}
	w.Heading("The truth table has " + value.Plural(t.rows, "row") + ":")
	var names []string
	var key result.Lines
	for i, text := range t.sentences {
		if names = append(names, fmt.Sprint("S", i+1)); len(t.sentences) <= mostTableSentences {
			key.Rows = append(key.Rows, []string{names[i], shortened(text)})
		}
	}
	if len(key.Rows) > 0 {
		w.Table(result.Lines{Rows: append(key.Rows, nil)})
	}
	if t.next < t.rows {
		t.shown = append(t.shown, []string{"⋮"})
	}
	w.HeadedTable(t.arrange(t.columns, names, "all", shortened(t.question)), t.shown)
	if t.rows > wholeTable {
		w.NoteCut("Only the first rows and the first solutions are shown.")
	}
	summary := fmt.Sprintf("All the sentences hold in %s of %s", prose.Whole(t.models), value.Plural(t.seen, "row"))
	if t.question != "" && t.models > 0 {
		summary += fmt.Sprintf(", and %s holds in %s of those", t.question, prose.Whole(t.agreed))
	}
	w.Say(summary + ".")
	return w
}
