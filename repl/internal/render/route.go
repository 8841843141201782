package render

import (
	"math"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
)

// Route is the actions that lead from one state of a problem to another.
type Route struct {
	Legs []Leg
	// Start and End describe the first and the last state.
	Start, End string
	// Views has the pictures of each state, if the model has a view. Of a long route only the ends are drawn.
	Views [][]result.Picture
	// Draw, if set, gives those of any state. It serves a page, which has room for them all.
	Draw func(state int) []result.Picture
}

// Leg is one action of a Route. Only Action and Cost are set if no one will read it.
type Leg struct {
	Action, Says string
	Cost         float64
	Changes      []string
}

// The length past which a list of actions loses its middle, and the most lines that pictures take.
const (
	mostLegs       = 200
	mostStripLines = 150
)

func (r Route) actions() value.Value {
	return value.ListOf(r.Legs, func(leg Leg) value.Value { return value.Text(leg.Action) })
}

func (r Route) cost() (sum float64) {
	for _, leg := range r.Legs {
		sum += leg.Cost
	}
	return sum
}

// inWords lists the actions in a sentence.
func (r Route) inWords() string {
	const ends = 15
	var words []string
	for legs := r.Legs; len(legs) > 0; {
		times := slices.IndexFunc(legs, func(leg Leg) bool { return leg.Says != legs[0].Says })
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

// write shows every state if the pictures fit, and else the actions between the first and the last.
func (r Route) write(p *printer) {
	if r.Views == nil {
		p.say("Start: " + r.Start)
		r.writeLegs(p, true)
		return
	}
	frames := r.film("").Frames
	if len(frames) == len(r.Views) && p.Strip("", frames, mostStripLines) {
		return
	}
	r.writeLegs(p, false)
	p.Strip("", []Frame{frames[0], {Caption: "end", Pictures: r.Views[len(r.Legs)]}}, math.MaxInt)
}

func (r Route) priced() bool {
	return slices.ContainsFunc(r.Legs, func(leg Leg) bool { return leg.Cost != 1 })
}

func (r Route) writeLegs(p *printer, withChanges bool) {
	if len(r.Legs) == 0 {
		return
	}
	priced, total := r.priced(), 0.0
	row := func(step, action, cost, total, changes string) []string {
		cells := []string{step, action}
		if priced {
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
			rows = append(rows, row(prose.Whole(i+1), leg.Says, figure(leg.Cost), figure(total), strings.Join(leg.Changes, ", ")))
		} else if i == mostLegs/2 {
			rows = append(rows, []string{"⋮"})
		}
	}
	p.table(rows)
}

// film has a frame for each state that is drawn.
func (r Route) film(title string) Film {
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

func (r Route) films(title string) []Film {
	if r.Views == nil {
		return nil
	}
	r.Views = slices.Clone(r.Views)
	for i, pictures := range r.Views {
		if pictures == nil && r.Draw != nil {
			r.Views[i] = r.Draw(i)
		}
	}
	return []Film{r.film(title)}
}
