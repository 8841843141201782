package generate

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/repl/internal/session"
	"github.com/thus-lang/thus/repl/internal/setting"
)

func sized(size string) session.Options {
	return session.Options{Seed: 1, Set: map[string]string{"size": size}}
}

func set(t *testing.T, request Request) (puzzles []Puzzle) {
	t.Helper()
	if err := Puzzles(t.Context(), request, func(p Puzzle) error { puzzles = append(puzzles, p); return nil }); err != nil {
		t.Fatal(err)
	}
	return puzzles
}

func check(t *testing.T, p Puzzle, expectations string) {
	t.Helper()
	if err := session.New(session.Options{}).Run(t.Context(), source.NewFile("puzzle.thus", p.Model+expectations)); err != nil {
		t.Errorf("%v\nin\n%s", err, p.Model)
	}
}

func givensOf(p Puzzle) string {
	givens, _ := p.Params.Get(value.Text("givens"))
	return value.Display(givens)
}

func TestEveryRecipeLeavesOneSolutionAndNoClueToSpare(t *testing.T) {
	for _, module := range Modules() {
		t.Run(module, func(t *testing.T) {
			for _, p := range set(t, Request{Target: module, Count: 2, Options: sized("4")}) {
				check(t, p, "count solutions; expect it.count = 1\n")
				if module != "nonogram" {
					check(t, p, "redundant; expect it.uses = []\n")
				}
			}
		})
	}
}

// completions counts the ways to finish a 4 x 4 sudoku, by trying them all.
func completions(grid []byte) (count int) {
	i := slices.Index(grid, '.')
	if i < 0 {
		return 1
	}
	for _, digit := range []byte("1234") {
		fits := true
		for j, other := range grid {
			fits = fits && (other != digit || i/4 != j/4 && i%4 != j%4 && (i/8 != j/8 || i%4/2 != j%4/2))
		}
		if fits {
			count += completions(slices.Concat(grid[:i], []byte{digit}, grid[i+1:]))
		}
	}
	return count
}

func TestSymmetricSudokusAgreeWithBruteForce(t *testing.T) {
	for symmetry, image := range map[setting.Symmetry]func(r, c int) (int, int){
		"":                  func(r, c int) (int, int) { return r, c },
		setting.HalfTurn:    func(r, c int) (int, int) { return 3 - r, 3 - c },
		setting.QuarterTurn: func(r, c int) (int, int) { return c, 3 - r },
		setting.Mirror:      func(r, c int) (int, int) { return r, 3 - c },
		setting.Diagonal:    func(r, c int) (int, int) { return c, r },
	} {
		for _, p := range set(t, Request{Target: "sudoku", Symmetry: symmetry, Count: 3, Options: sized("4")}) {
			givens := givensOf(p)
			if completions([]byte(givens)) != 1 {
				t.Errorf("%s does not have one solution", givens)
			}
			for i := range givens {
				fewer := []byte(givens)
				for r, c, turn := i/4, i%4, 0; turn < 4; turn++ {
					if r, c = image(r, c); (givens[4*r+c] == '.') != (givens[i] == '.') {
						t.Errorf("%s lacks the symmetry %q", givens, symmetry)
					}
					fewer[4*r+c] = '.'
				}
				if givens[i] != '.' && completions(fewer) == 1 {
					t.Errorf("%s can spare square %d, with the symmetry %q", givens, i, symmetry)
				}
			}
		}
	}
}

func TestTheLevelAndTheTechniqueHoldAfresh(t *testing.T) {
	check(t, set(t, Request{Target: "sudoku", Level: "medium", Needs: "Naked Pair"})[0],
		`explain; expect it.difficulty.level = "medium" and "naked pair" in it.difficulty.techniques`)
}

func TestTheSeedDecidesThePuzzles(t *testing.T) {
	models := func(seed uint64) (all string) {
		options := sized("4")
		options.Seed = seed
		for _, p := range set(t, Request{Target: "starbattle", Options: options}) {
			all += p.Model
		}
		return all + set(t, Request{Target: "killer", Options: options})[0].Model
	}
	if first := models(1); first != models(1) || first == models(2) {
		t.Error("one seed should give the same puzzles, and another others")
	}
}

func TestADraftThatIsTooHardIsEased(t *testing.T) {
	// A minimal draft has no clue, since the rules settle x and y. They do so only when both are read together,
	// in a chain, which no skim sees.
	files := fstest.MapFS{"r.thus": {Data: []byte(`
		param told = []
		find x, y
		rule x or y
		rule x <=> y
		technique "unused" cost 10 where false so x
		def offers() = {"x": x, "y": y}
		for name in told { given offers()[name] }
		def puzzle(shown) = {"told": list(shown)}`)}}
	for level, clues := range map[string]int{"hard": 0, "easy": 1} {
		p := set(t, Request{Target: "r.thus", Level: result.Level(level), Options: session.Options{Files: files}})[0]
		if told, _ := p.Params.Get(value.Text("told")); len(told.(value.List)) != clues || !strings.Contains(p.Model, level) {
			t.Errorf("a puzzle that is %s should have %d clues:\n%s", level, clues, p.Model)
		}
	}
}
