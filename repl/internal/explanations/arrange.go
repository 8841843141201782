package explanations

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/sat"
)

// mentions is what a formula speaks of.
type mentions struct {
	vars map[term.Var]bool
	// compares has the integers whose size matters to it.
	compares map[term.Var]bool
	// derived has the defined symbols among them.
	derived []*model.Symbol
}

func (x *explanation) mentionsOf(f term.Formula) *mentions {
	if m, done := x.mentions[f]; done {
		return m
	}
	m, terms := &mentions{vars: map[term.Var]bool{}, compares: map[term.Var]bool{}}, x.model.Terms
	terms.NewWalker().Walk(f.ID(), func(_ term.ID, node term.Node) {
		switch node.Op {
		case term.OpAtom, term.OpVariable:
			m.vars[node.Var()] = true
			if symbol := x.model.SymbolOf(node.Var()); symbol != nil && symbol.Derived && !slices.Contains(m.derived, symbol) {
				m.derived = append(m.derived, symbol)
			}
		case term.OpAtMost, term.OpCumulative, term.OpEqual:
			if node.Op != term.OpEqual || !isPlainEquality(terms, node) {
				for _, n := range node.Numbers {
					noteIntegers(terms, n, m.compares)
				}
			}
		default:
		}
	})
	x.mentions[f] = m
	return m
}

// isPlainEquality reports whether an OpEqual says just that a variable has some value, or that two have the same.
func isPlainEquality(terms *term.Store, equal term.Node) bool {
	side := terms.Node(equal.Numbers[0].ID())
	if side.Op != term.OpSum {
		return side.Op == term.OpVariable
	}
	_, weights, constant := side.Linear()
	return len(side.Formulas) == 0 && len(weights) == 2 && weights[0] == -weights[1] && constant == equal.Ints[0]
}

// noteIntegers notes the variables that a number is worked out from by arithmetic.
func noteIntegers(terms *term.Store, n term.Number, noted map[term.Var]bool) {
	seen := map[term.Number]bool{}
	for queue := []term.Number{n}; len(queue) > 0; queue = queue[1:] {
		switch node := terms.Node(queue[0].ID()); {
		case node.Op == term.OpVariable:
			noted[node.Var()] = true
		case !seen[queue[0]] && node.Op != term.OpTable && node.Op != term.OpMod:
			seen[queue[0]], queue = true, append(queue, node.Numbers...)
		}
	}
}

// citation is a unit as one step uses it.
type citation struct {
	result.Use
	*mentions
	// distance counts the statements between it and the conclusion.
	distance int
}

// arrange cites a step's units in the order in which a person checks them: from those that are
// farthest from the conclusion to those that speak of it. Each fact follows the first that needs it.
func (x *explanation) arrange(q Query, t *told) error {
	cited, err := x.cite(q, t)
	if err != nil {
		return err
	}
	if len(cited) > 1 && len(cited) <= mostOrdered {
		x.measureDistances(cited, t.found.Needed)
	}
	rank := func(c citation) int {
		if c.Kind == string(model.Clue) {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(cited, func(a, b citation) int { return cmp.Or(b.distance-a.distance, rank(a)-rank(b)) })

	t.Uses, t.Grounds = make([]result.Use, len(cited)), make([]result.Ground, max(len(cited), 1))
	for i, c := range cited {
		t.Uses[i], t.Grounds[i].Use = c.Use, &t.Uses[i]
	}
	facts, last := make([][]sat.Lit, len(t.Grounds)), len(t.Grounds)-1
	for _, lit := range t.found.Facts {
		i := last
		if about, isFact := x.about(lit); isFact && len(cited) <= mostOrdered {
			if first := slices.IndexFunc(cited[:last], func(c citation) bool { return c.vars[about.Var] }); first >= 0 {
				i = first
			}
		}
		facts[i] = append(facts[i], lit)
	}
	for i := range t.Grounds {
		if t.Grounds[i].Facts, err = x.summarise(facts[i], t.found.Units, &t.before); err != nil {
			return err
		}
	}
	return nil
}

// measureDistances works back from the conclusions through shared variables. What it never reaches comes first.
func (x *explanation) measureDistances(cited []citation, conclusions []sat.Lit) {
	var reached []term.Var
	for _, lit := range conclusions {
		reached = append(reached, x.model.Terms.VarsOf(x.formula(lit).ID())...)
	}
	for i := range cited {
		cited[i].distance = len(cited)
	}
	for distance := range cited {
		var next []term.Var
		for i, c := range cited {
			if c.distance > distance && slices.ContainsFunc(reached, func(v term.Var) bool { return c.vars[v] }) {
				cited[i].distance = distance
				next = slices.AppendSeq(next, maps.Keys(c.vars))
			}
		}
		reached = next
	}
}

// cite mentions a step's units, each with the instances that were really used.
func (x *explanation) cite(q Query, t *told) ([]citation, error) {
	step := t.found
	var parts [][]int
	if q.Shown && slices.ContainsFunc(step.Units, func(i int) bool { return len(x.Units[i].Instances) > 1 }) {
		var err error
		if parts, err = step.PartsUsed(q.Ctx, step.Needed); err != nil {
			return nil, err
		}
	}
	cited := make([]citation, len(step.Units))
	for k, i := range step.Units {
		unit := x.Units[i]
		c := citation{Use: x.mention(q, i), mentions: x.mentionsOf(unit.Formula)}
		if c.Keys = []int{int(unit.Formula)}; len(unit.Instances) > 1 && parts != nil {
			c.Keys = nil
			for _, part := range parts[k] {
				c.Keys = append(c.Keys, int(unit.Instances[part].Formula))
				if instance := unit.Instances[part]; len(instance.Bindings) > 0 { // a loop over unknowns has none
					c.Instances = append(c.Instances, wordInstance(unit, instance))
				}
			}
		}
		cited[k] = c
	}
	return cited, nil
}

// wordInstance names the variables where the unit is shown as its source, or where a row of numbers would not speak.
func wordInstance(unit *model.Unit, instance model.Instance) string {
	named := !unit.Labelled || len(instance.Bindings) > 1 &&
		slices.ContainsFunc(instance.Bindings, func(binding value.Field) bool { return binding.Value.Kind() == value.KindNumber })
	texts := make([]string, len(instance.Bindings))
	for i, binding := range instance.Bindings {
		if texts[i] = value.Display(binding.Value); named {
			texts[i] = binding.Name + " = " + texts[i]
		}
	}
	if len(texts) == 1 {
		return texts[0]
	}
	return "(" + strings.Join(texts, ", ") + ")"
}
