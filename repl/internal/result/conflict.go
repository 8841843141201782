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
	// Case has the values of the loop variables, where only those tell it from others: "p = 3".
	Case string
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

// Conflict is the answer to `conflict`. It has no Sets if there is a solution.
type Conflict struct {
	Sets []Clash
	// Several is true if more than one was asked for, and Complete if it is proved that there is no other.
	Several, Complete bool
}

// Clash is some statements that cannot all hold.
type Clash struct {
	Uses     []Use
	Cheapest bool // of those not listed before it; proved so
	Kinship
}

// Kinship places a conflict or a repair among those whose statements come from the same lines.
type Kinship struct {
	First   int // the index of the first of them
	Earlier int // how many are listed before this one
}

func (*Conflict) Query() string { return "conflict" }

// Uses is the first set, if there is one.
func (r *Conflict) Uses() []Use {
	if len(r.Sets) == 0 {
		return nil
	}
	return r.Sets[0].Uses
}

func (r *Conflict) Record() *value.Map {
	all := value.ListOf(r.Sets, func(set Clash) value.Value { return usesRecord(set.Uses) })
	return value.Record(field("uses", usesRecord(r.Uses())), field("conflicts", all), field("complete", value.Bool(r.Complete || len(r.Sets) == 0)),
		field("cheapest", value.ListOf(r.Sets, func(set Clash) value.Value { return value.Bool(set.Cheapest) })))
}

// Repair is the answer to `repair`. It has no Ways if there is a solution, or if it is Hopeless.
type Repair struct {
	Ways []Way
	// Several is true if more than one was asked for, and Complete if it is proved that there is no other.
	Several, Complete bool
	// Keeping is what each way makes true, if anything was asked for.
	Keeping string
	// Hopeless is true when nothing that can be dropped helps. Firm then has the statements that stand in the way.
	Hopeless bool
	Firm     []Use
	// Reason is set if only entries are dropped, and shows why the first cannot stand.
	Reason *Explanation
}

// Way is some statements without which there is a solution.
type Way struct {
	Drop []Dropped
	// Entries is true if they are all the work of whoever solves a puzzle.
	Entries bool
	// Cost is that of the dropped statements if their author has priced any, and otherwise 0.
	Cost     int
	Cheapest bool // of those not listed before it; proved so
	// MaySpare is true unless it is proved that each of them has to go.
	MaySpare bool
	Kinship
	// Kept is the source of what it makes true, if anything was asked for.
	Kept string
	// Example is a solution without them, in the pictures that they speak of.
	Example Lazy[[]Picture]
}

// Dropped is a statement that a repair gives up.
type Dropped struct {
	Use
	// By is how far its limits have to give, or 0 if it has to go altogether. Least is true if less is proved too little.
	By    int64
	Least bool
	// Moves are changes to its limits that are enough.
	Moves []Move
	// Exceptions names the cases of its `forall` that have to go, if it has no By and the others can stay.
	// Exempt has their places among its cases, counted from 1.
	Exceptions string
	Exempt     []int
	// Instead is what an unknown whose value is dropped can be.
	Instead string
}

// Move is a change to a limit.
type Move struct {
	From, To int64
	// Capacity is true of that of a resource.
	Capacity bool
	// Sides has the sources of two unknown amounts that are compared. To and From are then what they come to.
	Sides []string
	// Cases names the values of the statement's variables for which it is needed, but for Unnamed more.
	Cases   string
	Unnamed int
}

func (*Repair) Query() string { return "repair" }

// Drop is the first way, if there is one.
func (r *Repair) Drop() []Dropped {
	if len(r.Ways) == 0 {
		return nil
	}
	return r.Ways[0].Drop
}

func (r *Repair) Record() *value.Map {
	all := value.ListOf(r.Ways, func(way Way) value.Value { return dropRecord(way.Drop) })
	return value.Record(
		field("drop", dropRecord(r.Drop())), field("repairs", all),
		field("minimal", value.ListOf(r.Ways, func(way Way) value.Value { return value.Bool(!way.MaySpare) })),
		field("complete", value.Bool(r.Complete || len(r.Ways) == 0)), field("hopeless", value.Bool(r.Hopeless)), field("firm", usesRecord(r.Firm)),
		field("cheapest", value.ListOf(r.Ways, func(way Way) value.Value { return value.Bool(way.Cheapest) })),
		field("costs", value.ListOf(r.Ways, func(way Way) value.Value { return value.Int(way.Cost) })),
	)
}

// Program is the statements that apply the repair, whatever has been asked since.
func (w Way) Program() string {
	program := "relax " + value.ListOf(w.Drop, func(d Dropped) value.Value { return d.cited() }).String()
	if w.Kept != "" {
		program += "; tell " + w.Kept
	}
	return program
}

// cited has the fields that `relax` reads.
func (d Dropped) cited() *value.Map {
	fields := useRecord(d.Use)
	if fields.Put(value.Text("by"), value.Null{}); d.By > 0 {
		fields.Put(value.Text("by"), value.Int(d.By))
	}
	fields.Put(value.Text("exceptions"), textOrNull(d.Exceptions))
	fields.Put(value.Text("exempt"), value.ListOf(d.Exempt, func(place int) value.Value { return value.Int(place) }))
	return fields
}

func dropRecord(drop []Dropped) value.Value {
	return value.ListOf(drop, func(d Dropped) value.Value {
		fields := d.cited()
		fields.Put(value.Text("least"), value.Bool(d.Least))
		fields.Put(value.Text("moves"), value.ListOf(d.Moves, func(m Move) value.Value {
			return value.Record(field("from", value.Int(m.From)), field("to", value.Int(m.To)), field("cases", value.Text(m.Cases)),
				field("unnamed", value.Int(m.Unnamed)), field("sides", value.Texts(m.Sides)))
		}))
		fields.Put(value.Text("instead"), textOrNull(d.Instead))
		return fields
	})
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
