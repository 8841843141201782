package wording

import (
	"slices"
	"strconv"
	"strings"

	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
)

const (
	// An easy step costs no more than one plain rule with a few facts, and a few words say where it is.
	easyCost    = 70
	longestLook = 3
	// shortestRun is the fewest steps that gain by being told together.
	shortestRun = 3
	// shortestHomeStraight is the fewest easy steps after the last hard one that are not worth listing.
	shortestHomeStraight = 12
	// mostSpelledOut is the most phrases that bookkeeping gets before it is only counted.
	mostSpelledOut = 3
)

// Passage is some steps that are told in one go.
type Passage struct {
	Steps []*result.Step
	// Shown are those of them that are told in their own right. If there are none, Text
	// tells them all, and it is empty for what goes without saying.
	Shown       []*result.Step
	Text        string
	Bookkeeping bool
}

// NextPassage is the passage that starts at a step.
func NextPassage(r *result.Explanation, first int) Passage {
	steps := r.Steps[first:]
	if r.Unfolded || r.Argued {
		return Passage{Steps: steps[:1], Shown: steps[:1]}
	}
	if path := steps[:pathLength(steps)]; len(path) >= shortestRun {
		return Passage{Steps: path, Text: alongPath(path)}
	}
	if creep := while(steps, movesBounds); len(creep) > 1 && r.Asked == "" {
		if shown := WithoutCreep(creep); len(shown) < len(creep) || !slices.ContainsFunc(creep, func(s *result.Step) bool { return s.Routine }) {
			return Passage{Steps: creep, Shown: shown}
		}
	}
	if r.Verdict != nil { // the last step of `why` is the answer, however easy
		steps = steps[:len(steps)-1]
	}
	isBookkeeping := func(s *result.Step) bool { return s.Routine && (r.Asked == "" || s.Technique != r.Asked) }
	switch start := r.Steps[first]; {
	case !r.Folds() || len(steps) == 0:
	case len(r.Outcome) > 0 && first > 0 && !isLight(r.Steps[first-1]) && isHomeStraight(steps):
		return Passage{Steps: steps, Text: homeStraight(steps)}
	case isBookkeeping(start):
		steps = while(steps, isBookkeeping)
		return Passage{Steps: steps, Text: bookkeeping(r, steps, first), Bookkeeping: true}
	// The first use of a technique is told in full, so that the reader knows what it is.
	case isEasy(start) && r.Asked == "" && slices.ContainsFunc(r.Steps[:first], func(s *result.Step) bool { return s.Technique == start.Technique && !s.Routine }):
		steps = while(steps, func(s *result.Step) bool {
			return s.Routine && len(values(s)) == 0 || isEasy(s) && s.Technique == start.Technique
		})
		if easy := slices.DeleteFunc(slices.Clone(steps), isBookkeeping); len(easy) >= shortestRun || start.Technique != "" {
			return Passage{Steps: steps[:slices.Index(steps, easy[len(easy)-1])+1], Text: inOneRun(easy)}
		}
	}
	return Passage{Steps: r.Steps[first : first+1], Shown: r.Steps[first : first+1]}
}

// IsSettled reports whether no later step can change the passages of a growing explanation that are still to be told.
func IsSettled(r *result.Explanation, told int) bool {
	mayJoin := func(s *result.Step) bool {
		return s.Routine || s != r.Steps[0] && (isEasy(s) || movesBounds(s)) || isHop(s)
	}
	if !r.Folds() { // so far: it is not yet known whether it will
		return r.Unfolded || r.Argued || !slices.ContainsFunc(r.Steps[told:], mayJoin)
	}
	return !mayJoin(r.Steps[len(r.Steps)-1])
}

func while(steps []*result.Step, holds func(*result.Step) bool) []*result.Step {
	if end := slices.IndexFunc(steps, func(s *result.Step) bool { return !holds(s) }); end >= 0 {
		return steps[:end]
	}
	return steps
}

// values gives the conclusions that do more than rule something out.
func values(s *result.Step) []result.Fact {
	return slices.DeleteFunc(slices.Clone(s.Findings), func(fact result.Fact) bool { return fact.Negative })
}

