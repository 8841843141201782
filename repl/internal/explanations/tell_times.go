package explanations

import (
	"slices"
	"strings"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/compiler/timeline"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/describe"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/repl/internal/wording"
)

// tell checks a part of a proof about a schedule, and puts it into words.
func (k *timekeeper) tell(step *result.Step, part *timeline.Part) {
	last := part.Last()
	step.Contradiction, step.Facts, step.Derives = last.Contradicts(), k.facts(unstated(part.Premises)...), k.facts(part.Findings...)
	step.Findings = step.Derives
	for _, inference := range slices.Concat(stated(part.Premises), part.Inferences) {
		if !part.IsSection() && k.err == nil {
			k.note(k.checker.Check(k.Ctx, inference))
		}
	}
	units := k.unitsBehind(part)
	switch {
	case k.err != nil:
		return
	case part.IsSection():
		k.tellSection(step, part, units)
	case last.IsOpen():
		units = slices.DeleteFunc(slices.Clone(k.model.Units), func(unit *model.Unit) bool { return unit.Cost == 0 })
		k.tellOpenCase(step, last)
	case last.Kind == timeline.Refuted:
		k.tellCase(step, part)
	case last.Load != nil:
		k.tellLoad(step, last, units)
	case last.Kind == timeline.Circular:
		k.tellCircle(step, last, units)
	case last.Kind == timeline.Follows, last.Kind == timeline.Crossed:
		k.tellPath(step, part)
	default:
		k.tellStatement(step, last)
	}
	if len(units) > longestListing && !step.Openable && !step.Searched {
		k.addListings(step, units, "which is a part of what step "+step.Number+" puts together")
	}
	for _, finding := range part.Findings {
		k.origins[finding] = step.Number
	}
	step.Timing = k.timing(part)
	k.restOn(step, units)
	finishStep(step)
}

func isStated(i *timeline.Inference) bool { return i.Kind == timeline.Stated }

func stated(premises []*timeline.Inference) []*timeline.Inference {
	return slices.DeleteFunc(slices.Clone(premises), func(i *timeline.Inference) bool { return !isStated(i) })
}

func unstated(premises []*timeline.Inference) []*timeline.Inference {
	return slices.DeleteFunc(slices.Clone(premises), isStated)
}

func (k *timekeeper) unitsBehind(part *timeline.Part) (units []*model.Unit) {
	for _, inference := range slices.Concat(part.Inferences, stated(part.Premises)) {
		units = append(units, k.unitsOf(inference.Sources)...)
	}
	for _, inner := range part.Parts {
		units = append(units, k.unitsBehind(inner)...)
	}
	return distinct(units)
}

func (k *timekeeper) unitsOf(sources []timeline.Source) []*model.Unit {
	return distinct(append(lists.Map(sources, k.unitOf), legsOf(sources)...))
}

func (k *timekeeper) unitOf(s timeline.Source) *model.Unit {
	if !s.Likewise {
		return s.Unit
	}
	if k.rows[s.Unit] == nil {
		k.rows[s.Unit] = new(*s.Unit)
		k.rows[s.Unit].Text += " (and likewise at each other time)"
	}
	return k.rows[s.Unit]
}

func legsOf(sources []timeline.Source) []*model.Unit {
	return distinct(slices.Concat(lists.Map(sources, func(s timeline.Source) []*model.Unit { return s.Legs })...))
}

func (k *timekeeper) timeOf(point term.Number) describe.Time {
	return describe.TimeOf(k.model, k.model.Terms.Node(point.ID()).Var())
}

func (k *timekeeper) facts(inferences ...*timeline.Inference) []result.Fact {
	return lists.Map(inferences, func(inference *timeline.Inference) (fact result.Fact) {
		if inference.Finds.Values != 0 {
			fact = k.choiceFact(inference.Finds)
		} else {
			fact = k.gapFact(inference.Finds.Gap)
		}
		if number := k.origins[inference]; number != "" {
			fact.From = []result.Origin{{Number: number}}
		}
		return fact
	})
}

