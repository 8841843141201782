package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/repl/internal/wording"
)

func (p *printer) accounted(r *result.Accounted) {
	if r.Granted {
		p.sayIn(result.Good, "The best solution grants that wish.")
		return
	}
	var causes []result.Cause
	if r.Wish != nil {
		p.sayIn(result.Strong, pick(r.Alternative == nil, "No solution grants this wish: ", "The best solution breaks this wish: ")+prose.Ended(wishWords(*r.Wish)))
	}
	for _, account := range r.Accounts {
		if r.Wish == nil {
			p.Skip()
			p.sayIn(result.Strong, total(account))
			p.Illustrate("", func() []result.Picture { return accountChart(account) })
		}
		shown := inFull(account.Causes, accountLines/len(r.Accounts))
		for _, cause := range shown {
			p.cause(cause, account.Measure)
		}
		p.furtherCauses(account.Causes[len(shown):])
		if causes = append(causes, shown...); shareParts(shown) {
			p.Skip()
			p.say("What is in several clashes has its weight shared among them, so nothing is counted twice.")
		}
	}
	if r.Alternative != nil {
		p.Skip()
		p.alternative("If it is granted, "+price(r.Alternative, true), r.Alternative, true)
	}
	if closed := slices.DeleteFunc(causes, func(c result.Cause) bool { return c.Steps != nil }); len(closed) > 0 {
		p.Skip()
		p.Suggest(pick(r.Wish == nil, "To do better, something in a clash has to give. ", "") +
			fmt.Sprintf("`why clash %d` shows %s.", closed[0].Number, pick(len(closed) == 1, "its steps", "the steps of one")))
	}
}

// total adds an account up.
func total(a result.Account) string {
	m, sign := a.Measure, int64(1)
	if m.Maximised {
		sign = -1
	}
	opening := fmt.Sprintf("%s is %d", pick(m.OfWishes, prose.Capitalised(m.Name), "The value of "+m.Name), m.Value)
	switch {
	case a.Unexplained > 0:
		return fmt.Sprintf("%s, which is not proved optimal. It cannot be better than %d%s; the other %d may be avoidable.", opening,
			m.Value-sign*a.Unexplained, pick(len(a.Causes) == 0, "", ", because of the clashes below"), a.Unexplained)
	case len(a.Causes) == 0 && m.OfWishes:
		return opening + "."
	case len(a.Causes) == 0:
		return opening + ", the " + pick(m.Maximised, "greatest", "least") + " that the ranges of the unknowns allow."
	case a.Causes[0].Parts == 0:
		return opening + "."
	}
	figures := lists.Map(a.Causes, func(cause result.Cause) string { return fmt.Sprint(cause.Cost) })
	if a.Floor != 0 {
		opening += fmt.Sprintf(", and would be %d if nothing clashed", a.Floor)
		figures = slices.Insert(figures, 0, fmt.Sprint(a.Floor))
	}
	opening += ". " + pick(len(a.Causes) == 1, "One clash accounts", prose.Whole(len(a.Causes))+" clashes account") + " for that"
	if len(figures) == 1 || len(figures) > shownFigures {
		return opening + "."
	}
	return fmt.Sprintf("%s: %s = %d.", opening, strings.Join(figures, pick(m.Maximised, " - ", " + ")), m.Value)
}

func shareParts(causes []result.Cause) bool {
	var parts []string
	for _, cause := range causes {
		parts = append(parts, lists.Map(cause.Wishes, func(wish result.Wish) string { return fmt.Sprint(wish.Text, wish.At, wish.Unit) })...)
		parts = append(parts, lists.Map(cause.Facts, func(fact result.Fact) string { return fact.Source })...)
	}
	slices.Sort(parts)
	return len(slices.Compact(slices.Clone(parts))) < len(parts)
}

