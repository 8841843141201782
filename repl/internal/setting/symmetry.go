package setting

import (
	"math"
	"slices"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/value"
)

// Symmetry is a way to move the squares of a grid, under which the places of the clues stay the same.
type Symmetry string

// The symmetries. The zero value is none.
const (
	HalfTurn    Symmetry = "half"
	QuarterTurn Symmetry = "quarter"
	Mirror      Symmetry = "mirror"
	Diagonal    Symmetry = "diagonal"
)

// Symmetries lists them.
var Symmetries = []Symmetry{HalfTurn, QuarterTurn, Mirror, Diagonal}

// square is a row and a column.
type square [2]value.Int

// mapSquares applies move to a key that is a pair of numbers, and to those inside a longer key.
func mapSquares(key value.Value, move func(square) square) value.Value {
	parts, ok := key.(value.Tuple)
	if !ok {
		return key
	}
	if len(parts) == 2 {
		row, isRow := parts[0].(value.Int)
		column, isColumn := parts[1].(value.Int)
		if isRow && isColumn {
			moved := move(square{row, column})
			return value.Tuple{moved[0], moved[1]}
		}
	}
	return value.Tuple(value.ListOf(parts, func(part value.Value) value.Value { return mapSquares(part, move) }))
}

// among gives the image of a key, in the smallest grid that holds all the squares in the keys of the offers.
func (s Symmetry) among(tiers []*value.Map) (image func(value.Value) value.Value, err error) {
	if s == "" {
		return func(key value.Value) value.Value { return key }, nil
	}
	top, left, bottom, right := value.Int(math.MaxInt64), value.Int(math.MaxInt64), value.Int(math.MinInt64), value.Int(math.MinInt64)
	for _, tier := range tiers {
		for i := range tier.Len() {
			mapSquares(tier.At(i), func(at square) square {
				top, left, bottom, right = min(top, at[0]), min(left, at[1]), max(bottom, at[0]), max(right, at[1])
				return at
			})
		}
	}
	switch {
	case top > bottom:
		return nil, source.Errorf(source.Span{}, "this puzzle cannot be made symmetric, because it offers no clues at squares (row, column)")
	case (s == QuarterTurn || s == Diagonal) && bottom-top != right-left:
		return nil, source.Errorf(source.Span{}, "the symmetry `%s` needs a square grid; `%s` and `%s` fit any", s, HalfTurn, Mirror)
	}
	move := map[Symmetry]func(square) square{
		HalfTurn:    func(at square) square { return square{top + bottom - at[0], left + right - at[1]} },
		QuarterTurn: func(at square) square { return square{top + at[1] - left, right - (at[0] - top)} },
		Mirror:      func(at square) square { return square{at[0], left + right - at[1]} },
		Diagonal:    func(at square) square { return square{top + at[1] - left, left + at[0] - top} },
	}[s]
	return func(key value.Value) value.Value { return mapSquares(key, move) }, nil
}

// orbits groups each key with its images. The side between two squares may be written either way round.
func orbits(offers *value.Map, image func(value.Value) value.Value) (orbits [][]value.Value) {
	seen := value.NewMap()
	isFresh := func(key value.Value) bool {
		_, offered := offers.Get(key)
		_, done := seen.Get(key)
		return offered && !done
	}
	for i := range offers.Len() {
		var orbit []value.Value
		for key := offers.At(i); isFresh(key); {
			seen.Put(key, value.Null{})
			orbit, key = append(orbit, key), image(key)
			if side, ok := key.(value.Tuple); ok && len(side) == 2 && side[0].Kind() == value.KindTuple && !isFresh(key) {
				key = value.Tuple{side[1], side[0]}
			}
		}
		orbits = append(orbits, orbit)
	}
	return slices.DeleteFunc(orbits, func(orbit []value.Value) bool { return orbit == nil })
}
