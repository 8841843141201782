package model

// Standing is how firmly a statement is held. It decides what is given up first when
// there is no solution, and has nothing to do with what the statement costs in a step.
type Standing int

// The standings, from the first to be given up. The first two are entries: the
// work of whoever solves a puzzle, as against the puzzle itself.
const (
	Told    Standing = iota + 1 // by `tell`
	Added                       // a `given` for a puzzle whose own clues or givens stand in another file
	Printed                     // any other `given` or `clue`
	Law                         // a `rule` or a definition
)

// IsEntry reports whether the unit is the solver's work, and no part of the puzzle.
func (u *Unit) IsEntry() bool { return u.Standing == Told || u.Standing == Added }

// Prices says how dear each unit is to give up. One of a higher standing is dearer than all
// those below it together. Within a standing the costs decide, but one entry counts as much as
// another. An author who has priced any statement has ranked them all, so then only entries stand apart.
func (m *Model) Prices() map[*Unit]int {
	highest := Law
	for _, unit := range m.Units {
		if unit.Priced {
			highest = Printed
		}
	}
	// Scaling stops short of where a total could overflow.
	const largestTotal = 1 << 60
	prices, below := make(map[*Unit]int, len(m.Units)), 0
	for standing := Told; standing <= highest; standing++ {
		var units []*Unit
		costs := 1
		for _, unit := range m.Units {
			if min(unit.Standing, highest) == standing {
				units, costs = append(units, unit), costs+unit.Cost
			}
		}
		scale := min(below+1, largestTotal/int(Law)/costs)
		for _, unit := range units {
			if prices[unit] = scale * unit.Cost; unit.IsEntry() {
				prices[unit] = scale
			}
			below += prices[unit]
		}
	}
	return prices
}
