package page

import (
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/result"
)

// Sheet is a result.Sheet as the workbench reads it.
type Sheet struct {
	Pictures []picture `json:"pictures"`
	Known    []change  `json:"known"`
	Slots    []*slot   `json:"slots"`
}

type slot struct {
	Unknown string  `json:"unknown"`
	Entries []entry `json:"entries"`
	// OfAreas is true if the marks of the entries are the names of areas.
	OfAreas bool `json:"ofAreas,omitempty"`
}

type entry struct {
	Mark   string `json:"mark"`
	Fact   string `json:"fact"`
	Denial string `json:"denial"`
	Barred bool   `json:"barred,omitempty"`
}

// SheetOf lays a sheet out.
func SheetOf(sheet *result.Sheet) *Sheet {
	return &Sheet{Pictures: picturesOf(sheet.Pictures), Known: lists.Map(sheet.Known, changeOf), Slots: lists.Map(sheet.Slots, slotOf)}
}

func slotOf(s *result.Slot) *slot {
	if s == nil {
		return nil
	}
	mark := markOf
	ofAreas := len(s.Entries) > 1 && s.Entries[0].Square.Area != s.Entries[1].Square.Area && markOf(s.Entries[0].Square) == markOf(s.Entries[1].Square)
	if ofAreas {
		mark = func(square result.Square) string { return square.Area } // nothing else tells them apart
	}
	return &slot{s.Unknown, lists.Map(s.Entries, func(e result.Entry) entry { return entry{mark(e.Square), e.Fact, e.Denial, e.Barred} }), ofAreas}
}

// markOf is a square as the page draws it, in one sign.
func markOf(square result.Square) string {
	if square.Truth && square.Text == result.FalseMark && !square.Shaded && !square.Tinted {
		return "×"
	}
	return pencilMark(square)
}
