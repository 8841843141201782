package search

import (
	"context"
	"errors"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

type edge struct {
	to   int
	cost float64
}

// listedGraph has the states 0, 1, ...; it starts at 0.
type listedGraph struct {
	edges  [][]edge
	goals  []bool
	broken int // a state whose expansion fails, if not 0
}

var errBroken = errors.New("broken")

func (g *listedGraph) Expand(state State, next *Successors) error {
	if g.broken != 0 && int(state[0]) == g.broken {
		return errBroken
	}
	for _, e := range g.edges[state[0]] {
		next.Add(e.cost)[0] = uint64(e.to)
	}
	return nil
}

func (g *listedGraph) Goal(state State) (bool, error) { return g.goals[state[0]], nil }

func (g *listedGraph) problem(estimates []float64) Problem {
	p := Problem{Graph: g, Start: State{0}}
	if estimates != nil {
		p.Estimate = func(state State) (float64, error) { return estimates[state[0]], nil }
	}
	return p
}

// randomGraph has zero costs, parallel edges and loops; if acyclic, only edges to later states.
func randomGraph(random *rand.Rand, acyclic bool) *listedGraph {
	n := 1 + random.IntN(14)
	g := &listedGraph{edges: make([][]edge, n), goals: make([]bool, n)}
	for from := range n {
		g.goals[from] = random.IntN(n+1-from) == 0 && random.IntN(2) == 0
		for range random.IntN(5) {
			if to := random.IntN(n); !acyclic || to > from {
				g.edges[from] = append(g.edges[from], edge{to, []float64{0, 0, 1, 1, 2, 5, 9, 0.1, math.Sqrt2}[random.IntN(9)]})
			}
		}
	}
	return g
}

// dijkstra gives the least length from a state to each, by the plainest method. No path leaves a goal.
func (g *listedGraph) dijkstra(from int, length func(edge) float64) []float64 {
	distances, done := slices.Repeat([]float64{math.Inf(1)}, len(g.edges)), make([]bool, len(g.edges))
	distances[from] = 0
	for range g.edges {
		nearest := -1
		for state, d := range distances {
			if !done[state] && (nearest < 0 || d < distances[nearest]) {
				nearest = state
			}
		}
		done[nearest] = true
		for _, e := range g.edges[nearest] {
			if !g.goals[nearest] {
				distances[e.to] = min(distances[e.to], distances[nearest]+length(e))
			}
		}
	}
	return distances
}

func byCost(e edge) float64 { return e.cost }
func bySteps(edge) float64  { return 1 }

func (g *listedGraph) toGoal(from int, length func(edge) float64) float64 {
	least := math.Inf(1)
	for state, d := range g.dijkstra(from, length) {
		if g.goals[state] {
			least = min(least, d)
		}
	}
	return least
}

// estimates are each a random share of the truth, up to most, and so are seldom consistent.
func (g *listedGraph) estimates(random *rand.Rand, most float64) []float64 {
	estimates := make([]float64, len(g.edges))
	for state := range estimates {
		estimates[state] = min(g.toGoal(state, byCost), 30) * []float64{0, 1, most * random.Float64()}[random.IntN(3)]
	}
	return estimates
}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-9 }

func (g *listedGraph) checkPath(t *testing.T, path Path, from int) (end int) {
	t.Helper()
	end = from
	for i, choice := range path.Choices {
		e := g.edges[end][choice]
		if int(path.States[i][0]) != end || e.cost != path.Costs[i] || int(path.States[i+1][0]) != e.to {
			t.Fatalf("%v is no path of %v", path, g)
		}
		end = e.to
	}
	return end
}

func TestPlansAgainstDijkstra(t *testing.T) {
	reopened := 0
	for seed := range uint64(500) {
		random := rand.New(rand.NewPCG(seed, 0))
		tree := seed%3 == 0
		g := randomGraph(random, tree)
		p := g.problem(g.estimates(random, 1))
		for _, algorithm := range []Algorithm{AStar, IDAStar, Greedy, UniformCost, BreadthFirst, DepthFirst, IterativeDeepening} {
			o := Options{Algorithm: algorithm, Tree: tree, Weight: []float64{1, 1, 0.5, 3}[random.IntN(4)]}
			result, err := Plan(t.Context(), p, o)
			if err != nil {
				t.Fatalf("seed %d, %v: %v", seed, o, err)
			}
			if problem := g.judge(t, o, result); problem != "" {
				t.Fatalf("seed %d, %v: %s: %+v in %v", seed, o, problem, result, g)
			}
			o.Observe = func(Step) bool { return true }
			if watched, _ := Plan(t.Context(), p, o); watched.Expanded != result.Expanded || !slices.Equal(watched.Path.Choices, result.Path.Choices) {
				t.Fatalf("seed %d, %v: an observer changes the search", seed, o)
			}
			reopened += result.Reopened
		}
	}
	if reopened == 0 {
		t.Error("no heuristic was inconsistent enough to reopen a state")
	}
}

