package result

import "github.com/thus-lang/thus/lang/value"

// Use is a statement that an answer cites.
type Use struct {
	Kind string // given, rule, clue or derive
	Text string // its label, or else its source
	At   string // file:line
	// Unit tells apart statements with the same Text and At, and is 0 where there are no others.
	Unit int
	// Standard is true of a statement in a standard module, whose place a step does not show.
	Standard bool
	// Again is true of a clue that an earlier step of the explanation has cited.
	Again bool
	// Heading is what that step called it, such as "Clue 2", if anything.
	Heading string
	// Words is how it reads, where that is better than Text: a given fact through `says`.
	Words string
	// Instances are the cases of a large statement that were really used.
	Instances []string
	// Keys are the formulas of what was used, by which a Board finds the squares it speaks of.
	Keys []int
}

func usesRecord(uses []Use) value.Value {
	return value.ListOf(uses, func(use Use) value.Value { return useRecord(use) })
}

func useRecord(use Use) *value.Map {
	fields := value.Record(field("kind", value.Text(use.Kind)), field("text", value.Text(use.Text)), field("at", value.Text(use.At)))
	if use.Unit != 0 {
		fields.Put(value.Text("unit"), value.Int(use.Unit))
	}
	return fields
}

// Conflict is the answer to `conflict`.
type Conflict struct {
	Satisfiable bool
	Uses        []Use
	Cheapest    bool // proved so
}

func (*Conflict) Query() string { return "conflict" }

func (r *Conflict) Record() *value.Map { return record("uses", usesRecord(r.Uses)) }

// Repair is the answer to `repair`.
type Repair struct {
	// Hopeless is true when nothing that can be dropped helps.
	Hopeless bool
	Drop     []Use
	// Cost is that of the dropped statements if their author has priced any, and otherwise 0.
	Cost     int
	Cheapest bool // proved so
	// Reason is set if only entries are dropped, and shows why the first cannot stand.
	Reason *Explanation
}

func (*Repair) Query() string { return "repair" }

func (r *Repair) Record() *value.Map { return record("drop", usesRecord(r.Drop)) }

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
