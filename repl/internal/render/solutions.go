package render

import (
	"fmt"

	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/result"
)

func (p *printer) solved(r *result.Solved) {
	switch n := len(r.Solutions); {
	case n == 0 && r.Complete:
		p.noSolution(r.Conflict)
	case n == 0:
		p.sayIn(result.Notice, "No solution was found, but there may be one.")
	case n == 1:
		p.Pictures(r.Solutions[0].Pictures)
		p.Skip()
		p.say(howMany(r, "This is the only solution.", "This is one solution; there are others.", "This is a solution."))
	default:
		for i, solution := range r.Solutions {
			p.Skip()
			p.sayIn(result.Strong, fmt.Sprintf("Solution %d", i+1))
			p.Pictures(solution.Pictures)
		}
		p.Skip()
		count := value.Plural(n, "solution")
		p.say(howMany(r, "These are all "+count+".", count+"; there are others.", count+"."))
		if r.Marked {
			p.say("A " + differenceMark + " marks where the two differ.")
		}
	}
}

// howMany picks the sentence that says whether there are other solutions.
func howMany(r *result.Solved, complete, more, otherwise string) string {
	switch {
	case r.Complete:
		return complete
	case r.More:
		return more
	}
	return otherwise
}

const noSolutionAdvice = "`conflict` shows what clashes, `explain` how, and `repair` what to drop."

func (p *printer) noSolution(conflict *result.Conflict) {
	p.sayIn(result.Bad, "There is no solution.")
	if conflict == nil {
		p.say(noSolutionAdvice)
		return
	}
	p.listing("", conflicts(conflict).at(0))
	p.say("`explain` shows how, and `repair` what to drop.")
}

func (p *printer) counted(r result.Counted) {
	noun := r.Noun + "s"
	if r.Count.IsInt64() && r.Count.Int64() == 1 {
		noun = r.Noun
	}
	p.say(value.GroupDigits(r.Count.String()) + " " + noun + ".")
}
