package result

import "github.com/thus-lang/thus/lang/value"

// Balance is what a step by totals sets against each other.
type Balance struct{ Needs, Supplies []Amount }

// Amount is what some like statements ask for, or allow.
type Amount struct {
	Of   string
	Size int64
}

// Add counts an amount on one side, unless it is nothing.
func (b *Balance) Add(isSupply bool, of string, size int64) {
	switch {
	case size == 0:
	case isSupply:
		b.Supplies = append(b.Supplies, Amount{of, size})
	default:
		b.Needs = append(b.Needs, Amount{of, size})
	}
}

// Need and Supply add the sides up.
func (b *Balance) Need() int64   { return sizeOf(b.Needs) }
func (b *Balance) Supply() int64 { return sizeOf(b.Supplies) }

func sizeOf(amounts []Amount) (total int64) {
	for _, amount := range amounts {
		total += amount.Size
	}
	return total
}

func (b *Balance) record() value.Value {
	return value.Record(field("need", value.Int(b.Need())), field("supply", value.Int(b.Supply())),
		field("needs", value.ListOf(b.Needs, Amount.record)), field("supplies", value.ListOf(b.Supplies, Amount.record)))
}

func (a Amount) record() value.Value {
	return value.Record(field("of", value.Text(a.Of)), field("size", value.Int(a.Size)))
}

// Pricing is what a step finds a goal to be at best, and the rates by which it does.
type Pricing struct {
	Bound int64
	Rates []Rate
}

// Rate is how far a bound moves if a limit gives way by 1.
type Rate struct {
	Of    string
	Limit int64
	Upper bool
	Rate  float64
}

func (p *Pricing) record() value.Value {
	return value.Record(field("bound", value.Int(p.Bound)), field("rates", value.ListOf(p.Rates, func(r Rate) value.Value {
		return value.Record(field("of", value.Text(r.Of)), field("limit", value.Int(r.Limit)), field("upper", value.Bool(r.Upper)), field("rate", value.Number(r.Rate)))
	})))
}

// Timing is what a step knows of the tasks of a schedule that it speaks of.
type Timing struct {
	Tasks []Task
	// Path is true if each task has to wait for the one before it.
	Path bool
	// Load is set if the tasks are added up in a stretch of time.
	Load *Load
}

// Task is something that has a start.
type Task struct {
	Name string
	// Earliest and Latest bound its start. Either is nil if the step does not use it.
	Earliest, Latest *int64
	// Duration is 0 if the step does not use it. On a path, it is the least time to the next task.
	Duration int64
	// Need is how much of a Load's resource it takes, and Inside for how long it must do so in that stretch.
	Need, Inside int64
}

// Load is a stretch of time on a resource that has so much Capacity at any moment.
type Load struct{ From, To, Capacity int64 }

// Room is all that the stretch can hold.
func (l *Load) Room() int64 { return l.Capacity * (l.To - l.From) }

// Need is what the tasks take of the Load.
func (t *Timing) Need() (total int64) {
	for _, task := range t.Tasks {
		total += task.Need * task.Inside
	}
	return total
}

func (t *Timing) record() value.Value {
	var load value.Value = value.Null{}
	if l := t.Load; l != nil {
		load = value.Record(field("from", value.Int(l.From)), field("to", value.Int(l.To)), field("capacity", value.Int(l.Capacity)),
			field("need", value.Int(t.Need())), field("room", value.Int(l.Room())))
	}
	return value.Record(field("tasks", value.ListOf(t.Tasks, Task.record)), field("path", value.Bool(t.Path)), field("load", load))
}

func (t Task) record() value.Value {
	return value.Record(field("name", value.Text(t.Name)), field("earliest", intOrNull(t.Earliest)), field("latest", intOrNull(t.Latest)),
		field("duration", value.Int(t.Duration)), field("need", value.Int(t.Need)), field("inside", value.Int(t.Inside)))
}

func intOrNull(n *int64) value.Value {
	if n == nil {
		return value.Null{}
	}
	return value.Int(*n)
}
