package plans

import (
	"fmt"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/thus-lang/thus/compiler/machine"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/solver/search"
)

// stateNames gives states short names: their values if those are few, or else s0, s1, ... as they come up.
type stateNames struct {
	*machine.Machine
	numbers map[string]string // nil if states go by their values
}

func newStateNames(m *machine.Machine) stateNames {
	const longest = 24
	if m.Shape() != "" && runewidth.StringWidth(m.Tuple(m.Start)) <= longest {
		return stateNames{Machine: m}
	}
	return stateNames{m, map[string]string{}}
}

func (n stateNames) name(state search.State) string {
	if n.numbers == nil {
		return n.Tuple(state)
	}
	key := fmt.Sprint(state)
	if n.numbers[key] == "" {
		n.numbers[key] = fmt.Sprint("s", len(n.numbers))
	}
	return n.numbers[key]
}

// details describes a state on one line.
func (n stateNames) details(state search.State) string {
	const longest = 200
	return runewidth.Truncate(n.Describe(state), longest, " …")
}

// actions words the moves from a state that a search has expanded, and which therefore has them.
func (n stateNames) actions(state search.State) []string {
	moves, _ := n.Moves(state, nil)
	return lists.Map(moves, n.Text)
}

// estimate names the heuristic's value in a state, or gives "" if states have no short names.
func (n stateNames) estimate(state search.State) string {
	switch {
	case n.numbers != nil:
		return ""
	case strings.HasPrefix(n.Shape(), "("):
		return "h" + n.name(state)
	}
	return "h(" + n.name(state) + ")"
}