// isEasy reports whether a reader can check a step from its conclusion and a word on where to look.
func isEasy(s *result.Step) bool {
	switch {
	case s.Routine || s.Openable || len(s.Reckoning) > 0 || s.Contradiction || s.Cost > easyCost || len(s.Uses) > 1 || len(s.CutOffs) > 0 || len(values(s)) < len(s.Findings):
		return false
	case len(s.Uses) == 0:
		return len(s.Facts) > 0
	case s.Technique == "":
		return s.Uses[0].Kind == "rule" && !slices.ContainsFunc(s.Premises(), isBound)
	}
	return s.Look != "" && len(strings.Fields(s.Look)) <= longestLook
}

func isLight(s *result.Step) bool { return s.Routine || isEasy(s) }

// isHomeStraight reports whether many steps are left, all easy and by name. The picture that follows says where they lead.
func isHomeStraight(steps []*result.Step) bool {
	if slices.ContainsFunc(steps, func(s *result.Step) bool { return !isLight(s) || !s.Routine && s.Technique == "" }) {
		return false
	}
	return len(slices.DeleteFunc(slices.Clone(steps), func(s *result.Step) bool { return s.Routine })) >= shortestHomeStraight
}

func homeStraight(steps []*result.Step) string {
	var names []string
	for _, s := range steps {
		if name := "“" + s.Technique + "”"; !s.Routine && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return "The rest needs only " + prose.Listed(names, "and") + "."
}

// inOneRun gives each conclusion with where it was found.
func inOneRun(steps []*result.Step) string {
	if steps[0].Technique == "" {
		return ruleByRule(steps)
	}
	title, usual, gap := prose.Capitalised(steps[0].Technique), usualPlace(steps), ", "
	if usual != "" {
		title += ", by " + usual + " unless noted"
	}
	needsPlace := slices.ContainsFunc(steps, func(s *result.Step) bool { return len(s.Uses) > 0 })
	entries := lists.Map(steps, func(s *result.Step) string {
		entry := Told(s.Findings)
		if needsPlace && !strings.Contains(entry, s.Look) && (usual == "" || kindOfPlace(s) != usual) {
			entry += " (" + s.Look + ")"
		}
		if len(s.Findings) > 1 {
			gap = "; "
			return entry
		}
		return prose.Glued(entry)
	})
	return title + ": " + strings.Join(entries, gap) + "."
}

// ruleByRule names a rule after the conclusions that it gives in a row.
func ruleByRule(steps []*result.Step) string {
	rule := func(s *result.Step) string {
		if len(s.Uses) == 0 {
			return "nothing else is left"
		}
		return Statement(s.Uses[0])
	}
	var entries []string
	for len(steps) > 0 {
		alike := while(steps, func(s *result.Step) bool { return rule(s) == rule(steps[0]) })
		found := lists.Map(alike, func(s *result.Step) string { return Told(s.Findings) })
		entries, steps = append(entries, strings.Join(found, ", ")+" ("+rule(steps[0])+")"), steps[len(alike):]
	}
	return "One rule at a time: " + strings.Join(entries, "; ") + "."
}

// kindOfPlace gives "box" for a step that looks at box 4 by a rule. Which box that is shows from its conclusion.
func kindOfPlace(s *result.Step) string {
	kind, number, _ := strings.Cut(s.Look, " ")
	if _, err := strconv.Atoi(number); err != nil || slices.ContainsFunc(s.Uses, isClue) {
		return ""
	}
	return kind
}

// usualPlace is the kind of place that most of some steps have, if naming it once is shorter.
func usualPlace(steps []*result.Step) string {
	counts := map[string]int{}
	for _, s := range steps {
		if len(s.Uses) > 0 {
			counts[kindOfPlace(s)]++
		}
		if n := counts[kindOfPlace(s)]; n > shortestRun && 2*n > len(steps) {
			return kindOfPlace(s)
		}
	}
	return ""
}

// bookkeeping sums up routine steps. What a technique merely crosses out goes without saying, except at the start.
func bookkeeping(r *result.Explanation, steps []*result.Step, first int) string {
	var found, excluded []result.Fact
	var rules []string
	count := 0
	for _, s := range steps {
		if len(s.Uses)+len(s.Facts) == 0 { // the background settles it, as it does a kakuro's blocks
			continue
		}
		found = append(found, values(s)...)
		count += len(s.Needed()) - len(values(s))
		if s.Technique != "" {
			continue
		}
		excluded = append(excluded, s.Findings...)
		for _, use := range s.Uses {
			if !use.Standard && len(rules) < mostSpelledOut && !slices.Contains(rules, Statement(use)) {
				rules = append(rules, Statement(use))
			}
		}
	}
	lead := "Then"
	if first == 0 {
		lead = "First"
	}
	switch phrases := Phrases(excluded); {
	case len(r.Position) > 0:
		return "" // it is drawn
	case len(found) > 0 && len(r.Outcome) > 0 && first+len(steps) == len(r.Steps):
		return "The rest is bookkeeping."
	case len(found) > 2*mostSpelledOut:
		return lead + ", bookkeeping settles " + strconv.Itoa(len(found)) + " facts."
	case len(found) > 0:
		return prose.Ended(lead + " " + Told(found))
	case len(excluded) == 0 && (first > 0 || count == 0):
		return ""
	case len(excluded) == 0 || len(phrases) > mostSpelledOut || len(rules) == mostSpelledOut:
		return lead + ", bookkeeping rules out " + value.Plural(count, "option") + "."
	case len(rules) > 0:
		return lead + " " + clauses(phrases) + " (" + strings.Join(rules, "; ") + ")."
	default:
		return prose.Ended(lead + " " + clauses(phrases))
	}
}

func isBound(fact result.Fact) bool { return len(fact.Bounds) > 0 }

// movesBounds reports whether a step does nothing but tighten bounds by one statement.
func movesBounds(s *result.Step) bool {
	return len(s.Uses) == 1 && len(s.Findings) > 0 && !slices.ContainsFunc(s.Findings, func(fact result.Fact) bool { return !isBound(fact) })
}

// WithoutCreep leaves out the steps whose bounds a later one moves further by the same statement, unless
// one that is kept rests on them. Cheapest steps move a bound by one value at a time, and nobody reads that.
func WithoutCreep(steps []*result.Step) (kept []*result.Step) {
	type move struct{ statement, at, end string }
	made, cited := map[move]bool{}, map[string]bool{}
	for _, s := range slices.Backward(steps) {
		keep := cited[s.Number] || !movesBounds(s)
		for i := 0; i < len(s.Findings) && movesBounds(s); i++ {
			for _, end := range s.Findings[i].Bounds {
				m := move{s.Uses[0].Text, s.Uses[0].At, end}
				keep, made[m] = keep || !made[m], true
			}
		}
		if keep {
			kept = append(kept, s)
			for _, number := range Origins(s.Premises(), AllNumbers) {
				cited[number] = true
			}
		}
	}
	slices.Reverse(kept)
	return kept
}

// isHop reports whether a step makes one tuple of a definition hold.
func isHop(s *result.Step) bool {
	return len(s.Uses) == 1 && isDefinition(s.Uses[0]) && len(s.Findings) == 1 && !s.Findings[0].Negative && !s.Openable
}

func symbolOf(s *result.Step) string {
	name, _, _ := strings.Cut(s.Findings[0].Source, "(")
	return name
}

// pathLength counts the first steps that each take one definition a hop further.
func pathLength(steps []*result.Step) (n int) {
	for ; n < len(steps) && isHop(steps[n]); n++ {
		if n > 0 && (symbolOf(steps[n]) != symbolOf(steps[0]) || len(besides(steps[n], steps[n-1])) == len(steps[n].Premises())) {
			break
		}
	}
	return n
}

// besides gives the premises of a step other than what the one before found.
func besides(s, before *result.Step) []result.Fact {
	return slices.DeleteFunc(s.Premises(), func(fact result.Fact) bool { return fact.Source == before.Findings[0].Source })
}

func alongPath(steps []*result.Step) string {
	hops := make([]string, len(steps))
	for i, s := range steps {
		facts, lead := s.Premises(), ""
		if i > 0 {
			facts, lead = besides(s, steps[i-1]), "so "
		}
		if len(facts) > 0 {
			lead = sourced(facts, MainNumbers) + ", so "
		}
		hops[i] = lead + Told(s.Findings)
	}
	title := "By the definition of " + symbolOf(steps[0]) + ", along a path: "
	if label := Statement(steps[0].Uses[0]); label == Statement(steps[1].Uses[0]) {
		title = prose.Ended(label) + " Along a path: "
	}
	return prose.Ended(title + strings.Join(hops, "; "))
}
