package syntax

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/thus-lang/thus/lang/source"
)

func noMore(Need) bool { return false }

func TestParseNextGoesOnAfterMistakes(t *testing.T) {
	file := source.NewFile("f", "a\n+ b\nlet = 1\nif a {\n  b && c\n  d\n}\nif a {\nb b\nc\n}\nprint (1\nprint\n2\n")
	var got []string
	for file.Text != "" {
		tree, end, err := ParseNext(file, noMore)
		file = &source.File{Name: "f", Text: file.Text[end:], LinesBefore: file.LinesBefore + strings.Count(file.Text[:end], "\n")}
		if err != nil {
			got = append(got, strings.Fields(err.Error())[0])
		} else {
			got = append(got, sketchOf(tree))
		}
	}
	want := []string{"[Print(Binary(+ a b) bare)]", "f:3:5:", "f:5:5:", "f:9:1:", "f:12:7:", "[Print(2)]"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

// The pieces of a program are the program.
func FuzzParseNext(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, text string) {
		whole, invalid := parseText(text)
		if strings.Contains(strings.Join(strings.FieldsFunc(text, isSpace), ""), "\n:") {
			return // a line for the caller
		}
		joined := &File{}
		for at := 0; at < len(text); {
			piece, end, err := ParseNext(source.NewFile("f", text[at:]), noMore)
			if end == 0 || err != nil && invalid == nil {
				t.Fatalf("from %d to %d: %v", at, end, err)
			}
			if at += end; err == nil {
				joined.Statements = append(joined.Statements, piece.Statements...)
			}
		}
		if invalid == nil && sketchOf(whole) != sketchOf(joined) {
			t.Errorf("got %s, want %s", sketchOf(joined), sketchOf(whole))
		}
	})
}
