// Package wording puts facts and the steps of an explanation into sentences. The
// terminal, the page and a step's `text` all take their words from here.
package wording

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
)

// Nobody follows a longer list than these, so the rest is only summed up, and is there to be opened.
const (
	mostCited     = 6  // statements
	mostEvident   = 6  // facts that need no reason
	mostEnclosing = 16 // facts that wall something in
)

// IsLong reports whether a step is only summed up.
func IsLong(s *result.Step) bool {
	return s.Technique == "" && len(s.CutOffs) == 0 && len(s.Uses) > mostCited && s.Openable
}

// Role is the part that a Line plays in its step.
type Role string

// The roles.
const (
	Cites     Role = "cited"
	Recalls   Role = "used"
	Reasons   Role = "reason"
	Concludes Role = "conclusion"
)

// Line is a part of a step that can be checked on its own.
type Line struct {
	Role Role
	// Text is the words, and End the mark that follows them in a sentence.
	Text, End string
	// Use is the statement that the line quotes, if any, and Facts are those that it recalls.
	Use   *result.Use
	Facts []result.Fact
}

// Style says how much of a step is told.
type Style struct {
	Numbers Numbers
	// InFull lists all that a step cites, however much that is.
	InFull bool
}

// Sentence is the whole of a step, without step numbers or positions.
func Sentence(s *result.Step) string { return Joined(Lines(s, Style{})) }

// Joined runs lines together.
func Joined(lines []Line) string { return strings.Join(lists.Map(lines, Line.String), " ") }

// Apart is the line as it reads on a line of its own, where a statement stands as its author wrote it.
func (l Line) Apart() string {
	if l.Role == Cites {
		return l.Text
	}
	return l.String()
}

func (l Line) String() string {
	if l.End == "." {
		return prose.Ended(l.Text)
	}
	return strings.TrimSuffix(l.Text, ".") + l.End
}

// Lines tells a step.
func Lines(s *result.Step, style Style) []Line {
	switch {
	case len(s.Reckoning) > 0:
		return reckoned(s, style)
	case s.ByCases:
		return only("What is left has to be split into cases, and each of them fails", nil)
	case len(s.Chain) > 0:
		return chain(s, style)
	case s.Technique != "":
		return named(s)
	}
	return Plainly(s, style)
}

func only(text string, use *result.Use) []Line {
	return []Line{{Role: Concludes, Text: text, End: ".", Use: use}}
}

func concluding(s *result.Step, lines ...Line) []Line {
	return append(lines, only(conclusion(s), nil)...)
}

// Plainly tells a step by the statements and facts that it cites, even if it has a name.
func Plainly(s *result.Step, style Style) []Line {
	premises := s.Premises()
	switch {
	case len(s.Uses)+len(premises) == 0 && s.Contradiction:
		return only(BackgroundFails, nil)
	case len(s.Uses)+len(premises) == 0 && len(s.CutOffs) == 0:
		evident := Phrases(s.Findings)
		if more := len(evident) - mostEvident; more > 1 {
			evident = append(evident[:mostEvident], strconv.Itoa(more)+" more such facts")
		}
		return only("From the start, "+clauses(evident), nil)
	case len(s.Uses) == 1 && len(premises) == 0 && restates(Statement(s.Uses[0]), s.Findings):
		return only(after("It is stated that ", Statement(s.Uses[0])), &s.Uses[0])
	case len(s.Uses) == 0 && restates(Told(premises), s.Findings):
		return only("In short, "+sourced(premises, style.Numbers), nil)
	case IsLong(s) && !style.InFull:
		return concluding(s, Line{Role: Reasons, Text: gist(s), End: ","})
	}
	parts := s.Grounds
	if len(s.CutOffs) > 0 && !style.InFull {
		parts = besideCutOff(s)
	}
	return argued(grounds(parts, style.Numbers), s.CutOffs, conclusion(s))
}

// besideCutOff leaves out what a cut-off stands for: the definition's equations, and a wall that is too long to list.
func besideCutOff(s *result.Step) (parts []result.Ground) {
	for i, use := range s.Uses {
		if !isDefinition(use) {
			parts = append(parts, result.Ground{Use: &s.Uses[i]})
		}
	}
	if premises := s.Premises(); len(premises) <= mostEnclosing {
		parts = append(parts, result.Ground{Facts: premises})
	}
	return parts
}

