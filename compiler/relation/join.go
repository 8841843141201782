package relation

import (
	"slices"

	"github.com/thus-lang/thus/lang/value"
)

// Var indexes a Binding.
type Var int

// Binding gives each variable its value, or nil while it has none.
type Binding []value.Value

// Condition is one thing that a binding must satisfy.
type Condition interface {
	// ways gives the rows that vars may take under b.
	ways(b Binding) rows
	vars() []Var
}

// rows is a list of rows that need not be spelled out. The zero value says
// that they cannot be listed until more variables are bound.
type rows struct {
	listed bool
	count  int
	at     func(i int) []value.Value // nil if there is just the short row
	short  [3]value.Value            // which takes no allocation
}

func someRows(count int, at func(i int) []value.Value) rows {
	return rows{listed: true, count: count, at: at}
}

func shortRow(a, b, c value.Value) rows {
	return rows{listed: true, count: 1, short: [3]value.Value{a, b, c}}
}

func (r *rows) row(i int) []value.Value {
	if r.at == nil {
		return r.short[:]
	}
	return r.at(i)
}

// InTable says that the variables make a row of the table.
type InTable struct {
	Table *Table
	Vars  []Var
}

// Equal says that two variables have the same value.
type Equal [2]Var

// Parts says that the last variable is the tuple of the others.
type Parts []Var

// InCollection says that one variable is an item of another.
type InCollection struct {
	Item, Collection Var
}

func (c InTable) vars() []Var      { return c.Vars }
func (c Equal) vars() []Var        { return c[:] }
func (c Parts) vars() []Var        { return c }
func (c InCollection) vars() []Var { return []Var{c.Item} }

func (c InTable) ways(b Binding) rows {
	var on columns
	pattern := make([]value.Value, len(c.Vars))
	for i, v := range c.Vars {
		if pattern[i] = b[v]; b[v] != nil {
			on |= 1 << i
		}
	}
	if on == 0 {
		return someRows(c.Table.Len(), c.Table.Row)
	}
	matching := c.Table.matching(on, pattern)
	return someRows(len(matching), func(i int) []value.Value { return c.Table.Row(int(matching[i])) })
}

func (c Equal) ways(b Binding) rows {
	v := b[c[0]]
	if v == nil {
		v = b[c[1]]
	}
	if v == nil {
		return rows{}
	}
	return shortRow(v, v, nil)
}

func (c Parts) ways(b Binding) rows {
	size := len(c) - 1
	row := make([]value.Value, len(c))
	for i, v := range c {
		row[i] = b[v]
	}
	switch parts, _ := value.Parts(row[size]); {
	case len(parts) == size:
		copy(row, parts)
	case !slices.Contains(row[:size], nil):
		row[size] = value.Tuple(row[:size:size])
	default:
		return rows{}
	}
	return someRows(1, func(int) []value.Value { return row })
}

func (c InCollection) ways(b Binding) rows {
	items, ok := b[c.Collection].(value.Sequence)
	if !ok {
		return rows{}
	}
	if set, isSet := items.(*value.Set); isSet && b[c.Item] != nil {
		row := shortRow(b[c.Item], nil, nil)
		if !set.Has(b[c.Item]) {
			row.count = 0
		}
		return row
	}
	return someRows(items.Len(), func(i int) []value.Value { return []value.Value{items.At(i)} })
}

// Join looks for the values that the wanted variables can have.
type Join struct {
	Wanted []Var
	// Step is called for each row that is tried, and reports whether to go on.
	Step func() bool
	// Visit is given each binding that is found, and reports whether to go on.
	// Some may satisfy only part of the conditions, some may repeat, and a
	// wanted variable that no condition settles is nil. None is missed.
	Visit func(Binding) bool
}

// Run extends b, always by the condition with the fewest ways, and reports
// whether it got to the end. It leaves b as it was.
func (j Join) Run(conditions []Condition, b Binding) bool {
	if !slices.ContainsFunc(j.Wanted, func(v Var) bool { return b[v] == nil }) {
		return j.Visit(b)
	}
	best, fewest := -1, rows{}
	for i, condition := range conditions {
		if ways := condition.ways(b); ways.listed && (best < 0 || ways.count < fewest.count) {
			if best, fewest = i, ways; fewest.count <= 1 {
				break // nothing is cheaper to try
			}
		}
	}
	if best < 0 {
		return j.Visit(b)
	}
	rest := slices.Delete(slices.Clone(conditions), best, best+1)
	for i := range fewest.count {
		if !j.Step() || !j.From(conditions[best].vars(), fewest.row(i), rest, b) {
			return false
		}
	}
	return true
}

// From is Run after binding vars to a row, if the row agrees with b.
func (j Join) From(vars []Var, row []value.Value, conditions []Condition, b Binding) bool {
	var room [4]Var
	bound, agrees := room[:0], true
	for i, v := range vars {
		if b[v] == nil {
			b[v], bound = row[i], append(bound, v)
		} else if !value.Same(b[v], row[i]) {
			agrees = false
		}
	}
	finished := !agrees || j.Run(conditions, b)
	for _, v := range bound {
		b[v] = nil
	}
	return finished
}
