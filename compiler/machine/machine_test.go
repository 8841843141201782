package machine

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/thus-lang/thus/compiler/ground"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/resolve"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
)

// noHost serves programs that use no module, file or solver.
type noHost struct{}

func (noHost) Load(*syntax.Use) (*source.File, error)               { return nil, errors.ErrUnsupported }
func (noHost) Identify(file *source.File) string                    { return file.Name }
func (noHost) Parse(file *source.File) (*syntax.File, error)        { return syntax.Parse(file) }
func (noHost) Possible(context.Context, term.Formula) (bool, error) { return false, nil }
func (noHost) Solution() term.Assignment                            { return nil }
func (noHost) Open(string, source.Span) (*source.File, error)       { return nil, errors.ErrUnsupported }
func (noHost) Random() *rand.Rand                                   { return nil }
func (noHost) Standard(*source.File) bool                           { return false }

// twins builds the last problem or game of a program twice: always interpreted, and compiled at once.
func twins(t testing.TB, program string) (interpreted, compiled *Machine) {
	t.Helper()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatalf("%v\n%s", err, program)
		}
	}
	file, err := syntax.Parse(source.NewFile("test.thus", program))
	check(err)
	_, err = resolve.New(noHost{}).File(file)
	check(err)
	e, instance := ground.New(noHost{}, ground.DefaultMaxGround), &Instance{}
	for _, statement := range file.Statements {
		switch s := statement.(type) {
		case *syntax.Let:
			check(let(e, s))
		case *syntax.Machine:
			instance.syntax = s
		case *syntax.Judgment:
			check(Declare(e, s))
		default:
			check(e.Run(s))
		}
	}
	interpreted, err = instance.Build(t.Context(), e)
	check(err)
	compiled, err = instance.Build(t.Context(), e)
	check(err)
	interpreted.compileAfter, compiled.compileAfter = math.MaxInt, 0
	return interpreted, compiled
}

// inspect writes down all that a machine says of a state, and gives the states that follow it.
func inspect(m *Machine, state State) (report string, next []State) {
	var text strings.Builder
	note := func(what string, result any, err error) {
		if err != nil {
			result = err
		}
		if x, ok := result.(float64); ok {
			result = x + 0 // -0 is 0
		}
		fmt.Fprintf(&text, "%s: %v\n", what, result)
	}
	for _, p := range append([]*property{m.goal, m.over, m.turn, m.utility}, m.heuristics...) {
		if p != nil {
			result, err := m.ask(p, state)
			note(string(p.syntax.Role), result, err)
		}
	}
	if m.HasJudgment() {
		result, err := m.Judge(state)
		note("judgment", result, err)
		note("freeze", nil, m.Freeze(state))
	}
	moves, err := m.Moves(state, nil)
	if note("moves", len(moves), err); err != nil {
		return text.String(), nil
	}
	for _, move := range moves {
		after := make(State, len(state))
		err := m.Apply(state, move, after)
		if note(fmt.Sprint(m.Text(move), " at ", move.Cost+0), after, err); err == nil {
			next = append(next, after)
		}
	}
	return text.String(), next
}

// agree fails unless both machines say the same of a state.
func agree(t *testing.T, program string, interpreted, compiled *Machine, state State) (next []State) {
	t.Helper()
	want, next := inspect(interpreted, state)
	if got, _ := inspect(compiled, state); got != want {
		t.Fatalf("in %s\nthe interpreter says\n%s\nand compiled code\n%s\nof\n%s", interpreted.Values(state), want, got, program)
	}
	return next
}

const fourInARow = `
type Disc = {none, Red, Yellow}
type Player = {Red, Yellow}
type Cell = (1..4) * (1..5)
let lines = [[(r + i * dr, c + i * dc) for i in 0..2]
  for (r, c) in Cell, (dr, dc) in [(0, 1), (1, 0), (1, 1), (1, -1)] where (r + 2 * dr, c + 2 * dc) in Cell]
game Drop {
  players Player
  var disc(Cell): Disc = none
  var mover: Player = Red
  var won = false
  turn mover
  def mine = if mover = Red then Disc.Red else Disc.Yellow
  action drop(c in 1..5) when disc(4, c) = none {
    let r = the r in 1..4: disc(r, c) = none and (r = 1 or disc(r - 1, c) != none)
    disc(r, c) := mine
    won := exists line in lines: forall cell in line: disc(cell) = mine
    mover := if mover = Red then Yellow else Red
  }
  over won or forall c in 1..5: disc(4, c) != none
  utility if not won then 0 else if mover = Red then -1 else 1.5
  judgment {
    let filled = count(disc(c) != none for c in Cell)
    def share(n) = n / (filled + 1)
    coefficient late = if filled > 5 then filled / 20 else 0
    term "centre" = late * share(count(disc(r, 3) = mine for r in 1..4))
    term "height" = max(r for (r, c) in Cell where r = 1 or disc(r, c) != none)
  }
}`