// judge says what is wrong with the result of a search under an admissible estimate.
func (g *listedGraph) judge(t *testing.T, o Options, result Result) string {
	cheapest, cost := g.toGoal(0, byCost), result.Path.Cost()
	weighted := o.Algorithm == AStar || o.Algorithm == IDAStar
	switch {
	case math.IsInf(cheapest, 1) != (result.Status == None):
		return "wrong status"
	case result.Status == None:
	case !g.goals[g.checkPath(t, result.Path, 0)]:
		return "no goal"
	case result.Overestimate != nil:
		return "a false overestimate"
	case (result.Guarantee != NoGuarantee) != (o.Algorithm == UniformCost || weighted && o.Weight <= 1):
		return "wrong guarantee"
	case result.Guarantee != NoGuarantee && !near(cost, cheapest), weighted && cost > max(o.Weight, 1)*cheapest+1e-9:
		return "too dear"
	case (o.Algorithm == BreadthFirst || o.Algorithm == IterativeDeepening) && float64(len(result.Path.Costs)) != g.toGoal(0, bySteps):
		return "too long"
	}
	return ""
}

func TestDepthLimitTellsCutoffFromFailure(t *testing.T) {
	for seed := range uint64(400) {
		random := rand.New(rand.NewPCG(seed, 1))
		g := randomGraph(random, false)
		limit, shortest := random.IntN(len(g.edges)+1), g.toGoal(0, bySteps)
		result, err := Plan(t.Context(), g.problem(nil), Options{Algorithm: DepthLimited, Limit: limit})
		allowed := []Status{Found}
		switch {
		case math.IsInf(shortest, 1) && limit >= len(g.edges)-1:
			allowed = []Status{None}
		case math.IsInf(shortest, 1):
			allowed = []Status{None, Cutoff}
		case shortest > float64(limit):
			allowed = []Status{Cutoff}
		}
		if err != nil || !slices.Contains(allowed, result.Status) || len(result.Path.Costs) > limit {
			t.Fatalf("seed %d, limit %d: %+v, %v in %v", seed, limit, result, err, g)
		}
	}
}

// Beyond shortPath cycles are found by an index, which must follow the search up and down.
func TestCyclesOnLongPaths(t *testing.T) {
	const stem = 2 * shortPath
	for seed := range uint64(200) {
		crown := randomGraph(rand.New(rand.NewPCG(seed, 0)), false)
		g := &listedGraph{goals: append(make([]bool, stem), crown.goals...)}
		for from := range stem {
			g.edges = append(g.edges, []edge{{0, 0}, {from + 1, 0}})
		}
		for _, edges := range crown.edges {
			var moved []edge
			for _, e := range edges {
				moved = append(moved, edge{stem + e.to, e.cost})
			}
			g.edges = append(g.edges, moved)
		}
		for _, o := range []Options{{Algorithm: IDAStar}, {Algorithm: DepthLimited, Limit: len(g.edges)}} {
			want, _ := Plan(t.Context(), crown.problem(nil), o)
			got, err := Plan(t.Context(), g.problem(nil), o)
			if err != nil || got.Status != want.Status || got.Path.Cost() != want.Path.Cost() {
				t.Fatalf("seed %d, %s: got %s for %v, %v; want %s for %v", seed, o.Algorithm, got.Status, got.Path.Cost(), err, want.Status, want.Path.Cost())
			}
		}
	}
}

