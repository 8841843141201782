package textbook

import (
	"strings"

	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/logic"
	"github.com/thus-lang/thus/solver/sat"
)

// chainTrace follows one run of forward or backward chaining.
type chainTrace struct {
	clauses   clauseSet
	hornRules []logic.Rule
	question  logic.Question
	forward   bool

	steps result.Lines
}

func (t *chainTrace) symbol(symbol sat.Var) string {
	if symbol == logic.Contradiction {
		return "a contradiction"
	}
	return t.clauses.words(symbol.Lit())
}

func (t *chainTrace) symbols(symbols []sat.Var, conjunction string) string {
	return shortened(prose.Listed(lists.Map(symbols, t.symbol), conjunction))
}

// rule writes a rule as an implication, since its statement may hold many.
func (t *chainTrace) rule(id int) string {
	rule, conclusion := t.hornRules[id], "false"
	if rule.Conclusion != logic.Contradiction {
		conclusion = t.clauses.source(rule.Conclusion.Lit())
	}
	premises := lists.Map(rule.Premises, func(premise sat.Var) string { return t.clauses.source(premise.Lit()) })
	return shortened(strings.Join(premises, " and ")) + " => " + conclusion
}

func (t *chainTrace) support(rule int) string {
	if rule == logic.Supposed {
		return "supposed"
	}
	return t.clauses.origin(rule)
}

// observe takes the next step.
func (t *chainTrace) observe(link logic.Link) {
	t.steps.Add(func() []string {
		what, note := t.describe(link)
		return []string{nested(link.Depth, what), note}
	})
}

func (t *chainTrace) describe(link logic.Link) (what, note string) {
	switch link.Event {
	case logic.Tried:
		return "try " + t.rule(link.Rule), ""
	case logic.Counted:
		if link.Missing == 0 {
			return t.rule(link.Rule), "fires, but gives nothing new"
		}
		return t.rule(link.Rule), "needs " + prose.Whole(link.Missing) + " more"
	}
	switch symbol := t.symbol(link.Symbol); link.Event {
	case logic.Taken:
		return "take " + symbol, ""
	case logic.Sought:
		return "goal: " + symbol, ""
	case logic.Recalled:
		return symbol, "known already"
	case logic.Looped:
		return symbol, "a goal further up: a loop, so this rule waits"
	case logic.Stalled:
		return symbol, "failed before, so this rule waits"
	case logic.Resumed:
		return "resume " + t.rule(link.Rule), "it was waiting for " + symbol
	case logic.Failed:
		if link.Missing == 0 {
			return symbol, "fails: no fact or rule gives it"
		}
		return symbol, "fails: no rule is left to try"
	default:
		return t.describeConclusion(symbol, link.Rule)
	}
}

func (t *chainTrace) describeConclusion(symbol string, rule int) (what, note string) {
	switch {
	case rule == logic.Supposed || len(t.hornRules[rule].Premises) == 0:
		return symbol, t.support(rule)
	case t.forward:
		return t.rule(rule), "fires, so " + symbol
	}
	return "so " + symbol, ""
}

// working is the run, and its proof if it has one.
func (t *chainTrace) working(proof logic.Proof) *result.Working {
	w := &result.Working{}
	title := "Backward chaining"
	if t.forward {
		title = "Forward chaining"
	}
	if len(t.question.Suppose) > 0 {
		title += ", supposing " + t.symbols(t.question.Suppose, "and")
	}
	goal := t.symbol(logic.Contradiction)
	if len(t.question.Goals) > 0 {
		goal = t.symbols(t.question.Goals, "or")
	}
	w.Heading(title + ", to prove " + goal + ":")
	if w.Table(t.steps); !proof.Proved {
		w.Say("There is no proof.")
		return w
	}
	tree := proofTree{chainTrace: t, rules: proof.Rule, drawn: map[sat.Var]bool{}}
	tree.draw(proof.Goal, "", "")
	w.Heading("The proof:")
	w.Table(tree.rows)
	return w
}

type proofTree struct {
	*chainTrace
	rules map[sat.Var]int
	drawn map[sat.Var]bool
	rows  result.Lines
}

// draw gives each subproof once. Its first line starts with branch, and the others with trunk.
func (t *proofTree) draw(symbol sat.Var, branch, trunk string) {
	rule := t.rules[symbol]
	var premises []sat.Var
	if rule != logic.Supposed {
		premises = t.hornRules[rule].Premises
	}
	if t.drawn[symbol] && len(premises) > 0 {
		t.rows.Add(func() []string { return []string{branch + t.symbol(symbol), "as above"} })
		return
	}
	t.drawn[symbol] = true
	t.rows.Add(func() []string { return []string{branch + t.symbol(symbol), t.support(rule)} })
	if len(trunk) > widestTrunk {
		trunk = "… "
	}
	for i, premise := range premises {
		if i < len(premises)-1 {
			t.draw(premise, trunk+"├ ", trunk+"│ ")
		} else {
			t.draw(premise, trunk+"└ ", trunk+"  ")
		}
	}
}
