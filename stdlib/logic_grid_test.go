package stdlib_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/thus-lang/thus/repl/interp"
)

const dinner = `type Guest = {Ann, Bob, Cy, Di}
type Dish = {soup, salad, pie, stew}
type Price = {4, 6, 8, 10}
use logic_grid(categories = [Guest, Dish, Price], wording = %s)
def paid(x) = of(Price, x)
`

func TestLogicGridWording(t *testing.T) {
	const price = `"Price": ["paid $_", "did not pay $_"]`
	for wording, wants := range map[string][]string{
		`map([])`:           {"Ann's dish is not pie", "pie's price is not 4"},
		`{` + price + `}`:   {"Ann did not pay $10", "the one whose dish is pie did not pay $4"},
		`{"Guest": "Dr _"}`: {"Dr Ann's price is not 10"},
		`{"Dish": ["had the _", "did not have the _"], ` + price + `}`:               {"Ann did not have the pie", "whoever had the pie did not pay $4"},
		`{"Dish": ["had _", "did not have _", "the _ eater"], ` + price + `}`:        {"the pie eater did not pay $4"},
		`{("Dish", "Price"): ["cost $_", "did not cost $_", "the _"], "Guest": "_"}`: {"the pie did not cost $4"},
	} {
		text := output(t, fmt.Sprintf(dinner, wording)+`clue "Clue 7: It cost more.": paid(pie) > paid(Ann); let h = hint; print h.steps[1].text`)
		for _, want := range append(wants, "Clue 7: It cost more, so ") {
			if !strings.Contains(text, want) {
				t.Errorf("%s: want %q in %s", wording, want, text)
			}
		}
	}
}

func TestLogicGridRefusesBadWording(t *testing.T) {
	for wording, want := range map[string]string{
		`{"Cost": "_"}`:            "the categories are Guest, Dish, Price",
		`{"Price": ["paid", "_"]}`: "each with one `_`",
		`{"Price": ["paid _"]}`:    "a list of two or three",
	} {
		if err := run(t, interp.Options{}, fmt.Sprintf(dinner, wording)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", wording, err, want)
		}
	}
}

func TestLogicGridTechniques(t *testing.T) {
	for _, c := range []struct{ technique, position, derives string }{
		{"first reading", `clue paid(pie) > paid(Ann)`, `"not linked(Ann, pie)", "not linked(Ann, 10)", "not linked(pie, 4)"`},
		{"first reading", `clue linked(Ann, pie)`, `"linked(Ann, pie)"`},
		{"clue and grid", `clue linked(Ann, pie) or linked(Ann, 4); given not linked(Ann, 4)`, `"linked(Ann, pie)"`},
		{"last option", `given forall p in {4, 6, 8}: not linked(Ann, p)`, `"linked(Ann, 10)"`},
		{"no option in common", `given forall p in {4, 6}: not linked(Ann, p) and not linked(pie, p + 4)`, `"not linked(Ann, pie)"`},
		{
			"locked pair", `given forall g in {Ann, Bob}, p in {4, 6}: not linked(g, p)`,
			`"not linked(Cy, 8)", "not linked(Cy, 10)", "not linked(Di, 8)", "not linked(Di, 10)"`,
		},
		{
			"two and two", `given not linked(Ann, 4) and not linked(Ann, 6) and forall d in {soup, salad}: not linked(Ann, d) and not linked(4, d)`,
			`"not linked(pie, 6)", "not linked(stew, 6)"`,
		},
	} {
		output(t, fmt.Sprintf(dinner, "map([])")+fmt.Sprintf("%s\nhint %q\nexpect exists s in it.steps: s.technique = %[2]q and set(s.derives) = {%s}",
			c.position, c.technique, c.derives))
	}
}

// A technique that overreaches is an error, so explaining random puzzles checks every pattern. Some have no solution.
func TestLogicGridTechniquesHoldOnRandomPuzzles(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	entities := strings.Fields("Ann Bob Cy Di soup salad pie stew 4 6 8 10")
	shapes := []string{"not linked(A, B)", "not linked(A, B) and not linked(A, C)", "paid(A) < paid(B)", "abs(paid(A) - paid(B)) = 2", "linked(A, B) xor linked(A, C)"}
	for range 12 {
		program := fmt.Sprintf(dinner, "map([])")
		for range 7 {
			at := random.Perm(len(entities))
			program += "clue " + strings.NewReplacer("A", entities[at[0]], "B", entities[at[1]], "C", entities[at[2]]).Replace(shapes[random.IntN(len(shapes))]) + "\n"
		}
		output(t, program+"explain")
	}
}
