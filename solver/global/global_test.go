package global

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/thus-lang/thus/solver/sat"
)

// A world is an audited solver, whose every reason is checked against every model.
type world struct {
	*sat.Solver
	*rand.Rand
	t    *testing.T
	seed uint64

	ints   []sat.Int
	ranges [][2]int64
}

func newWorld(t *testing.T, seed uint64) *world {
	w := &world{Solver: sat.New(), Rand: rand.New(rand.NewPCG(seed, 0)), t: t, seed: seed}
	w.Audit(func(err error) { t.Fatalf("seed %d: %v", seed, err) })
	return w
}

// A number is an integer of the solver, and its value in an assignment.
type number struct {
	sat.Int
	in func(values []int64) int64
}

func (w *world) between(low, high int64) int64 { return low + w.Int64N(high-low+1) }

func (w *world) number(low, high int64) number {
	if low == high {
		return number{sat.Constant(low), func([]int64) int64 { return low }}
	}
	i := len(w.ints)
	w.ints, w.ranges = append(w.ints, w.NewInt(low, high)), append(w.ranges, [2]int64{low, high})
	return number{w.ints[i], func(values []int64) int64 { return values[i] }}
}

// nearly is k, or now and then k or one more.
func (w *world) nearly(k int64) number { return w.number(k, k+w.Int64N(6)/5) }

// flag is mostly true, and now and then open.
func (w *world) flag() (sat.Lit, func([]int64) bool) {
	x := w.number(min(1, w.Int64N(5)), 1)
	return w.Literal(x.AtLeast(1)), func(values []int64) bool { return x.in(values) == 1 }
}

// agree compares the solver's models with brute force. Before it enumerates, it
// solves under random bounds, so that the propagators meet many partial states.
func (w *world) agree(holds func(values []int64) bool) {
	assignments := int64(1)
	for _, r := range w.ranges {
		assignments *= r[1] - r[0] + 1
	}
	if assignments > 1500 { // the audit is quadratic
		return
	}
	for range 10 {
		var assumptions []sat.Lit
		for _, i := range w.Perm(len(w.ints))[:len(w.ints)/2] {
			assumptions = append(assumptions, w.Literal(w.ints[i].AtMost(w.between(w.ranges[i][0], w.ranges[i][1])))^sat.Lit(w.IntN(2)))
		}
		w.Solve(w.t.Context(), assumptions...)
	}
	found, values := 0, make([]int64, len(w.ints))
	w.EnumerateWith(w.t.Context(), nil, w.ints, nil, func() bool {
		for i, x := range w.ints {
			values[i] = w.IntValue(x)
		}
		if found++; !holds(values) {
			w.t.Fatalf("seed %d: %v is no solution", w.seed, values)
		}
		return true
	})
	var count func(i int) int
	count = func(i int) (total int) {
		if i == len(values) {
			return map[bool]int{true: 1}[holds(values)]
		}
		for values[i] = w.ranges[i][0]; values[i] <= w.ranges[i][1]; values[i]++ {
			total += count(i + 1)
		}
		return total
	}
	if want := count(0); found != want {
		w.t.Fatalf("seed %d: %d solutions, want %d", w.seed, found, want)
	}
}

func TestResourcesAndMachinesAgreeWithBruteForce(t *testing.T) {
	for seed := range uint64(300) {
		w, machine := newWorld(t, seed), seed%2 == 0
		capacity := w.number(1, 1)
		if !machine {
			capacity = w.nearly(w.between(2, 3))
		}
		var tasks []Task
		var loads []func(values []int64, time int64) int64
		for range 4 {
			first := w.between(-3, -1)
			start, duration, need := w.number(first, first+w.between(1, 4)+2*(1-int64(seed%2))), w.nearly(w.between(1, 3)), w.number(1, 1)
			if !machine {
				need = w.nearly(w.between(1, 2))
			}
			present, isPresent := w.flag()
			end := w.NewInt(-10, 20)
			w.AddLinear(w.True(), []sat.Term{{Weight: 1, X: start.Int}, {Weight: 1, X: duration.Int}, {Weight: -1, X: end}}, 0)
			w.AddLinear(w.True(), []sat.Term{{Weight: -1, X: start.Int}, {Weight: -1, X: duration.Int}, {Weight: 1, X: end}}, 0)
			tasks = append(tasks, Task{start.Int, duration.Int, end, need.Int, present})
			loads = append(loads, func(v []int64, time int64) int64 {
				if isPresent(v) && start.in(v) <= time && time < start.in(v)+duration.in(v) {
					return need.in(v)
				}
				return 0
			})
		}
		when, required := w.flag()
		if AddResource(w.Solver, when, tasks, capacity.Int); machine {
			AddMachine(w.Solver, when, tasks)
		}
		w.agree(func(v []int64) bool {
			for time := int64(-3); time < 9 && required(v); time++ {
				if loads[0](v, time)+loads[1](v, time)+loads[2](v, time)+loads[3](v, time) > capacity.in(v) {
					return false
				}
			}
			return true
		})
	}
}

