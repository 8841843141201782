package explanations

import (
	"errors"
	"slices"
	"strconv"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/compiler/timeline"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/describe"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/repl/internal/wording"
	"github.com/thus-lang/thus/solver/sat"
	"github.com/thus-lang/thus/solver/work"
)

// timekeeper words a proof about a schedule.
type timekeeper struct {
	*arguer
	origins map[*timeline.Inference]string // the number of the step that shows each
	// unconfirmed is true if the second proof of some step took too long.
	unconfirmed bool
}

// bySchedule gives the outline of a proof by time windows, if there is one, or as much of it as the pace allows.
func (a *arguer) bySchedule(schedule *timeline.Schedule, effort int64) (steps []*result.Step) {
	if effort == 0 || effort > work.Unlimited/scheduleEffort {
		effort = work.Unlimited / scheduleEffort
	}
	k := &timekeeper{arguer: a, origins: map[*timeline.Inference]string{}}
	next := func() *result.Step {
		steps = append(steps, &result.Step{Number: strconv.Itoa(len(steps) + 1)})
		return steps[len(steps)-1]
	}
	prover := schedule.Prover(a.Ctx, func(cases int) { a.Progress("ruling out cases", cases, 0) })
	proof, err := prover.Refute(scheduleEffort * min(effort, promptEffort))
	if proof != nil && !proof.Finished {
		if a.pace == promptlyOrNot {
			return nil
		}
		if opening := prover.Opening(); opening != nil {
			if k.tell(next(), opening); k.unconfirmed || a.err != nil {
				return nil
			} else if a.pace == firstStepOnly {
				return steps
			}
			a.show(steps)
		}
		proof, err = prover.Refute(scheduleEffort * effort)
	}
	a.note(err)
	var outline []*timeline.Part
	if proof != nil {
		outline = proof.Outline()
	}
	// That a fact follows along one path is told as well by ordinary steps, and without a supposition.
	if a.supposed != nil && steps == nil && isOnePath(outline) {
		return nil
	}
	shown := len(steps)
	for i, part := range outline {
		k.tell(next(), part)
		a.Progress("checking steps", i+1, len(outline))
	}
	switch failed := proof == nil || k.unconfirmed; {
	case failed && shown == 0:
		return nil
	case failed:
		steps = steps[:shown]
	case proof.Finished:
		return steps
	}
	if a.pace != firstStepOnly {
		a.tellSearch(next())
	}
	return steps
}

func isOnePath(outline []*timeline.Part) bool {
	return len(outline) > 0 && len(outline) <= 2 && outline[len(outline)-1].Last().Kind == timeline.Crossed && len(outline[0].Parts) == 0
}

func (k *timekeeper) tell(step *result.Step, part *timeline.Part) {
	last := part.Last()
	step.Contradiction, step.Facts, step.Derives = last.Contradicts(), k.facts(part.Premises...), k.facts(part.Findings...)
	step.Findings = step.Derives
	units := unitsBehind(part)
	switch {
	case k.err != nil || k.unconfirmed:
		return
	case part.IsSection():
		k.tellSection(step, part)
	case last.Kind == timeline.Refuted:
		k.tellCase(step, part)
	case last.Load != nil:
		k.tellLoad(step, last, units)
	case last.Kind == timeline.Circular:
		k.tellCircle(step, last, units)
	case last.Kind == timeline.Ordered:
		step.Reckoning = []result.Reckoned{k.alike("", units, "")}
		if len(step.Facts) > 0 {
			step.Reckoning = append(step.Reckoning, result.Reckoned{Lead: "and ", Facts: step.Facts})
		}
		step.Reckoning = append(step.Reckoning, result.Reckoned{Tail: "which leaves no time for the other order, so " + wording.Told(step.Findings)})
	default:
		k.tellPath(step, part)
	}
	if len(part.Parts) == 0 {
		k.confirm(part)
	}
	for _, finding := range part.Findings {
		k.origins[finding] = step.Number
	}
	step.Timing = k.timing(part)
	k.restOn(step, units)
	finishStep(step)
}

