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

func moveAtFork(r *result.MoveReason, l result.Line) string { return terse(l).Legs[r.Step-1].Says }

func (p *printer) moveReason(r *result.MoveReason) {
	chosen := moveAtFork(r, r.Chosen)
	if r.Other == nil {
		p.say(r.Players[r.Mover] + " has no other move than " + prose.Glued(chosen) + ".")
		return
	}
	other := moveAtFork(r, *r.Other)
	p.sayIn(result.Strong, moveVerdict(r, prose.Glued(chosen), prose.Glued(other)))
	ours, theirs := winner(r.Chosen, r.Basis), winner(*r.Other, r.OtherBasis)
	if ours == r.Mover && theirs != ours && !r.OtherBasis.Exact {
		p.say(howWon(r, r.Chosen, ours))
	} else if theirs == 1-r.Mover && theirs != ours {
		p.say(howWon(r, *r.Other, theirs))
	}
	if basis, otherBasis := basisInWords(r.Basis), basisInWords(r.OtherBasis); r.Exact == r.OtherBasis.Exact {
		p.say(senseFor(r.Players, r.Mover) + " (" + basis + ").")
	} else {
		p.say(senseFor(r.Players, r.Mover) + ". That of " + prose.Glued(chosen) + " is " + basis + "; that of " + prose.Glued(other) + " is " + otherBasis + ".")
	}
	if len(r.Chosen.Legs) > 1 || len(r.Other.Legs) > 1 {
		p.Skip()
		p.indented("Chosen: ", "        ", result.Plain, lineInWords(r.Chosen))
		p.indented("Other:  ", "        ", result.Plain, lineInWords(*r.Other))
	}
	if r.RunnerUp {
		p.lineBoards(r, r.Chosen)
	}
	p.lineBoards(r, *r.Other)
	if len(r.Terms.Rows) > 0 && ours < 0 && theirs < 0 {
		p.Skip()
		p.say(termsHeading(r))
		p.terms(r.Terms, chosen, other)
	}
	if r.CanFollow && len(r.Other.Legs) > r.Step {
		legs := r.Other.Legs[:r.Step+1]
		path := strings.Join(lists.Map(legs[:r.Step], func(leg result.Leg) string { return leg.Action }), ", ")
		p.Skip()
		p.sayIn(result.Faint, "To go on along the other line: "+prose.Glued("why "+legs[r.Step].Action+" after ["+path+"]"))
	}
}

func moveVerdict(r *result.MoveReason, chosen, other string) string {
	mover, ours, theirs := r.Players[r.Mover], prose.Figure(r.Chosen.Value), prose.Figure(r.Other.Value)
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
	case gain > 0 && !r.Exact && winner(*r.Other, r.OtherBasis) == 1-r.Mover:
		return "For " + mover + ", " + chosen + " is better: " + other + " loses."
	case gain > 0 && !r.OtherBasis.Exact && !r.Other.Over && winner(r.Chosen, r.Basis) == r.Mover:
		return "For " + mover + ", " + chosen + " is better: it wins, and no win was found after " + strings.TrimSuffix(other, ",") + "."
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

// howWon tells how a player wins along a line, from where the lines part.
func howWon(r *result.MoveReason, line result.Line, winner int) string {
	const mostMoves = 12
	opening, legs := "After "+prose.Glued(moveAtFork(r, line))+", "+r.Players[winner], terse(line).Legs
	var moves []string
	for i := r.Step; i < len(legs); i++ {
		moves = append(moves, prose.Glued(r.Players[line.Movers[i]]+" "+legs[i].Says))
	}
	switch {
	case len(moves) == 0:
		return opening + " would have won."
	case len(moves) > mostMoves:
		return opening + " would win with best play, in " + value.Plural(len(moves), "move") + "."
	}
	return opening + " would win with best play: " + strings.Join(moves, ", ") + "."
}

func termsHeading(r *result.MoveReason) string {
	if r.Chosen.Chance && len(r.Chosen.Legs) < r.Depth || r.Other.Chance && len(r.Other.Legs) < r.Depth || r.Deals > 1 {
		return "The judgment where the search stopped, averaged over chance:"
	}
	return "The judgment where the lines end:"
}

// lineBoards draws a line from where it parts, less its middle if that is long.
func (p *printer) lineBoards(r *result.MoveReason, line result.Line) {
	const mostLines = 45
	if line.Views == nil {
		return
	}
	frames := framesOf(line, r.Step-1)
	for keep := min(len(frames), mostLines); ; keep-- {
		room := mostLines
		if keep <= 3 {
			room = math.MaxInt
		}
		if p.Strip("The line after "+prose.Glued(moveAtFork(r, line))+":", append(slices.Clip(frames[:keep-1]), frames[len(frames)-1]), room) || keep <= 3 {
			return
		}
	}
}

func moveFilms(r *result.MoveReason) []Film {
	if r.Other == nil {
		return nil
	}
	return slices.Concat(filmsOf(r.Chosen.Route, "The chosen line"), filmsOf(r.Other.Route, "The other line"))
}
