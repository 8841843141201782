package render

import (
	"math"
	"slices"
	"strings"

	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
)

// MoveReason is the answer to `why` about a move.
type MoveReason struct {
	Basis
	Mover int
	// Step is the move, from 1, at which the lines part.
	Step   int
	Chosen Line
	// Other is nil if there is no other move. With RunnerUp it is the best of the others, and else the one asked about.
	Other      *Line
	OtherBasis Basis
	RunnerUp   bool
	Terms      TermTable
	// CanFollow is true if `why … after` would start where these lines do.
	CanFollow bool
}

func (*MoveReason) Query() string { return "why" }

func (r *MoveReason) Record() *value.Map {
	other := value.Value(value.Null{})
	if r.Other != nil {
		other = r.Other.record()
	}
	return value.Record(field("chosen", r.Chosen.record()), field("other", other), field("terms", r.Terms.record()))
}

func (r *MoveReason) move(l Line) string { return l.tersely().Legs[r.Step-1].Says }

func (r *MoveReason) write(p *printer) {
	chosen := r.move(r.Chosen)
	if r.Other == nil {
		p.say(r.Players[r.Mover] + " has no other move than " + prose.Glued(chosen) + ".")
		return
	}
	other := r.move(*r.Other)
	p.sayIn(result.Strong, r.verdict(prose.Glued(chosen), prose.Glued(other)))
	if basis, otherBasis := r.inWords(), r.OtherBasis.inWords(); r.Exact == r.OtherBasis.Exact {
		p.say(r.Players.sense(r.Mover) + " (" + basis + ").")
	} else {
		p.say(r.Players.sense(r.Mover) + ". That of " + prose.Glued(chosen) + " is " + basis + "; that of " + prose.Glued(other) + " is " + otherBasis + ".")
	}
	if len(r.Chosen.Legs) > 1 || len(r.Other.Legs) > 1 {
		p.Skip()
		p.indented("Chosen: ", "        ", result.Plain, r.Chosen.inWords())
		p.indented("Other:  ", "        ", result.Plain, r.Other.inWords())
	}
	if r.RunnerUp {
		r.writeBoards(p, r.Chosen)
	}
	r.writeBoards(p, *r.Other)
	if len(r.Terms.Rows) > 0 {
		p.Skip()
		p.say(r.termsHeading())
		r.Terms.write(p, chosen, other)
	}
	if r.CanFollow && len(r.Other.Legs) > r.Step {
		legs := r.Other.Legs[:r.Step+1]
		path := strings.Join(lists.Map(legs[:r.Step], func(leg Leg) string { return leg.Action }), ", ")
		p.Skip()
		p.sayIn(result.Faint, "To go on along the other line: "+prose.Glued("why "+legs[r.Step].Action+" after ["+path+"]"))
	}
}

func (r *MoveReason) verdict(chosen, other string) string {
	mover, ours, theirs := r.Players[r.Mover], figure(r.Chosen.Value), figure(r.Other.Value)
	if r.RunnerUp {
		other = "the next best, " + other + ","
	}
	if r.Step > 1 {
		mover += " at move " + prose.Whole(r.Step)
	}
	gain := r.Chosen.Value - r.Other.Value
	if r.Mover == 1 {
		gain = -gain
	}
	sooner := len(r.Other.Legs) - len(r.Chosen.Legs)
	ahead := r.Chosen.Value > 0 == (r.Mover == 0)
	switch both := "For " + mover + ", " + chosen + " and " + other + " are both worth " + ours; {
	case gain > 0:
		return "For " + mover + ", " + chosen + " is better: it is worth " + ours + ", and " + other + " is worth " + theirs + "."
	case gain < 0:
		return "On a closer look " + other + " is better for " + mover + ": it is worth " + theirs + ", and " + chosen + " is worth " + ours + "."
	case r.Chosen.Value == 0 || !r.Chosen.Over || !r.Other.Over || sooner == 0 || sooner > 0 != ahead:
		return both + ", so either will do."
	case sooner > 0:
		return both + ", but " + chosen + " gets there " + value.Plural(sooner, "move") + " sooner."
	default:
		return both + ", but " + chosen + " holds out " + value.Plural(-sooner, "move") + " longer."
	}
}

func (r *MoveReason) termsHeading() string {
	if r.Chosen.Chance && len(r.Chosen.Legs) < r.Depth || r.Other.Chance && len(r.Other.Legs) < r.Depth || r.Deals > 1 {
		return "The judgment where the search stopped, averaged over chance:"
	}
	return "The judgment where the lines end:"
}

// writeBoards draws a line from where it parts, less its middle if that is long.
func (r *MoveReason) writeBoards(p *printer, line Line) {
	const mostLines = 45
	if line.Views == nil {
		return
	}
	frames := line.frames(r.Step - 1)
	for keep := min(len(frames), mostLines); ; keep-- {
		room := mostLines
		if keep <= 3 {
			room = math.MaxInt
		}
		if p.Strip("The line after "+prose.Glued(r.move(line))+":", append(slices.Clip(frames[:keep-1]), frames[len(frames)-1]), room) || keep <= 3 {
			return
		}
	}
}

func (r *MoveReason) films() []Film {
	if r.Other == nil {
		return nil
	}
	return slices.Concat(r.Chosen.films("The chosen line"), r.Other.films("The other line"))
}
