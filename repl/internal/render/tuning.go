package render

// Widths, in columns.
const (
	// defaultWidth is that of text which is not on a terminal. Longer lines are hard to read, so no sentence takes more.
	defaultWidth = 100
	// leastWidth is assumed of any terminal, since steps do not fit in less.
	leastWidth = 40
	// leastGap keeps a place at the right margin from running into its sentence.
	leastGap = 2
	// frameGap is wider than any gap within a picture, so that frames stand apart.
	frameGap = 3
	// widestColumn keeps one long cell from pushing all the rows of a table aside.
	widestColumn = 70
	// longestGluedTerm is the most between brackets that is never broken. More would leave lines ragged.
	longestGluedTerm = 16
	// longestEntry is the most that a hint offers to be pasted.
	longestEntry = 400
	// sourceColumns is enough of a statement to know it by, and leaves room for its figures.
	sourceColumns = 40
)

// Lists that are only a pointer to where to look are cut to a screen or less.
const (
	shownStatements = 20 // in the statistics
	mostBroken      = 5  // by the best state of a local search
)

// shownChanges is about a screen of the differences between two solutions.
const shownChanges = 24

// shownChoices is the rows past which unknowns that have lost no value are only counted.
const shownChoices = 50

// mostSupposed is the phrases that still read well after "If".
const mostSupposed = 3

// mostValuesListed keeps what is left to an unknown on one line.
const mostValuesListed = 10

// An account has about accountLines for its clashes, and gives up to listedClashes of the cheaper ones a line each.
const accountLines, listedClashes = 48, 15

// It writes out a sum of up to shownFigures, and lists up to shownInClash wishes, and shownAlike statements from one place.
const shownFigures, shownInClash, shownAlike = 20, 14, 4

// offeredWishes is a row or two of buttons, and drawnRepairs keeps `repair all` from filling a page with pictures.
const offeredWishes, drawnRepairs = 6, 5

// draftSteps is as much of an explanation under way as can be read before it moves on.
const draftSteps = 8

// Conflicts and repairs.
const (
	// shownAlikeSets of one kind are told as they are found, or shownAlikeLines if each is one statement. The rest are summed up at the end.
	shownAlikeSets, shownAlikeLines = 5, 8
	// shownMoves is the most changes to the limits of one statement that are spelled out.
	shownMoves = 4
	// Like statements stand together once there are leastGrouped of them. Those with labels of their own do so
	// only in a list of more than longestPlainList, and then shownTogether of them are named.
	leastGrouped, longestPlainList, shownTogether = 3, 8, 12
)

// mostLanes keeps a chart of amounts within a screen.
const mostLanes = 16
