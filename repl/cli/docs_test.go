package cli

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/thus-lang/thus/lang/syntax"
)

func TestTheDocNamesEveryFlagOfRun(t *testing.T) {
	doc := readPage(t, root+"/docs/command.md")
	for _, flag := range kong.Must(&commands{}, kong.Vars(flagDefaults())).Model.DefaultCmd.Flags {
		if !strings.Contains(doc, "`--"+flag.Name) && !strings.Contains(doc, "`-"+string(flag.Short)+" ") {
			t.Errorf("--%s is missing", flag.Name)
		}
	}
}

func TestTheEditorGrammarKnowsEveryWord(t *testing.T) {
	grammar := readPage(t, root+"/docs/thus.tmLanguage.json")
	if !json.Valid([]byte(grammar)) {
		t.Error("it is not JSON")
	}
	for _, word := range slices.Concat(syntax.ReservedWords(), syntax.StatementWords(), syntax.QueryWords()) {
		if !regexp.MustCompile(`(\\b|[(|])` + word + `[\\()|]`).MatchString(grammar) {
			t.Errorf("`%s` is missing", word)
		}
	}
}
