package session_test

import (
	"os"
	"strings"
	"testing"

	"github.com/thus-lang/thus/repl/internal/session"
)

func TestTheWumpusAgentInOtherCaves(t *testing.T) {
	agent, err := os.ReadFile("../../../examples/wumpus_agent.thus")
	if err != nil {
		t.Fatal(err)
	}
	for story, cave := range map[string]map[string]string{
		"Bump!.I hear a scream.with the gold. Score: 974": {"height": "1", "pits": "[]", "wumpus": "(3, 1)", "gold": "(3, 1)"},
		"I hear nothing.with the gold":                    {"pits": "[]", "wumpus": "(1, 2)", "gold": "(4, 4)"},
		"I give up.empty-handed. Score: -1":               {"pits": "[(2, 1)]"},
		"I die in (2, 1). Score: -1001":                   {"pits": "[(2, 1)]", "daring": "true"},
	} {
		printed := newSession(t, session.Options{Set: cave}).run(string(agent))
		for event := range strings.SplitSeq(story, ".") {
			if !strings.Contains(printed, event) {
				t.Errorf("%v: no %q in\n%s", cave, event, printed)
			}
		}
	}
}
