package explanations

import (
	"slices"

	"github.com/thus-lang/thus/compiler/ground"
	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/repl/internal/describe"
	"github.com/thus-lang/thus/repl/internal/result"
)

// canvas fills in a Board under a changing set of facts. A square is drawn from the
// facts about its own variables, so a step costs only the squares that it touches.
type canvas struct {
	*result.Board
	model   *model.Model
	squares []*ground.Square
	vars    [][]term.Var       // of each square
	showing map[term.Var][]int // the squares that mention a variable

	known   map[term.Var][]term.Formula
	learned []term.Var      // whose fact joined known, in order
	drawn   []result.Change // each square as it stands
	erased  []result.Change // what each change replaced, in order
}

func newCanvas(m *model.Model, views []ground.View) *canvas {
	views = slices.DeleteFunc(slices.Clone(views), func(view ground.View) bool { return view.Marks != nil }) // facts have no place on a chart
	c := &canvas{model: m, showing: map[term.Var][]int{}, known: map[term.Var][]term.Formula{}, Board: &result.Board{
		Pictures: describe.Draw(views, ground.Partial(m.Terms, nil)),
		Spots:    map[int][]result.Spot{}, Concluded: map[string][]result.Change{}, Supposed: map[string][]result.Change{},
	}}
	for i, view := range views {
		first := len(c.squares)
		for _, square := range view.Squares() {
			number, vars := len(c.squares), m.Terms.VarsOf(square.Terms()...)
			for _, v := range vars {
				c.showing[v] = append(c.showing[v], number)
			}
			c.squares, c.vars = append(c.squares, square), append(c.vars, vars)
			c.drawn, c.Candidates = append(c.drawn, c.draw(number)), append(c.Candidates, c.candidates(number))
		}
		c.label(&c.Pictures[i], first)
	}
	return c
}

// learn adds facts, and gives the squares that now look different.
func (c *canvas) learn(facts []result.Fact) (changes []result.Change) {
	var touched []int
	for _, fact := range facts {
		if f := term.Formula(fact.Key); fact.Key != result.NoKey {
			about, _ := c.model.Fact(f)
			c.known[about.Var], c.learned = append(c.known[about.Var], f), append(c.learned, about.Var)
			touched = append(touched, c.showing[about.Var]...)
			c.locate(fact.Key)
		}
	}
	slices.Sort(touched)
	for _, square := range slices.Compact(touched) {
		if before, now := c.drawn[square], c.draw(square); now.Square != before.Square || !slices.Equal(now.RuledOut, before.RuledOut) {
			c.drawn[square], c.erased, changes = now, append(c.erased, before), append(changes, now)
		}
	}
	return changes
}

// mark gives a function that takes back whatever is learned from now on.
func (c *canvas) mark() (rewind func()) {
	learned, erased := len(c.learned), len(c.erased)
	return func() {
		for _, v := range c.learned[learned:] {
			c.known[v] = c.known[v][:len(c.known[v])-1]
		}
		for _, before := range slices.Backward(c.erased[erased:]) {
			c.drawn[before.Number] = before
		}
		c.learned, c.erased = c.learned[:learned], c.erased[:erased]
	}
}

// draw gives a square as it now stands.
func (c *canvas) draw(square int) result.Change {
	var facts []term.Formula
	for _, v := range c.vars[square] {
		facts = append(facts, c.known[v]...)
	}
	now := result.Change{Number: square, Square: c.drawUnder(square, facts...)}
	for i, f := range c.cases(square) {
		if now.Square.Open && slices.Contains(facts, f.Not()) {
			now.RuledOut = append(now.RuledOut, i)
		}
	}
	return now
}

func (c *canvas) drawUnder(square int, facts ...term.Formula) result.Square {
	return *describe.DrawSquare(c.squares[square], ground.Partial(c.model.Terms, facts))
}

// cases gives the fact for each value of a square's variable, if it has just one, of few values.
func (c *canvas) cases(square int) []term.Formula {
	terms, vars := c.model.Terms, c.vars[square]
	if len(vars) != 1 || terms.IsAtom(vars[0]) || terms.Domain(vars[0]).Len() > mostCandidates {
		return nil
	}
	return terms.Cases(vars[0])
}

func (c *canvas) candidates(square int) []result.Square {
	var candidates []result.Square
	for _, f := range c.cases(square) {
		candidate := c.drawUnder(square, f)
		if candidate.Open || slices.Contains(candidates, candidate) {
			return nil
		}
		candidates = append(candidates, candidate)
	}
	return candidates
}

// locate notes the squares that a fact or a formula speaks of.
func (c *canvas) locate(key int) {
	if _, done := c.Spots[key]; done || key == result.NoKey {
		return
	}
	f := term.Formula(key)
	var spots []result.Spot
	for _, v := range c.model.Terms.VarsOf(f.ID()) {
		for _, square := range c.homes(v) {
			spots = append(spots, result.Spot{Square: square, Candidate: slices.Index(c.cases(square), f.ID().Formula())})
		}
	}
	c.Spots[key] = spots
}

// homes gives the squares that show v alone; failing those, such figures; and failing those, all that mention it.
func (c *canvas) homes(v term.Var) []int {
	alone := slices.DeleteFunc(slices.Clone(c.showing[v]), func(square int) bool { return len(c.vars[square]) > 1 })
	if squares := slices.DeleteFunc(slices.Clone(alone), func(square int) bool { return c.squares[square].Figure != nil }); len(squares) > 0 {
		return squares
	}
	if len(alone) > 0 {
		return alone
	}
	return c.showing[v]
}
