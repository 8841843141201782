package shell

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"

	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/repl/internal/console"
	"github.com/thus-lang/thus/repl/internal/render"
	"github.com/thus-lang/thus/repl/internal/result"
)

// typist gives one line at a time, as a terminal does, and notes the prompts on the screen.
type typist struct {
	lines  []string
	screen *strings.Builder
}

func (t *typist) read(prompt string) (string, error) {
	if len(t.lines) == 0 {
		return "", io.EOF
	}
	line := t.lines[0]
	t.lines = t.lines[1:]
	t.screen.WriteString(prompt + line + "\n")
	if line == "^C" {
		return "", errAbandoned
	}
	return line + "\n", nil
}

func (*typist) meets(need syntax.Need) bool { return need == syntax.Required }

// converse types the prompted lines of a transcript, and checks that the screen then shows just that.
func converse(t *testing.T, transcript string) *shell {
	t.Helper()
	t.Setenv("NO_COLOR", "1")
	screen := &strings.Builder{}
	out := console.New()
	out.Stdout, out.Stderr = screen, screen
	sh := &shell{out: out, results: render.NewText(screen, render.TextOptions{}), notes: screen, name: "<repl>"}
	person := &typist{screen: screen}
	for line := range strings.SplitSeq(transcript, "\n") {
		if strings.HasPrefix(line, firstPrompt) || strings.HasPrefix(line, morePrompt) {
			person.lines = append(person.lines, line[len(firstPrompt):])
		}
	}
	sh.serve(person)
	if diff := cmp.Diff(transcript, screen.String()); diff != "" {
		t.Error(diff)
	}
	return sh
}

func TestUnfinishedStatementsWait(t *testing.T) {
	converse(t, `thus> for i in 1..2 {
  ... print i +
  ... 10 }
11
12
thus> print (1
  ... ^C
thus> -3
-3
`)
}

func TestALineMayContinueWhatHasRun(t *testing.T) {
	converse(t, `thus> let n = 1
thus>   + 2
thus> *
  ... 5
thus> div 0
<repl>:2:5: division by zero
      + 2
        ^
thus> n
11
thus> :undo
Took back: let n = 1 ...
thus> :undo
There is nothing to take back.
`)
}

func TestAContinuationShowsNothingTwice(t *testing.T) {
	converse(t, `thus> if true { print 1 }
1
thus> else if true { print 2 }
thus> else { print 3 }
thus> if false { print 1 }
thus> else {
  ... print 2 }
2
thus> print 1; print 2
1
2
thus> + 3
5
`)
}

func TestAContinuationDoesNotShowAGrowingResultAgain(t *testing.T) {
	converse(t, `thus> find x: {4}
thus> if true { minimize x using hill }
best so far: 4

x  4

The least value of x that was found is 4. This is not proved optimal.
thus> else { print 2 }
`)
}

func TestPipedTextMeansTheSameHoweverItArrives(t *testing.T) {
	const text = "\uFEFFfind x: 1..3\r\nrule x\n\n  + 1\n  = 3\nif true {\n  1 && 2\n  print 0\n}\nprint \"\"\"a\n:b\"\"\"\nknown(x = 2)"
	for _, arriving := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
		var answers, errors strings.Builder
		out := console.New()
		out.Stderr = &errors
		sh := &shell{out: out, results: render.NewText(&answers, render.TextOptions{}), name: "in"}
		sh.serve(newPipe(sh.name, arriving))
		if answers.String() != "a\n:b\ntrue\n" || !strings.HasPrefix(errors.String(), "in:7:5:") || strings.Count(errors.String(), "in:") != 1 {
			t.Errorf("got %q, with the errors %q", answers.String(), errors.String())
		}
	}
}

func TestCompletion(t *testing.T) {
	sh := converse(t, "thus> let größe = 1; let grün = 2\n")
	for typed, want := range map[string][]string{
		"1..grö":       {"1..größe"},
		"print grü":    {"print grün"},
		"conseq":       {"consequences"},
		":re":          {":reload", ":reset"},
		":help all_d":  {":help all_different"},
		":load shell_": {":load shell_test.go"},
		`use "../she`:  {`use "../shell/`},
		"":             {indentation},
	} {
		head, choices, tail := sh.complete(typed+")", len([]rune(typed)))
		for i := range choices {
			choices[i] = head + choices[i]
		}
		if !slices.Equal(choices, want) || tail != ")" {
			t.Errorf("%q gives %q before %q, want %q", typed, choices, tail, want)
		}
	}
}

