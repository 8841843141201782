package session_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/thus-lang/thus/repl/internal/session"
)

// indexable writes a random condition on i and j, of the forms that an index answers or nearly does.
func indexable(random *rand.Rand, depth int) string {
	pick := func(options ...string) string { return options[random.IntN(len(options))] }
	term := func() string {
		return pick("i", "j", "j", "j", "67", "i - 1", "j + 2", "abs(i - j)", "i + j", "j mod 7", "half[j]", "x", "[1, 67][x]", "j + x")
	}
	if depth > 0 && random.IntN(4) > 0 {
		a, b := indexable(random, depth-1), indexable(random, depth-1)
		return fmt.Sprintf(pick(
			"(%s and %s)", "(%s or %s)", "(%s => %s)", "not (%s or %s)", "not (%s and %s)", "(if x = 1 then %s else %s)",
			"(exists (k, j) in pairs where k = i: %s and %s)", "(forall j in near[j]: %s or %s)"), a, b)
	}
	return fmt.Sprintf(pick(
		"%s = %s", "%s != %s", "(%s, %s) in pairs", "(%s, %s) not in pairs", "(%s, 1) != (%s, 1)", "%s < %s",
		"joined(%s, %s)", "apart(%s, %s)", "not apart(%s, %s)", "typed(%s, %s)", "%s in near[j] or j in near[i] and %s > 3"), term(), term())
}

// A plain list of a loop's instances is never indexed, so it says what the loop must come to.
// The loops get their index after some 60 rows, and only later rows count.
func TestIndexedLoopsAgainstPlainOnes(t *testing.T) {
	for seed := range uint64(400) {
		s := newSession(t, session.Options{})
		s.run(fmt.Sprintf(`
			type N = 0..69
			find x: 1..3
			let pairs = {(n, (n * 7 + k) mod 70) for n in N, k in 0..1}
			let near = {n: {(n + 1) mod 70, n div 2} for n in N}
			let half = {n: n div 2 for n in N}
			def joined(a, b) = (a, b) in pairs or (b, a) in pairs
			def apart(a, b) = a != b or a != 67
			def typed(a: -1..140, b: -1..140) = a != b
			let plain = [%[1]s for i in 67..69, j in N]
			expect known(count(i >= 67 and (%[1]s) for i, j in N) = count(plain))
			expect known(count(true for i, j in N where i >= 67 and not (%[1]s)) = len(plain) - count(plain))
			expect known((forall i, j in N: i < 67 or (%[1]s)) <=> count(plain) = len(plain))`,
			indexable(rand.New(rand.NewPCG(seed, 3)), 2)))
	}
}
