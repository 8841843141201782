package report

import (
	"fmt"
	"slices"
)

// easel turns facts into changes of a Canvas, and can go back to an earlier moment.
type easel struct {
	canvas  Canvas
	blank   []Picture
	drawn   []drawing // each square as it stands
	learned []int     // keys, in order
	erased  []drawing // what each change replaced, in order
	located map[int][]Spot
}

type drawing struct {
	number   int
	square   Square
	ruledOut []int
}

func newEasel(canvas Canvas) *easel {
	e := &easel{canvas: canvas, blank: canvas.Blank(), located: map[int][]Spot{}}
	for _, picture := range e.blank {
		for _, square := range slices.Concat(picture.Rows...) {
			if square != nil {
				e.drawn = append(e.drawn, drawing{number: len(e.drawn), square: *square})
			}
		}
	}
	return e
}

// onCanvas is false of a goal that is no fact.
func (fact Fact) onCanvas() bool { return fact.Key >= 0 }

// learn adds facts, and gives the squares that now look different.
func (e *easel) learn(facts []Fact) []change {
	var touched []int
	for _, fact := range facts {
		if fact.onCanvas() {
			touched, e.learned = append(touched, e.canvas.Learn(fact.Key)...), append(e.learned, fact.Key)
		}
	}
	slices.Sort(touched)
	changes := []change{}
	for _, number := range slices.Compact(touched) {
		before := e.drawn[number]
		square, ruledOut := e.canvas.Draw(number)
		if square == before.square && slices.Equal(ruledOut, before.ruledOut) {
			continue
		}
		e.drawn[number], e.erased = drawing{number, square, ruledOut}, append(e.erased, before)
		changed := change{Square: number, look: lookOf(square)}
		changed.RuledOut = ruledOut
		changes = append(changes, changed)
	}
	return changes
}

type moment struct{ learned, erased int }

func (e *easel) moment() moment { return moment{len(e.learned), len(e.erased)} }

func (e *easel) rewind(to moment) {
	for _, key := range slices.Backward(e.learned[to.learned:]) {
		e.canvas.Forget(key)
	}
	for _, before := range slices.Backward(e.erased[to.erased:]) {
		e.drawn[before.number] = before
	}
	e.learned, e.erased = e.learned[:to.learned], e.erased[:to.erased]
}

// squaresOf lists the squares that some formulas speak of.
func (e *easel) squaresOf(keys []int) []int {
	var squares []int
	for _, key := range keys {
		spots, done := e.located[key]
		if !done {
			spots = e.canvas.Locate(key)
			e.located[key] = spots
		}
		for _, spot := range spots {
			squares = append(squares, spot.Square)
		}
	}
	slices.Sort(squares)
	return slices.Compact(squares)
}

// pencilMarks gives the distinct lists of candidates, and the index of each square's list, or -1.
func (e *easel) pencilMarks() (lists [][]string, listOf []int) {
	lists, indexes := [][]string{}, map[string]int{}
	listOf = mapped(e.drawn, func(d drawing) int {
		marks := mapped(e.canvas.Candidates(d.number), pencilMark)
		if len(marks) == 0 {
			return -1
		}
		name := fmt.Sprintf("%q", marks)
		if _, listed := indexes[name]; !listed {
			indexes[name], lists = len(lists), append(lists, marks)
		}
		return indexes[name]
	})
	return lists, listOf
}

func pencilMark(candidate Square) string {
	switch {
	case candidate.Shaded:
		return "■"
	case candidate.Text == "":
		return "□"
	}
	return candidate.Text
}

// noCanvas serves an explanation that was made without a board.
type noCanvas struct{}

func (noCanvas) Blank() []Picture         { return nil }
func (noCanvas) Candidates(int) []Square  { return nil }
func (noCanvas) Locate(int) []Spot        { return nil }
func (noCanvas) Learn(int) []int          { return nil }
func (noCanvas) Forget(int)               {}
func (noCanvas) Draw(int) (Square, []int) { return Square{}, nil }
