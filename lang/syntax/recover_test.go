package syntax

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/thus-lang/thus/lang/source"
)

func TestParseAllFindsEveryMistake(t *testing.T) {
	tree, mistakes := ParseAll(source.NewFile("m", `let a = 1
let b = (2 +
let c = 3 @ 4
for i in 1..3 {
  print i +* 2
  print i
  rule "r" i > 0
}
let d = ; let e = 5
print "open
let f = 6
`))
	var lines []int
	for _, mistake := range mistakes {
		line, _ := mistake.Span.LineColumn()
		lines = append(lines, line)
	}
	if want := []int{2, 3, 5, 7, 9, 10}; !slices.Equal(lines, want) {
		t.Errorf("mistakes on lines %v, want %v: %v", lines, want, mistakes)
	}
	var read []string
	for _, statement := range tree.Statements {
		read = append(read, statement.Where().Source()[:5])
	}
	if want := []string{"let a", "for i", "let e", "let f"}; !slices.Equal(read, want) {
		t.Errorf("read %q, want %q", read, want)
	}
}

func TestParseAllAgreesWithParse(t *testing.T) {
	pieces := []string{"let a = 1", "for i in S {", "}", "print", "rule", `"x"`, `"{`, ":", "x", "(", ")", "+", "-", "@", ";", "\n", "\n", "\n  ", "else", "game G {", "# c\n"}
	rapid.Check(t, func(t *rapid.T) {
		file := source.NewFile("m", strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 14).Draw(t, "pieces"), " "))
		strict, err := Parse(file)
		tree, mistakes := ParseAll(file)
		if (err == nil) != (mistakes == nil) || err == nil && len(tree.Statements) != len(strict.Statements) {
			t.Fatalf("%q: Parse gives %v, and ParseAll %v", file.Text, err, mistakes)
		}
	})
}
