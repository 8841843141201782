package sat

// A builder writes structured formulas.
type builder struct {
	CNF
	vars int
	over []Var
}

// helper is a new variable that is not projected.
func (b *builder) helper() Lit {
	b.vars++
	return Var(b.vars - 1).Lit()
}

func (b *builder) unknowns(n int) []Lit {
	lits := make([]Lit, n)
	for i := range lits {
		lits[i] = b.helper()
		b.over = append(b.over, lits[i].Var())
	}
	return lits
}

func (b *builder) atMostOne(lits []Lit) {
	for i, l := range lits {
		for _, earlier := range lits[:i] {
			b.Add(l.Not(), earlier.Not())
		}
	}
}

// choices makes n functions with that many values each.
func (b *builder) choices(n, values int) [][]Lit {
	rows := make([][]Lit, n)
	for i := range rows {
		rows[i] = b.unknowns(values)
		b.Add(rows[i]...)
		b.atMostOne(rows[i])
	}
	return rows
}

func (b *builder) differ(x, y []Lit, offset int) {
	for i := max(0, -offset); i < min(len(x), len(y)-offset); i++ {
		b.Add(x[i].Not(), y[i+offset].Not())
	}
}

func pigeons(n, holes int) *CNF {
	var b builder
	sits := b.choices(n, holes)
	for i := range sits {
		for j := range i {
			b.differ(sits[i], sits[j], 0)
		}
	}
	return &b.CNF
}

func queens(n int) *builder {
	b := new(builder)
	rows := b.choices(n, n)
	for i := range rows {
		for j := range i {
			for _, offset := range []int{0, i - j, j - i} {
				b.differ(rows[i], rows[j], offset)
			}
		}
	}
	return b
}

// gridColourings numbers the cells row by row.
func gridColourings(rows, columns, colours int) *builder {
	b := new(builder)
	cells := b.choices(rows*columns, colours)
	for i := range cells {
		if i%columns > 0 {
			b.differ(cells[i], cells[i-1], 0)
		}
		if i >= columns {
			b.differ(cells[i], cells[i-columns], 0)
		}
	}
	return b
}

// tally returns literals of which the i-th is true if more than i inputs are.
// Nothing forces one false, so these helpers are not determined.
func (b *builder) tally(inputs []Lit) []Lit {
	if len(inputs) == 1 {
		return inputs
	}
	left, right := b.tally(inputs[:len(inputs)/2]), b.tally(inputs[len(inputs)/2:])
	sums := make([]Lit, len(inputs))
	for i := range sums {
		sums[i] = b.helper()
	}
	for i, l := range left {
		b.Add(l.Not(), sums[i])
		for j, r := range right {
			b.Add(l.Not(), r.Not(), sums[i+j+1])
		}
	}
	for j, r := range right {
		b.Add(r.Not(), sums[j])
	}
	return sums
}

func (b *builder) atMost(k int, inputs []Lit) { b.Add(b.tally(inputs)[k].Not()) }

func exactly(k, n int) *builder {
	b := new(builder)
	inputs := b.unknowns(n)
	b.atMost(k, inputs)
	for i := range inputs {
		inputs[i] = inputs[i].Not()
	}
	b.atMost(n-k, inputs)
	return b
}

// lessOrEqual compares two numbers of that many bits, numbered one after the other.
func lessOrEqual(bits int) *builder {
	b := new(builder)
	x, y := b.unknowns(bits), b.unknowns(bits)
	lower := b.helper()
	for i := range bits {
		holds := b.helper()
		b.Add(holds.Not(), x[i].Not(), y[i])
		b.Add(holds.Not(), x[i].Not(), lower)
		b.Add(holds.Not(), y[i], lower)
		lower = holds
	}
	b.Add(lower)
	return b
}

// rota has people who work at most three days of seven, and never on the day
// that is chosen as everyone's holiday. They are independent only once it is.
func rota(people int) *builder {
	b := new(builder)
	weeks := make([][]Lit, people)
	for i := range weeks {
		weeks[i] = b.unknowns(7)
		b.atMost(3, weeks[i])
	}
	holiday := b.choices(1, 7)[0]
	for _, week := range weeks {
		b.differ(week, holiday, 0)
	}
	return b
}
