package games

import (
	"reflect"
	"slices"
	"strings"

	"github.com/thus-lang/thus/compiler/machine"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/position"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/game"
)

// sceneOf shows what some deals have in common, in pictures if the model has a view and else in words.
func sceneOf(at position.Position, deals []game.Deal) (scene result.Scene, err error) {
	switch {
	case !at.HasView() && len(deals) == 1:
		return result.Scene{Text: at.Describe(deals[0].State)}, nil
	case !at.HasView():
		return result.Scene{Text: describeCommon(at.Machine, deals)}, nil
	}
	scene.Pictures, err = at.Pictures(deals[0].State)
	for i := 1; i < len(deals) && err == nil; i++ {
		var others []result.Picture
		others, err = at.Pictures(deals[i].State)
		hideDifferences(scene.Pictures, others)
	}
	return scene, err
}

// hideDifferences blanks the squares that look different in the other pictures.
func hideDifferences(pictures, others []result.Picture) {
	for i, picture := range pictures[:min(len(pictures), len(others))] {
		if picture.Title != others[i].Title {
			pictures[i].Title = "?"
		}
		pictures[i].Figures = slices.DeleteFunc(picture.Figures, func(drawn *result.Square) bool {
			return !slices.ContainsFunc(others[i].Figures, func(twin *result.Square) bool { return reflect.DeepEqual(drawn, twin) })
		})
		for row, squares := range picture.Rows {
			for column, square := range squares {
				if twin := others[i].At(row, column); square != nil && (twin == nil || *twin != *square) {
					*square = result.Square{Open: true, Area: square.Area, Bare: square.Bare}
				}
			}
		}
	}
}

// describeCommon writes the values that all the deals share, and `?` for the rest.
func describeCommon(m *machine.Machine, deals []game.Deal) string {
	common := m.Point(deals[0].State)
	for _, deal := range deals {
		for i, place := range m.Point(deal.State) {
			if place != common[i] {
				common[i] = -1
			}
		}
	}
	var texts []string
	for i, axis := range m.Axes() {
		if common[i] < 0 {
			texts = append(texts, axis.Name+" = ?")
		} else if v := axis.Values.At(common[i]); v != value.Bool(false) {
			texts = append(texts, axis.Name+" = "+v.String())
		}
	}
	return strings.Join(texts, ", ")
}
