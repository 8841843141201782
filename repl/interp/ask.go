package interp

import (
	"slices"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/repl/internal/reason"
	"github.com/thus-lang/thus/repl/report"
)

// verdict says whether a formula follows, with a solution for each way it can go.
type verdict struct {
	holds, fails term.Assignment
}

func (r request) judge(engine reason.Engine, f term.Formula) (v verdict, err error) {
	if v.holds, err = r.reasoner.Find(r.ctx, engine, f); err == nil {
		v.fails, err = r.reasoner.Find(r.ctx, engine, f.Not())
	}
	return v, err
}

func (v verdict) answer() report.Answer {
	switch {
	case v.holds != nil && v.fails != nil:
		return report.Unknown
	case v.holds != nil:
		return report.Yes
	case v.fails != nil:
		return report.No
	}
	return report.Inconsistent
}

var proofOffers = []offer{{name: "resolution", traces: true}, {name: "forward", traces: true}, {name: "backward", traces: true}}

func (r request) ask() (report.Result, error) {
	chosen, err := r.algorithm(slices.Concat(completeOffers, proofOffers)...)
	if err != nil {
		return nil, err
	}
	f, err := r.evaluator.Formula(r.Subject)
	if err != nil {
		return nil, err
	}
	found, err := r.judgeWith(chosen.name, f)
	if err != nil {
		return nil, err
	}
	return r.asking(f, found)
}

func (r request) judgeWith(algorithm string, f term.Formula) (verdict, error) {
	switch algorithm {
	case "dpll":
		return r.askWithDPLL(f)
	case "truth_table":
		return r.askWithTruthTable(f)
	case "resolution":
		return r.askWithResolution(f)
	case "forward", "backward":
		return r.askByChaining(algorithm, f)
	}
	defer r.showWaiting("solving")()
	return r.judge(engines[algorithm], f)
}

func (r request) asking(f term.Formula, found verdict) (report.Result, error) {
	claim, err := r.claim(f)
	if err != nil {
		return nil, err
	}
	result := &report.Asked{Claim: claim, Answer: found.answer()}
	if result.Answer == report.Unknown {
		artist := r.newArtist()
		result.Holds, result.Fails = new(artist.solution(found.holds)), new(artist.solution(found.fails))
	}
	return result, nil
}

func (r request) consequences() (report.Result, error) {
	if err := r.plainly(); err != nil {
		return nil, err
	}
	defer r.showWaiting("solving")()
	facts, satisfiable, err := r.reasoner.Consequences(r.ctx)
	if err != nil {
		return nil, err
	}
	result := &report.Consequences{Satisfiable: satisfiable, Facts: make([]report.Fact, len(facts))}
	for i, f := range facts {
		if result.Facts[i], err = r.fact(f); err != nil {
			return nil, err
		}
	}
	return result, nil
}
