package games

import (
	"slices"

	"github.com/thus-lang/thus/compiler/machine"
	"github.com/thus-lang/thus/repl/internal/result"
)

// mostDrawnMoves bounds the pictures that are drawn to find where each move lands.
const mostDrawnMoves = 400

// Offer is a move of the person's, with the squares that a click on would mean it.
// Those are numbered through the pictures of the Scene, leaving out the gaps.
type Offer struct {
	result.Leg
	Squares []int
}

// Offers lists the person's moves, if it is their turn.
func (m *Match) Offers() ([]Offer, error) {
	mover, moves, err := movesAt(m.at)
	if err != nil || mover != m.person {
		return nil, err
	}
	legal, err := m.Moves()
	offers := make([]Offer, len(legal.Legs))
	for i, leg := range legal.Legs {
		offers[i].Leg = leg
	}
	// What a move does to the picture could give a secret away.
	if err != nil || len(moves) > mostDrawnMoves || slices.ContainsFunc(m.at.History, machine.Move.Hidden) {
		return offers, err
	}
	touched, err := m.touchedBy(moves)
	if err != nil {
		return nil, err
	}
	placed := slices.Clone(offers)
	for i, squares := range touched {
		placed[i].Squares = slices.DeleteFunc(slices.Clone(squares), func(square int) bool { return hasRival(touched, i, square) })
		if len(placed[i].Squares) == 0 {
			return offers, nil // a board on which only some moves can be made would mislead
		}
	}
	return placed, nil
}

// hasRival reports whether another move touches a square, and no more squares than this one does.
func hasRival(touched [][]int, move, square int) bool {
	for other, squares := range touched {
		if other != move && len(squares) <= len(touched[move]) && slices.Contains(squares, square) {
			return true
		}
	}
	return false
}

// touchedBy gives for each move the empty squares that it fills or, if there are none, all that it changes.
func (m *Match) touchedBy(moves []machine.Move) (touched [][]int, err error) {
	before, err := m.at.Pictures(m.at.State)
	if err != nil {
		return nil, m.at.WithPath(err)
	}
	for _, move := range moves {
		next, err := m.at.Then(move)
		if err != nil {
			return nil, err
		}
		after, err := next.Pictures(next.State)
		if err != nil {
			return nil, next.WithPath(err)
		}
		touched = append(touched, differences(before, after))
	}
	return touched, nil
}

func differences(before, after []result.Picture) []int {
	var changed, filled []int
	number := 0
	for i, picture := range before[:min(len(before), len(after))] {
		for row, squares := range picture.Rows {
			for column, square := range squares {
				if square == nil {
					continue
				}
				if now := after[i].At(row, column); now != nil && now.Text != square.Text && !square.Heading {
					if changed = append(changed, number); isEmpty(square) && !isEmpty(now) {
						filled = append(filled, number)
					}
				}
				number++
			}
		}
		number += len(picture.Figures)
	}
	if len(filled) > 0 {
		return filled
	}
	return changed
}

func isEmpty(square *result.Square) bool { return square.Text == "" || square.Text == result.FalseMark }