// inFull gives the first clashes, as many as leave a line for each of the others.
func inFull(causes []result.Cause, lines int) []result.Cause {
	for i, c := range causes {
		lines -= 2 + len(namedWishes(c)) + len(c.Facts) + len(linesOf(c.Uses, func(use result.Use) string { return use.At }))
		if i > 0 && lines < min(len(causes)-i-1, listedClashes) {
			return causes[:i]
		}
	}
	return causes
}

func (p *printer) furtherCauses(causes []result.Cause) {
	if len(causes) == 0 {
		return
	}
	p.Skip()
	p.say("The other clashes in short:")
	listed := causes[:min(len(causes), listedClashes)]
	for _, c := range listed {
		words, at := wording.Told(c.Facts[:min(len(c.Facts), 1)]), ""
		if len(c.Wishes) > 0 {
			wish := c.Wishes[max(0, slices.IndexFunc(c.Wishes, func(wish result.Wish) bool { return wish.Broken }))]
			words, at = wording.Statement(wish.Use), wish.At
		}
		if words != "" {
			words = ": " + words + pick(c.Parts > 1, ", or "+value.Plural(c.Parts-1, "other"), "")
		}
		p.cite("  - ", "    ", result.Plain, fmt.Sprintf("Clash %d costs %d%s", c.Number, c.Cost, words), at)
	}
	if rest := causes[len(listed):]; len(rest) > 0 {
		var cost int64
		for _, cause := range rest {
			cost += cause.Cost
		}
		p.say(fmt.Sprintf("Those from %d on cost %d in all. `it.clashes` has them, and `why` of a broken wish shows its own.", rest[0].Number, cost))
	}
}

func (p *printer) cause(c result.Cause, measure result.Measure) {
	p.subtotals(c.Subtotals)
	if p.Skip(); c.Steps != nil {
		p.say(fmt.Sprintf("Clash %d. This is why it cannot be %s:", c.Number, pick(measure.Maximised, "greater", "less")))
		p.steps(c.Steps)
		return
	}
	if c.Residual {
		p.say(fmt.Sprintf("Clash %d costs %d. That is what the others leave, and it takes the whole model to show.", c.Number, c.Cost))
		p.offerClash(c.Number)
		return
	}
	p.say(fmt.Sprintf("Clash %d%s", c.Number, dilemma(c, measure)))
	wishes := namedWishes(c)
	for _, wish := range wishes {
		p.cite("  - ", "    ", result.Plain, wishWords(wish)+pick(wish.Broken, ": broken", ""), wish.At)
	}
	if more := len(c.Wishes) - len(wishes); more > 0 {
		p.indented("  - ", "    ", result.Plain, prose.Whole(more)+" more, which `it.clashes` lists")
	}
	phrases := wording.Phrases(c.Facts)
	if c.Least == 1 { // joined by "and", they would read as if all had to be so
		phrases = lists.Map(c.Facts, func(fact result.Fact) string { return wording.Told([]result.Fact{fact}) })
	}
	for _, phrase := range phrases {
		p.indented("  - ", "    ", result.Plain, phrase)
	}
	const because, and = "  because ", "      and "
	margin, indent := because, strings.Repeat(" ", len(because))
	for _, uses := range linesOf(c.Uses, func(use result.Use) string { return use.At }) {
		words := wording.Statement(uses[0])
		switch {
		case uses[0].Kind == "wish":
			words += ", a wish that ranks higher"
		case slices.Equal(phrases, []string{words}):
			words = "that is given"
		}
		p.cite(margin, indent, result.Strong, words+pick(len(uses) == 1, "", ", and "+prose.Whole(len(uses)-1)+" more like it"), uses[0].At)
		margin = and
	}
	switch {
	case c.Higher:
		p.indented(margin, indent, result.Plain, "what ranks higher has to stay at its best")
	case len(c.Uses) == 0:
		p.indented(margin, indent, result.Plain, pick(c.Parts == 1, "of what it says, whatever the rules are", "they rule each other out, whatever the rules are"))
	}
	p.offerClash(c.Number)
}

