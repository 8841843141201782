package english

import (
	"errors"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
)

// statements is a model without its comments, its empty lines and the numbers of its clues.
func statements(model string) []string {
	model = regexp.MustCompile(`Clue \w+: `).ReplaceAllString(model, "")
	return filter(strings.Split(model, "\n"), func(line string) bool { return line != "" && line[0] != '#' })
}

func TestLayoutsGiveOneModel(t *testing.T) {
	const (
		lists  = "Names: Ann, Bob, Cy\nPrices: $1,000, $2,000, $3,000\n"
		first  = "Ann paid more than Bob."
		second = "Cy paid $2,000."
		clues  = first + "\n" + second + "\n"
	)
	want := statements(read(t, lists+clues).Model)
	for name, text := range map[string]string{
		"title and story":  "Cats, dogs: a puzzle\n\nNote: three friends, who are rich, went out.\n\n" + lists + "\n" + clues,
		"story with colon": "Task: find who paid what, and say why\n" + lists + clues,
		"numbers":          lists + "1. " + first + "\n2) " + second,
		"tight numbers":    lists + "1." + first + "\n(2)" + second,
		"clue numbers":     lists + "Clue 1: " + first + "\n#2 " + second,
		"bullets":          lists + "Clues:\n• " + first + "\n - " + second,
		"markdown":         "# Title\n\n- **Names:** Ann, Bob, Cy\n- **Prices**: $1,000, $2,000, $3,000\n\n## Clues\n* " + first + "\n* " + second + "\n---\n",
		"wrapped":          lists + "1. Ann paid\n   more than Bob.\n2. Cy paid\n$2,000.\n",
		"wrapped and bare": lists + "Ann paid more than\nBob.\n" + second,
		"spaces":           "\n\n  Names :\tAnn ,Bob,\u00a0Cy,  \n\nPrices:$1,000,$2,000,$3,000.\n\n\n" + strings.ReplaceAll(clues, " ", "  "),
		"other separators": "Names: Ann; Bob; Cy\nPrices: $1,000 | $2,000 | $3,000\n" + clues,
		"and":              "Names: Ann, Bob and Cy\nPrices: $1,000, $2,000, and $3,000\n" + clues,
		"quotes":           "Names: “Ann”, `Bob`, 'Cy'\nPrices: [\"$1,000\", \"$2,000\", \"$3,000\"]\n" + clues,
		"clues first":      "A story.\n1. " + first + "\n2. " + second + "\n\n" + lists,
		"questions":        lists + "There are three people.\n" + clues + "Who paid $1,000?\nFind out what Bob paid.\n",
		"one line":         lists + "Clues: 1. " + first + " 2. " + second,
		"letters":          lists + "a. " + first + "\nII. " + second,
		"dashes":           strings.ReplaceAll(lists, ":", " -") + clues,
		"wrapped list":     "Names: Ann,\n  Bob, Cy\nPrices: $1,000, $2,000,\n$3,000\n" + clues,
		"label above":      "A title\n\nNames\nAnn, Bob, Cy\n\nPrices:\n$1,000, $2,000, $3,000\n\n" + clues,
		"bulleted lists":   "Names:\n- Ann\n- Bob\n- Cy\nPrices:\n- $1,000\n- $2,000\n- $3,000\nClues:\n- " + first + "\n- " + second,
		"truisms":          lists + "1. Each friend paid a different price.\n2. No two paid the same price.\n3. " + first + "\n4. " + second,
		"closing words":    lists + "1. " + first + "\n2. " + second + "\n\nEnjoy!\n",
	} {
		if diff := cmp.Diff(want, statements(read(t, text).Model)); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestLayoutMistakes(t *testing.T) {
	for text, want := range map[string]string{
		"":                            "lists no categories",
		"Ann has the cat.":            "lists no categories",
		"A: x, y\nB: p, q, r\nx is p": "`B` has 3 entities and `A` has 2",
		"A: x, y\nB: p, q\n":          "no clues",
		"A: x, X\nB: p, q\nx is p":    "`X` is in `A` twice",
		"A: x, ?\nB: p, q\nx is p":    "no letter or digit",
		"A: 1, 2\n\nIt is odd.":       "at least two categories",
	} {
		_, err := Read(t.Context(), source.NewFile("puzzle.txt", text), AsInBooks)
		if mistake, ok := errors.AsType[*source.Error](err); !ok || mistake.Fault != source.BadInput || !strings.Contains(mistake.Message, want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestListsAreProposed(t *testing.T) {
	_, err := Read(t.Context(), source.NewFile("riddle.txt", `Each neighbour drinks a certain beverage.
The Greek lives in the blue house and keeps geese.
Mint tea is drunk in the white house.
The Pole drinks orange juice.
The Finn, who lives in the red house, drinks cocoa.
Who keeps the goat?`), AsInBooks)
	const want = `
Nationalities: Greek, Pole, Finn
Colours: blue, white, red
Pets: geese, goat, ?
Drinks: Mint tea, orange juice, cocoa`
	if err == nil || !strings.HasSuffix(err.Error(), want) {
		t.Errorf("got %v", err)
	}
}

func TestWordingComesFromTheClues(t *testing.T) {
	const lists = "Names: Ann, Bob\nPets: cat, dog\nAges: 7, 9\nMakers: Ford, Kia\n"
	for clue, want := range map[string]string{
		"Ann keeps a cat.":                      `"Pet": ["keeps the _", "does not keep the _"]`,
		"The person who bought the cat is Ann.": `"Pet": ["bought the _", "did not buy the _"]`,
		"Ann is 7 years old.":                   `"Age": ["is _ years old", "is not _ years old"]`,
		"The car made by Ford is Ann's.":        `"Maker": ["was made by _", "was not made by _", "the car that was made by _"]`,
		"Ford's car is older than Bob.":         `"Maker": ["is _'s car", "is not _'s car", "_'s car"]`,
		"Ann's pet is a cat. Bob will get a Kia.": `{
  "Name": "_",
  "Maker": ["will get the _", "will not get the _"],
}`,
	} {
		if model := read(t, lists+clue).Model; !strings.Contains(model, want) {
			t.Errorf("%s\nwant %s in\n%s", clue, want, model)
		}
	}
}

func TestLimits(t *testing.T) {
	for _, text := range []string{
		strings.Repeat("x", maxBytes+1),
		strings.Repeat("A: x, y\n", maxCategories+1),
		"A: 1-9999\nB: 1-9999\n1 is 2",
	} {
		_, err := Read(t.Context(), source.NewFile("puzzle.txt", text), AsInBooks)
		if refusal, ok := errors.AsType[*source.Error](err); !ok || refusal.Fault != source.OverLimit {
			t.Errorf("%.20q: got %v", text, err)
		}
	}
	long := read(t, "A: x, y\nB: p, q\nx"+strings.Repeat(" is", maxClueWords)+" p")
	if err := long.Unread(); err == nil || !strings.Contains(err.Error(), "longer than the limit") {
		t.Errorf("got %v", err)
	}
}

func TestEntitiesAreMembersOnlyWhereTheyCanBe(t *testing.T) {
	got := read(t, `Pets: Pet, find, max, _x, Zoë
Types: red, "ice cream", {a}, b\c, 007
Of: red, linked, x, type, pet
Ranks: 1, 2, 3, 4, 5
Zoe is ranked higher than the ice cream.`).Model
	want := `type Pet2 = {Pet, "find", "max", "_x", Zoë}
type Type = {"red", "ice cream", "{{a}}", "b\\c", "007"}
type Category = {"red", "linked", "x", "type", pet}
type Rank = {1, 2, 3, 4, 5}

# How explanations speak of each category.
let wording = {
  "Pet2": "_",
}

use logic_grid(categories = [Pet2, Type, Category, Rank], wording = wording)

def rank(x) = of(Rank, x)

clue "Zoe is ranked higher than the ice cream.":
  rank(Zoë) < rank("ice cream")
`
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

// Whatever the text, there is an error or a tidy model, in which the clues are all that is asserted.
func FuzzRead(f *testing.F) {
	for _, s := range samples(f) {
		for i := 0; i < len(s.clues); i += 4 {
			f.Add(s.head + strings.Join(s.clues[i:min(i+4, len(s.clues))], "\n"))
		}
	}
	f.Add("T\u2028print 1\nA: \"\"\", {x}\nB: #, \\\n# is \"{fail(1)}\" \\")
	f.Fuzz(func(t *testing.T, text string) {
		file, err := source.Read("puzzle.txt", strings.NewReader(text))
		if err != nil {
			return
		}
		p, err := Read(t.Context(), file, AsInBooks)
		if _, isMistake := errors.AsType[*source.Error](err); isMistake {
			return
		} else if err != nil {
			t.Fatal(err)
		}
		if tidy, err := syntax.Format(source.NewFile("model", p.Model)); err != nil || tidy != p.Model {
			t.Fatalf("%v\n%s", err, p.Model)
		}
		tree, err := syntax.Parse(source.NewFile("model", p.Model))
		if err != nil {
			t.Fatal(err)
		}
		clues := 0
		for _, statement := range tree.Statements {
			switch statement.(type) {
			case *syntax.Assert:
				clues++
			case *syntax.Type, *syntax.Let, *syntax.Use, *syntax.Def:
			default:
				t.Fatalf("unexpected statement: %s", statement.Where().Source())
			}
		}
		if clues != len(p.clues) {
			t.Fatalf("%d of %d clues in\n%s", clues, len(p.clues), p.Model)
		}
	})
}