const wideMaze = `
let open = {(x, y) for x, y in 1..40 where (x * y) mod 7 != 3}
type Town = 1..3000
let roads = {t: {t mod 3000 + 1, (t * 7) mod 3000 + 1, (t * 11) mod 3000 + 1} for t in Town}
problem Roam {
  var at: open = (1, 1)
  var flat: (1..50) * (1..50) = (25, 25)
  var town: {t for t in Town} = 1
  action step(d in [(0, 1), (1, 0), (0, -1), (-1, 0)]) when at + d in open and flat - d in (1..50) * (1..50) cost sqrt(2) {
    at := at + d
    flat := flat - d
  }
  action drive(t in roads[town]) cost abs(t - town) { town := t }
  action slide(n in 1..town mod 5) {
    var here = at
    var steps = 0
    while here + (n, 0) in open {
      here := here + (n, 0)
      steps := steps + 1
      if steps = 3 { break }
    }
    at := here
  }
  goal at = flat
  heuristic far = let (x, y) = at: max(40 - x, 40 - y)
}`

// Models of the usual kinds must not only agree, but run without the interpreter.
func TestUsualModelsStayCompiled(t *testing.T) {
	for _, program := range []string{fourInARow, wideMaze} {
		interpreted, compiled := twins(t, program)
		state := compiled.Start
		for step := range 200 {
			next := agree(t, program, interpreted, compiled, state)
			checkNoBailing(t, compiled, state)
			if over, _ := compiled.Over(state); over {
				next = []State{compiled.Start}
			}
			state = next[step*7%len(next)]
		}
	}
}

func checkNoBailing(t *testing.T, m *Machine, state State) {
	t.Helper()
	moves, _ := m.Moves(state, nil)
	next := make(State, len(state))
	work := func() {
		moves, _ = m.Moves(state, moves[:0])
		for _, move := range moves {
			_ = m.Apply(state, move, next)
		}
		_, _ = m.Goal(state)
		if m.Game {
			_, _ = m.Over(state)
			_, _ = m.Utility(state)
			_, _ = m.Judge(state)
		} else {
			_, _ = m.Estimate(0, state)
		}
	}
	if allocations := testing.AllocsPerRun(1, work); allocations > 0 {
		t.Fatalf("%s allocates %v times in %s", m.Name, allocations, m.Values(state))
	}
}

func TestChanceGoesFirstAndIsNormalised(t *testing.T) {
	_, m := twins(t, `game Toss {
  players {"a", "b"}
  var face: 0..3 = 0
  turn "b"
  action wait { }
  chance roll(d in 0..3) when face = 0 weight d seen by "b" { face := d }
  over false
  utility 0
}`)
	moves, err := m.Moves(m.Start, nil)
	var got []string
	for _, move := range moves {
		player, _ := m.SeenBy(m.Start, move)
		got = append(got, fmt.Sprintf("%s %.2f %v %d", m.Text(move), move.Cost, move.Chance(), player))
	}
	if want := []string{"roll(1) 0.17 true 1", "roll(2) 0.33 true 1", "roll(3) 0.50 true 1"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}

func TestEndlessCompiledLoopCanBeStopped(t *testing.T) {
	_, m := twins(t, `problem Spin {
  var x: 0..1 = 0
  goal exists a, b in 1..100000000: a * b + x = 0
}`)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	m.SetContext(ctx)
	if _, err := m.Goal(m.Start); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAGuardSeesWhatItsLoopHasChanged(t *testing.T) {
	for _, loop := range []string{
		"var placed = {}; for p in 1..2, s in 1..3 where p not in placed { placed := placed + {p}; n := n + 1 }",
		"for p in 1..2, s in 1..3 where not done(p) { done(p) := true; n := n + 1 }",
		"for p in 1..2, s in 1..3 where free(p) and s > 0 { done(p) := true; n := n + 1 }",
		"for p in 1..2, s in 1..3 where ask_of(free, p) { done(p) := true; n := n + 1 }",
		"for p in 1..200, s in 1..100 where (p, s) = (150, n + 1) and n < 2 { n := n + 1 }",
	} {
		interpreted, compiled := twins(t, "def ask_of(f, x) = f(x)\nproblem P { var n: 0..9 = 0; var done(1..2) = false; def free(p) = not done(p); action go { "+loop+" } }")
		for _, m := range []*Machine{interpreted, compiled} {
			moves, err := m.Moves(m.Start, nil)
			next := slices.Clone(m.Start)
			if err == nil {
				err = m.Apply(m.Start, moves[0], next)
			}
			if got := m.Describe(next); err != nil || !strings.HasPrefix(got, "n = 2,") {
				t.Errorf("%s, compiled after %d calls: %s, %v", loop, m.compileAfter, got, err)
			}
		}
	}
}