func unitsBehind(part *timeline.Part) (units []*model.Unit) {
	for _, inference := range part.Inferences {
		for _, s := range inference.Sources {
			units = append(units, s.Unit)
		}
	}
	for _, inner := range part.Parts {
		units = append(units, unitsBehind(inner)...)
	}
	return distinct(units)
}

// confirm has the search of `solve`, which shares no code with the proof, refute the opposite of a step.
func (k *timekeeper) confirm(part *timeline.Part) {
	terms, denial := k.model.Terms, k.model.Snapshot()
	formulas := lists.Map(part.Premises, func(premise *timeline.Inference) term.Formula { return premise.Finds.Formula(terms) })
	for _, inference := range part.Inferences {
		formulas = append(formulas, lists.Map(inference.Sources, func(s timeline.Source) term.Formula { return s.Formula })...)
	}
	if last := part.Last(); !last.Contradicts() {
		formulas = append(formulas, last.Finds.Formula(terms).Not())
	}
	denial.Units = []*model.Unit{{Formula: terms.And(formulas...)}}
	status, err := k.Reasoner.Of(&denial).Attempt(k.Ctx)
	if k.note(err); status == sat.Sat {
		k.note(errors.New("internal error: the two proofs of a step disagree"))
	}
	k.unconfirmed = k.unconfirmed || status == sat.Unknown
}

func (k *timekeeper) timeOf(point term.Number) describe.Time {
	return describe.TimeOf(k.model, k.model.Terms.Node(point.ID()).Var())
}

func (k *timekeeper) facts(inferences ...*timeline.Inference) []result.Fact {
	return lists.Map(inferences, func(inference *timeline.Inference) result.Fact {
		fact, gap := result.Fact{Key: result.NoKey}, inference.Finds
		name := func(point term.Number) string { return describe.VarText(k.model, k.model.Terms.Node(point.ID()).Var()) }
		switch {
		case gap.First == timeline.Zero:
			fact.Source, fact.Words = name(gap.Then)+" >= "+value.Int(gap.Least).String(), k.timeOf(gap.Then).Bound(false, gap.Least)
		case gap.Then == timeline.Zero:
			fact.Source, fact.Words = name(gap.First)+" <= "+value.Int(-gap.Least).String(), k.timeOf(gap.First).Bound(true, -gap.Least)
		default:
			fact.Source = name(gap.First) + " + " + value.Int(gap.Least).String() + " <= " + name(gap.Then)
			if fact.Words = fact.Source; gap.Least > 0 {
				fact.Words = k.timeOf(gap.First).Before(k.timeOf(gap.Then))
			}
		}
		if number := k.origins[inference]; number != "" {
			fact.From = []result.Origin{{Number: number}}
		}
		return fact
	})
}

// tellPath carries a bound along some gaps, and shows it after each.
func (k *timekeeper) tellPath(step *result.Step, part *timeline.Part) {
	add := func(entry result.Reckoned) { step.Reckoning = append(step.Reckoning, entry) }
	for _, hop := range part.Inferences {
		outside := slices.DeleteFunc(slices.Clone(hop.Premises), func(premise *timeline.Inference) bool { return slices.Contains(part.Inferences, premise) })
		if hop.Contradicts() {
			add(result.Reckoned{Lead: and(step), Facts: k.facts(outside...)})
			add(result.Reckoned{Tail: "which cannot be"})
			return
		}
		// Only the first hop takes a bound from outside, as its last premise.
		if n := len(outside); hop == part.Inferences[0] && n > 0 && n+len(hop.Sources) > 1 {
			if start := outside[n-1]; start.Kind != timeline.Declared || start.Finds.Least != 0 { // that time starts at 0 goes without saying
				add(result.Reckoned{Facts: k.facts(start)})
			}
			outside = outside[:n-1]
		}
		entry := result.Reckoned{Lead: and(step), Facts: k.facts(outside...)}
		if len(hop.Sources) > 0 {
			entry.Use = k.cite(hop.Sources[0].Unit)
		}
		if n := len(hop.Premises); n > 0 && n+len(hop.Sources) > 1 && hop.Finds.Least > hop.Premises[n-1].Finds.Least {
			entry.Tail = " " + prose.Glued("("+prose.Whole(hop.Finds.Least-hop.Premises[n-1].Finds.Least)+" apart)")
		}
		upshot := "so " + k.facts(hop)[0].Words
		if hop == part.Last() {
			add(entry)
			add(result.Reckoned{Tail: upshot})
		} else {
			entry.Tail += ", " + upshot
			add(entry)
		}
	}
}

