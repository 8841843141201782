package wording

import (
	"cmp"
	"slices"
	"strings"

	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
)

// chain tells links in order. Where all are by the rules of a standard module, which its users know by
// heart, or by clues that have a heading, that takes one sentence. Otherwise each link gets a line, with its statement and its facts.
func chain(s *result.Step, style Style) []Line {
	needsQuoting := func(link result.Link) bool {
		return len(link.CutOffs) > 0 || slices.ContainsFunc(link.Uses, func(use result.Use) bool { return (!use.Standard || isClue(use)) && use.Heading == "" })
	}
	ending := only(prose.Capitalised(conclusion(s)), nil)
	if !style.InFull && !slices.ContainsFunc(s.Chain, needsQuoting) {
		return append([]Line{{Role: Reasons, Text: "Chain: " + inOneSentence(s.Chain), End: "."}}, ending...)
	}
	lines := []Line{{Role: Reasons, Text: "Chain: suppose that " + Told(s.Chain[0].Findings), End: "."}}
	for i := 1; i < len(s.Chain); i++ {
		lines = append(lines, linkLine(s.Chain, i, style))
	}
	return append(lines, ending...)
}

// linkLine recalls what the link just before has found only at the end, or where there is no statement to go on from.
func linkLine(links []result.Link, i int, style Style) Line {
	link, line := links[i], Line{Role: Reasons, End: "."}
	facts := slices.Concat(link.Takes...)
	if len(link.Uses) > 0 && i < len(links)-1 {
		facts = takenBefore(link, i-1)
	}
	if !style.InFull && !slices.ContainsFunc(link.Uses, func(use result.Use) bool { return !use.Standard && !isClue(use) }) {
		link.Uses = worthCiting(link.Uses)
	}
	parts := lists.Map(link.Uses, func(use result.Use) result.Ground { return result.Ground{Use: &use} })
	if facts = append(facts, link.Facts...); len(link.CutOffs) == 0 || len(facts) <= mostEnclosing {
		parts = append(parts, result.Ground{Facts: facts})
	}
	if len(link.Uses) > 0 {
		line.Use = parts[0].Use
	}
	if i == len(links)-1 {
		line.Text = after("But ", Joined(argued(grounds(parts, style.Numbers), link.CutOffs, "which cannot be")))
	} else {
		line.Text = Joined(argued(grounds(parts, style.Numbers), link.CutOffs, "so "+Told(link.Findings)))
	}
	return line
}

// inOneSentence starts afresh at a link that does not go on from the one before.
func inOneSentence(links []result.Link) string {
	last := len(links) - 1
	text := "if " + Told(links[0].Findings)
	for i, told := 1, 0; i < last; i++ {
		if isSteppingStone(links, i) {
			continue
		}
		switch told++; {
		case told == 1:
			text += ", then "
		case slices.Contains(links[i].After, i-1):
			text += ", so "
		case len(links[i].After) == 0 || slices.Equal(links[i].After, []int{0}):
			text += "; also "
		default:
			text += "; and as " + Told(slices.Concat(links[i].Takes...)) + ", "
		}
		text += Told(links[i].Findings) + pointer(links[i])
	}
	if broken := lists.Map(links[last].Uses, func(use result.Use) string { return cmp.Or(use.Heading, "“"+Statement(use)+"”") }); len(broken) > 0 {
		lead := ", which"
		if earlier := takenBefore(links[last], last-1); len(earlier) > 0 && (last == 1 || links[last-1].Findings[0].Negative || links[last].After[0] > 0) {
			lead = "; as " + Told(earlier) + ", that"
		}
		return text + lead + " breaks " + strings.Join(broken, " with ")
	}
	if len(links[last].Facts) > 0 {
		return text + "; but " + Told(links[last].Facts)
	}
	return text + "; but it cannot be that " + prose.Listed(Phrases(slices.Concat(links[last].Takes...)), "and")
}

// isSteppingStone reports whether a link only rules out the one other value of what the next link settles.
func isSteppingStone(links []result.Link, i int) bool {
	restsOnIt := func(link result.Link) bool { return slices.Contains(link.After, i) }
	next := links[i+1]
	return i+1 < len(links)-1 && len(next.Uses) == 0 && slices.Equal(next.After, []int{i}) && len(links[i].Findings) == 1 &&
		slices.Equal(links[i].After, []int{i - 1}) && pointer(links[i]) == "" && !slices.ContainsFunc(links[i+2:], restsOnIt)
}

// pointer says where a link is to be checked: in a clue, or in the subject of the rule that leaves a value no other place.
func pointer(link result.Link) string {
	for _, use := range link.Uses {
		subject, _ := prose.Split(use.Text)
		switch {
		case use.Heading != "":
			return " " + prose.Glued("("+use.Heading+")")
		case subject != "" && len(link.Facts) > 0 && !link.Findings[0].Negative:
			return " " + prose.Glued(after("(", subject)+")")
		}
	}
	return ""
}

// takenBefore gives what a link takes from the links before some place.
func takenBefore(link result.Link, place int) []result.Fact {
	n, _ := slices.BinarySearch(link.After, place)
	return slices.Concat(link.Takes[:n]...)
}
