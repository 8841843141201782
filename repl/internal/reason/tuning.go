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
	// thoroughTest is the work of a search for a solution that a repair or a conflict waits for. One that only just fits is hard to find.
	thoroughTest = 3 * firstTurn
	// Such a test gets mendingBase steps of local search, and mendingWork more for each unit of an easy budget. A larger rota is seldom tighter.
	mendingBase, mendingWork = 80 * smallBudget, 2
	// mostHalvings leaves a method that keeps failing enough to win its budget back.
	mostHalvings = 5
	// keptSolutions is how many earlier solutions a test looks at before it searches.
	keptSolutions = 200
	// narrowingTurns, in easy budgets, is spent on confining a repair to few cases of its statements.
	narrowingTurns = 3
	// mostNarrowed is the most statements of a repair for which that is tried. A longer one is no matter of exceptions.
	mostNarrowed = 3
	// mostDoubts is the tests without an answer after which a repair's limits give as far as the last solution needs.
	mostDoubts = 2
	// mostDoublings keeps a budget that doubles with each round from overflowing.
	mostDoublings = 32

	// maxSumClauses is the most literals that a prover may spend on writing sums as
	// clauses. Past that, building it takes longer than most proofs.
	maxSumClauses = 2_000_000
	// mostMends is the most variables that are tried in mending a witness. Each try may
	// check the whole model, so a few cost about what asking the solver does.
	mostMends = 4
)

// The search for an optimum.
const (
	// turnsPerDoubling sets the length of a turn. Each starts the solver's restarts afresh, so they must grow.
	turnsPerDoubling = 8
	// The shares of the work that the tactics get while none is making headway.
	descentShare, coresShare, probesShare, proofShare, neighbourhoodsShare, mendingShare, pricingShare = 4, 3, 1, 3, 4, 3, 3
	// symmetryShare is that of a prover with the symmetry broken, without which such a proof is hopeless.
	symmetryShare = 20
	// leastPatience is the part of its share that a tactic keeps, however long ago it last paid.
	leastPatience = 0.25
	// The one that makes most headway has its share multiplied by 1 + headwayBonus, unless that is less than slightHeadway.
	headwayBonus, slightHeadway = 10, 0.05
	// worthOfBounds discounts a rise of the bound, since people want a better solution more.
	worthOfBounds = 0.25
	// fading makes the ledger forget a turn's work within some tens of turns.
	fading = 0.97
	// The easy budgets that pass before a tactic starts, so that a quick search never pays to set it up.
	mendingDelay, pricingDelay, proofDelay, probesDelay, neighbourhoodsDelay = 1, 1, 2, 5, 6
	// Prices start on the debts if the cores have closed coresLead times the gap that is left.
	coresLead = 3
	// pricingTurns, in easy budgets, is the least that prices are sought at a time, since they say little until they have nearly settled.
	pricingTurns = 4
	// mendingWorkPerTerm, for each easy budget that has been spent, keeps a try at mending a small model short.
	mendingWorkPerTerm = 60
	// stepsPerWork is how many steps of mending take the time of a unit of the solver's work.
	stepsPerWork = 4
	// workPerLiteral is what encoding a literal takes, in units of the solver's work.
	workPerLiteral = 4
	// strideGrowth is the factor by which a stride of the descent grows or shrinks. A solution costs about as much as a failed guess.
	strideGrowth = 4
	// probesPerTurn keeps a probe short: a bound that is hard to prove is seldom worth it.
	probesPerTurn = 4
	// maxCases is the most values of an objective that are tried one by one, each with its own symmetry.
	maxCases = 64
	// mostSteps is the most values of a part of a sum that is split into penalties.
	mostSteps = 64
	// shrinkBudget is the work of each try to leave a member out of a core.
	shrinkBudget = smallBudget / 30
	// A neighbourhood gets few conflicts, since many small searches beat a few large ones, but more as they stop paying.
	firstConflicts, fruitlessPerConflict = 40, 2
	// mostPerNeighbourhood, in easy budgets, ends one that has many solutions and few conflicts.
	mostPerNeighbourhood = 10
	// nearnessTurns, in easy budgets, is spent on bringing a best solution nearer to an earlier one.
	nearnessTurns = 12
	// Reports begin after quietTurns easy budgets, and the work grows by reportGrowth between them.
	quietTurns, reportGrowth = 10, 1.4
)

// The account of an optimum.
const (
	// The easy budgets that are spent on cores. Those of an objective that do not come soon are too many to read.
	wishesTurns, objectiveTurns = 30, 4
	// groundsTurns is spent on narrowing down each clash.
	groundsTurns = 20
	// mostClashes of mostInClash parts each can still be read, and fewClashes more easily than one step with rates.
	fewClashes, mostClashes, mostInClash = 3, 12, 8
)

// easyBudget is the work within which a problem of so many SAT variables counts as easy.
func easyBudget(m *model.Model, vars int) int64 {
	return 3*smallBudget + easyWorkPerTerm*int64(vars+m.Terms.Size())
}
