package session_test

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/repl/internal/session"
)

// eachCase reads a file of lines `PROGRAM ==> EXPECTED`.
func eachCase(t *testing.T, path string, check func(program, expected string)) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		if program, expected, ok := strings.Cut(line, " ==> "); ok && line[0] != '#' {
			check(strings.TrimSpace(program), strings.TrimSpace(expected))
		}
	}
}

func TestWhatProgramsPrint(t *testing.T) {
	eachCase(t, "testdata/values.txt", func(program, want string) {
		printed, err := newSession(t, session.Options{}).try(program)
		if got := strings.Join(strings.Fields(printed), " "); err != nil || got != want {
			t.Errorf("%s\n got: %s\nwant: %s\n err: %v", program, got, want, err)
		}
	})
}

func TestMistakes(t *testing.T)        { checkRefusals(t, "testdata/mistakes.txt", source.BadInput) }
func TestInputPastLimits(t *testing.T) { checkRefusals(t, "testdata/limits.txt", source.OverLimit) }

// checkRefusals expects each program to fail with a message that starts "COLUMN: CAUSE".
func checkRefusals(t *testing.T, path string, fault source.Fault) {
	t.Helper()
	eachCase(t, path, func(program, want string) {
		_, err := newSession(t, session.Options{MaxGround: 2_000_000}).try(program)
		refusal, ok := errors.AsType[*source.Error](err)
		if ok && refusal.Fault == source.Unfinished {
			refusal.Fault = source.BadInput
		}
		if !ok || refusal.Fault != fault || !strings.HasPrefix(err.Error(), "test.thus:1:"+want) {
			t.Errorf("%s\n got: %v\nwant: %s", program, err, want)
		}
	})
}

func TestNameErrorsComeTogetherBeforeAnythingRuns(t *testing.T) {
	printed, err := newSession(t, session.Options{}).try("print 1\nprint first\ndef f(a) = a\nprint f(1, 2)")
	if err == nil || printed != "" || !strings.Contains(err.Error(), "test.thus:2:7") || !strings.Contains(err.Error(), "test.thus:4:7") {
		t.Errorf("printed %q, with error %v", printed, err)
	}
}

func TestAFailedStatementLeavesNoTrace(t *testing.T) {
	s := newSession(t, session.Options{Interactive: true})
	s.run("find p(1..3); var n = 0; given p(1)")
	for _, failing := range []string{
		"for i in 1..4 { n := i; rule p(i) }",
		"type T = {a, b} + 1",
		"derive q(i: 1..4) = p(i)",
		"use sudoku(givens = \"12\")",
	} {
		if _, err := s.try(failing); err == nil {
			t.Fatalf("%s works", failing)
		}
	}
	s.run("type T = {a}; find q, digit: T; expect n = 0 and text([a]) = \"[a]\"")
	s.want("count solutions", "count", "4")
}

func TestADefinitionMayWaitForOneTypedLater(t *testing.T) {
	s := newSession(t, session.Options{Interactive: true})
	s.run("derive even(n: 0..9) = n = 0 or odd(n - 1)")
	if _, err := s.try("print even(2)"); err == nil || !strings.Contains(err.Error(), "`even` needs `odd`") {
		t.Errorf("got %v", err)
	}
	s.run("derive odd(n: -1..9) = n > 0 and even(n - 1)")
	s.run("expect even(8) and not even(7)")
}

func TestADefinitionTypedTooLateToHideABuiltinIsRefused(t *testing.T) {
	s := newSession(t, session.Options{Interactive: true})
	s.run("def f(x) = random(x)")
	if _, err := s.try("def random(x) = 7"); err == nil || !strings.Contains(err.Error(), "took `random` for the built-in") {
		t.Errorf("got %v", err)
	}
	s.run("def g(x) = circuit(x); def circuit(x) = 7; expect g(1) = 7")
}

func TestHintsStayRightAcrossTellAndRetract(t *testing.T) {
	s := newSession(t, session.Options{})
	s.run(`
		find a, b, c
		rule "near" cost 10: a => c
		rule "far" cost 20: b => c
		def cost_of(answer) = [step.cost for step in answer.steps]
		hint;                  expect cost_of(it) = []
		tell b; hint;          expect cost_of(it) = [21]
		tell a; hint;          expect cost_of(it) = [11]
		retract "near"; hint;  expect cost_of(it) = [21]
		retract b; hint;       expect cost_of(it) = []
		tell not a or c; hint; expect cost_of(it) = [101]`)
}

func TestParams(t *testing.T) {
	const program = `type T = {red}; param n = 1; param word = "a"; param any; print [n, word, any]`
	for _, c := range []struct{ n, word, any, want string }{
		{"2^3", "12", "red", `[8, "12", red]`},
		{"-4", `"x"`, "[1, 2]", `[-4, "\"x\"", [1, 2]]`},
		{"1", "", "2026-12-31", `[1, "", "2026-12-31"]`},
		{"1", "{n}", "0070", `[1, "{{n}}", "0070"]`},
		{"1", "a b", "count", `[1, "a b", "count"]`},
	} {
		s := newSession(t, session.Options{Set: map[string]string{"n": c.n, "word": c.word, "any": c.any}})
		if got := s.run(program); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}
