package cli

import (
	"encoding/json"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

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
