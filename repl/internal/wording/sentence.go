// Package wording puts facts and the steps of an explanation into sentences. The
// terminal, the page and a step's `text` all take their words from here.
package wording

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
)

// mostCited is the most statements that a step lists. Nobody follows a longer
// list, so such a step is only summed up, and is there to be opened.
const mostCited = 6

// IsLong reports whether a step is only summed up.
func IsLong(s *result.Step) bool { return s.Technique == "" && len(s.Uses) > mostCited && s.Openable }

// Sentence is the whole of a step, without step numbers or positions.
func Sentence(s *result.Step) string {
	switch {
	case len(s.Chain) > 0:
		return title(s) + chain(s.Chain) + ". " + capitalised(Conclusion(s))
	case strings.HasSuffix(s.Says, ":"):
		return underHeading(s)
	case s.Says != "":
		return title(s) + s.Says + ", " + Conclusion(s)
	case IsLong(s):
		return Gist(s) + " " + Conclusion(s)
	}
	uses := s.Uses
	if s.Technique != "" && slices.ContainsFunc(uses, isClue) {
		// A technique without words of its own says what a clue comes to. The rules go without saying.
		uses = slices.DeleteFunc(slices.Clone(uses), func(use result.Use) bool { return !isClue(use) })
	}
	var text, lead string
	for _, use := range uses {
		text, lead = text+After(lead, strings.TrimSuffix(Cited(use), "."))+", ", "and "
	}
	if len(s.Facts) > 0 {
		text += lead + Clauses(Phrases(s.Facts)) + ", "
	}
	return title(s) + text + Conclusion(s)
}

// underHeading words a step whose technique says only a heading, such as "Clue 2:". A clue is quoted the first time.
func underHeading(s *result.Step) string {
	heading := s.Says
	var reasons []string
	for _, use := range s.Uses {
		switch {
		case !isClue(use):
		case use.Again:
			heading = strings.TrimSuffix(s.Says, ":") + " again:"
		case Statement(use)+":" != s.Says:
			reasons = append(reasons, strings.TrimSuffix(strings.TrimPrefix(Statement(use), s.Says+" "), "."))
		}
	}
	if len(s.Facts) > 0 {
		reasons = append(reasons, Clauses(Phrases(s.Facts)))
	}
	if len(reasons) == 0 {
		return heading + " " + strings.TrimPrefix(Conclusion(s), "so ")
	}
	return heading + " " + strings.Join(reasons, ", and ") + ", " + Conclusion(s)
}

func isClue(use result.Use) bool { return use.Kind == "clue" }

func title(s *result.Step) string {
	if s.Technique == "" {
		return ""
	}
	return capitalised(s.Technique) + ": "
}

func capitalised(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

// chain tells the links in order. A link that does not go on from the one before starts afresh with "also".
func chain(links []result.Link) string {
	last := len(links) - 1
	text := "if " + links[0].Fact.Words
	for i := 1; i < last; i++ {
		switch {
		case i == 1:
			text += ", then "
		case slices.Contains(links[i].After, i-1):
			text += ", so "
		default:
			text += "; also "
		}
		text += links[i].Fact.Words
		// The rules of a standard module go without saying.
		if own := slices.DeleteFunc(slices.Clone(links[i].Uses), func(use result.Use) bool { return use.Standard && !isClue(use) }); len(own) > 0 {
			text += " (" + strings.Join(lists.Map(own, Statement), "; ") + ")"
		}
	}
	if broken := lists.Map(links[last].Uses, Statement); len(broken) > 0 {
		return text + ", which breaks “" + strings.Join(broken, "” with “") + "”"
	}
	facts := lists.Map(links[last].After, func(i int) result.Fact { return links[i].Fact })
	return text + "; but it cannot be that " + prose.Listed(Phrases(slices.Concat(facts, links[last].Facts)), "and")
}
