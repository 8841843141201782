package workbench_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/repl/internal/workbench"
)

// answer has the fields of a reply that these tests read, and all that was sent.
type answer struct {
	Mistakes []workbench.Mistake
	Library  workbench.Library
	Outline  result.Outline
	Record   struct{ Drop []struct{ At string } }
	Sheet    struct {
		Slots []*struct {
			Entries []struct{ Mark, Fact, Denial string }
		}
	}
	Table struct {
		Actions []string
		Moves   []workbench.LegalMove
	}
	sent string
}

func call(t *testing.T, engine *workbench.Engine, request workbench.Request) answer {
	t.Helper()
	encoded, err := json.Marshal(request)
	if err != nil {
		t.Fatal(err)
	}
	var last struct{ Reply answer }
	engine.Answer(t.Context(), encoded, func(message []byte) {
		if err := json.Unmarshal(message, &last); err != nil {
			t.Error(err)
		}
		if !strings.HasPrefix(string(message), `{"progress"`) && !strings.HasPrefix(string(message), `{"draft"`) {
			last.Reply.sent += string(message)
		}
	})
	return last.Reply
}

func model(text string) workbench.Model { return workbench.Model{Name: "model.thus", Text: text} }

var smallSudoku = model(`use sudoku(givens = "1... ..2. .3.. ...4")` + "\nsolve")

func TestAnEngineCanBeReplacedBetweenAnyTwoRequests(t *testing.T) {
	lamps := model("find a, b, c\nclue \"first\": a => b\nclue \"second\": b => c\nsolve")
	kept := &workbench.Engine{}
	for _, request := range []workbench.Request{
		{Method: workbench.Run},
		{Method: workbench.Ask, Ran: true, Text: "print it.status"},
		{Method: workbench.Ask, Text: "given a"},
		{Method: workbench.Ask, History: []workbench.Asked{{Text: "given a"}}, Text: "given not c; nonsense"},
		{Method: workbench.Ask, History: []workbench.Asked{{Text: "given a"}}, Text: "why c"},
		{Method: workbench.Ask, History: []workbench.Asked{{Text: "given a"}, {Text: "why c"}}, Text: "why step 2"},
		{Method: workbench.Ask, Ran: true, History: []workbench.Asked{{Text: "given a; why c; why b"}}, Text: "why step 2", About: 2},
		{Method: workbench.Evaluate, Entries: []string{"a", "not c"}, Text: "count solutions"},
		{Method: workbench.Evaluate, Entries: []string{"not c"}, Text: "count solutions"},
		{Method: workbench.Position, Entries: []string{"not c", "b"}},
	} {
		request.Model = lamps
		if diff := cmp.Diff(call(t, &workbench.Engine{}, request).sent, call(t, kept, request).sent); diff != "" {
			t.Errorf("%+v: %s", request, diff)
		}
	}
}

func TestOnlyAModelInTheFolderReadsItsFiles(t *testing.T) {
	engine := &workbench.Engine{Folder: fstest.MapFS{"secret.csv": {Data: []byte("word\nswordfish\n")}}}
	reader := model(`print read_csv("secret.csv")`)
	for home, mayRead := range map[workbench.Home]bool{workbench.InFolder: true, workbench.InGallery: false, "": false} {
		reader.Home = home
		if got := call(t, engine, workbench.Request{Method: workbench.Run, Model: reader}); strings.Contains(got.sent, "swordfish") != mayRead {
			t.Errorf("at home in %q: %s", home, got.sent)
		}
	}
	writer := workbench.Model{Name: "model.thus", Text: `write [{"a": 1}] to "out.csv"`, Home: workbench.InFolder}
	if got := call(t, engine, workbench.Request{Method: workbench.Run, Model: writer}); !strings.Contains(got.sent, `"download":{"name":"out.csv"`) {
		t.Errorf("a model's file is not handed over: %s", got.sent)
	}
}

func TestAMistakeStandsInTheModel(t *testing.T) {
	for text, want := range map[string][]workbench.Place{
		"find a\r\nclue \"ä😀\": b":         {{Line: 2, Column: 12}, {Line: 2, Column: 13}},
		"\nuse sudoku(givens = \"1 2 3\")": {{Line: 2, Column: 1}, {Line: 2, Column: 29}},
	} {
		got := call(t, &workbench.Engine{}, workbench.Request{Method: workbench.Check, Model: model(text)})
		if len(got.Mistakes) != 1 || !slices.Equal(got.Mistakes[0].Span, want) {
			t.Errorf("%q: %s", text, got.sent)
		}
	}
}

