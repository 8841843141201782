package session_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/repl/internal/render"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/repl/internal/session"
)

// resultKeeper is an Output that keeps what it is shown.
type resultKeeper struct{ shown []result.Result }

func (*resultKeeper) Update(result.Result) error { return nil }

func (k *resultKeeper) Show(r result.Result) error {
	k.shown = append(k.shown, r)
	return nil
}

// Results are plain data: JSON can carry them, and showing one changes nothing in it.
func TestResultsArePlainData(t *testing.T) {
	const program = `
		find late; find tired says "Ann is tired"
		find x: 1..3
		clue late => tired; clue not late => tired
		print {1: (2, 3)}; solve 2; count solutions; maximize x; ask late; consequences; redundant; show choices; show candidates; repair all keeping x < 2 and late and not late
		explain; why step 1; hint; why tired; trace solve using dpll
		wish "early": not late; wish late; solve; what if x = 2; why x = 2; why optimum; why clash 1; why "early"
		given not tired; conflict; repair; solve
		problem Up { var n: 0..2 = 0; action up when n < 2 { n := n + 1 }; goal n = 2; heuristic h = 2 - n; view: [[n]] }
		trace plan Up; why up; audit Up; compare Up
		use tictactoe
		best TicTacToe; rank TicTacToe`
	kept := &resultKeeper{}
	if err := session.New(session.Options{Output: kept, Page: true}).Run(t.Context(), source.NewFile("all.thus", program)); err != nil {
		t.Fatal(err)
	}
	var all strings.Builder
	for _, r := range kept.shown {
		sent, err := json.Marshal(r)
		if err != nil {
			t.Errorf("%T: %v", r, err)
		}
		all.Write(sent)
		if _, forPageOnly := r.(result.Question); forPageOnly {
			continue
		}
		var first, second strings.Builder
		if err := errors.Join(render.NewText(&first, render.TextOptions{}).Show(r), render.NewText(&second, render.TextOptions{}).Show(r)); err != nil {
			t.Fatal(err)
		}
		if first.Len() == 0 || first.String() != second.String() {
			t.Errorf("%T reads\n%s\nand then\n%s", r, &first, &second)
		}
	}
	for _, want := range []string{`{"1":[2,3]}`, `"x":3`, `"Words":"Ann is tired"`, `"Concluded":{"1":[{`} {
		if !strings.Contains(all.String(), want) {
			t.Errorf("no result holds %s", want)
		}
	}
}
