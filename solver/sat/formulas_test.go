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
