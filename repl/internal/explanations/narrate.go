package explanations

import (
	"slices"
	"strconv"

	"github.com/thus-lang/thus/compiler/ground"
	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/repl/internal/describe"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/repl/internal/wording"
	"github.com/thus-lang/thus/solver/explain"
	"github.com/thus-lang/thus/solver/sat"
)

// explanation puts the engine's steps into the model's words as they come, and
// keeps them so that any can be opened later.
type explanation struct {
	*inquiry
	answer *result.Explanation
	steps  []told
	prefix string // of their numbers, if they are the inside of an argued step

	model model.Model              // as it was, in case it changes before a step is opened
	views []ground.View            // likewise
	facts map[sat.Lit]result.Fact  // worded so far
	goals map[sat.Lit]term.Formula // the question of `why` and its opposite, where those are no facts

	known       *knowledge
	clock       int // counts the steps and suppositions told so far
	mentions    map[term.Formula]*mentions
	quoted      map[string]string // the clues that have been shown, each with its heading if it had one
	compared    map[term.Var]bool // the integers whose size has mattered to some step
	definitions map[*model.Symbol]*definition
	setting     *setting // nil unless a page is wanted
}

// told is a step with its words.
type told struct {
	*result.Step
	found *explain.Step
	// before is what was known when it was taken.
	before knowledge
	// inner has the steps of all its refutations, in the order of their numbers.
	inner []told
	// workOut gives it with its whole inside. It is nil if the step has that already.
	workOut func(Query) (told, error)
}

// knowledge says where each known fact came from.
type knowledge struct {
	origins map[sat.Lit]origin
	until   int        // later origins do not count
	outer   *knowledge // what is known outside a supposition
}

// origin has no Number for what was given or supposed.
type origin struct {
	result.Origin
	time int
}

func (k *knowledge) lookup(lit sat.Lit) (origin, bool) {
	for ; k != nil; k = k.outer {
		if o, known := k.origins[lit]; known && o.time <= k.until {
			return o, true
		}
	}
	return origin{}, false
}

func (x *explanation) learn(k *knowledge, from result.Origin, facts ...sat.Lit) {
	x.clock++
	k.until = x.clock
	for _, lit := range facts {
		k.origins[lit] = origin{from, x.clock}
	}
}

func (q Query) newExplanation(in *inquiry) *explanation {
	x := &explanation{
		inquiry: in,
		answer:  &result.Explanation{Verb: q.Word(), Method: result.Method{SeeksCheapest: in.options.Method <= explain.OUS}},
		model:   q.Evaluator.Model.Snapshot(), views: q.Evaluator.Views(),
		facts: map[sat.Lit]result.Fact{}, known: &knowledge{origins: map[sat.Lit]origin{}},
		mentions: map[term.Formula]*mentions{}, definitions: map[*model.Symbol]*definition{}, quoted: map[string]string{},
		compared: map[term.Var]bool{},
	}
	x.learn(x.known, result.Origin{}, in.given...)
	return x
}

func (x *explanation) add(q Query, steps ...*explain.Step) error {
	for _, step := range steps {
		next, err := x.tell(q, step, x.prefix+strconv.Itoa(len(x.steps)+1), x.known)
		if err != nil {
			return err
		}
		x.steps, x.answer.Steps = append(x.steps, next), append(x.answer.Steps, next.Step)
		for _, use := range next.Uses {
			if use.Kind == string(model.Clue) && !next.Routine && x.quoted[use.Text] == "" {
				x.quoted[use.Text] = wording.Heading(next.Step)
			}
		}
	}
	return nil
}

// addAll adds the steps to every consequence, or to the contradiction.
func (x *explanation) addAll(q Query) error {
	return x.engine.Explain(q.Ctx, x.given, x.options, func(step *explain.Step, _ explain.Progress) error { return x.add(q, step) })
}

// tell words a step, and adds its conclusions to what is known.
func (x *explanation) tell(q Query, step *explain.Step, number string, known *knowledge) (t told, err error) {
	t = told{found: step, before: *known, Step: &result.Step{
		Number: number, Cost: step.Cost, Optimal: step.Optimal, Routine: step.Routine,
		Contradiction: step.Contradiction, Openable: step.Openable() || step.ByShortcut, Searched: step.ByShortcut, ByCases: step.Unfinished(),
	}}
	x.learn(known, result.Origin{Number: number, Routine: step.Routine}, step.Derives...)
	if t.Facts, err = x.allFacts(step.Facts); err != nil {
		return t, err
	}
	if t.Derives, err = x.allFacts(step.Derives); err != nil {
		return t, err
	}
	for i, lit := range step.Derives {
		_, needed := slices.BinarySearch(step.Needed, lit)
		t.Derives[i].Spare = !needed
	}
	if err := x.arrange(q, &t); err != nil {
		return t, err
	}
	if t.Findings, err = x.summarise(step.Needed, step.Units, known); err != nil {
		return t, err
	}
	if t.CutOffs, err = x.cutOffs(step.Units, step.Facts, step.Needed); err != nil {
		return t, err
	}
	if t.Pattern, err = x.pattern(q, t); err != nil {
		return t, err
	}
	t.Text = prose.Unglued(wording.Sentence(t.Step))
	err = x.nest(q, &t, step.Nested)
	closed := t
	if t.workOut = func(q Query) (told, error) { return x.complete(q, closed) }; step.ByShortcut {
		t.workOut = x.inCases(q, t)
	}
	return t, err
}

func (x *explanation) mention(q Query, unit int) result.Use {
	use := q.Describe.Mention(x.Units[unit])
	use.Heading, use.Again = x.quoted[use.Text]
	return use
}