func TestAuditAgainstDefinitions(t *testing.T) {
	for seed := range uint64(400) {
		random := rand.New(rand.NewPCG(seed, 2))
		g := randomGraph(random, false)
		estimates := g.estimates(random, 1.3)
		admissible, consistent := true, true
		for state, d := range g.dijkstra(0, byCost) {
			if !math.IsInf(d, 1) {
				admissible = admissible && estimates[state] <= g.toGoal(state, byCost)+1e-9
				consistent = consistent && (g.goals[state] || !slices.ContainsFunc(g.edges[state], func(e edge) bool {
					return estimates[state] > e.cost+estimates[e.to]+1e-9
				}))
			}
		}
		verdict, err := Audit(t.Context(), g.problem(estimates))
		if err != nil || admissible != (verdict.Excess == nil) || consistent != (verdict.Inconsistency == nil) {
			t.Fatalf("seed %d: %+v, %v; want admissible %v and consistent %v", seed, verdict, err, admissible, consistent)
		}
		if x := verdict.Excess; x != nil {
			state := g.checkPath(t, x.To, 0)
			if !g.goals[g.checkPath(t, x.From, state)] || x.From.Cost() >= estimates[state] {
				t.Fatalf("seed %d: %+v is no counterexample", seed, x)
			}
		}
	}
}

func (g *listedGraph) paths(from, depth int, chance []bool) (n int64) {
	if depth == 0 {
		return 1
	}
	if !chance[from] {
		depth--
	}
	for _, e := range g.edges[from] {
		n += g.paths(e.to, depth, chance)
	}
	return n
}

func TestCountsAgainstEnumeration(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 3))
		withChance := seed%2 == 0
		g, depth := randomGraph(random, withChance), random.IntN(6)
		clear(g.goals)
		p, chance := g.problem(nil), make([]bool, len(g.edges))
		for from, edges := range g.edges {
			chance[from] = withChance && random.IntN(3) == 0
			for i := range edges {
				if edges[i].cost = 1; chance[from] {
					edges[i].cost = 0
				}
			}
		}
		if withChance {
			p.Chance = func(state State) (bool, error) { return chance[state[0]], nil }
		}
		want := len(slices.DeleteFunc(g.dijkstra(0, byCost), func(d float64) bool { return d != float64(depth) }))
		if got, err := CountStates(t.Context(), p, depth); got != want || err != nil {
			t.Fatalf("seed %d: %d states, %v; want %d", seed, got, err, want)
		}
		p.MaxStates = []int{0, 4}[random.IntN(2)]
		if got, err := CountPaths(t.Context(), p, depth); err != nil || got.Int64() != g.paths(0, depth, chance) {
			t.Fatalf("seed %d: %v paths, %v; want %d", seed, got, err, g.paths(0, depth, chance))
		}
	}
}

func TestPathCountsOutgrowAWord(t *testing.T) {
	g := &listedGraph{edges: [][]edge{{{0, 1}, {1, 1}}, {{0, 1}, {1, 1}}}, goals: make([]bool, 2)}
	if got, err := CountPaths(t.Context(), g.problem(nil), 200); err != nil || got.Cmp(new(big.Int).Lsh(big.NewInt(1), 200)) != 0 {
		t.Errorf("got %v, %v", got, err)
	}
}

// endless goes on for ever, and has no goal.
type endless struct{}

func (endless) Goal(State) (bool, error) { return false, nil }

func (endless) Expand(state State, next *Successors) error {
	next.Add(1)[0] = 2*state[0] + 1
	next.Add(1)[0] = 3 * state[0]
	return nil
}

func TestSearchesStop(t *testing.T) {
	line := &listedGraph{edges: [][]edge{{{1, 1}}, {{2, 1}}, {{3, 1}}, nil}, goals: []bool{3: true}, broken: 2}
	for _, algorithm := range []Algorithm{AStar, IDAStar, Greedy, UniformCost, BreadthFirst, DepthFirst, DepthLimited, IterativeDeepening} {
		o := Options{Algorithm: algorithm, Weight: 1, Limit: 50}
		_, err := Plan(t.Context(), line.problem(nil), o)
		if fault, ok := errors.AsType[*Fault](err); !ok || len(fault.Path.Choices) != 2 || !errors.Is(err, errBroken) {
			t.Errorf("%s gave %v for a broken state", algorithm, err)
		}

		ctx, cancel := context.WithCancel(t.Context())
		result, err := Plan(ctx, Problem{Graph: endless{}, Start: State{1}, Progress: func(int64) { cancel() }}, o)
		if cancel(); result.Status != Unknown || !errors.Is(err, context.Canceled) {
			t.Errorf("%s gave %v, %v when it was cancelled", algorithm, result.Status, err)
		}

		_, err = Plan(t.Context(), Problem{Graph: endless{}, Start: State{1}, MaxStates: 10}, o)
		if _, ok := errors.AsType[*LimitError](err); !ok {
			t.Errorf("%s gave %v past its limit", algorithm, err)
		}
	}
}