func TestDistinctAgreesWithBruteForce(t *testing.T) {
	for seed := range uint64(200) {
		w := newWorld(t, seed)
		var numbers []number
		var ints []sat.Int
		for i := range 5 {
			low := w.between(-2, 1)
			numbers = append(numbers, w.number(low, low+w.between(0, 3)))
			ints = append(ints, numbers[i].Int)
		}
		when, required := w.flag()
		if AddDistinct(w.Solver, when, ints); seed%2 == 0 {
			AddHallIntervals(w.Solver, when, ints)
		}
		w.agree(func(v []int64) bool {
			seen := map[int64]bool{}
			for _, x := range numbers {
				seen[x.in(v)] = true
			}
			return len(seen) == len(numbers) || !required(v)
		})
	}
}

func TestMatchingAgreesWithBruteForce(t *testing.T) {
	for seed := range uint64(200) {
		w, options := newWorld(t, seed), make([][]Option, 5)
		var numbers []number
		for i := range options {
			low := w.between(0, 2)
			numbers = append(numbers, w.number(low, low+w.between(1, 3)))
			for k := low; k <= w.ranges[i][1]; k++ {
				is, from, to := w.NewVar().Lit(), w.Literal(numbers[i].AtLeast(k)), w.Literal(numbers[i].AtMost(k))
				w.AddClause(is, from.Not(), to.Not())
				w.AddClause(is.Not(), from)
				w.AddClause(is.Not(), to)
				options[i] = append(options[i], Option{int32(k), is})
			}
		}
		AddDistinct(w.Solver, w.True(), w.ints)
		AddMatching(w.Solver, w.True(), options, 6)
		w.agree(func(v []int64) bool { return len(slices.Compact(slices.Sorted(slices.Values(v)))) == len(v) })
	}
}

func TestAMachineSeesOverloadAndEdgesWithoutSearch(t *testing.T) {
	s := sat.New()
	task := func(first, last, duration int64) Task {
		start := s.NewInt(first, last-duration)
		return Task{start, sat.Constant(duration), start.Plus(duration), sat.Constant(1), s.True()}
	}
	tasks := []Task{task(1, 11, 4), task(1, 11, 4), task(0, 30, 4)}
	AddMachine(s, s.True(), tasks)
	if s.Solve(t.Context()); s.RootLow(tasks[2].Start) != 9 {
		t.Errorf("the third task can start at %d, though the others take until 9", s.RootLow(tasks[2].Start))
	}
	AddMachine(s, s.True(), append(tasks, task(0, 11, 4)))
	if s.Solve(t.Context()) != sat.Unsat || s.Conflicts() > 1 {
		t.Errorf("12 hours in a window of 11 took %d conflicts", s.Conflicts())
	}
}

// randomTour has a literal for most arcs, and the clauses that a Tour's caller owes.
func (w *world) randomTour(n int, optional bool) (tour Tour, vars []sat.Var) {
	never := w.True().Not()
	for range n {
		arcs, visited := slices.Repeat([]sat.Lit{never}, n), w.True()
		for to := range arcs {
			if w.IntN(5) > 0 {
				arcs[to] = w.NewVar().Lit()
				vars = append(vars, arcs[to].Var())
			}
		}
		if optional && w.IntN(2) == 0 {
			visited = w.NewVar().Lit()
		}
		tour.Arcs, tour.Visited = append(tour.Arcs, arcs), append(tour.Visited, visited)
	}
	for node, visited := range tour.Visited {
		var entering []sat.Lit
		for _, arcs := range tour.Arcs {
			entering = append(entering, arcs[node])
		}
		for _, arcs := range [][]sat.Lit{tour.Arcs[node], entering} {
			w.AddClause(append([]sat.Lit{visited.Not()}, arcs...)...)
			for i, a := range arcs {
				w.AddClause(a.Not(), visited)
				for _, b := range arcs[:i] {
					w.AddClause(a.Not(), b.Not())
				}
			}
		}
	}
	return tour, vars
}

