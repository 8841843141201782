package render

import (
	"fmt"
	"math"
	"strings"

	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/repl/internal/wording"
)

func (p *printer) optimised(r *result.Optimised) {
	if len(r.Solutions) == 0 {
		p.solved(&result.Solved{Complete: r.Proved, Conflict: r.Conflict})
		return
	}
	for i, solution := range r.Solutions {
		if p.Skip(); len(r.Solutions) > 1 {
			p.sayIn(result.Strong, fmt.Sprintf("Solution %d", i+1))
		}
		p.Pictures(solution.Pictures)
		p.Skip()
		p.broken(solution)
	}
	if len(r.Solutions) > 1 {
		p.Skip()
	}
	var sentences []string
	settled := true
	for i, m := range r.Score {
		settled = settled && !m.Open()
		switch m := m.Plainly(); {
		case !m.OfWishes:
			sentences = append(sentences, fmt.Sprintf("%s %s value of %s%s is %d.",
				pick(i == 0, "The", "Given that, the"), pick(m.Maximised, "greatest", "least"), m.Name, pick(settled, "", " that was found"), m.Value))
		case m.Value > 0:
			sentences = append(sentences, fmt.Sprintf("%s is %d.", prose.Capitalised(m.Name), m.Value))
		}
	}
	p.proved(sentences, r.Proved, r.Score)
	switch count := value.Plural(len(r.Solutions), "solution"); {
	case r.Complete && len(r.Solutions) == 1:
		p.say("No other solution is as good.")
	case r.Complete:
		p.say("These " + count + " are equally good, and no other is.")
	case r.More:
		p.say("Other solutions are just as good.")
	}
}

func (p *printer) broken(solution result.Solution) {
	switch {
	case solution.Wishes == 0:
	case len(solution.Broken) == 0:
		p.sayIn(result.Good, "Every wish is granted.")
	default:
		p.say(fmt.Sprintf("This breaks %s of %s %s:", prose.Whole(len(solution.Broken)), prose.Whole(solution.Wishes), pick(solution.Wishes == 1, "wish", "wishes")))
		p.wishes(solution.Broken)
	}
}

func (p *printer) wishes(wishes []result.Wish) {
	for _, wish := range wishes {
		p.cite("  - ", "    ", result.Strong, wishWords(wish), wish.At)
	}
}

func wishWords(wish result.Wish) string {
	var ranks []string
	if wish.Ranked {
		ranks = append(ranks, fmt.Sprint("priority ", wish.Priority))
	}
	if wish.Weighted {
		ranks = append(ranks, fmt.Sprint("weight ", wish.Weight))
	}
	if len(ranks) == 0 {
		return wording.Statement(wish.Use)
	}
	return wording.Statement(wish.Use) + " " + prose.Glued("("+strings.Join(ranks, ", ")+")")
}

// proved ends what is said of a best solution with how far it is proved.
func (p *printer) proved(sentences []string, proved bool, score result.Score) {
	if proved {
		p.say(strings.Join(append(sentences, "This is proved optimal."), " "))
		return
	}
	doubt := "This is not proved optimal"
	if m := score.Deciding().Plainly(); m.Bound != nil {
		doubt += fmt.Sprintf(": %s cannot be %s %d, a gap of %s", pick(len(score) > 1, m.Name, "it"), pick(m.Maximised, "above", "below"), *m.Bound, gap(m))
	}
	p.sayIn(result.Notice, strings.Join(append(sentences, doubt+"."), " "))
}

func pick[T any](condition bool, yes, no T) T {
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
