package render

import (
	"fmt"
	"math"

	"github.com/thus-lang/thus/repl/internal/result"
)

func (p *printer) optimised(r *result.Optimised) {
	if r.Solution == nil {
		p.solved(&result.Solved{Complete: r.Proved, Conflict: r.Conflict})
		return
	}
	p.Pictures(r.Solution.Pictures)
	p.Skip()
	var words string
	for i, m := range r.Score {
		opening := "The"
		if i > 0 {
			opening = " Given that, the"
		}
		found := ""
		if !r.Proved && (m.Open() || r.Score[:i+1].Deciding().Open()) {
			found = " that was found"
		}
		words += fmt.Sprintf("%s %s value of %s%s is %d.", opening, pick(m.Maximised, "greatest", "least"), m.Name, found, m.Value)
	}
	p.proved(words, r.Proved, r.Score)
}

// proved ends what is said of a best solution with how far it is proved.
func (p *printer) proved(words string, proved bool, score result.Score) {
	if proved {
		p.say(words + " This is proved optimal.")
		return
	}
	words += " This is not proved optimal"
	if m := score.Deciding(); m.Bound != nil {
		words += fmt.Sprintf(": %s cannot be %s %d, a gap of %s", pick(len(score) > 1, m.Name, "it"), pick(m.Maximised, "above", "below"), *m.Bound, gap(m))
	}
	p.sayIn(result.Notice, words+".")
}

func pick(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}

// standing is a line of progress.
func standing(m result.Measure) string {
	if m.Bound == nil {
		return fmt.Sprintf("best so far: %d", m.Value)
	}
	return fmt.Sprintf("best so far: %d (bound %d, gap %s)", m.Value, *m.Bound, gap(m))
}

// gap is how far the bound is from the value, as a part of the larger. It is rounded up, so only a proof gives 0.
func gap(m result.Measure) string {
	value, bound := float64(m.Value), float64(*m.Bound)
	tenths := math.Ceil(1000 * math.Abs(float64(m.Value-*m.Bound)) / max(1, math.Abs(value), math.Abs(bound)))
	return fmt.Sprintf("%g%%", tenths/10)
}