func TestAQueryCanAskForLines(t *testing.T) {
	sh := converse(t, "")
	sh.in, sh.pending = &typist{lines: []string{"second", "^C"}, screen: &strings.Builder{}}, " first \n"
	var got []string
	for range 4 {
		line, err := sh.ask("? ", nil)
		got = append(got, fmt.Sprint(line, err))
	}
	if want := []string{"first<nil>", "second<nil>", "context canceled", "EOF"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

type editor struct{ strings.Builder }

func (*editor) Close() error { return nil }

func TestAPasteKeepsItsTabs(t *testing.T) {
	for typed, want := range map[string]string{
		"a\t\r\nc\r\n": "a" + pastedTab + "\rc\r", `"a` + "\t" + `b"`: `"a` + pastedTab + `b"`, "pri\t": "pri\t", "sol\t\r": "sol\t\r",
	} {
		var got editor
		if new(keys).pass(&got, strings.NewReader(typed)); got.String() != want {
			t.Errorf("%q became %q, want %q", typed, got.String(), want)
		}
	}
}

func TestAPastedQuestionIsReadToItsEnd(t *testing.T) {
	var k keys
	k.pass(&editor{}, strings.NewReader("ask p\n\n# or\nor q\nsolve\n:quit\n"))
	for line, want := range []bool{true, true, true, false, false, false} {
		if k.endLine(); k.goOn() != want {
			t.Errorf("after line %d, going on is %v", line+1, !want)
		}
	}
}

func TestABareWordSaysWhatItTakes(t *testing.T) {
	converse(t, `thus> why
<repl>:1:4: expected a formula or an action after `+"`why`"+`, but the text ends here
    why
       ^
thus> count states
<repl>:2:13: expected a problem or game after `+"`count states`"+`, but the text ends here
    count states
                ^
thus> print
<repl>:3:6: expected an expression, but the text ends here
    print
         ^
`)
}

// A reader that asked for a line too many would wait here for ever.
func TestASemicolonGetsItsAnswerThroughAPipe(t *testing.T) {
	questions, ask := io.Pipe()
	answers, answer := io.Pipe()
	sh := &shell{out: console.New(), results: render.NewJSON(answer), name: "in"}
	go sh.serve(newPipe(sh.name, questions))
	defer func() { _ = ask.Close() }()
	lines := bufio.NewScanner(answers)
	for _, c := range [][2]string{
		{"find x: 1..9\nask x > 0;\n", `"yes"`},
		{"ask x > 0\nand x > 5; # both\n", `"unknown"`},
		{"if true {\nask x > 9 }\n;\n", `"no"`},
	} {
		if _, err := io.WriteString(ask, c[0]); err != nil || !lines.Scan() || !strings.Contains(lines.Text(), c[1]) {
			t.Fatalf("%q gave %q, %v", c[0], lines.Text(), err)
		}
	}
}

func TestHistoryIsKeptAndBounded(t *testing.T) {
	t.Setenv("THUS_HISTORY", filepath.Join(t.TempDir(), "history"))
	openHistory().add(strings.Repeat("old\n", 3000) + "solve")
	for range 2 {
		if lines := openHistory().load(); len(lines) != 1000 || lines[999] != "solve" {
			t.Errorf("%d lines were kept", len(lines))
		}
	}
}

type faultyOutput struct{ result.Output }

func (faultyOutput) Show(result.Result) error { panic("broken") }

func TestAnInternalFaultEndsOnlyItsStatement(t *testing.T) {
	var screen strings.Builder
	out := console.New()
	out.Stderr = &screen
	sh := &shell{out: out, results: faultyOutput{}, name: "in"}
	sh.serve(newPipe(sh.name, strings.NewReader("var n = 1\nfor i in 1..2 { n := 2; print n }\nexpect n = 1\nexpect n = 3")))
	if got := screen.String(); sh.status != console.Bug || !strings.HasPrefix(got, "internal error: broken") ||
		strings.Contains(got, "in:3") || !strings.Contains(got, "in:4") {
		t.Errorf("status %d: %s", sh.status, got)
	}
}

func TestASessionThatMustEndIsSaved(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("TMPDIR", folder)
	t.Setenv("TMP", folder)
	sh := converse(t, "thus> find x: 1..3\nthus> clue x > 2\n")
	var notes strings.Builder
	sh.notes = &notes
	sh.rescue()
	saved, _ := filepath.Glob(filepath.Join(folder, "*", "session.thus"))
	if len(saved) != 1 || !strings.Contains(notes.String(), saved[0]) {
		t.Fatalf("saved %v, and said %q", saved, notes.String())
	}
	if text, _ := os.ReadFile(saved[0]); string(text) != "find x: 1..3\nclue x > 2\n" {
		t.Errorf("saved %q", text)
	}
}