func (k *timekeeper) gapFact(gap timeline.Gap) result.Fact {
	fact := result.Fact{Key: result.NoKey}
	name := func(point term.Number) string { return describe.VarText(k.model, k.model.Terms.Node(point.ID()).Var()) }
	switch {
	case gap.First == timeline.Zero:
		fact.Source, fact.Words = name(gap.Then)+" >= "+value.Int(gap.Least).String(), k.timeOf(gap.Then).Bound(false, gap.Least)
	case gap.Then == timeline.Zero:
		fact.Source, fact.Words = name(gap.First)+" <= "+value.Int(-gap.Least).String(), k.timeOf(gap.First).Bound(true, -gap.Least)
	case gap.Least < 0:
		fact.Source = name(gap.First) + " <= " + name(gap.Then) + " + " + value.Int(-gap.Least).String()
		fact.Words = fact.Source
	default:
		fact.Source = name(gap.First) + " + " + value.Int(gap.Least).String() + " <= " + name(gap.Then)
		fact.Words = k.timeOf(gap.First).Before(k.timeOf(gap.Then), gap.Least > 0)
	}
	return fact
}

// choiceFact gives the one value that is left, or else those that are not.
func (k *timekeeper) choiceFact(about timeline.Fact) result.Fact {
	formulas, others := about.Cases(k.model.Terms)
	if len(formulas) > 1 {
		formulas = lists.Map(others, term.Formula.Not)
	}
	facts, err := describe.Facts(k.model, formulas)
	if k.note(err); len(facts) == 1 {
		return facts[0]
	}
	sources := lists.Map(facts, func(fact result.Fact) string { return fact.Source })
	return result.Fact{Key: result.NoKey, Source: strings.Join(sources, " and "), Words: wording.Told(facts)}
}

func addLine(step *result.Step, line result.Reckoned) { step.Reckoning = append(step.Reckoning, line) }

func addFacts(step *result.Step, facts []result.Fact) {
	if len(facts) > 0 {
		addLine(step, result.Reckoned{Lead: and(step), Facts: facts})
	}
}

// addSources cites some statements. A `forall` with no label says which of its instances is meant.
func (k *timekeeper) addSources(step *result.Step, sources []timeline.Source) {
	for i, unit := range distinct(lists.Map(sources, k.unitOf)) {
		use, f := k.cite(unit), sources[i].Formula(k.model.Terms)
		if at := slices.IndexFunc(unit.Instances, func(instance model.Instance) bool { return instance.Formula == f }); at >= 0 && !unit.Labelled {
			use.Instances = []string{describe.Bindings(&model.Unit{Bindings: unit.Instances[at].Bindings})}
		}
		addLine(step, result.Reckoned{Lead: and(step), Use: use})
	}
	for _, like := range familiesOf(legsOf(sources)) {
		addLine(step, k.alike(and(step), like, ""))
	}
}

// addPremises cites the statement of each bound that has one, and then recalls the rest.
func (k *timekeeper) addPremises(step *result.Step, premises ...*timeline.Inference) {
	for _, bound := range stated(premises) {
		unit := k.unitsOf(bound.Sources)[0]
		line := result.Reckoned{Lead: and(step), Use: k.cite(unit)}
		if isJustThat := unit.Formula == bound.Finds.Formula(k.model.Terms); !isJustThat || unit != k.supposed && line.Use.Words == "" {
			line.Tail = ", so " + k.facts(bound)[0].Words
		}
		addLine(step, line)
	}
	addFacts(step, k.facts(unstated(premises)...))
}

// tellStatement draws a conclusion from one statement and some facts.
func (k *timekeeper) tellStatement(step *result.Step, inference *timeline.Inference) {
	k.addSources(step, inference.Sources)
	k.addPremises(step, inference.Premises...)
	upshot, gap := "so "+wording.Told(step.Findings), inference.Finds
	switch {
	case step.Contradiction:
		upshot = "which cannot be"
	case inference.Kind == timeline.Ordered && gap.First != timeline.Zero && gap.Then != timeline.Zero:
		upshot = "which leaves no time for the other order, " + upshot
	}
	addLine(step, result.Reckoned{Tail: upshot})
}