// namedWishes has only the first that are broken, where a clash has very many.
func namedWishes(c result.Cause) []result.Wish {
	if len(c.Wishes) <= shownInClash {
		return c.Wishes
	}
	broken := slices.DeleteFunc(slices.Clone(c.Wishes), func(wish result.Wish) bool { return !wish.Broken })
	return broken[:min(len(broken), shownInClash)]
}

func (p *printer) subtotals(subtotals []result.Subtotal) {
	if len(subtotals) > 0 {
		p.say("It is made up of:")
	}
	for _, s := range subtotals {
		p.indented("  - ", "    ", result.Plain, pick(s.Fact.Words == "", "the rest", s.Fact.Words)+prose.MoreLike(len(s.Amounts))+": "+working(s))
	}
}

// working adds some amounts up, such as "20 × 80 + 95 = 1695".
func working(s result.Subtotal) string {
	amounts, total, times := s.Amounts, s.Total(), map[int64]int{}
	for _, amount := range amounts {
		times[amount]++
	}
	different := lists.Map(lists.Grouped(amounts, func(amount int64) int64 { return amount }), func(alike []int64) int64 { return alike[0] })
	switch {
	case len(amounts) == 1:
		return fmt.Sprint(total)
	case len(different) > shownAlike:
		return fmt.Sprintf("from %d to %d each, %d in all", slices.Min(different), slices.Max(different), total)
	}
	products := lists.Map(different, func(amount int64) string {
		return pick(times[amount] == 1, fmt.Sprint(amount), prose.Glued(fmt.Sprintf("%d × %d", times[amount], amount)))
	})
	return fmt.Sprintf("%s = %d", strings.Join(products, " + "), total)
}

// linesOf gives each item a line of its own, unless more than a few are of one kind.
func linesOf[T any, K comparable](items []T, kind func(T) K) (lines [][]T) {
	for _, alike := range lists.Grouped(items, kind) {
		if len(alike) > shownAlike {
			lines = append(lines, alike)
		} else {
			lines = slices.AppendSeq(lines, slices.Chunk(alike, 1))
		}
	}
	return lines
}

// dilemma says what a clash leaves no way round.
func dilemma(c result.Cause, m result.Measure) string {
	costs := fmt.Sprintf(" costs %d. ", c.Cost)
	switch {
	case c.Parts == 0:
		return fmt.Sprintf(". It cannot be %s,", pick(m.Maximised, "greater", "less"))
	case len(c.Wishes) > 0 && c.Parts == 1:
		return costs + "This cannot be granted:"
	case len(c.Wishes) > 0 && c.Least == 1:
		return costs + "One of these wishes has to break:"
	case wishesToBreak(c) > 0:
		return costs + "At least " + prose.Whole(wishesToBreak(c)) + " of these wishes must break:"
	case len(c.Wishes) > 0:
		return costs + "That much weight of these wishes has to break:"
	case len(c.Facts) == 0:
		return costs + "That much cannot be avoided in " + prose.Whole(c.Parts) + " of the amounts in " + m.Name + ","
	case c.Parts == 1:
		return costs + "This has to be so:"
	case c.Least == 1:
		return costs + "One of these has to be so:"
	}
	return costs + "That much has to be paid for among these:"
}

// wishesToBreak is the cost of a clash as a number of wishes, or 0 if they differ in weight.
func wishesToBreak(c result.Cause) int64 {
	weights := slices.Compact(lists.Map(c.Wishes, func(wish result.Wish) int64 { return wish.Weight }))
	if len(weights) != 1 || weights[0] == 0 || c.Cost%weights[0] != 0 {
		return 0
	}
	return c.Cost / weights[0]
}

func (p *printer) clashOpened(r *result.ClashOpened) {
	p.say(fmt.Sprintf("This is why clash %d cannot be avoided:", r.Number))
	p.steps(r.Explanation)
}
