package english

import (
	"slices"
	"strings"
	"testing"

	"github.com/thus-lang/thus/lang/source"
)

// A sample is a puzzle of testdata/clues.txt.
type sample struct {
	name, head   string
	clues, wants []string
}

func samples(t testing.TB) []sample {
	t.Helper()
	file, err := source.Open("testdata/clues.txt")
	if err != nil {
		t.Fatal(err)
	}
	var all []sample
	for _, section := range strings.Split(file.Text, "\n== ")[1:] {
		name, rest, _ := strings.Cut(section, "\n")
		head, rest, _ := strings.Cut(rest, "\n\n")
		s := sample{name: name, head: head + "\n\n"}
		for lines := strings.Split(strings.TrimSpace(rest), "\n"); len(lines) > 0; lines = lines[2:] {
			s.clues, s.wants = append(s.clues, lines[0]), append(s.wants, strings.TrimSpace(lines[1]))
		}
		all = append(all, s)
	}
	return all
}

func (s sample) grid(t *testing.T) *grid {
	t.Helper()
	l, err := readLayout(source.NewFile("puzzle.txt", s.head+strings.Join(s.clues, "\n")))
	if err != nil {
		t.Fatal(err)
	}
	g, err := newGrid(l)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func read(t *testing.T, text string) *Puzzle {
	t.Helper()
	p, err := Read(t.Context(), source.NewFile("puzzle.txt", text), AsInBooks)
	if err != nil {
		t.Fatalf("%v\nin\n%s", err, text)
	}
	return p
}

// reading is the formula and the unknown words, as testdata/clues.txt writes them.
func (c *clue) reading() string {
	var words []string
	for _, g := range c.guesses {
		words = append(words, g.word.text)
	}
	return strings.TrimSuffix(c.formula.String()+" ? "+strings.Join(words, " "), " ? ")
}

func TestClues(t *testing.T) {
	for _, s := range samples(t) {
		t.Run(s.name, func(t *testing.T) {
			for i, text := range s.clues {
				got := read(t, s.head+"1. "+text).clues[0]
				reason, refused := strings.CutPrefix(s.wants[i], "! ")
				if refused && !strings.Contains(string(got.reason), reason) || !refused && got.reading() != s.wants[i] {
					t.Errorf("%s\n got %s%s\nwant %s", text, got.reading(), got.reason, s.wants[i])
				}
			}
		})
	}
}

func TestCaseDoesNotMatter(t *testing.T) {
	for _, s := range samples(t) {
		g := s.grid(t)
		for i, text := range s.clues {
			if strings.HasPrefix(s.wants[i], "! ") {
				continue
			}
			for _, typed := range []string{strings.ToLower(text), strings.ToUpper(text)} {
				got := g.read(passage{text: typed})
				if want, _, _ := strings.Cut(s.wants[i], " ? "); got.formula.String() != want {
					t.Errorf("%s\n got %s%s\nwant %s", typed, got.formula, got.reason, s.wants[i])
				}
			}
		}
	}
}

// A word that changes the meaning, put anywhere in a clue, must change the reading or have the clue refused.
func TestNoWordIsDropped(t *testing.T) {
	for _, s := range samples(t) {
		g := s.grid(t)
		for _, text := range s.clues {
			before, words := g.read(passage{text: text}), strings.Fields(text)
			if before.reason != "" || strings.HasSuffix(text, "?") {
				continue
			}
			for at := range words {
				for _, word := range []string{"not", "17", "older", "unless"} {
					changed := strings.Join(slices.Insert(slices.Clone(words), at, word), " ")
					after := g.read(passage{text: changed})
					if after.reason == "" && after.formula.String() == before.formula.String() {
						t.Errorf("%q is read as if it lacked %q", changed, word)
					}
				}
			}
		}
	}
}