// tellPath carries a bound along some gaps, and shows it after each.
func (k *timekeeper) tellPath(step *result.Step, part *timeline.Part) {
	for _, hop := range part.Inferences {
		outside := slices.DeleteFunc(slices.Clone(hop.Premises), func(premise *timeline.Inference) bool {
			return premise == hop.From || slices.Contains(part.Inferences, premise)
		})
		// That time starts at 0 goes without saying.
		if from := hop.From; hop == part.Inferences[0] && from != nil && (from.Kind != timeline.Declared || from.Finds.Least != 0) {
			k.addPremises(step, from)
		}
		if hop.Contradicts() {
			k.addPremises(step, outside...)
			addLine(step, result.Reckoned{Tail: "which cannot be"})
			return
		}
		gap := len(step.Reckoning)
		k.addSources(step, hop.Sources)
		if k.addPremises(step, outside...); hop.Along.Least > 0 {
			allowance := "(allowing " + prose.Whole(hop.Along.Least)
			if len(legsOf(hop.Sources)) > 0 {
				allowance += " by the quickest way"
			}
			step.Reckoning[gap].Tail = " " + prose.Glued(allowance+")")
		}
		if upshot := "so " + k.facts(hop)[0].Words; hop == part.Last() {
			addLine(step, result.Reckoned{Tail: upshot})
		} else {
			step.Reckoning[len(step.Reckoning)-1].Tail += ", " + upshot
		}
	}
}

func (k *timekeeper) tellCircle(step *result.Step, circle *timeline.Inference, units []*model.Unit) {
	if len(units) > longestListing {
		addLine(step, result.Reckoned{Tail: value.Plural(len(units), "statement") + " put one time after another"})
	} else {
		for _, unit := range units {
			addLine(step, result.Reckoned{Lead: and(step), Use: k.cite(unit)})
		}
	}
	addFacts(step, step.Facts)
	addLine(step, result.Reckoned{Tail: "so going round puts a time " + prose.Whole(circle.Finds.Least) + " after itself, which cannot be"})
}

// tellLoad adds up what some tasks need in a stretch of time.
func (k *timekeeper) tellLoad(step *result.Step, inference *timeline.Inference, units []*model.Unit) {
	load, need := inference.Load, int64(0)
	for _, like := range familiesOf(units) {
		if load.Pooled == len(like) && load.Pooled <= mostOrdered { // each has its own name
			for _, unit := range like {
				addLine(step, result.Reckoned{Lead: and(step), Use: k.cite(unit)})
			}
		} else {
			addLine(step, k.alike(and(step), like, ""))
		}
	}
	addFacts(step, k.facts(load.Limits...))
	for _, claim := range load.Claims {
		line := k.claimLine("and ", claim, load)
		if need += claim.Inside * claim.Need; claim.Inside < claim.Duration {
			line.Tail += ", at least " + prose.Whole(claim.Inside) + " of that " + stretchOf(load)
		}
		addLine(step, line)
	}
	room, who := load.Capacity*(load.To-load.From), "these "+prose.Whole(len(load.Claims))+" need "
	if len(load.Claims) == 1 || slices.ContainsFunc(load.Claims, func(c timeline.Claim) bool { return c.Start == timeline.Zero }) {
		who = "all that needs "
	}
	available := prose.Whole(room)
	if load.Capacity > 1 {
		available = prose.Glued(prose.Whole(load.To-load.From) + " × " + prose.Whole(load.Capacity) + " = " + available)
	}
	sum := "so " + stretchOf(load) + " " + who + prose.Whole(need)
	if load.Pooled > 0 {
		sum = "so, however they are shared out, " + strings.TrimPrefix(sum, "so ")
	}
	if load.Squeezed == nil {
		addLine(step, result.Reckoned{Tail: sum + ", but there is room for only " + available})
	} else {
		addLine(step, result.Reckoned{Tail: sum + " of " + available + ", which leaves " + prose.Whole(room-need)})
		addLine(step, k.claimLine("but ", *load.Squeezed, load))
		addLine(step, result.Reckoned{Tail: "so to fit, " + wording.Told(step.Findings)})
	}
	if len(units) > longestListing {
		k.addListings(step, units, "which is a part of what makes the tasks share their time")
		last := addInner(step)
		last.Contradiction, last.Facts = step.Contradiction, step.Facts
		last.Reckoning = append([]result.Reckoned{{Tail: "So the tasks take turns"}}, slices.DeleteFunc(slices.Clone(step.Reckoning), func(e result.Reckoned) bool { return e.Use != nil })...)
		finishStep(last)
	}
}

