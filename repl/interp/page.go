package interp

import (
	"slices"

	"github.com/thus-lang/thus/compiler/ground"
	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/repl/report"
)

// illustrate gives an explanation the board that a web page draws it on.
// Nothing is drawn until a page is written.
func (x *explanation) illustrate(r request) {
	views, snapshot := r.views(), x.model
	board := &report.Board{NewCanvas: func() report.Canvas { return newCanvas(&snapshot, views) }}
	for _, lit := range x.given {
		fact, err := x.fact(lit)
		if err != nil {
			// A `says` that fails on a fact which no step cites must not cost the answer.
			fact.Words = fact.Source
		}
		board.Given = append(board.Given, report.Given{Fact: fact, By: r.mention(x.givenBy[lit][0])})
	}
	for _, unit := range x.Units {
		if unit.Kind == model.Clue {
			board.Clues = append(board.Clues, r.mention(unit))
		}
	}
	x.result.Board = board
}

// mostCandidates is the number of values that still fit a square as pencil marks.
const mostCandidates = 25

// canvas draws views under a changing set of facts. A square is drawn from the
// facts about its own variables, so a step costs only the squares that it touches.
type canvas struct {
	model   *model.Model
	views   []ground.View
	squares []*ground.Square
	vars    [][]term.Var       // of each square
	showing map[term.Var][]int // the squares that mention a variable
	known   map[term.Var][]term.Formula
}

func newCanvas(m *model.Model, views []ground.View) *canvas {
	c := &canvas{model: m, views: views, showing: map[term.Var][]int{}, known: map[term.Var][]term.Formula{}}
	for _, view := range views {
		for _, square := range slices.Concat(view.Rows...) {
			if square == nil {
				continue
			}
			vars := m.Terms.VarsOf(square.Terms()...)
			for _, v := range vars {
				c.showing[v] = append(c.showing[v], len(c.squares))
			}
			c.squares, c.vars = append(c.squares, square), append(c.vars, vars)
		}
	}
	return c
}

func (c *canvas) Blank() []report.Picture { return draw(c.views, ground.Partial(c.model.Terms, nil)) }

func (c *canvas) Learn(key int) []int {
	fact, _ := c.model.Fact(term.Formula(key))
	c.known[fact.Var] = append(c.known[fact.Var], term.Formula(key))
	return c.showing[fact.Var]
}

func (c *canvas) Forget(key int) {
	fact, _ := c.model.Fact(term.Formula(key))
	c.known[fact.Var] = c.known[fact.Var][:len(c.known[fact.Var])-1]
}

func (c *canvas) Draw(square int) (drawn report.Square, ruledOut []int) {
	var facts []term.Formula
	for _, v := range c.vars[square] {
		facts = append(facts, c.known[v]...)
	}
	drawn = c.drawUnder(square, facts...)
	for i, f := range c.cases(square) {
		if drawn.Open && slices.Contains(facts, f.Not()) {
			ruledOut = append(ruledOut, i)
		}
	}
	return drawn, ruledOut
}

func (c *canvas) drawUnder(square int, facts ...term.Formula) report.Square {
	return *drawSquare(c.squares[square], ground.Partial(c.model.Terms, facts))
}

// cases gives the fact for each value of a square's variable, if it has just one, of few values.
func (c *canvas) cases(square int) []term.Formula {
	terms, vars := c.model.Terms, c.vars[square]
	if len(vars) != 1 || terms.IsAtom(vars[0]) || terms.Domain(vars[0]).Len() > mostCandidates {
		return nil
	}
	return terms.Cases(vars[0])
}

func (c *canvas) Candidates(square int) []report.Square {
	var candidates []report.Square
	for _, f := range c.cases(square) {
		candidate := c.drawUnder(square, f)
		if candidate.Open || slices.Contains(candidates, candidate) {
			return nil
		}
		candidates = append(candidates, candidate)
	}
	return candidates
}

func (c *canvas) Locate(key int) []report.Spot {
	f := term.Formula(key)
	var spots []report.Spot
	for _, v := range c.model.Terms.VarsOf(f.ID()) {
		for _, square := range c.homes(v) {
			spots = append(spots, report.Spot{Square: square, Candidate: slices.Index(c.cases(square), f.Not())})
		}
	}
	return spots
}

// homes gives the squares that show v alone, or failing those, all that mention it.
func (c *canvas) homes(v term.Var) []int {
	alone := slices.DeleteFunc(slices.Clone(c.showing[v]), func(square int) bool { return len(c.vars[square]) > 1 })
	if len(alone) > 0 {
		return alone
	}
	return c.showing[v]
}
