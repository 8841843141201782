package sat

// clauseRef is the offset of a clause in the arena.
type clauseRef int32

// arena holds the clauses of three or more literals end to end, each behind a
// header. The first two literals of a clause are the watched ones, and a
// clause that is a reason has the literal it implied first.
type arena []Lit

// The words of a clause's header.
const (
	sizeWord   = iota
	cursorWord // where the last search for a new watch ended; during compaction, the new offset
	glueWord   // 0 for a given clause; for a learnt one, the number of levels it spans
	usedWord   // the conflict in which a learnt clause last took part
	headerSize
)

// deletedGlue marks a clause that the next compaction removes.
const deletedGlue = -1

func (a *arena) add(lits []Lit, glue int32) clauseRef {
	ref := clauseRef(len(*a))
	*a = append(append(*a, Lit(len(lits)), 2, Lit(glue), 0), lits...)
	return ref
}

func (a arena) lits(c clauseRef) []Lit {
	return a[c+headerSize : c+headerSize+clauseRef(a[c+sizeWord])]
}

func (a arena) next(c clauseRef) clauseRef { return c + headerSize + clauseRef(a[c+sizeWord]) }
func (a arena) end() clauseRef             { return clauseRef(len(a)) }

func (a arena) glue(c clauseRef) int32          { return int32(a[c+glueWord]) }
func (a arena) setGlue(c clauseRef, glue int32) { a[c+glueWord] = Lit(glue) }
func (a arena) learnt(c clauseRef) bool         { return a.glue(c) > 0 }
func (a arena) deleted(c clauseRef) bool        { return a.glue(c) == deletedGlue }

// touch records that c took part in the given conflict.
func (a arena) touch(c clauseRef, conflict int64) { a[c+usedWord] = Lit(conflict) }

// idle is the number of conflicts since c was touched. The subtraction wraps
// as the stamp does.
func (a arena) idle(c clauseRef, conflict int64) int32 { return int32(Lit(conflict) - a[c+usedWord]) }

// planCompaction notes in each live clause where compact will put it.
func (a arena) planCompaction() {
	to := clauseRef(0)
	for c := clauseRef(0); c < a.end(); c = a.next(c) {
		if !a.deleted(c) {
			a[c+cursorWord] = Lit(to)
			to += a.next(c) - c
		}
	}
}

// destination is valid between planCompaction and compact.
func (a arena) destination(c clauseRef) clauseRef { return clauseRef(a[c+cursorWord]) }

// compact slides the live clauses over the deleted ones.
func (a arena) compact() arena {
	kept := a[:0]
	for c := clauseRef(0); c < a.end(); {
		next := a.next(c)
		if !a.deleted(c) {
			a[c+cursorWord] = 2
			kept = append(kept, a[c:next]...)
		}
		c = next
	}
	return kept
}
