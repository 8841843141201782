package sat

// Var is a propositional variable, numbered from 0.
type Var int32

// Lit is a variable or its negation. The two literals of a variable are
// neighbours, so a Lit indexes an array directly.
type Lit int32

// Lit is the literal that holds when v is true.
func (v Var) Lit() Lit { return Lit(v << 1) }

// Var is the variable that l speaks of.
func (l Lit) Var() Var { return Var(l >> 1) }

// Not is the opposite literal.
func (l Lit) Not() Lit { return l ^ 1 }

// Negative reports whether l holds when its variable is false.
func (l Lit) Negative() bool { return l&1 == 1 }