func (k *timekeeper) tellCircle(step *result.Step, circle *timeline.Inference, units []*model.Unit) {
	if len(units) > longestListing {
		step.Reckoning = []result.Reckoned{{Tail: value.Plural(len(units), "statement") + " put one time after another"}}
		k.addListings(step, units, "which is a part of the circle")
	} else {
		for _, unit := range units {
			step.Reckoning = append(step.Reckoning, result.Reckoned{Lead: and(step), Use: k.cite(unit)})
		}
	}
	if len(step.Facts) > 0 {
		step.Reckoning = append(step.Reckoning, result.Reckoned{Lead: and(step), Facts: step.Facts})
	}
	step.Reckoning = append(step.Reckoning, result.Reckoned{Tail: "so going round puts a time " + prose.Whole(circle.Finds.Least) + " after itself, which cannot be"})
}

// tellLoad adds up what some tasks need in a stretch of time.
func (k *timekeeper) tellLoad(step *result.Step, inference *timeline.Inference, units []*model.Unit) {
	load, need := inference.Load, int64(0)
	add := func(entry result.Reckoned) { step.Reckoning = append(step.Reckoning, entry) }
	for _, like := range lists.Grouped(units, func(unit *model.Unit) source.Span { return unit.At }) {
		add(k.alike(and(step), like, ""))
	}
	for _, claim := range load.Claims {
		entry := k.claimEntry("and ", claim)
		if need += claim.Inside * claim.Need; claim.Inside < claim.Duration {
			entry.Tail += ", at least " + prose.Whole(claim.Inside) + " of that " + stretchOf(load)
		}
		add(entry)
	}
	room, who := load.Capacity*(load.To-load.From), "these "+prose.Whole(len(load.Claims))+" need "
	if len(load.Claims) == 1 {
		who = "that needs "
	}
	available := prose.Whole(room)
	if load.Capacity > 1 {
		available = prose.Glued(prose.Whole(load.To-load.From) + " × " + prose.Whole(load.Capacity) + " = " + available)
	}
	sum := "so " + stretchOf(load) + " " + who + prose.Whole(need)
	if load.Squeezed == nil {
		add(result.Reckoned{Tail: sum + ", but there is room for only " + available})
	} else {
		add(result.Reckoned{Tail: sum + " of " + available + ", which leaves " + prose.Whole(room-need)})
		add(k.claimEntry("but ", *load.Squeezed))
		add(result.Reckoned{Tail: "so to fit, " + wording.Told(step.Findings)})
	}
	if len(units) > longestListing {
		k.addListings(step, units, "so none of those pairs can run at once")
		last := addInner(step)
		last.Contradiction, last.Facts = step.Contradiction, step.Facts
		last.Reckoning = append([]result.Reckoned{{Tail: "So the tasks run one at a time"}}, slices.DeleteFunc(slices.Clone(step.Reckoning), func(e result.Reckoned) bool { return e.Use != nil })...)
		finishStep(last)
	}
}

func stretchOf(load *timeline.Load) string {
	return "between " + prose.Whole(load.From) + " and " + prose.Whole(load.To)
}