func stretchOf(load *timeline.Load) string {
	return "between " + prose.Whole(load.From) + " and " + prose.Whole(load.To)
}

// claimLine gives what makes a task count, its window as one fact, and its size.
func (k *timekeeper) claimLine(lead string, claim timeline.Claim, load *timeline.Load) result.Reckoned {
	if claim.Start == timeline.Zero {
		what := "it is not free"
		if load.Capacity > 1 {
			what = "the " + prose.Whole(load.Capacity) + " is down by " + prose.Whole(claim.Need)
		}
		return result.Reckoned{Lead: lead, Tail: what + " from " + prose.Whole(claim.Offset) + " to " + prose.Whole(claim.Offset+claim.Duration)}
	}
	size := func(n int64, mayBeMore bool) string {
		if mayBeMore {
			return "at least " + prose.Whole(n)
		}
		return prose.Whole(n)
	}
	conditions := slices.DeleteFunc(slices.Clone(claim.Conditions), func(i *timeline.Inference) bool { return slices.Contains(claim.Window, i) })
	line := result.Reckoned{Lead: lead, Facts: append(k.facts(conditions...), k.window(claim.Window)...), Tail: " and takes " + size(claim.Duration, claim.MayBeLonger)}
	switch {
	case claim.Offset > 0:
		line.Tail += " from " + prose.Whole(claim.Offset) + " after that"
	case claim.Offset < 0:
		line.Tail += " from " + prose.Whole(-claim.Offset) + " before that"
	}
	if claim.Need > 1 {
		line.Tail += " with a need of " + size(claim.Need, claim.MayNeedMore)
	}
	return line
}

// window gives one end of a window, or both as one fact.
func (k *timekeeper) window(ends []*timeline.Inference) []result.Fact {
	facts := k.facts(ends...)
	if len(ends) < 2 {
		return facts
	}
	facts[0].Words = k.timeOf(ends[0].Finds.Then).Window(ends[0].Finds.Least, -ends[1].Finds.Least)
	facts[0].From = append(facts[0].From, facts[1].From...)
	return facts[:1]
}

// openCase has the steps inside one start from what it supposes.
func (k *timekeeper) openCase(step *result.Step, of *timeline.Inference) {
	if of.Supposition != nil {
		step.Nested = []result.Refutation{{Assume: k.facts(of.Supposition)[0], Shows: step.Findings[0]}}
	}
}

// addCase names a case, after the statement that leaves only it and its opposite, and says how it ends.
func (k *timekeeper) addCase(step *result.Step, of *timeline.Inference, ending string) {
	addLine(step, result.Reckoned{Tail: "The case that " + k.facts(of.Supposition)[0].Words + ": " + ending})
	k.addSources(step, of.Sources)
	if !step.Findings[0].Negative { // which would only say that the case is not so
		addLine(step, result.Reckoned{Tail: "so " + wording.Told(step.Findings)})
	}
}

func (k *timekeeper) tellCase(step *result.Step, part *timeline.Part) {
	refuted := part.Last()
	k.openCase(step, refuted)
	for _, inner := range part.Parts {
		k.tell(addInner(step), inner)
	}
	k.addCase(step, refuted, "in "+extentOf(part).String()+" it comes to "+k.ending(refuted.Absurdity))
}

