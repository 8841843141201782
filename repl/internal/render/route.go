package render

import (
	"math"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
)

// The length past which a list of actions loses its middle, and the most lines that pictures take.
const (
	mostLegs       = 200
	mostStripLines = 150
)

// routeInWords lists the actions in a sentence.
func routeInWords(r result.Route) string {
	const ends = 15
	var words []string
	for legs := r.Legs; len(legs) > 0; {
		times := slices.IndexFunc(legs, func(leg result.Leg) bool { return leg.Says != legs[0].Says })
		if times < 0 {
			times = len(legs)
		}
		word := legs[0].Says
		if times > 1 {
			word += " ×" + prose.Whole(times)
		}
		words, legs = append(words, prose.Glued(word)), legs[times:]
	}
	if n := len(words); n > 2*ends+1 {
		words = slices.Concat(words[:ends], []string{"…"}, words[n-ends:])
	}
	return strings.Join(words, ", ")
}

// route shows every state if the pictures fit, and else the actions between the first and the last.
func (p *printer) route(r result.Route) {
	if r.Views == nil {
		p.say("Start: " + r.Start)
		p.legs(r, true)
		return
	}
	frames := filmOf(r, "").Frames
	if len(frames) == len(r.Views) && p.Strip("", frames, mostStripLines) {
		return
	}
	p.legs(r, false)
	p.Strip("", []Frame{frames[0], {Caption: "end", Pictures: r.Views[len(r.Legs)]}}, math.MaxInt)
}

func priced(r result.Route) bool {
	return slices.ContainsFunc(r.Legs, func(leg result.Leg) bool { return leg.Cost != 1 })
}

func (p *printer) legs(r result.Route, withChanges bool) {
	if len(r.Legs) == 0 {
		return
	}
	withCosts, total := priced(r), 0.0
	row := func(step, action, cost, total, changes string) []string {
		cells := []string{step, action}
		if withCosts {
			cells = append(cells, cost, total)
		}
		if withChanges {
			cells = append(cells, runewidth.Truncate(changes, defaultWidth, " …"))
		}
		return cells
	}
	rows := [][]string{row("", "action", "cost", "total", "then")}
	for i, leg := range r.Legs {
		total += leg.Cost
		if i < mostLegs/2 || i >= len(r.Legs)-mostLegs/2 {
			rows = append(rows, row(prose.Whole(i+1), leg.Says, prose.Figure(leg.Cost), prose.Figure(total), strings.Join(leg.Changes, ", ")))
		} else if i == mostLegs/2 {
			rows = append(rows, []string{"⋮"})
		}
	}
	p.table(rows)
}

// filmOf has a frame for each state that is drawn.
func filmOf(r result.Route, title string) Film {
	film := Film{Title: title}
	for i, pictures := range r.Views {
		if i == 0 {
			film.Frames = append(film.Frames, Frame{"start", pictures})
		} else if pictures != nil {
			film.Frames = append(film.Frames, Frame{prose.Whole(i) + ". " + r.Legs[i-1].Says, pictures})
		}
	}
	return film
}

func filmsOf(r result.Route, title string) []Film {
	if r.Views == nil {
		return nil
	}
	if r.AllViews != nil {
		r.Views = r.AllViews()
	}
	return []Film{filmOf(r, title)}
}

// film plays a route, on a medium that can.
func (p *printer) film(r result.Route) { p.Films(func() []Film { return filmsOf(r, "") }) }
