package reason

import "github.com/thus-lang/thus/compiler/model"

// Budgets are counts of the solver's work, so no answer depends on the machine.
const (
	// smallBudget, a few milliseconds' worth, is spent on what is only nice to know.
	smallBudget = 300_000
	// easyWorkPerTerm is about what a look at a model's totals and symmetry takes for
	// each term and variable. Plain search gets as much first, so that the look never dominates.
	easyWorkPerTerm = 40
	// multiplicationsPerWork is how many take the time of a unit of the solver's work.
	multiplicationsPerWork = 12
	// firstTurn is the work of a Refuter's search in round 0, about that of the explainer's own.
	firstTurn = 30 * smallBudget
	// mostDoublings keeps a budget that doubles with each round from overflowing.
	mostDoublings = 32

	// maxSumClauses is the most literals that a prover may spend on writing sums as
	// clauses. Past that, building it takes longer than most proofs.
	maxSumClauses = 2_000_000
	// maxCases is the most values of an objective that are tried one by one, each with its own symmetry.
	maxCases = 64
	// mostMends is the most variables that are tried in mending a witness. Each try may
	// check the whole model, so a few cost about what asking the solver does.
	mostMends = 4
)

// easyBudget is the work within which a problem of so many SAT variables counts as easy.
func easyBudget(m *model.Model, vars int) int64 {
	return 3*smallBudget + easyWorkPerTerm*int64(vars+m.Terms.Size())
}
