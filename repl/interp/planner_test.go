package interp_test

import (
	"slices"
	"testing"

	"github.com/thus-lang/thus/repl/interp"
)

func TestAPlannersAnswersAreTyped(t *testing.T) {
	const program = `find x, y: 0..9
		rule "total" firm: x + y >= 12
		tell y = 5
		show choices
		clue "few": x <= 4
		repair all
		write [["x"], [1]] to "out.csv"`
	written := map[string]string{}
	save := func(path string, content []byte) error { written[path] = string(content); return nil }
	answers, err := interp.New(interp.Options{WriteFile: save}).Exec(t.Context(), "plan.thus", program)
	if err != nil {
		t.Fatal(err)
	}
	if x := answers[0].Choices[0]; x.State != "open" || !x.Changed || !slices.Equal(x.Values, []string{"7", "8", "9"}) {
		t.Errorf("x is %+v", x)
	}
	if sets := answers[1].Sets; len(sets) != 2 || sets[1][0].By != 3 || !answers[1].Proved {
		t.Errorf("the repairs are %+v", sets)
	}
	if written["out.csv"] != "\uFEFFx\r\n1\r\n" {
		t.Errorf("it wrote %q", written)
	}
	if _, err := interp.New(interp.Options{}).Exec(t.Context(), "plan.thus", program); err == nil {
		t.Error("a session with no WriteFile did not refuse to write")
	}
}
