package session_test

import (
	"strings"
	"testing"

	"github.com/thus-lang/thus/repl/internal/session"
)

// These models fit within the limit as `ask` and `consequences` encode them, but
// not as explanations do, so an answer shows that the large part was left out.

func TestWhyLeavesOutWhatHasNoBearing(t *testing.T) {
	s := newSession(t, session.Options{MaxGround: 400_000})
	s.run(`find f(1..3000): 0..99; for i in 1..20 { given f(i) = i }; find g: 0..99; rule g = f(8)`)
	for query, steps := range map[string]string{"why f(7) = 7": "0", "why f(7) != 3": "0", "why g = 8": "1", "why f(1) + f(2) = 3": "1"} {
		s.want(query, "answer", `"yes"`)
		s.run("expect len(it.steps) = " + steps)
	}
	if _, err := s.try("hint"); err == nil || !strings.Contains(err.Error(), "too large") {
		t.Errorf("the whole model should be past the limit, but: %v", err)
	}
}

func TestAHintNeedsNoExplainerWhereNothingFollows(t *testing.T) {
	s := newSession(t, session.Options{MaxGround: 400_000})
	s.run(`find shift(1..30, 1..100): 0..99; rule count(shift(1, d) = 0 for d in 1..9) >= 2; given shift(1, 1) = 5`)
	s.want("hint", "steps", "[]")
	s.want("explain", "steps", "[]")
	if _, err := s.try("clue shift(2, 2) = 0; hint"); err == nil || !strings.Contains(err.Error(), "too large") {
		t.Errorf("the whole model should be past the limit, but: %v", err)
	}
}