// summarise words facts as a person would say them in a step with these units, and notes where they came from.
func (x *explanation) summarise(lits []sat.Lit, units []int, known *knowledge) (facts []result.Fact, err error) {
	since := func(f term.Formula) (int, bool) {
		lit, _ := x.Literal(f)
		o, isKnown := known.lookup(lit)
		return o.time, isKnown
	}
	for all := lits; len(lits) > 0; {
		v, n := x.exclusionsAtStart(lits)
		if n == 0 {
			fact, err := x.fact(lits[0])
			if err != nil {
				return nil, err
			}
			fact.From = known.stepsBehind(lits[:1])
			facts, lits = append(facts, fact), lits[1:]
			continue
		}
		compared := slices.ContainsFunc(units, func(u int) bool { return x.mentionsOf(x.Units[u].Formula).compares[v] })
		x.compared[v] = x.compared[v] || compared
		summaries, err := describe.Summarise(&x.model, describe.Exclusions{
			Facts: x.formulas(lits[:n]), Since: since, Compared: compared || len(units) == 0 && x.compared[v], Alone: len(units) == 0 && n == len(all),
		})
		if err != nil {
			return nil, err
		}
		for _, summary := range summaries {
			summary.From = known.stepsBehind(x.literals(summary.Covers))
			facts = append(facts, summary.Fact)
		}
		lits = lits[n:]
	}
	return facts, nil
}

// exclusionsAtStart counts the first literals that rule out values of one unknown. In a sorted list, those are all of them.
func (x *explanation) exclusionsAtStart(lits []sat.Lit) (v term.Var, n int) {
	for ; n < len(lits); n++ {
		about, isFact := x.about(lits[n])
		if !isFact || !about.Excludes() || n > 0 && about.Var != v {
			break
		}
		v = about.Var
	}
	return v, n
}

// stepsBehind lists the steps that derived some facts.
func (k *knowledge) stepsBehind(lits []sat.Lit) (steps []result.Origin) {
	for _, lit := range lits {
		if o, _ := k.lookup(lit); o.Number != "" && !slices.Contains(steps, o.Origin) {
			steps = append(steps, o.Origin)
		}
	}
	return steps
}

// nest words the refutations that a step opens into, beyond those that it has.
func (x *explanation) nest(q Query, t *told, refutations []explain.Refutation) error {
	for _, refutation := range refutations[len(t.Nested):] {
		sides, err := x.allFacts([]sat.Lit{refutation.Assume, refutation.Assume.Not()})
		if err != nil {
			return err
		}
		worded := result.Refutation{Assume: sides[0], Shows: sides[1]}
		known := &knowledge{origins: map[sat.Lit]origin{}, outer: new(t.before)}
		x.learn(known, result.Origin{}, refutation.Assume)
		for _, step := range refutation.Steps {
			inner, err := x.tell(q, step, t.Number+"."+strconv.Itoa(len(t.inner)+1), known)
			if err != nil {
				return err
			}
			t.inner, worded.Steps = append(t.inner, inner), append(worded.Steps, inner.Step)
		}
		t.Nested = append(t.Nested, worded)
	}
	return nil
}

// open gives a step with its whole inside.
func (t told) open(q Query) (told, error) {
	if t.workOut == nil {
		return t, nil
	}
	return t.workOut(q)
}

// complete works out the refutations that a step is missing.
func (x *explanation) complete(q Query, t told) (told, error) {
	refutations, err := t.found.Open(q.Ctx)
	if err != nil {
		return t, err
	}
	t.Step = new(*t.Step)
	t.inner, t.Nested = slices.Clip(t.inner), slices.Clip(t.Nested)
	return t, x.nest(q, &t, refutations)
}

// splitLoneCases opens the rest of a case where that is all there is to it, so that an opened step always shows something simpler.
func (t *told) splitLoneCases(q Query) error {
	t.Step = new(*t.Step)
	t.Nested = slices.Clone(t.Nested)
	first := 0
	for i, refutation := range t.Nested {
		if len(refutation.Steps) == 1 && t.inner[first].ByCases && !t.ByCases {
			opened, err := t.inner[first].open(q)
			if err != nil {
				return err
			}
			t.Nested[i].Steps = []*result.Step{opened.Step}
		}
		first += len(refutation.Steps)
	}
	return nil
}

func (x *explanation) fact(lit sat.Lit) (result.Fact, error) {
	fact, done := x.facts[lit]
	if done {
		return fact, nil
	}
	f, _ := x.Fact(lit)
	fact, err := describe.Fact(&x.model, f)
	x.facts[lit] = fact
	return fact, err
}

func (x *explanation) allFacts(lits []sat.Lit) (facts []result.Fact, err error) {
	facts = make([]result.Fact, len(lits))
	for i, lit := range lits {
		if facts[i], err = x.fact(lit); err != nil {
			return nil, err
		}
	}
	return facts, nil
}

// about reads a literal as a fact, unless it is the question of `why`.
func (x *explanation) about(lit sat.Lit) (model.Fact, bool) {
	if f, isFact := x.Fact(lit); isFact {
		return x.model.Fact(f)
	}
	return model.Fact{}, false
}

// formula gives what a literal stands for.
func (x *explanation) formula(lit sat.Lit) term.Formula {
	if f, isFact := x.Fact(lit); isFact {
		return f
	}
	return x.goals[lit]
}

// formulas gives the facts among some literals.
func (x *explanation) formulas(lits []sat.Lit) []term.Formula {
	var facts []term.Formula
	for _, lit := range lits {
		if f, ok := x.Fact(lit); ok {
			facts = append(facts, f)
		}
	}
	return facts
}

func (x *explanation) literals(facts []term.Formula) []sat.Lit {
	lits := make([]sat.Lit, len(facts))
	for i, f := range facts {
		lits[i], _ = x.Literal(f)
	}
	return lits
}