// grounds gives a line to each statement, and one to the facts that go with it.
func grounds(parts []result.Ground, numbers Numbers) (lines []Line) {
	add := func(line Line) {
		if line.End = ","; len(lines) > 0 {
			line.Text = after("and ", line.Text)
		} else if first, _, _ := strings.Cut(line.Text, " "); slices.Contains(commonOpenings, prose.Capitalised(first)) {
			line.Text = prose.Capitalised(line.Text)
		}
		lines = append(lines, line)
	}
	for _, part := range parts {
		if part.Use != nil {
			add(Line{Role: Cites, Text: Cited(*part.Use), Use: part.Use})
		}
		if len(part.Facts) > 0 {
			add(Line{Role: Recalls, Text: sourced(part.Facts, numbers), Facts: part.Facts})
		}
	}
	return lines
}

// argued follows some grounds with what they cut off, if anything, and then with the ending.
func argued(lines []Line, cuts []result.CutOff, ending string) []Line {
	switch {
	case len(cuts) == 0:
	case len(cuts[0].If) == 0 && len(lines) > 0:
		lines = append(lines, Line{Role: Reasons, Text: "which means that " + cutOffs(cuts), End: ","})
	default:
		if len(lines) > 0 {
			lines[len(lines)-1].End = "."
		}
		lines = append(lines, Line{Role: Reasons, Text: after("Now ", cutOffs(cuts)), End: ","})
	}
	return append(lines, only(ending, nil)...)
}

// named tells a technique's step in its author's words, if there are some.
func named(s *result.Step) []Line {
	title := prose.Capitalised(s.Technique) + ": "
	switch {
	case Heading(s) != "":
		return underHeading(s)
	case restates(s.Says, s.Findings):
		return only(title+s.Says, nil)
	case s.Says != "":
		return concluding(s, Line{Role: Reasons, Text: title + s.Says, End: ","})
	}
	// Without words of its own, a technique says what a clue comes to.
	plain := *s
	if clues := worthCiting(s.Uses); len(clues) < len(s.Uses) {
		plain.Uses = clues
		plain.Grounds = append(lists.Map(plain.Uses, func(use result.Use) result.Ground { return result.Ground{Use: &use} }), result.Ground{Facts: s.Premises()})
	}
	lines := Plainly(&plain, Style{})
	if !strings.Contains(lines[0].Text, " "+s.Technique+" ") { // as in "The arrow r1c2 adds up to r1c1"
		lines[0].Text = after(title, lines[0].Text)
	}
	return lines
}

// worthCiting keeps only the clues of a long list of statements: the rules then go without saying.
func worthCiting(uses []result.Use) []result.Use {
	if clues := slices.DeleteFunc(slices.Clone(uses), func(use result.Use) bool { return !isClue(use) }); len(clues) > 0 && len(uses) > mostCited {
		return clues
	}
	return uses
}

// Heading is what a technique says, if that is only a heading such as "Clue 2:".
func Heading(s *result.Step) string {
	if heading, is := strings.CutSuffix(s.Says, ":"); is {
		return heading
	}
	return ""
}

// underHeading quotes a clue only the first time.
func underHeading(s *result.Step) []Line {
	heading := s.Says
	var reasons []string
	var quoted *result.Use
	for _, use := range s.Uses {
		switch {
		case !isClue(use):
		case use.Again:
			heading = Heading(s) + " again:"
		case Statement(use)+":" != s.Says:
			quoted, reasons = &use, append(reasons, strings.TrimSuffix(strings.TrimPrefix(Statement(use), s.Says+" "), "."))
		}
	}
	if premises := s.Premises(); len(premises) > 0 {
		reasons = append(reasons, Told(premises))
	}
	reason := strings.Join(reasons, ", and ")
	if !s.Contradiction && (reason == "" || restates(reason, s.Findings)) {
		return only(heading+" "+cmp.Or(reason, Told(s.Findings)), quoted)
	}
	return concluding(s, Line{Role: Reasons, Text: heading + " " + reason, End: ",", Use: quoted})
}
