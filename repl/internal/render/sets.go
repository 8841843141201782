package render

import (
	"slices"
	"strings"

	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/repl/internal/wording"
)

// listing is a conflict or a repair in words.
type listing struct {
	result.Kinship
	lead    string
	items   []item
	remarks []Sentence
	way     *result.Way // of a repair
}

func (l listing) isPassedOver() bool {
	return l.Earlier >= shownAlikeSets && len(l.items) > 1 || l.Earlier >= shownAlikeLines
}

// item is a statement, with what has to become of it. The note is a sentence, and perhaps a list.
type item struct {
	result.Use
	note []string
}

func (i item) same(other item) bool {
	return i.At == other.At && i.Text == other.Text && i.Unit == other.Unit
}

// series is the conflicts or the repairs of one answer. Those that are alike are told ever more briefly.
type series struct {
	noun     string
	numbered bool
	length   int
	at       func(i int) listing
}

// goOn writes the sets that have not been written yet.
func (p *printer) goOn(s series) {
	for ; p.told < s.length; p.told++ {
		set, number := s.at(p.told), ""
		if set.isPassedOver() {
			continue
		} else if s.numbered {
			number = prose.Capitalised(s.noun) + " " + prose.Whole(p.told+1) + ". "
		}
		brief := s.brief(set)
		if s.numbered && (brief == "" || s.brief(s.at(p.told-1)) == "") {
			p.Skip()
		}
		if brief == "" {
			p.listing(number, set)
		} else {
			p.indented("", "    ", result.Plain, number+brief)
		}
		if set.way != nil {
			if p.told < drawnRepairs {
				p.Illustrate("One such solution", set.way.Example)
			}
			p.offerRepair(*set.way)
		}
	}
}

func (p *printer) listing(number string, set listing) {
	p.say(number + set.lead)
	p.items(set.items)
	for _, remark := range set.remarks {
		p.Sentence(remark)
	}
}

// brief tells a set by the one statement in which it differs from the first of its kind, if that is shorter.
func (s series) brief(set listing) string {
	if set.Earlier == 0 {
		return ""
	}
	first := s.at(set.First)
	gone := slices.DeleteFunc(slices.Clone(first.items), func(i item) bool { return slices.ContainsFunc(set.items, i.same) })
	changed := slices.DeleteFunc(slices.Clone(set.items), func(i item) bool {
		return slices.ContainsFunc(first.items, func(old item) bool { return i.same(old) && slices.Equal(i.note, old.note) })
	})
	if len(gone) != 1 || len(changed) != 1 || len(changed[0].note) > 1 || !slices.Equal(set.remarks, first.remarks) {
		return ""
	}
	text := "Likewise: " + prose.Ended(wording.Statement(changed[0].Use))
	if len(set.items) >= leastGrouped {
		text = "As " + s.noun + " " + prose.Whole(set.First+1) + ", but with “" + wording.Statement(changed[0].Use) + "” in place of “" + wording.Statement(gone[0].Use) + "”."
	} else if len(set.items) > 1 {
		return ""
	}
	for _, sentence := range changed[0].note {
		text += " " + sentence
	}
	return text
}

// sumUp tells of the sets that were passed over, says whether the series is whole, and from which place on, if any, its order is not proved.
func (p *printer) sumUp(s series, complete bool, unproved int) {
	var passed []listing
	for i := range s.length {
		if set := s.at(i); set.isPassedOver() {
			passed = append(passed, set)
		}
	}
	for _, alike := range lists.Grouped(passed, func(set listing) int { return set.First }) {
		p.Skip()
		text := prose.Whole(len(alike)) + " more " + byCount(alike, s.noun+" is", s.noun+"s are") + " like " + s.noun + " " + prose.Whole(alike[0].First+1)
		if slices.ContainsFunc(alike, func(set listing) bool { return len(set.items) > 1 }) {
			p.say(text + ", with other statements from the same lines. `it." + s.noun + "s` has them all.")
			continue
		}
		p.say(text + byCount(alike, ":", ", each with one of these:"))
		p.items(lists.Map(alike, func(set listing) item { return set.items[0] }))
	}
	if p.Skip(); complete {
		p.say("There is no other " + s.noun + ".")
	}
	if unproved >= 0 {
		p.sayIn(result.Notice, "From "+s.noun+" "+prose.Whole(unproved+1)+" on, the order is not proved: there may be better ones.")
	}
}

// items lists statements. Those from one line stand together if they have one label, or if they fare alike in a long list.
func (p *printer) items(items []item) {
	type kind struct{ at, text, note string }
	for _, alike := range lists.Grouped(items, func(i item) kind {
		switch {
		case i.Case != "":
			return kind{at: i.At, text: i.Text}
		case len(items) > longestPlainList:
			return kind{at: i.At, note: i.noted()}
		}
		return kind{i.At, wording.Statement(i.Use), i.noted()}
	}) {
		switch first := alike[0]; {
		case len(alike) < leastGrouped:
			for _, i := range alike {
				p.item(wording.Statement(i.Use), i.At, i.note)
			}
		case first.Case == "":
			p.item(statementsOf(alike), first.At, noteOn(alike))
		default:
			p.cases(alike)
		}
	}
}

func (i item) noted() string { return strings.Join(i.note, "\n") }

// cases lists statements that only the variables of their loops tell apart.
func (p *printer) cases(items []item) {
	first, groups := items[0], lists.Grouped(items, item.noted)
	if len(groups) == 1 {
		p.item(first.Text+" (here "+casesOf(items)+")", first.At, noteOn(items))
		return
	}
	p.item(first.Text, first.At, nil)
	for _, alike := range groups {
		note := noteOn(alike)
		if len(note) == 0 {
			note = []string{"It has to go."}
		}
		note[0] = "For " + casesOf(alike) + ", " + strings.ToLower(note[0][:1]) + note[0][1:]
		p.note(note)
	}
}

func (p *printer) item(text, at string, note []string) {
	p.cite("  - ", "    ", result.Strong, text, at)
	p.note(note)
}

func (p *printer) note(note []string) {
	for k, sentence := range note {
		if k == 0 {
			p.indented("    ", "    ", result.Good, sentence)
		} else {
			p.indented("      ", "        ", result.Good, sentence)
		}
	}
}

// noteOn is the note that some items share.
func noteOn(alike []item) []string {
	note := slices.Clone(alike[0].note)
	if len(note) > 0 && len(alike) > 1 && strings.HasPrefix(note[0], "It ") {
		note[0] = "Each" + strings.TrimPrefix(note[0], "It")
	}
	return note
}

// casesOf names the values of loop variables, without saying twice what they start with: "p = 1, 2 and 5".
func casesOf(items []item) string {
	first := items[0].Case
	stem := first[:strings.LastIndex(first, "= ")+len("= ")]
	if slices.ContainsFunc(items, func(i item) bool { return !strings.HasPrefix(i.Case, stem) }) {
		return shortList(lists.Map(items, func(i item) string { return i.Case }))
	}
	return stem + prose.Listed(lists.Map(items, func(i item) string { return strings.TrimPrefix(i.Case, stem) }), "and")
}

func statementsOf(items []item) string {
	return shortList(lists.Map(items, func(i item) string { return wording.Statement(i.Use) }))
}

func shortList(texts []string) string {
	if more := len(texts) - shownTogether; more > 1 {
		texts = append(texts[:shownTogether], "and "+prose.Whole(more)+" more like them")
	}
	return strings.Join(texts, "; ")
}