// claimEntry gives a task's window, as one fact, and its size.
func (k *timekeeper) claimEntry(lead string, claim timeline.Claim) result.Reckoned {
	entry := result.Reckoned{Lead: lead, Facts: k.facts(claim.Window...), Tail: " and takes " + prose.Whole(claim.Duration)}
	if claim.Need > 1 {
		entry.Tail += " with a need of " + prose.Whole(claim.Need)
	}
	switch len(claim.Window) {
	case 0:
		entry.Tail = "a task has a fixed time" + entry.Tail
	case 2:
		both := &entry.Facts[0]
		both.Words = k.timeOf(claim.Start).Window(claim.Window[0].Finds.Least, -claim.Window[1].Finds.Least)
		both.From, entry.Facts = append(both.From, entry.Facts[1].From...), entry.Facts[:1]
	}
	return entry
}

func (k *timekeeper) tellCase(step *result.Step, part *timeline.Part) {
	refuted := part.Last()
	supposed := k.facts(refuted.Supposition)[0]
	step.Nested = []result.Refutation{{Assume: supposed, Shows: step.Findings[0]}}
	for _, inner := range part.Parts {
		k.tell(addInner(step), inner)
	}
	step.Reckoning = []result.Reckoned{
		{Tail: "The case that " + supposed.Words + ": in " + extent(part) + " it comes to " + k.ending(refuted.Absurdity)},
		{Tail: "so " + wording.Told(step.Findings)},
	}
}

// tellSection names a section after the weightiest kind of thing in it, and gives the last of its findings.
func (k *timekeeper) tellSection(step *result.Step, part *timeline.Part) {
	for _, inner := range part.Parts {
		k.tell(addInner(step), inner)
	}
	title := "Time windows: following the tasks in their order"
	for _, inference := range part.Inferences {
		if inference.Kind == timeline.Refuted {
			title = "Further cases: ruling out one order after another"
			break
		} else if inference.Load != nil {
			title = "Time windows: following the tasks, and the load " + stretchOf(inference.Load) + " on " + k.resourceOf(inference)
		}
	}
	found := wording.Told(step.Findings[max(0, len(step.Findings)-mostFindings):])
	if len(step.Findings) > mostFindings {
		found = value.Plural(len(step.Findings), "fact") + ", among them that " + found
	} else {
		found = "that " + found
	}
	step.Reckoning = []result.Reckoned{{Tail: title}, {Tail: extent(part) + " show " + found}}
}

// extent counts what is inside a part.
func extent(part *timeline.Part) string {
	steps, cases := 0, 0
	var visit func(parts []*timeline.Part)
	visit = func(parts []*timeline.Part) {
		for _, p := range parts {
			if visit(p.Parts); len(p.Parts) == 0 {
				steps++
			} else if !p.IsSection() {
				cases++
			}
		}
	}
	if visit(part.Parts); cases > 0 {
		return value.Plural(steps, "step") + " and " + value.Plural(cases, "case")
	}
	return value.Plural(steps, "step")
}

func (k *timekeeper) ending(absurdity *timeline.Inference) string {
	if absurdity.Load != nil {
		return "an overload " + stretchOf(absurdity.Load) + " on " + k.resourceOf(absurdity)
	}
	if absurdity.Kind == timeline.Circular {
		return "tasks that wait for each other in a circle"
	}
	words := lists.Map(k.facts(absurdity.Premises...), func(fact result.Fact) string { return fact.Words })
	return "a critical path that is too long, on which " + prose.Listed(words, "and yet")
}

// resourceOf names a resource by the statements that make it one.
func (k *timekeeper) resourceOf(load *timeline.Inference) string {
	entry := k.alike("", unitsBehind(&timeline.Part{Inferences: []*timeline.Inference{load}}), "")
	return "“" + wording.Cited(*entry.Use) + "”" + entry.Tail
}
