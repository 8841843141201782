package report

import (
	"github.com/mattn/go-runewidth"

	"github.com/thus-lang/thus/lang/value"
)

// Use is a statement that an answer cites.
type Use struct {
	Kind string // given, rule, clue or derive
	Text string // its label, or else its source
	At   string // file:line
	// Standard is true of a statement in a standard module, whose place a step does not show.
	Standard bool
	// Words is how it reads, where that is better than Text: a given fact through `says`.
	Words string
	// Instances are the cases of a large statement that were really used.
	Instances []string
	// Keys are the formulas of what was used, by which a Canvas finds the squares it speaks of.
	Keys []int
}

func usesRecord(uses []Use) value.Value {
	return value.ListOf(uses, func(use Use) value.Value {
		return value.Record(field("kind", value.Text(use.Kind)), field("text", value.Text(use.Text)), field("at", value.Text(use.At)))
	})
}

func (use Use) words() string {
	const longest = 400 // an unlabelled statement can be a page long
	if use.Words != "" {
		return use.Words
	}
	return runewidth.Truncate(use.Text, longest, " ...")
}

func (p *printer) uses(uses []Use) {
	for _, use := range uses {
		p.cite("  - ", "    ", strong, use.words(), use.At)
	}
}

// Conflict is the answer to `conflict`.
type Conflict struct {
	Satisfiable bool
	Uses        []Use
	Cheapest    bool // proved so
}

func (*Conflict) Query() string        { return "conflict" }
func (r *Conflict) Record() *value.Map { return record("uses", usesRecord(r.Uses)) }

const backgroundFails = "The statements of cost 0 cannot hold even on their own."

func (r *Conflict) write(p *printer) {
	if r.Satisfiable {
		p.say("There is no conflict: the model has a solution.")
		return
	}
	if r.writeSet(p); !r.Cheapest && len(r.Uses) > 0 {
		p.sayIn(notice, "A simpler conflict may exist.")
	}
}

func (r *Conflict) writeSet(p *printer) {
	switch len(r.Uses) {
	case 0:
		p.say(backgroundFails)
	case 1:
		p.say("This cannot hold:")
	default:
		p.say("These cannot all hold:")
	}
	p.uses(r.Uses)
}

// Repair is the answer to `repair`.
type Repair struct {
	// Hopeless is true when nothing that can be dropped helps.
	Hopeless bool
	Drop     []Use
	Cost     int
	Cheapest bool // proved so
}

func (*Repair) Query() string        { return "repair" }
func (r *Repair) Record() *value.Map { return record("drop", usesRecord(r.Drop)) }

func (r *Repair) write(p *printer) {
	switch {
	case r.Hopeless:
		p.say("Dropping does not help. " + backgroundFails)
		return
	case len(r.Drop) == 0:
		p.say("There is nothing to repair: the model has a solution.")
		return
	case len(r.Drop) == 1:
		p.say("There is a solution without this:")
	default:
		p.say("There is a solution without these:")
	}
	p.uses(r.Drop)
	if cost := "That gives up a cost of " + whole(r.Cost); r.Cheapest {
		p.say(cost + ", the least that will do.")
	} else {
		p.sayIn(notice, cost+"; less may do.")
	}
}

// Redundant is the answer to `redundant`.
type Redundant struct {
	Satisfiable bool
	// Ambiguous is true when the model is known to have several solutions.
	Ambiguous bool
	// Uses can each be dropped, one at a time, without letting in a new solution.
	Uses []Use
	// Together can all be dropped at once.
	Together []Use
}

func (*Redundant) Query() string { return "redundant" }

func (r *Redundant) Record() *value.Map {
	return value.Record(field("uses", usesRecord(r.Uses)), field("drop", usesRecord(r.Together)))
}

func (r *Redundant) write(p *printer) {
	switch {
	case !r.Satisfiable:
		writeNoSolution(p, nil)
	case len(r.Uses) == 0:
		p.say("Every clue and given is needed.")
	case len(r.Uses) == 1:
		p.say("This follows from the rest, so it is not needed:")
		p.uses(r.Uses)
	case len(r.Uses) == len(r.Together):
		p.say("These follow from the rest, so they are not needed:")
		p.uses(r.Uses)
	default:
		p.say("Each of these follows from the rest, so any one can go:")
		p.uses(r.Uses)
		p.skip()
		p.say("They cannot all go. This much can, at once:")
		p.uses(r.Together)
	}
	if r.Ambiguous {
		p.sayIn(notice, "There is more than one solution.")
	}
}