// tellOpenCase names a case that is worked out only when it is opened. Until then it rests on the search that found no solution at all.
func (k *timekeeper) tellOpenCase(step *result.Step, open *timeline.Inference) {
	const ending = "the solver's search rules it out"
	if step.Searched = true; open.Kind == timeline.Deferred {
		k.addCase(step, open, ending)
		return
	}
	first, last := k.origins[open.Premises[0]], k.origins[open.Premises[len(open.Premises)-1]]
	left := "steps " + first + " to " + last + " leave"
	if first == last {
		left = "step " + first + " leaves"
	}
	addLine(step, result.Reckoned{Tail: "The one case that " + left + ": " + ending + " too"})
}

// tellSection says what a section draws on, and gives the last of its findings.
func (k *timekeeper) tellSection(step *result.Step, part *timeline.Part, units []*model.Unit) {
	for _, inner := range part.Parts {
		k.tell(addInner(step), inner)
	}
	cases := slices.DeleteFunc(slices.Clone(part.Inferences), func(i *timeline.Inference) bool { return i.Kind != timeline.Refuted })
	title, named := "Time windows, in "+extentOf(part).String(), mostFindings
	if part.Last().Finds.Values != 0 {
		title = "Choices, in " + extentOf(part).String()
	} else if k.isOfAmounts {
		title = "Ranges, in " + extentOf(part).String()
	}
	if len(cases) > 0 && part.Window == nil {
		title, named, units = "The case that "+k.facts(cases[0].Supposition)[0].Words, 1, nil
		if len(cases) > 1 {
			title += " (and " + value.Plural(len(cases)-1, "other") + ")"
		}
		title += " is ruled out and the windows are narrowed, in " + value.Plural(extentOf(part).steps, "step")
	}
	if k.addFamilies(step, units); len(units) == 0 {
		addLine(step, result.Reckoned{Tail: title})
	} else {
		step.Reckoning[0].Lead = title + ": "
	}
	found := wording.Told(step.Findings[max(0, len(step.Findings)-named):])
	if more := len(step.Findings) - named; part.Window != nil {
		found = k.window(part.Window)[0].Words
	} else if more > 0 {
		found += " " + prose.Glued("(and "+value.Plural(more, "more fact")+")")
	}
	addLine(step, result.Reckoned{Tail: "so " + found})
}

// extent counts what is inside a part.
type extent struct{ steps, cases int }

func extentOf(part *timeline.Part) (e extent) {
	for _, inner := range part.Parts {
		within := extentOf(inner)
		if e.steps, e.cases = e.steps+max(1, within.steps), e.cases+within.cases; len(inner.Parts) > 0 && !inner.IsSection() {
			e.cases++
		}
	}
	return e
}

func (e extent) String() string {
	if e.cases > 0 {
		return value.Plural(e.steps, "step") + " and " + value.Plural(e.cases, "case")
	}
	return value.Plural(e.steps, "step")
}

func (k *timekeeper) ending(absurdity *timeline.Inference) string {
	switch absurdity.Kind {
	case timeline.Overloaded:
		return "an overload " + stretchOf(absurdity.Load) + " on " + k.quote(absurdity.Load.Sources)
	case timeline.Circular:
		return "tasks that wait for each other in a circle"
	case timeline.Broken:
		return "a clash with " + k.quote(absurdity.Sources)
	}
	words := lists.Map(k.facts(absurdity.Premises...), func(fact result.Fact) string { return fact.Words })
	return "a critical path that is too long, on which " + prose.Listed(words, "and yet")
}

// quote names the first family of some statements.
func (k *timekeeper) quote(sources []timeline.Source) string {
	line := k.alike("", familiesOf(k.unitsOf(sources))[0], "")
	return "“" + wording.Cited(*line.Use) + "”" + line.Tail
}
