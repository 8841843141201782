package english

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
)

// The fuzzer's bytes seldom make words. This splices the clues themselves, which
// reaches the corners of the grammar: each must give a formula or a reason.
func TestSplicedCluesNeverPanic(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, s := range samples(t) {
		g := s.grid(t)
		pick := func() []string { return strings.Fields(s.clues[random.IntN(len(s.clues))]) }
		for range 20 * len(s.clues) {
			words := pick()
			for range 1 + random.IntN(3) {
				other := pick()
				from, at := random.IntN(len(other)), random.IntN(len(words)+1)
				words = slices.Replace(words, at, min(at+random.IntN(4), len(words)), other[from:min(from+random.IntN(4), len(other))]...)
			}
			text := strings.Join(words, " ")
			if c := g.read(passage{text: text}); c.reason == "" {
				if _, err := syntax.ParseExpr(source.NewFile(text, c.formula.String())); err != nil {
					t.Error(err)
				}
			}
		}
	}
}