// eachTrip visits every round trip from its least node that leaves out only optional nodes.
func (w *world) eachTrip(tour Tour, path []int, visit func(path []int)) {
	never, complete := w.True().Not(), true
	for node, visited := range tour.Visited {
		if slices.Contains(path, node) {
			continue
		}
		if complete = complete && visited != w.True(); len(path) == 0 || node > path[0] && tour.Arcs[path[len(path)-1]][node] != never {
			w.eachTrip(tour, append(path, node), visit)
		}
	}
	if complete && (len(path) == 0 || tour.Arcs[path[len(path)-1]][path[0]] != never) {
		visit(path)
	}
}

func (w *world) models(vars []sat.Var, assumptions ...sat.Lit) (count int) {
	w.Enumerate(w.t.Context(), vars, assumptions, func() bool { count++; return true })
	return count
}

func TestCircuitsAgreeWithBruteForce(t *testing.T) {
	for seed := range uint64(200) {
		w := newWorld(t, seed)
		tour, vars := w.randomTour(2+w.IntN(5), seed%2 == 0)
		when, want := w.NewVar().Lit(), 0
		AddCircuit(w.Solver, when, tour)
		w.eachTrip(tour, nil, func([]int) { want++ })
		if got := w.models(vars, when); got != want {
			t.Fatalf("seed %d: %d round trips, want %d", seed, got, want)
		}
	}
}

func (w *world) randomCosts(n int, symmetric bool) [][]int64 {
	costs := make([][]int64, n)
	for from := range costs {
		costs[from] = make([]int64, n)
		for to := range from {
			costs[from][to], costs[to][from] = w.between(-5, 30), w.between(-5, 30)
			if symmetric {
				costs[to][from] = costs[from][to]
			}
		}
	}
	return costs
}

func lengthOf(path []int, costs [][]int64) (total int64) {
	for i, from := range path {
		total += costs[from][path[(i+1)%len(path)]]
	}
	return total
}

func TestTheLengthBoundKeepsEveryShortTrip(t *testing.T) {
	for seed := range uint64(150) {
		w := newWorld(t, seed)
		n := 3 + w.IntN(5)
		tour, _ := w.randomTour(n, false)
		costs, limit := w.randomCosts(n, seed%2 == 0), w.NewInt(-100, 300)
		AddCircuit(w.Solver, w.True(), tour)
		AddLength(w.Solver, tour.Arcs, costs, limit)
		for _, most := range []int64{12, 8, 4} {
			w.Solve(t.Context(), w.Literal(limit.AtMost(most*int64(n))))
		}
		// Each trip at its exact length must still be a model, and the audit tries every reason on it.
		w.eachTrip(tour, nil, func(path []int) {
			assumptions := []sat.Lit{w.Literal(limit.AtMost(lengthOf(path, costs)))}
			if lengthOf(path, costs) > 13*int64(n) {
				return
			}
			for i, from := range path {
				assumptions = append(assumptions, tour.Arcs[from][path[(i+1)%n]])
			}
			if w.Solve(t.Context(), assumptions...) != sat.Sat || w.IntValue(limit) != lengthOf(path, costs) {
				t.Fatalf("seed %d: the trip %v is lost", seed, path)
			}
		})
	}
}

func TestLocalSearchFindsTheShortestOfSmallTrips(t *testing.T) {
	for seed := range uint64(60) {
		w := newWorld(t, seed)
		n := 3 + w.IntN(5)
		costs, shortest := w.randomCosts(n, seed%2 == 0), int64(math.MaxInt64)
		everywhere := slices.Repeat([]sat.Lit{w.True()}, n)
		w.eachTrip(Tour{slices.Repeat([][]sat.Lit{everywhere}, n), everywhere}, nil, func(path []int) { shortest = min(shortest, lengthOf(path, costs)) })
		order, _ := shortTrip(costs)
		if got := lengthOf(order, costs); got != shortest || len(slices.Compact(slices.Sorted(slices.Values(order)))) != n {
			t.Errorf("seed %d: %v has length %d, want %d", seed, order, got, shortest)
		}
	}
}