// ridge judges the states of a line by a list. With a lure, each state judges all others higher than itself.
type ridge struct {
	heights []float64
	lure    bool
	here    uint64
}

func (r *ridge) Freeze(state State) error { r.here = state[0]; return nil }

func (r *ridge) Judge(state State) (float64, error) {
	if r.lure && state[0] != r.here {
		return 100, nil
	}
	return r.heights[state[0]], nil
}

func (r *ridge) landscape(seed uint64) (Landscape, *listedGraph) {
	g := &listedGraph{edges: make([][]edge, len(r.heights)), goals: make([]bool, len(r.heights))}
	for i := 1; i < len(r.heights); i++ {
		g.edges[i-1], g.edges[i] = append(g.edges[i-1], edge{i, 1}), append(g.edges[i], edge{i - 1, 1})
	}
	return Landscape{Problem: g.problem(nil), Judge: r, Seed: seed}, g
}

func TestLocalSearch(t *testing.T) {
	heights := []float64{0, 1, 1, 1, 3, 2, 1, 4, 9, 5}
	hill := func(h Hill) func(Landscape) (Best, error) {
		return func(l Landscape) (Best, error) { return Climb(t.Context(), l, h) }
	}
	for name, test := range map[string]struct {
		search func(Landscape) (Best, error)
		lure   bool
		end    int
	}{
		"stops on a plateau":   {hill(Hill{}), false, 1},
		"too few level moves":  {hill(Hill{Sideways: 1}), false, 2},
		"crosses the plateau":  {hill(Hill{Sideways: 2}), false, 4},
		"restarts":             {hill(Hill{Restarts: 30, Walk: 10}), false, 8},
		"never goes in a ring": {hill(Hill{}), true, 9},
		"annealing":            {func(l Landscape) (Best, error) { return Anneal(t.Context(), l, Annealing{Steps: 5000}) }, false, 8},
		"beam":                 {func(l Landscape) (Best, error) { return Beam(t.Context(), l, 3) }, false, 1},
	} {
		for seed := range uint64(5) {
			l, g := (&ridge{heights: heights, lure: test.lure}).landscape(seed)
			best, err := test.search(l)
			if end := g.checkPath(t, best.Path, 0); err != nil || end != test.end || best.Value != heights[end] {
				t.Errorf("%s, seed %d: ends at %d with %v, %v; want %d", name, seed, end, best.Value, err, test.end)
			}
		}
	}
}

func TestBeamFollowsTheSecondBest(t *testing.T) {
	g := &listedGraph{edges: [][]edge{{{1, 1}, {2, 1}}, nil, {{3, 1}}, nil}, goals: make([]bool, 4)}
	for width, want := range map[int]float64{1: 5, 2: 9} {
		best, err := Beam(t.Context(), Landscape{Problem: g.problem(nil), Judge: &ridge{heights: []float64{0, 5, 1, 9}}}, width)
		if err != nil || best.Value != want {
			t.Errorf("width %d: %v, %v; want %v", width, best.Value, err, want)
		}
	}
}

func TestTreeSearchEndsWhereNoGoalCanBeReached(t *testing.T) {
	g := &listedGraph{edges: [][]edge{{{1, 1}, {2, 1}}, {{0, 1}, {2, 0}}, {{0, 1}}, nil}, goals: []bool{3: true}}
	for _, algorithm := range []Algorithm{AStar, Greedy, UniformCost, BreadthFirst, DepthFirst} {
		for _, maxStates := range []int{0, 10} {
			p := g.problem([]float64{1, 1, 1, 0})
			p.MaxStates = maxStates
			result, err := Plan(t.Context(), p, Options{Algorithm: algorithm, Tree: true, Weight: 1})
			if err != nil || result.Status != None || result.Expanded > 2*shortSearch {
				t.Errorf("%s within %d states: %+v, %v", algorithm, maxStates, result, err)
			}
		}
	}
}
