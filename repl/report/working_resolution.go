package report

import (
	"fmt"

	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/solver/logic"
)

// Resolution is a run of resolution on a model and one supposition.
type Resolution struct {
	Theory   Theory
	Supposed string
	logic.Outcome
}

// ResolutionWorking shows the first of the runs that has a proof, and sums up the others.
func ResolutionWorking(runs ...Resolution) *Working {
	shown := 0
	for shown < len(runs) && runs[shown].Proof == nil {
		shown++
	}
	shown %= len(runs)
	w := &Working{}
	numbers := runs[shown].writeConversion(w)
	for i, run := range runs {
		if i == shown && run.Proof != nil {
			run.writeProof(w, numbers)
		} else if shown == i || i == 0 {
			w.heading("Resolution, supposing " + run.Supposed + ":")
		}
		made := value.Plural(run.Resolvents, "resolvent")
		switch {
		case run.Proof == nil:
			w.say(fmt.Sprintf("Supposing %s leads to no contradiction: after %s there is nothing new.", run.Supposed, made))
		case i == shown:
			w.say(fmt.Sprintf("That is a contradiction. It was found among %s.", made))
		default:
			w.say(fmt.Sprintf("Supposing %s leads to a contradiction too.", run.Supposed))
		}
	}
	return w
}

// writeConversion gives the number under which it shows each clause. Of many, it shows those of the sentences that the proof uses.
func (r Resolution) writeConversion(w *Working) (numbers map[int]int) {
	const fewClauses, fewOfOneSentence = 24, 6
	used, usedWhole := map[int]bool{}, map[*Premise]bool{}
	for _, line := range r.Proof {
		if used[line.Input] = true; line.Input >= 0 {
			premise := r.Theory.Origins[line.Input]
			usedWhole[premise] = len(premise.Conversion.Clauses) <= fewOfOneSentence
		}
	}
	selective := len(r.Theory.Clauses) > fewClauses && r.Proof != nil
	numbers = map[int]int{}
	var rows steps
	var last *Premise
	for i, clause := range r.Theory.Clauses {
		if selective && !used[i] && !usedWhole[r.Theory.Origins[i]] {
			continue
		}
		if premise := r.Theory.Origins[i]; premise != last {
			if last == nil || last.Text != premise.Text {
				rows.add(func() []string { return []string{shortened(premise.Text)} })
			}
			r.writeStages(&rows, premise)
			last = premise
		}
		numbers[i] = len(numbers) + 1
		rows.add(func() []string { return []string{fmt.Sprintf("%4d", numbers[i]), r.Theory.Clause(clause)} })
	}
	w.heading("Conversion to CNF:")
	if w.table(rows); len(numbers) < len(r.Theory.Clauses) {
		w.noteCut("Left out: " + value.Plural(len(r.Theory.Clauses)-len(numbers), "clause") + " that the proof does not use.")
	}
	return numbers
}

func (r Resolution) writeStages(rows *steps, premise *Premise) {
	c := premise.Conversion
	if c.Original == nil || len(c.Clauses) == 1 && c.NotInwards == c.Original {
		return
	}
	stage := func(name, text string) {
		rows.add(func() []string { return []string{"", fmt.Sprintf("%-15s %s", name, text)} })
	}
	if text := r.Theory.sentence(c.Original); text != premise.Text {
		stage("that is", text)
	}
	before := c.Original
	for i, after := range []*logic.Sentence{c.WithoutIff, c.WithoutImplies, c.NotInwards} {
		if after != before {
			stage([]string{"eliminate <=>", "eliminate =>", "move not in"}[i], r.Theory.sentence(after))
		}
		before = after
	}
	gives := value.Plural(len(c.Clauses), "clause")
	if c.NewSymbols > 0 {
		gives += ", with " + value.Plural(c.NewSymbols, "new symbol") + " for parts of the sentence"
	}
	stage("distribute or", gives)
}

func (r Resolution) writeProof(w *Working, inputs map[int]int) {
	numbers, next := make([]int, len(r.Proof)), len(inputs)+1
	var rows steps
	for i, line := range r.Proof {
		if numbers[i] = inputs[line.Input]; line.Input >= 0 {
			continue
		}
		numbers[i] = next
		next++
		rows.add(func() []string {
			from := fmt.Sprintf("from %d and %d, on %s", numbers[line.Left], numbers[line.Right], r.Theory.source(line.On.Lit()))
			return []string{fmt.Sprintf("%4d", numbers[i]), r.Theory.Clause(line.Clause), from}
		})
	}
	w.heading("Resolution, supposing " + r.Supposed + ":")
	w.table(rows)
}
