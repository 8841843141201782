package session_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/repl/internal/session"
)

const planDeclarations = "find take(1..7); find make(1..3): 0..6; find site(1..3): 1..3\n"

// randomPlan gives some labelled rules, and an objective.
func randomPlan(r *rand.Rand) (rules map[string]string, objective string) {
	list := func(n, low, high int) string {
		figures := make([]string, n)
		for i := range figures {
			figures[i] = fmt.Sprint(low + r.IntN(high-low+1))
		}
		return "[" + strings.Join(figures, ", ") + "]"
	}
	taken := func() string { return "sum(" + list(7, 3, 19) + "[i] for i in 1..7 where take(i))" }
	made := func() string { return "sum(" + list(3, 2, 9) + "[i] * make(i) for i in 1..3)" }
	offers := []string{
		fmt.Sprint(taken(), " <= ", 25+r.IntN(20)), fmt.Sprint(made(), " <= ", 20+r.IntN(30)), fmt.Sprint(taken(), " + ", made(), " <= ", 50+r.IntN(30)),
		"not (take(1) and take(2))", "forall s in 1..3: take(site(s))", "all_different(site(s) for s in 1..3)", "take(4) => make(1) + make(2) <= 4",
		"make(1) * make(2) <= 6", "count(take(i) for i in 1..7) >= 3", "make(3) <= 4",
	}
	rules = map[string]string{}
	for i, offer := range offers {
		if i == 2 || r.IntN(2) == 0 {
			rules[fmt.Sprint("R", i)] = offer
		}
	}
	extras := []string{"0", "sum(" + list(3, 0, 9) + "[site(s)] * s for s in 1..3)", "-3 * max(make(i) for i in 1..3)", "-2 * abs(make(1) - make(3))"}
	return rules, taken() + " + " + made() + " + " + extras[r.IntN(len(extras))]
}

// Whether its cases are worked out at once or when they are opened, each step follows from what it cites and nothing else.
func TestArgumentsByTotalsOpenIntoStepsThatFollow(t *testing.T) {
	var priced, postponed, ordinary int
	for seed := range uint64(40) {
		r := rand.New(rand.NewPCG(seed, 7))
		rules, objective := randomPlan(r)
		s, judge := newSession(t, session.Options{}), newSession(t, session.Options{})
		s.run(planDeclarations + "let worth = " + objective)
		judge.run(planDeclarations)
		for _, label := range slices.Sorted(maps.Keys(rules)) {
			s.run(fmt.Sprintf("rule %q: %s", label, rules[label]))
		}
		best := s.field("maximize worth", "objective")
		if best.String() == "null" {
			continue
		}
		rules["supposing that worth is more than "+best.String()] = objective + " > " + best.String()
		s.run("why optimum")
		var visit func(steps []*result.Step, depth int)
		visit = func(steps []*result.Step, depth int) {
			for _, step := range steps {
				checkFollows(s, judge, rules, step)
				switch {
				case !step.Openable && len(step.Uses) > 10:
					s.failf("step %s cites too much to stay closed", step.Number)
				case step.Pricing != nil:
					priced++
				case len(step.Reckoning) == 0:
					ordinary++
				case step.Openable && (depth < 2 || r.IntN(3) == 0):
					if len(step.Nested) == 0 {
						postponed++
					}
					inner := s.result("why step " + step.Number).(*result.Opened).Step.Inner()
					if len(inner) == 0 {
						s.failf("step %s opens into nothing", step.Number)
					}
					visit(inner, depth+1)
				}
			}
		}
		visit(s.result("why clash 1"+[]string{"", " using ocus(effort = 1)"}[seed%2]).(*result.ClashOpened).Explanation.Steps, 0)
	}
	if min(priced, postponed, ordinary) < 5 {
		t.Errorf("met %d steps with rates, %d that were postponed and %d ordinary ones", priced, postponed, ordinary)
	}
}

// Distances may differ each way and need not be direct. The tour may have a road closed, leave stops out, or time its way home.
func TestStepsAboutToursFollow(t *testing.T) {
	const declarations = "find next(1..5): 1..5; find time(1..5): 0..200; find back: 0..300; find stop(1..5)\n"
	var byQuickestWays int
	for seed := range uint64(30) {
		r := rand.New(rand.NewPCG(seed, 11))
		rows := make([]string, 5)
		for i := range rows {
			rows[i] = fmt.Sprintf("[%d, %d, %d, %d, %d]", r.IntN(30), r.IntN(30), r.IntN(30), r.IntN(30), r.IntN(30))
		}
		far, home := "["+strings.Join(rows, ", ")+"]", 1+r.IntN(5)
		rules := map[string]string{
			"Round": "circuit({s: next(s) for s in 1..5" + []string{"", "", " where stop(s) or s < 4"}[seed%3] + "})",
			"Drive": fmt.Sprintf("forall a, b in 1..5 where b != %d: next(a) = b => time(a) + %s[a][b] %s time(b)", home, far, []string{"<=", "="}[seed%2]),
			"Home":  fmt.Sprintf("forall a in 1..5: next(a) = %d => time(a) + %s[a][%[1]d] <= back", home, far),
			"Shut":  fmt.Sprintf("next(%d) != %d", 1+r.IntN(5), 1+r.IntN(5)),
		}
		s, judge := newSession(t, session.Options{}), newSession(t, session.Options{})
		s.run(declarations)
		judge.run(declarations)
		for _, label := range slices.Sorted(maps.Keys(rules)) {
			s.run(fmt.Sprintf("rule %q: %s", label, rules[label]))
		}
		for i := 0; s.run("print possible(true)") == "true"; i++ {
			label := fmt.Sprint("Due ", i)
			rules[label] = fmt.Sprintf("%d <= time(%d) <= %d", r.IntN(20), 1+r.IntN(5), 20+r.IntN(20)-i)
			s.run(fmt.Sprintf("rule %q: %s", label, rules[label]))
		}
		var visit func(steps []*result.Step)
		visit = func(steps []*result.Step) {
			for _, step := range steps {
				if len(step.Reckoning) > 0 && len(step.Nested) > 0 {
					visit(step.Inner())
					continue
				}
				if checkFollows(s, judge, rules, step); strings.Contains(step.Text, "quickest") {
					byQuickestWays++
				}
			}
		}
		visit(s.result("explain").(*result.Explanation).Steps)
	}
	if byQuickestWays < 10 {
		t.Errorf("met only %d steps by the quickest ways", byQuickestWays)
	}
}

// checkFollows asks a session that has no statements. It passes over a step that cites something that has no source.
func checkFollows(s, judge *tester, rules map[string]string, step *result.Step) {
	premises, conclusions := []string{"true"}, []string{fmt.Sprint(!step.Contradiction)}
	for _, use := range step.Uses {
		premises = append(premises, rules[use.Text])
	}
	for _, fact := range step.Facts {
		premises = append(premises, fact.Source)
	}
	for _, fact := range step.Derives {
		conclusions = append(conclusions, fact.Source)
	}
	all := strings.Join(slices.Concat(premises, conclusions), "")
	if len(premises) == 1 || slices.Contains(premises, "") || strings.Contains(all, " is at ") {
		return
	}
	if judge.run("print possible(("+strings.Join(premises, ") and (")+") and not ("+strings.Join(conclusions, " and ")+"))") != "false" {
		s.failf("step %s does not follow: %s", step.Number, step.Text)
	}
}
