package machine

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

func boundedGame(utility string) string {
	return fmt.Sprintf(`
let table = [[3, -1], [0.5, 7], [2, 2]]
let prices = {"a": 4, "b": -6}
def half(n) = n / 2
def down(n) = if n <= 0 then 0 else 1 + down(n - 1)
game G {
  players {"a", "b"}
  var up: 0..3 = 0
  var fuel: -1..2 = 2
  var x: -2..1 = 0
  var lit(1..2) = false
  turn "a"
  action climb(d in 1..2) when up + d <= 3 { up := up + d }
  action burn when fuel > -1 { fuel := fuel - 1; lit(1) := not lit(1) }
  action move(d in {-1, 1}) when x + d in -2..1 { x := x + d }
  over false
  utility %s
  judgment { coefficient k = x; term "t" = %[1]s; term "k" = k }
}`, utility)
}

func randomNumber(random *rand.Rand, depth int) string {
	shapes := []string{"up", "fuel", "x", "2", "-3", "0.5", "table[(up mod 3) + 1][1]", `prices["b"]`, "count(lit(i) for i in 1..2)", "len(table)", "len(table[2])", "len(prices)"}
	if depth > 0 {
		shapes = []string{
			"@ + @", "@ - @", "@ * @", "@ / @", "floor(@) div ceil(@)", "floor(@) mod ceil(@)", "(@) ^ 2", "2 ^ (@)", "-(@)", "abs(@)", "sqrt(@)", "exp(@)", "log(@)",
			"min(@, @)", "max([@, @])", "if lit(1) then @ else @", "half(@)", "round(@)", "round(@, 1)", "down(up) + @", "let (a, b) = (@, @): a - b", "len(1..floor(@) mod 5)",
			"sum(i * @ for i in -1..up where i != x)", "sum(p * q + @ for (p, q) in table)", "([@, @] + [@])[3]", "((@, 1) + (@, 2))[1]", "@",
		}
	}
	parts := strings.Split(shapes[random.IntN(len(shapes))], "@")
	text := parts[0]
	for _, part := range parts[1:] {
		text += "(" + randomNumber(random, depth-1) + ")" + part
	}
	return text
}

func TestBoundsHoldInEveryLaterState(t *testing.T) {
	finite := 0
	for seed := range 300 {
		utility := randomNumber(rand.New(rand.NewPCG(uint64(seed), 0)), 1+seed%3)
		m, _ := twins(t, boundedGame(utility))
		bounds, state := m.Bounds(), append(State{}, m.Start...)
		low, high := math.Inf(-1), math.Inf(1)
		least, most := bounds.Judgment()
		for step := range 25 {
			l, h := bounds.Utility(state)
			low, high = max(low, l), min(high, h)
			if x, err := m.Utility(state); err == nil && (x < low || x > high) {
				t.Fatalf("%s is %v in %s, outside %v..%v", utility, x, m.Describe(state), low, high)
			}
			if x, err := m.Judge(state); err == nil && (x < least || x > most) {
				t.Fatalf("the judgment with %s is %v in %s, outside %v..%v", utility, x, m.Describe(state), least, most)
			}
			moves, err := m.Moves(state, nil)
			if err == nil {
				err = m.Apply(state, moves[(seed+step*step)%len(moves)], state)
			}
			if err != nil {
				t.Fatal(err)
			}
		}
		if !math.IsInf(high-low, 0) {
			finite++
		}
	}
	if finite < 150 {
		t.Errorf("only %d of the bounds were finite", finite)
	}
}

func TestCountersNarrowTheBounds(t *testing.T) {
	m, _ := twins(t, boundedGame("if x > 0 then 10 - up else fuel + x"))
	if low, high := m.Bounds().Utility(m.StateOf([]int{2, 1, 0, 0, 0})); low != -3 || high != 8 {
		t.Errorf("with up = 2 and fuel = 0 the bounds are %v..%v, want -3..8", low, high)
	}
}