func TestAWrongEntryIsCitedByItsNumber(t *testing.T) {
	entries := []string{"digit(1, 2) = 2", "digit(1, 3) = 3", "digit(2, 1) = 3"}
	got := call(t, &workbench.Engine{}, workbench.Request{Method: workbench.Evaluate, Model: smallSudoku, Entries: entries, Text: "repair"})
	if drop := got.Record.Drop; len(drop) != 1 || drop[0].At != "entry:2" {
		t.Error(got.sent)
	}
}

func TestValuesThatLookAlikeAreOneEntry(t *testing.T) {
	row := model("find queen: 1..4\nview: [[if queen = c then \"Q\" else \"-\" for c in 1..4]]")
	got := call(t, &workbench.Engine{}, workbench.Request{Method: workbench.Sheet, Model: row})
	entries := got.Sheet.Slots[0].Entries
	if len(entries) != 2 || entries[0].Fact != "queen = 1" || entries[1].Mark != "-" || entries[1].Fact != "queen != 1" {
		t.Error(got.sent)
	}
}

func TestAnUnknownAreaIsEnteredByItsName(t *testing.T) {
	plot := model("find plot: 1..2\nview: [[{\"show\": \"-\", \"area\": plot}]]")
	got := call(t, &workbench.Engine{}, workbench.Request{Method: workbench.Sheet, Model: plot})
	if entries := got.Sheet.Slots[0].Entries; len(entries) != 2 || entries[1].Mark != "2" || entries[1].Fact != "plot = 2" {
		t.Error(got.sent)
	}
}

func TestMovesStandOnTheSquaresThatTheyChange(t *testing.T) {
	engine := &workbench.Engine{}
	nim := model("use nim\nbest Nim([2])")
	games := call(t, engine, workbench.Request{Method: workbench.Check, Model: nim}).Outline.Games
	got := call(t, engine, workbench.Request{Method: workbench.Look, Model: nim, Match: workbench.Match{Game: games[0]}})
	if moves := got.Table.Moves; len(moves) != 2 || !slices.Equal(moves[0].Squares, []int{2}) || !slices.Equal(moves[1].Squares, []int{1}) {
		t.Error(got.sent)
	}
}

func TestEveryExhibitHasWordsAndAText(t *testing.T) {
	for _, shelf := range call(t, &workbench.Engine{}, workbench.Request{Method: workbench.List}).Library.Shelves {
		if len(shelf.Exhibits) == 0 {
			t.Errorf("%s is empty", shelf.Title)
		}
		for _, exhibit := range shelf.Exhibits {
			if exhibit.About == "" || exhibit.Model.Text == "" {
				t.Errorf("%+v", exhibit)
			}
		}
	}
}

func TestOnlyAViewWithSomethingToEnterIsAPuzzle(t *testing.T) {
	for view, want := range map[string]bool{`view: [[x]]`: true, `view: [[{"show": 1, "area": x}]]`: true, `find y: 1..3; view: [[x + y]]`: false, ``: false} {
		got := call(t, &workbench.Engine{}, workbench.Request{Method: workbench.Check, Model: model("find x: 1..3\n" + view)})
		if got.Outline.IsPuzzle != want {
			t.Errorf("%q: %s", view, got.sent)
		}
	}
}

func TestAValueThatTheBackgroundRulesOutIsBarred(t *testing.T) {
	digit := model("find d: 0..2\nrule cost 0: d != 0\nview: [[d]]")
	if got := call(t, &workbench.Engine{}, workbench.Request{Method: workbench.Sheet, Model: digit}); !strings.Contains(got.sent, `"d != 0","barred":true`) || strings.Count(got.sent, "barred") != 1 {
		t.Error(got.sent)
	}
}

func TestAStepOfAnEarlierAnswerCanBeOpened(t *testing.T) {
	lamps := model("find a, b\nclue \"first\": a\nclue \"second\": b\nwhy a\nwhy b")
	for about, want := range []string{"second", "first", "second", "that answer is gone"} {
		got := call(t, &workbench.Engine{}, workbench.Request{Method: workbench.Ask, Model: lamps, Ran: true, Text: "why step 1", About: about})
		if !strings.Contains(got.sent, `"role":"cited","text":"`+want) && !strings.Contains(got.sent, `"message":"`+want) {
			t.Errorf("about answer %d: %s", about, got.sent)
		}
	}
}

func TestTheFirstRepairIsSentAsSoonAsItIsFound(t *testing.T) {
	request, _ := json.Marshal(workbench.Request{Method: workbench.Run, Model: model("find a\nclue a\nclue not a\nrepair all")})
	var first string
	(&workbench.Engine{}).Answer(t.Context(), request, func(message []byte) {
		if first == "" && !strings.HasPrefix(string(message), `{"progress"`) {
			first = string(message)
		}
	})
	if !strings.HasPrefix(first, `{"draft"`) || !strings.Contains(first, "Repair 1") || strings.Contains(first, "Repair 2") {
		t.Error(first)
	}
}
