package interp_test

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/thus-lang/thus/repl/interp"
)

func query(t *testing.T, s *interp.Session, text string) interp.Answer {
	t.Helper()
	answer, err := s.Query(t.Context(), text)
	if err != nil {
		t.Fatal(err)
	}
	return answer
}

func TestGoValuesSetParams(t *testing.T) {
	type inner struct{ Size uint8 }
	type record struct {
		inner
		Name   string `json:"name,omitempty"`
		Secret int    `json:"-"`
	}
	type loop struct{ Next *loop }
	endless := &loop{}
	endless.Next = endless
	for _, c := range []struct {
		given any
		want  string
	}{
		{map[int]float64{10: 2, 9: 0.5}, "{9: 0.5, 10: 2.0}"},
		{map[[2]int]bool{{2, 1}: true, {1, 2}: false}, "{(1, 2): false, (2, 1): true}"},
		{[]*record{{inner{3}, `"{x}"`, 1}, nil}, `[{"Size": 3, "name": "\"{{x}}\""}, null]`},
		{[]string(nil), "[]"},
		{uint64(math.MaxUint64), "cannot be set"},
		{math.NaN(), "cannot be set"},
		{time.Time{}, "no exported field"},
		{endless, "holds itself"},
	} {
		answer, err := interp.New(interp.Options{Params: map[string]any{"p": c.given}}).Query(t.Context(), "param p; print p")
		if got := fmt.Sprint(answer, err); !strings.Contains(got, c.want) {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
	s := interp.New(interp.Options{Params: map[string]any{"sise": 3}})
	for range 2 {
		if _, err := s.Exec(t.Context(), "m.thus", "param size = 1"); err == nil || !strings.Contains(err.Error(), "`size`") {
			t.Errorf("a misspelt param gives %v", err)
		}
	}
}

func TestAnswersAreTyped(t *testing.T) {
	s := interp.New(interp.Options{})
	best := query(t, s, `
		type Nurse = {ann, bob}
		find works(Nurse, 1..2), _spare
		find shifts: 0..4
		rule shifts = count(works(n, d) for n in Nurse, d in 1..2)
		clue "Bob rests": not works(bob, 2)
		maximize shifts`)
	type rota struct {
		Works  map[string]map[int]bool
		Shifts int
	}
	var got rota
	if err := best.Solutions[0].Decode(&got); err != nil || !best.Proved || best.Objective != 3 {
		t.Fatal(best, err)
	}
	if diff := cmp.Diff(rota{map[string]map[int]bool{"ann": {1: true, 2: true}, "bob": {1: true, 2: false}}, 3}, got); diff != "" {
		t.Error(diff)
	}
	if count := query(t, s, "count solutions").Count; count.Int64() != 8 {
		t.Errorf("counted %v", count)
	}
	if asked := query(t, s, "ask shifts = 1"); asked.Verdict != interp.Unknown || len(asked.Solutions) != 2 {
		t.Error(asked)
	}
	conflict := query(t, s, "given works(bob, 2); conflict").Statements
	if !slices.Contains(conflict, interp.Statement{Kind: "clue", Text: "Bob rests", At: "query:6"}) {
		t.Error(conflict)
	}
	var plan struct{ Actions []string }
	err := query(t, s, "problem Up { var n: 0..2 = 0; action up when n < 2 { n := n + 1 }; goal n = 2 }; plan Up").Decode(&plan)
	if err != nil || !slices.Equal(plan.Actions, []string{"up", "up"}) {
		t.Error(plan, err)
	}
}

func TestAFailedProgramLeavesNoTrace(t *testing.T) {
	s := interp.New(interp.Options{})
	answers, err := s.Exec(t.Context(), "m.thus", "find p; given p; print 1; expect false; let x = 1")
	if _, placed := errors.AsType[*interp.Error](err); !placed || len(answers) != 1 {
		t.Fatal(answers, err)
	}
	if asked := query(t, s, "find p; let x = 2; ask p"); asked.Verdict != interp.Unknown {
		t.Error(asked)
	}
}

func TestAProgramSeesOnlyItsFiles(t *testing.T) {
	files := fstest.MapFS{
		"data/n.json":     {Data: []byte("7")},
		"models/lib.thus": {Data: []byte(`let n = read_json("../data/n.json")`)},
	}
	run := func(program string) ([]interp.Answer, error) {
		return interp.New(interp.Options{Files: files}).Exec(t.Context(), "models/m.thus", program)
	}
	if answers, err := run(`use "lib.thus"; use "./lib.thus"; print n`); err != nil || answers[0].String() != "7\n" {
		t.Error(answers, err)
	}
	onDisk, err := filepath.Abs("session.go")
	if err != nil {
		t.Fatal(err)
	}
	for program, want := range map[string]string{
		`print read_text("../session.go")`:         "cannot read",
		fmt.Sprintf("print read_text(%q)", onDisk): "cannot read",
		`problem P { var n: 0..1 = 0; action a { n := 1 }; goal n = 1 }; plan P using bfs(dot = "t.dot")`: "cannot write",
	} {
		if _, err := run(program); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", program, err)
		}
	}
}
