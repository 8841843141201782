package totals

import (
	"testing"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/compiler/term/termtest"
)

const people, days, shifts = 12, 12, 3

// rota needs three people on each shift, and lets each work one shift a day.
type rota struct {
	*model.Model
	works *model.Symbol
}

func newRota() rota {
	m := model.New()
	r := rota{m, termtest.Declare(m, "works", nil, termtest.Range(0, people-1), termtest.Range(0, days-1), termtest.Range(0, shifts-1))}
	for d := range int64(days) {
		var staff [shifts][]term.Formula
		for p := range int64(people) {
			tellAt(m, 1, m.Terms.AtMost(m.Terms.Count(r.day(p, d)...), 1))
			for shift, f := range r.day(p, d) {
				staff[shift] = append(staff[shift], f)
			}
		}
		for _, on := range staff {
			tellAt(m, 2, m.Terms.AtLeast(m.Terms.Count(on...), 3))
		}
	}
	return r
}

func (r rota) day(p, d int64) (works []term.Formula) {
	for shift := range int64(shifts) {
		works = append(works, r.Terms.Atom(termtest.At(r.works, p, d, shift)))
	}
	return works
}

// limitDays lets everyone work on so many of the first days.
func (r rota) limitDays(limit, first int64) {
	for p := range int64(people) {
		var worked []term.Formula
		for d := range first {
			worked = append(worked, r.Terms.Or(r.day(p, d)...))
		}
		tellAt(r.Model, 3, r.Terms.AtMost(r.Terms.Count(worked...), limit))
	}
}

func TestAShortageInPartOfARotaIsFound(t *testing.T) {
	for name, c := range map[string]struct {
		limit, first, away int64
		fails              bool
	}{
		"just enough":              {9, days, 3, false},
		"one is away a day longer": {9, days, 4, true},
		"a short first week":       {5, 7, 0, true},
	} {
		r := newRota()
		r.limitDays(c.limit, c.first)
		for d := range c.away {
			tellAt(r.Model, 4, r.Terms.Or(r.day(0, d)...).Not())
		}
		if got := Read(t.Context(), r.Model, term.True).FailInFractions(t.Context(), 10_000_000); got != c.fails {
			t.Errorf("%s: fails is %v", name, got)
		}
	}
}
