package textbook

import (
	"fmt"

	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/logic"
)

// resolution is a run of resolution on a model and one supposition.
type resolution struct {
	clauses  clauseSet
	supposed string
	logic.Outcome
}

// resolutionWorking shows the first of the runs that has a proof, and sums up the others.
func resolutionWorking(runs ...resolution) *result.Working {
	shown := 0
	for shown < len(runs) && runs[shown].Proof == nil {
		shown++
	}
	shown %= len(runs)
	w := &result.Working{}
	numbers := runs[shown].writeConversion(w)
	for i, run := range runs {
		if i == shown && run.Proof != nil {
			run.writeProof(w, numbers)
		} else if shown == i || i == 0 {
			w.Heading("Resolution, supposing " + run.supposed + ":")
		}
		made := value.Plural(run.Resolvents, "resolvent")
		switch {
		case run.Proof == nil:
			w.Say(fmt.Sprintf("Supposing %s leads to no contradiction: after %s there is nothing new.", run.supposed, made))
		case i == shown:
			w.Say(fmt.Sprintf("That is a contradiction. It was found among %s.", made))
		default:
			w.Say(fmt.Sprintf("Supposing %s leads to a contradiction too.", run.supposed))
		}
	}
	return w
}

// writeConversion gives the number under which it shows each clause. Of many, it shows those of the sentences that the proof uses.
func (r resolution) writeConversion(w *result.Working) (numbers map[int]int) {
	used, usedWhole := map[int]bool{}, map[*premise]bool{}
	for _, line := range r.Proof {
		if used[line.Input] = true; line.Input >= 0 {
			premise := r.clauses.origins[line.Input]
			usedWhole[premise] = len(premise.conversion.Clauses) <= fewOfOneSentence
		}
	}
	selective := len(r.clauses.Clauses) > fewClauses && r.Proof != nil
	numbers = map[int]int{}
	var rows result.Lines
	var last *premise
	for i, clause := range r.clauses.Clauses {
		if selective && !used[i] && !usedWhole[r.clauses.origins[i]] {
			continue
		}
		if premise := r.clauses.origins[i]; premise != last {
			if last == nil || last.text != premise.text {
				rows.Add(func() []string { return []string{shortened(premise.text)} })
			}
			r.writeStages(&rows, premise)
			last = premise
		}
		numbers[i] = len(numbers) + 1
		rows.Add(func() []string { return []string{fmt.Sprintf("%4d", numbers[i]), r.clauses.clause(clause)} })
	}
	w.Heading("Conversion to CNF:")
	if w.Table(rows); len(numbers) < len(r.clauses.Clauses) {
		w.NoteCut("Left out: " + value.Plural(len(r.clauses.Clauses)-len(numbers), "clause") + " that the proof does not use.")
	}
	return numbers
}

func (r resolution) writeStages(rows *result.Lines, p *premise) {
	c := p.conversion
	if c.Original == nil || len(c.Clauses) == 1 && c.NotInwards == c.Original {
		return
	}
	stage := func(name, text string) {
		rows.Add(func() []string { return []string{"", fmt.Sprintf("%-15s %s", name, text)} })
	}
	if text := r.clauses.sentence(c.Original); text != p.text {
		stage("that is", text)
	}
	before := c.Original
	for i, after := range []*logic.Sentence{c.WithoutIff, c.WithoutImplies, c.NotInwards} {
		if after != before {
			stage([]string{"eliminate <=>", "eliminate =>", "move not in"}[i], r.clauses.sentence(after))
		}
		before = after
	}
	gives := value.Plural(len(c.Clauses), "clause")
	if c.NewSymbols > 0 {
		gives += ", with " + value.Plural(c.NewSymbols, "new symbol") + " for parts of the sentence"
	}
	stage("distribute or", gives)
}

func (r resolution) writeProof(w *result.Working, inputs map[int]int) {
	numbers, next := make([]int, len(r.Proof)), len(inputs)+1
	var rows result.Lines
	for i, line := range r.Proof {
		if numbers[i] = inputs[line.Input]; line.Input >= 0 {
			continue
		}
		numbers[i] = next
		next++
		rows.Add(func() []string {
			from := fmt.Sprintf("from %d and %d, on %s", numbers[line.Left], numbers[line.Right], r.clauses.source(line.On.Lit()))
			return []string{fmt.Sprintf("%4d", numbers[i]), r.clauses.clause(line.Clause), from}
		})
	}
	w.Heading("Resolution, supposing " + r.supposed + ":")
	w.Table(rows)
}
