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
	source string
	cost   int
	firm   bool
	excess func(x [3]int) int
}

// impossible is the excess of values that break something other than a limit.
const impossible = 1000

// randomAmount is a number that depends on the unknowns.
func randomAmount(r *rand.Rand) (source string, of func(x [3]int) int) {
	a, b, weight := r.IntN(3), r.IntN(3), 1+r.IntN(3)
	switch r.IntN(5) {
	case 0:
		return fmt.Sprintf("x(%d)", a+1), func(x [3]int) int { return x[a] }
	case 1:
		return fmt.Sprintf("abs(x(%d) - x(%d))", a+1, (a+1)%3+1), func(x [3]int) int { return max(x[a]-x[(a+1)%3], x[(a+1)%3]-x[a]) }
	case 2:
		return "max(x(i) for i in 1..3)", func(x [3]int) int { return slices.Max(x[:]) }
	case 3:
		return "count(x(i) > 1 for i in 1..3)", func(x [3]int) int { return x[0]/2 + x[1]/2 + x[2]/2 }
	}
	return fmt.Sprintf("%d * x(%d) + 2 * x(%d)", weight, a+1, b+1), func(x [3]int) int { return weight*x[a] + 2*x[b] }
}

// randomLimit is one of the ways to write a limit, or a statement that is none.
func randomLimit(r *rand.Rand, depth int) (source string, excess func(x [3]int) int) {
	text, amount := randomAmount(r)
	a, k := r.IntN(3), r.IntN(5)
	kind := r.IntN(9 + 7*depth)
	if kind >= 9 {
		first, one := randomLimit(r, depth-1)
		second, other := randomLimit(r, depth-1)
		switch kind {
		case 9:
			return fmt.Sprintf("(%s) and (%s)", first, second), func(x [3]int) int { return max(one(x), other(x)) }
		case 10:
			return fmt.Sprintf("(%s) or (%s)", first, second), func(x [3]int) int { return min(one(x), other(x)) }
		case 11:
			return fmt.Sprintf("not (not (%s) or not (%s))", first, second), func(x [3]int) int { return max(one(x), other(x)) }
		case 12:
			return fmt.Sprintf("x(%d) <= 1 => (%s)", a+1, first), func(x [3]int) int { return oneIf(x[a] <= 1) * one(x) }
		case 13:
			return fmt.Sprintf("if x(%d) < 2 then (%s) else (%s)", a+1, first, second), func(x [3]int) int { return []int{one(x), other(x)}[x[a]/2] }
		case 14:
			return fmt.Sprintf("forall j in 1..2: %s >= j * %d", text, k), func(x [3]int) int { return 2*k - amount(x) }
		}
		return fmt.Sprintf("exists j in 1..3 where x(j) != 1: x(j) + j < %d", k), func(x [3]int) int {
			least := impossible
			for j, v := range x {
				least = min(least, v+j+2-k+impossible*2*oneIf(v == 1))
			}
			return least
		}
	}
	switch other, bound := randomAmount(r); kind {
	case 0:
		return fmt.Sprintf("%s <= %d", text, k), func(x [3]int) int { return amount(x) - k }
	case 1:
		return fmt.Sprintf("%d < %s", k, text), func(x [3]int) int { return k + 1 - amount(x) }
	case 2:
		return fmt.Sprintf("x(1) + x(2) + x(3) = %d", 3*k), func(x [3]int) int { return max(x[0]+x[1]+x[2]-3*k, 3*k-x[0]-x[1]-x[2]) }
	case 3:
		return fmt.Sprintf("%s in %d..%d", text, k, k+1), func(x [3]int) int { return max(k-amount(x), amount(x)-k-1) }
	case 4:
		return fmt.Sprintf("not (%s >= %d)", text, k), func(x [3]int) int { return amount(x) - k + 1 }
	case 5:
		return fmt.Sprintf("%s + 1 < %s", text, other), func(x [3]int) int { return amount(x) + 2 - bound(x) }
	case 6:
		return fmt.Sprintf("near(%s, %d)", text, 2*k), func(x [3]int) int { return max(2*k-1-amount(x), amount(x)-2*k-1) }
	case 7:
		return fmt.Sprintf("cumulative([(x(i), 3, i) for i in 1..3], %d)", k+1), func(x [3]int) (peak int) {
			for _, now := range x {
				load := 0
				for i, start := range x {
					load += (i + 1) * oneIf(start <= now && now < start+3)
				}
				peak = max(peak, load)
			}
			return peak - k - 1
		}
	}
	return fmt.Sprintf("x(%d) != %d", a+1, k%4), func(x [3]int) int { return impossible * oneIf(x[a] == k%4) }
}

func randomDemand(r *rand.Rand) demand {
	d := demand{cost: 1 + r.IntN(4), firm: r.IntN(7) == 0}
	d.source, d.excess = randomLimit(r, 1)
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
	for seed := range uint64(200) {
		r := rand.New(rand.NewPCG(seed, 14))
		s, demands, firm := newSession(t, session.Options{}), make([]demand, 3+r.IntN(4)), 0
		s.run("find x(1..3): 0..3; def near(a, k) = k - 1 <= a <= k + 1")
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
		without := func(set int) bool { return possible(demands, func(i int) int { return impossible * (set >> i & 1) }) }
		checkSets(t, s, "repair all"+keeping, "repairs", demands, func(set int) bool { return set&firm == 0 && without(set) })
		for _, repair := range fieldOf(s.It(), "repairs").(value.List) {
			slack := make([]int, len(demands))
			for _, drop := range repair.(value.List) {
				slack[numberOf(drop)] = impossible
			}
			for _, drop := range repair.(value.List) {
				i, want := numberOf(drop), "null"
				for by := 1; by < 50 && want == "null"; by++ {
					if slack[i] = by; possible(demands, func(i int) int { return slack[i] }) {
						want = fmt.Sprint(by)
					}
				}
				if want == "null" {
					slack[i] = impossible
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
