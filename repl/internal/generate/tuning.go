package generate

// Work is counted in tries. One is a draft that had to be explained.
const (
	// DefaultTries is the work on one puzzle before giving up: a minute or so.
	DefaultTries = 200
	// skimCost is about what a draft takes that is turned down without an explanation.
	// That is mostly its thinning, which past usualClues grows with their square.
	skimCost   = 0.05
	usualClues = 80
	// ambiguityCost is about what one takes that has several solutions, since its recipe mostly has to be run again.
	ambiguityCost = 0.25
	// triesBeforeEasing is the work spent on drafts from which no clue can go at all. After
	// it, one that is too hard gets back the clues that it needs to be easy enough.
	triesBeforeEasing = 5
	// triesWithSkims is the work after which skims are no longer trusted to turn a level down.
	triesWithSkims = 50
	// easingCost is what easing counts as. It explains the draft some tens of times, but seldom to the end.
	easingCost = 10
)

// lineWidth is the longest line of a model that is not broken up.
const lineWidth = 110
