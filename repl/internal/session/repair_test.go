package session_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/session"
)

// A demand is a statement about x(1..3) in 0..3, with how far some values are from meeting it.
type demand struct {
	source          string
	cost            int
	firm, loosening bool
	excess          func(x [3]int) int
}

func randomDemand(r *rand.Rand) demand {
	a, b, k, weight := r.IntN(3), r.IntN(3), r.IntN(4), 1+r.IntN(3)
	d := demand{cost: 1 + r.IntN(4), firm: r.IntN(7) == 0, loosening: true}
	switch r.IntN(4) {
	case 0:
		d.source, d.excess = fmt.Sprintf("%d * x(%d) + 2 * x(%d) <= %d", weight, a+1, b+1, 2*k), func(x [3]int) int { return weight*x[a] + 2*x[b] - 2*k }
	case 1:
		d.source, d.excess = fmt.Sprintf("%d < x(%d) + x(%d)", 2+k, a+1, b+1), func(x [3]int) int { return 3 + k - x[a] - x[b] }
	case 2:
		d.source = fmt.Sprintf("x(1) + x(2) + x(3) = %d", 3*k)
		d.excess = func(x [3]int) int { return max(x[0]+x[1]+x[2]-3*k, 3*k-x[0]-x[1]-x[2]) }
	default:
		d.source, d.loosening = fmt.Sprintf("x(%d) = %d or x(%d) = 0", a+1, k, b+1), false
		d.excess = func(x [3]int) int { return min(max(x[a]-k, k-x[a]), x[b]) }
	}
	return d
}

// possible reports whether some values exceed no demand by more than it may.
func possible(demands []demand, slack func(i int) int) bool {
	for code := range 64 {
		x, met := [3]int{code % 4, code / 4 % 4, code / 16}, true
		for i, d := range demands {
			met = met && d.excess(x) <= slack(i)
		}
		if met {
			return true
		}
	}
	return false
}

func TestRepairsAndConflictsAgainstBruteForce(t *testing.T) {
	const dropped = 1000
	for seed := range uint64(120) {
		r := rand.New(rand.NewPCG(seed, 14))
		s, demands, firm := newSession(t, session.Options{}), make([]demand, 3+r.IntN(4)), 0
		s.run("find x(1..3): 0..3")
		keeping := ""
		for i := range demands {
			d := randomDemand(r)
			if i == 0 && seed%3 == 0 {
				d.firm, keeping = true, " keeping "+d.source
			} else {
				s.run(fmt.Sprintf(`clue "%d" %s cost %d: %s`, i, strings.Repeat("firm", oneIf(d.firm)), d.cost, d.source))
			}
			demands[i], firm = d, firm|oneIf(d.firm)<<i
		}
		without := func(set int) bool { return possible(demands, func(i int) int { return dropped * (set >> i & 1) }) }
		checkSets(t, s, "repair all"+keeping, "repairs", demands, func(set int) bool { return set&firm == 0 && without(set) })
		for _, repair := range fieldOf(s.It(), "repairs").(value.List) {
			slack := make([]int, len(demands))
			for _, drop := range repair.(value.List) {
				slack[numberOf(drop)] = dropped
			}
			for _, drop := range repair.(value.List) {
				i, want := numberOf(drop), "null"
				for by := 1; demands[i].loosening && want == "null"; by++ {
					if slack[i] = by; possible(demands, func(i int) int { return slack[i] }) {
						want = fmt.Sprint(by)
					}
				}
				if got := fieldOf(drop, "by").String(); got != want {
					t.Fatalf("seed %d: %v gives by %s, want %s\n%s", seed, drop, got, want, strings.Join(s.history, "\n"))
				}
			}
		}
		if keeping == "" {
			checkSets(t, s, "conflict all", "conflicts", demands, func(set int) bool { return !without(^set) })
		}
	}
}

func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}

func numberOf(use value.Value) int { return int(fieldOf(use, "text").(value.Text)[0] - '0') }

// checkSets wants each least set that is enough, but the empty one, in the order of cost.
func checkSets(t *testing.T, s *tester, query, name string, demands []demand, enough func(set int) bool) {
	t.Helper()
	var want, got, costs []int
	for set := 1; set < 1<<len(demands); set++ {
		least := enough(set)
		for i := range demands {
			least = least && (set>>i&1 == 0 || !enough(set&^(1<<i)))
		}
		if least {
			want = append(want, set)
		}
	}
	for _, found := range s.field(query, name).(value.List) {
		set, cost := 0, 0
		for _, use := range found.(value.List) {
			set, cost = set|1<<numberOf(use), cost+demands[numberOf(use)].cost
		}
		got, costs = append(got, set), append(costs, cost)
	}
	if slices.Sort(got); !slices.Equal(got, want) || !slices.IsSorted(costs) || fieldOf(s.It(), "complete") != value.Bool(true) {
		t.Fatalf("%s gave %b at costs %v, want %b\n%s", query, got, costs, want, strings.Join(s.history, "\n"))
	}
}
