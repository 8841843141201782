package render

import (
	"fmt"
	"slices"

	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/repl/internal/wording"
)

// Offer is something to say next, for a medium that can say it at a click.
type Offer struct {
	Label string `json:"label"`
	Text  string `json:"text"`
	// Opens is true if it opens a part of this answer, whatever has been asked since.
	Opens bool `json:"opens,omitempty"`
}

var (
	offerToExplain = Offer{Label: "Show why", Text: "explain"}
	offerToRepair  = Offer{Label: "Show what to change", Text: "repair 3"}
)

func offerToHave(source string) Offer {
	return Offer{Label: "Show what must give", Text: "repair 3 keeping " + source}
}

// offerNext offers what a planner asks after an answer.
func (p *printer) offerNext(r result.Result) {
	switch r := r.(type) {
	case *result.Solved:
		if len(r.Solutions) == 0 && r.Complete {
			p.Offer(offerToExplain, offerToRepair)
		}
	case *result.Optimised:
		if len(r.Solutions) == 0 && r.Proved {
			p.Offer(offerToExplain, offerToRepair)
		} else if len(r.Solutions) > 0 {
			p.offerAccount(r.Score, r.Solutions[len(r.Solutions)-1].Broken)
		}
	case *result.Supposed:
		if r.Alternative != nil && len(r.Alternative.Changes) > 0 {
			p.Offer(Offer{Label: "Adopt this", Text: r.Adoption()})
		} else if r.Refusal != nil && len(r.Refusal.Steps) > 0 {
			p.Offer(offerToHave(r.Source))
		}
	case result.Refuted:
		if p.Offer(offerToExplain); r.Choice != "" {
			p.Offer(offerToHave(r.Choice))
		}
	case *result.Explanation:
		if r.Argued && r.Verdict == nil && len(r.Steps) > 0 && r.Steps[len(r.Steps)-1].Contradiction {
			p.Offer(offerToRepair)
		}
	}
}

func (p *printer) offerAccount(score result.Score, broken []result.Wish) {
	if len(broken) > 0 || slices.ContainsFunc(score, func(m result.Measure) bool { return !m.OfWishes }) {
		p.Offer(Offer{Label: "Why is this the best?", Text: "why optimum"})
	}
	for _, wish := range broken[:min(len(broken), offeredWishes)] {
		p.Offer(Offer{Label: "Why not “" + wording.Statement(wish.Use) + "”?", Text: "why " + value.Text(wish.Text).String()})
	}
}

func (p *printer) offerClash(number int) {
	p.Offer(Offer{Label: "Show its steps", Text: fmt.Sprint("why clash ", number), Opens: true})
}

// offerRepair spells the statements out, since `it` may be another answer by the time that this is taken up.
func (p *printer) offerRepair(way result.Way) {
	p.Offer(Offer{Label: fmt.Sprint("Apply repair ", p.told+1), Text: way.Program()})
}
