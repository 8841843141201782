package cli

import (
	"encoding/json"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/google/go-cmp/cmp"

	"github.com/thus-lang/thus/lang/syntax"
)

func readDoc(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile("../../docs/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

// Each `$` line of a console block gives the lines under it. Those after a prompt are its input.
func TestExamplesInTheDoc(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip(err)
	}
	t.Setenv("GORACE", "atexit_sleep_ms=0")
	prompted := regexp.MustCompile(`(?m)^(?:thus>|  \.\.\.) (.*\n)`)
	examples := regexp.MustCompile("(?m)^\\$ (.*)\n((?:[^$`].*\n)*)").FindAllStringSubmatch(readDoc(t, "command.md"), -1)
	if len(examples) == 0 {
		t.Fatal("no examples")
	}
	for _, example := range examples {
		var typed string
		for _, line := range prompted.FindAllStringSubmatch(example[2], -1) {
			typed += line[1]
		}
		command := exec.CommandContext(t.Context(), "sh", "-c", example[1])
		command.Stdin = strings.NewReader(typed)
		got, err := command.CombinedOutput()
		if diff := cmp.Diff(prompted.ReplaceAllString(example[2], ""), string(got)); diff != "" || err != nil {
			t.Errorf("%s: %v\n%s", example[1], err, diff)
		}
	}
}

func TestTheDocNamesEveryFlagOfRun(t *testing.T) {
	doc := readDoc(t, "command.md")
	for _, flag := range kong.Must(&commands{}, kong.Vars(flagDefaults())).Model.DefaultCmd.Flags {
		if !strings.Contains(doc, "`--"+flag.Name) && !strings.Contains(doc, "`-"+string(flag.Short)+" ") {
			t.Errorf("--%s is missing", flag.Name)
		}
	}
}

func TestTheEditorGrammarKnowsEveryWord(t *testing.T) {
	grammar := readDoc(t, "thus.tmLanguage.json")
	if !json.Valid([]byte(grammar)) {
		t.Error("it is not JSON")
	}
	for _, word := range slices.Concat(syntax.ReservedWords(), syntax.StatementWords(), syntax.QueryWords()) {
		if !regexp.MustCompile(`(\\b|[(|])` + word + `[\\()|]`).MatchString(grammar) {
			t.Errorf("`%s` is missing", word)
		}
	}
}
