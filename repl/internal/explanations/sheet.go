package explanations

import (
	"slices"
	"strings"

	"github.com/thus-lang/thus/compiler/ground"
	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/repl/internal/describe"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/result"
)

// Sheet draws what is given, and finds what may be entered in each square that this leaves open.
func Sheet(m *model.Model, views []ground.View) *result.Sheet {
	c := newCanvas(m, views)
	sheet := &result.Sheet{Pictures: c.Pictures, Known: c.learnGivens()}
	background := map[term.Formula]bool{}
	for _, unit := range m.Units {
		if unit.Cost == 0 {
			for _, f := range m.Terms.Conjuncts(nil, unit.Formula) {
				background[f] = true
			}
		}
	}
	for square := range c.squares {
		sheet.Slots = append(sheet.Slots, c.slot(square, background))
	}
	return sheet
}

// Known is just that part of the Sheet, which is all that an entry changes.
func Known(m *model.Model, views []ground.View) []result.Change {
	return newCanvas(m, views).learnGivens()
}

func (c *canvas) learnGivens() []result.Change {
	var given []result.Fact
	for _, unit := range c.model.Units {
		if unit.Kind == model.Given {
			given = append(given, result.Fact{Key: int(unit.Formula)})
		}
	}
	changes := c.learn(given)
	for i, change := range changes {
		if c.Candidates[change.Number] == nil {
			changes[i].RuledOut = nil
		}
	}
	return changes
}

// Fillable reports whether any square of the views could take an entry.
func Fillable(m *model.Model, views []ground.View) bool {
	blank := ground.Partial(m.Terms, nil)
	return slices.ContainsFunc(views, func(view ground.View) bool {
		return slices.ContainsFunc(view.Squares(), func(square *ground.Square) bool {
			return loneSymbol(m, m.Terms.VarsOf(square.Terms()...)) != nil && isUnsettled(*describe.DrawSquare(square, blank))
		})
	})
}

// isUnsettled reports whether what stands in a square, or the area that it belongs to, is still to be found.
func isUnsettled(square result.Square) bool { return square.Open || square.Unplaced }

// loneSymbol gives the symbol of a square's variables, if it has just one and that is no helper.
func loneSymbol(m *model.Model, vars []term.Var) *model.Symbol {
	if len(vars) != 1 {
		return nil
	}
	if symbol := m.SymbolOf(vars[0]); symbol != nil && !symbol.Helper {
		return symbol
	}
	return nil
}

func (c *canvas) slot(square int, background map[term.Formula]bool) *result.Slot {
	symbol := loneSymbol(c.model, c.vars[square])
	if symbol == nil || !isUnsettled(c.drawn[square].Square) {
		return nil
	}
	v := c.vars[square][0]
	slot := &result.Slot{Unknown: symbol.Text(v)}
	if symbol.Numeric && symbol.Range.Len() > mostEntries {
		return slot
	}
	ways := describe.Ways(c.model, v)
	var looks []result.Square
	giving := map[result.Square][]term.Formula{}
	for _, way := range ways {
		look := c.drawUnder(square, way)
		if giving[look] == nil {
			looks = append(looks, look)
		}
		giving[look] = append(giving[look], way)
	}
	isAbsent := len(looks) > 1 && looks[0].Figure != nil && looks[0].Times == 0
	if isAbsent || len(looks) == 2 && (looks[1].Shaded || looks[1].Text == result.TrueMark) {
		looks = slices.Concat(looks[1:], looks[:1]) // a first click fills a square, or draws a figure
	}
	slot.Entries = lists.Map(looks, func(look result.Square) result.Entry {
		entry := c.entry(look, giving[look], ways)
		entry.Barred = !slices.ContainsFunc(giving[look], func(way term.Formula) bool { return !background[way.Not()] })
		return entry
	})
	return slot
}

// entry says that one of some ways holds. Several may look alike, as a square does that has no queen.
func (c *canvas) entry(look result.Square, some, all []term.Formula) result.Entry {
	noneOf := func(ways []term.Formula) string {
		return strings.Join(lists.Map(ways, func(way term.Formula) string { return describe.Source(c.model, way.Not()) }), " and ")
	}
	entry := result.Entry{Square: look, Fact: describe.Source(c.model, some[0]), Denial: noneOf(some)}
	if len(some) > 1 {
		others := slices.DeleteFunc(slices.Clone(all), func(way term.Formula) bool { return slices.Contains(some, way) })
		entry.Fact = noneOf(others)
	}
	return entry
}

// Puzzle draws the views with only what is given.
func Puzzle(m *model.Model, views []ground.View) []result.Picture {
	c := newCanvas(m, views)
	c.learnGivens()
	for number, square := range slices.Concat(lists.Map(c.Pictures, result.Picture.Squares)...) {
		*square = c.drawn[number].Square
	}
	return c.Pictures
}
