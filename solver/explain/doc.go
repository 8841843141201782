// Package explain finds the simplest steps by which facts follow from a theory.
//
// # Use
//
// A [Problem] is a CNF cut into units, each with a cost. [New] prepares it, and
// every question names the given facts anew, so facts may come and go while the
// [Explainer] keeps what it has worked out. When the units change, make another.
//
//	Explain    cheapest step after cheapest step, to all consequences or the contradiction
//	Hint       the first of those steps that is not routine
//	Uses       every step that some techniques offer
//	Why        only the steps that one goal rests on
//	Conflict   a cheapest set of units and givens that cannot all hold
//
// [Sets] lists all conflicts and repairs, the cheapest first, with any solver as its test.
//
// A [Step] cites units and known facts, and costs the units' costs plus one for
// each fact. [Step.Nested] and [Step.Open] break a hard step into refutations,
// and [Step.PartsUsed] narrows a large unit to the instances that matter. Every
// step that the searches find is proved again by gophersat before it is handed
// out. A call whose context ends returns its error and leaves the Explainer sound.
//
// # Design
//
// A step to a fact must rule out every counter-model: it must cite a unit or a
// fact that the model breaks. So a cheapest step is a cheapest hitting set, and
// the models are found as they are needed (Gamba, Bogaerts and Guns, JAIR 2023).
// Four things make that fast here.
//
// Counter-models are local. A probe starts from a solution, flips the fact, and
// mends only the clauses of the chosen units that this breaks. Its cost does not
// depend on the size of the problem, and a model is stored as the atoms it flips.
//
// Units come first. The search branches over units with all known facts in
// force, and counts facts only for a set of units that is enough. Units weigh far
// more than facts, so mixing the two would ruin the bounds.
//
// Each open fact has a proved lower bound on the cost of its steps. Only the fact
// with the lowest bound is worked on, so none is searched beyond the cost of the
// step that wins.
//
// Lower bounds last. A new fact resets one only if a counter-model in its proof flips
// that fact's atom. Most steps therefore disturb few others.
//
// When the effort runs out, an approximation trims rough refutations and takes the
// lightest. Answers to a goal, nested refutations among them, are found by a route.
// A contradiction that clause learning cannot reach is left to a [Shortcut].
//
// A [Technique] proposes steps at a cost of its own (technique.go), which are
// proved and trimmed like any other (prove.go). One is built in: the search for
// chains of implications (chain.go).
//
// # Layers
//
// Each embeds the one before it.
//
//	layout   which clauses bear on each variable; cuts out scopes and excerpts
//	index    every clause by owner and by literal
//	theory   the whole problem in one CDCL solver
//	probe    local search for models near a reference assignment
//	state    the known facts, and a target for each open one; chooses a move
//	route    the moves to one goal; an opener runs one inside a step's scope
package explain
