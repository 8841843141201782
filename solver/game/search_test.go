package game

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"testing"

	"github.com/thus-lang/thus/solver/internal/states"
)

var root = State{0}

func mustSearch(t *testing.T, g Game[edge], options Options[edge]) *Result[edge] {
	t.Helper()
	result, err := Search(t.Context(), g, root, options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// deepened is alpha-beta without the plain pass, which would settle most small
// games. With cramped, its table has a single bucket.
func deepened(t *testing.T, g Game[edge], options Options[edge], cramped bool) *Result[edge] {
	t.Helper()
	s := newSearcher(newWalker(t.Context(), g, root, options))
	if cramped {
		s.memo.buckets, s.memo.most = 1, 1
	}
	d := &deepening[edge]{searcher: s, options: s.firstMoves(), whole: s.ctx, timed: s.ctx}
	if d.deepen(); d.err != nil && !d.spent() {
		t.Fatal(d.err)
	}
	return d.result
}

func ranking(result *Result[edge]) (text string) {
	for _, option := range result.Options {
		text += fmt.Sprint(option.Move.label, option.Value, option.score.pace, ";")
	}
	return fmt.Sprint(text, result.Value)
}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-8 }

// checkLine plays an option's line, which must end in the option's value unless chance takes over.
func checkLine(t *testing.T, seed int, g *graphGame, option Option[edge]) {
	t.Helper()
	end := g.spots[option.Line[len(option.Line)-1].to]
	want := end.utility
	switch {
	case end.mover == Chance || option.Move.odds > 0:
		return
	case end.mover != finished && g.judged:
		want = end.judgment
	}
	if want != option.Value || want != 0 && int(option.score.length()) != len(option.Line) {
		t.Fatalf("seed %d: the line %v ends in %v, but has the score %v", seed, option.Line, want, option.score)
	}
}

// checkPruned holds the textbook's alpha-beta against its minimax.
func checkPruned(t *testing.T, seed int, g *graphGame, got, want *Result[edge]) {
	t.Helper()
	if got.Value != want.Value || got.Nodes > want.Nodes || want.Exact && !got.Exact {
		t.Fatalf("seed %d: with pruning %+v, and without %+v", seed, got, want)
	}
	for i, option := range got.Options {
		end := g.spots[option.Line[len(option.Line)-1].to]
		if option.Value != want.Options[i].Value || end.mover == finished && got.Mover != Chance && end.utility != option.Value {
			t.Fatalf("seed %d: with pruning %+v, and without %+v", seed, option, want.Options[i])
		}
	}
}

func TestAlphaBetaAgreesWithMinimax(t *testing.T) {
	for seed := range 1500 {
		s := shape{spots: 12 + seed%25, branching: 3, chance: seed%2 == 0, cycles: seed%3 == 0}
		g, options := randomGame(seed, s), Options[edge]{Depth: 1 + seed/6%6, Rank: seed%5 == 0}
		if !s.cycles && !g.judged && seed%4 < 2 {
			options.Depth = 0
		}
		if s.cycles && s.chance {
			options.Depth = min(options.Depth, 3)
		}
		textbook := options
		textbook.Minimax = true
		want := mustSearch(t, g, textbook)
		for way, got := range []*Result[edge]{mustSearch(t, g, options), deepened(t, g, options, false), deepened(t, g, options, true)} {
			if exactly := !s.cycles || !s.chance; !near(got.Value, want.Value) || exactly && ranking(got) != ranking(want) {
				t.Fatalf("seed %d, way %d: alpha-beta gives %s, minimax %s", seed, way, ranking(got), ranking(want))
			}
			if want.Exact && !got.Exact {
				t.Fatalf("seed %d, way %d: only minimax is exact", seed, way)
			}
			for _, option := range got.Options {
				checkLine(t, seed, g, option)
			}
		}
		checkLine(t, seed, g, want.Options[0])
		textbook.Prune = true
		checkPruned(t, seed, g, mustSearch(t, g, textbook), want)
	}
}

func TestExactMeansTheValueOfTheWholeGame(t *testing.T) {
	exact := 0
	for seed := range 1500 {
		g := randomGame(seed, shape{spots: 40, branching: 3, chance: seed%2 == 0, cycles: seed%3 == 0})
		table, err := Tabulate(t.Context(), g, root, func(int) {})
		if err != nil {
			t.Fatal(err)
		}
		depth := seed % 8
		if table.Cycles && seed%2 == 0 {
			depth = 1 + seed%3
		}
		got := deepened(t, g, Options[edge]{Depth: depth}, false)
		if whole := mustSearch(t, g, Options[edge]{Depth: depth, Rank: seed%5 < 2}); whole.Exact && !near(whole.Value, table.Value(0)) {
			t.Fatalf("seed %d: the whole search gives exactly %v, the table %v", seed, whole.Value, table.Value(0))
		}
		if got.Exact {
			exact++
		}
		if got.Exact && !near(got.Value, table.Value(0)) || depth == 0 && !got.Exact {
			t.Fatalf("seed %d: the search gives %v (exact: %v), the table %v", seed, got.Value, got.Exact, table.Value(0))
		}
	}
	if exact < 300 || exact > 1200 {
		t.Errorf("%d searches were exact; the test needs plenty of both kinds", exact)
	}
}

func TestTableAgreesWithAllStrategies(t *testing.T) {
	for seed := range 2500 {
		g := randomGame(seed, shape{spots: 8, branching: 3, chance: seed%3 > 0, cycles: true})
		table, err := Tabulate(t.Context(), g, root, func(int) {})
		if err != nil {
			t.Fatal(err)
		}
		chosen := make([]int, len(g.spots))
		want := g.bruteForce(chosen, 0, 0)
		if !near(table.Value(0), want) || !table.Exact {
			t.Fatalf("seed %d: the table gives %v (exact: %v), want %v", seed, table.Value(0), table.Exact, want)
		}
		// The table's moves must get that value, and not just keep it in observation.
		for i := range chosen {
			chosen[i], _ = table.move(State{uint64(i)})
		}
		if got := g.bruteForce(chosen, 1, 0); !near(got, want) {
			t.Fatalf("seed %d: the table's moves are sure of %v, want %v", seed, got, want)
		}
		if got := mustSearch(t, g, Options[edge]{Table: table}); !near(got.Value, want) || !got.Exact {
			t.Fatalf("seed %d: with the table the search gives %v, want %v", seed, got.Value, want)
		}
		if seed%3 == 0 {
			if got := mustSearch(t, g, Options[edge]{Minimax: true}); got.Value != want || !got.Exact {
				t.Fatalf("seed %d: minimax gives %v, want %v", seed, got.Value, want)
			}
		}
	}
}

func TestLeavesAverageToTheValue(t *testing.T) {
	for seed := range 300 {
		g, depth := randomGame(seed, shape{spots: 30, branching: 3, chance: true}), 1+seed%4
		sum := 0.0
		err := Leaves(t.Context(), g, root, depth, nil, func(leaf Leaf) error {
			sum += leaf.Odds * leaf.Value
			return nil
		})
		if want := mustSearch(t, g, Options[edge]{Minimax: true, Depth: depth}).Value; err != nil || !near(sum, want) {
			t.Fatalf("seed %d: the leaves give %v, %v; want %v", seed, sum, err, want)
		}
	}
}

func TestSoonerWinsAndLaterLosses(t *testing.T) {
	for _, utility := range []float64{1, -1} {
		slow, quick := edge{to: 1, label: 0}, edge{to: 2, label: 1}
		g := &graphGame{spots: []spot{{edges: []edge{slow, quick}}, {edges: []edge{quick}}, {mover: finished, utility: utility}}}
		for _, minimax := range []bool{false, true} {
			got := mustSearch(t, g, Options[edge]{Minimax: minimax})
			if (got.Options[0].Move == quick) != (utility > 0) || got.Value != utility {
				t.Errorf("utility %v, minimax %v: got %s", utility, minimax, ranking(got))
			}
		}
	}
}

// endless is a game too large to finish, which calls visit at each state.
type endless struct {
	graphGame
	visit func(State) error
}

func (g *endless) Over(s State) (bool, error) { return false, g.visit(s) }
func (g *endless) Turn(s State) (int, error)  { return int(s[0] & 1), nil }

func (g *endless) Judge(s State) (float64, error) { return float64(states.Hash(s)%100) / 100, nil }

func (g *endless) Moves(_ State, moves []edge) ([]edge, error) {
	return append(moves, edge{label: 1}, edge{label: 3}, edge{label: 5}), nil
}

func (g *endless) Apply(s State, e edge, next State) error {
	next[0] = s[0]*7 + uint64(e.label)
	return nil
}

func TestAStoppedSearchGivesItsLastWholePass(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	visits := 0
	g := &endless{graphGame{judged: true}, func(State) error {
		if visits++; visits == 5000 {
			cancel()
		}
		return nil
	}}
	got, err := Search(ctx, g, root, Options[edge]{})
	if !errors.Is(err, context.Canceled) || got.Exact || got.Depth < 3 {
		t.Fatalf("got %+v, %v", got, err)
	}
	if want := mustSearch(t, g, Options[edge]{Minimax: true, Depth: got.Depth}); ranking(got) != ranking(want) {
		t.Errorf("got %s, want %s", ranking(got), ranking(want))
	}
	if got := mustSearch(t, g, Options[edge]{Nodes: 3000}); got.Nodes > 3010 || got.Exact || got.Depth < 3 {
		t.Errorf("within 3000 nodes: %+v", got)
	}
}

// quickWin is an endless game that the first player can win with the third action, by the labels 5, any, 5.
type quickWin struct{ endless }

func (g *quickWin) Over(s State) (bool, error) {
	return s[0] == 5*49+1*7+5 || s[0] == 5*49+3*7+5 || s[0] == 5*49+5*7+5, nil
}

func (g *quickWin) Turn(s State) (int, error) {
	return len(strconv.FormatUint(s[0], 7)) % 2 * int(min(s[0], 1)), nil
}
func (g *quickWin) Utility(State) (float64, error)     { return 0.5, nil }
func (g *quickWin) UtilityBounds(State) (_, _ float64) { return -0.5, 0.5 }

func TestAForcedWinIsExactWhateverTheJudgment(t *testing.T) {
	got := mustSearch(t, &quickWin{endless{graphGame: graphGame{judged: true}}}, Options[edge]{Nodes: 3000})
	if !got.Exact || got.Value != 0.5 || got.Options[0].Move.label != 5 {
		t.Errorf("got %+v", got)
	}
}

func TestAFaultHasItsPath(t *testing.T) {
	broken := errors.New("broken")
	g := &endless{visit: func(s State) error {
		if s[0] == 3*7+5 {
			return broken
		}
		return nil
	}}
	_, searched := Search(t.Context(), g, root, Options[edge]{Depth: 3, Minimax: true})
	_, pruned := Search(t.Context(), g, root, Options[edge]{Depth: 3, Rank: true})
	_, tabulated := Tabulate(t.Context(), g, root, func(int) {})
	for _, err := range []error{searched, pruned, tabulated} {
		fault, ok := errors.AsType[*Fault[edge]](err)
		if !ok || !errors.Is(err, broken) || len(fault.Path) != 2 || fault.Path[0].label != 3 || fault.Path[1].label != 5 {
			t.Errorf("got %#v", err)
		}
	}
}
