package report

// Board is what a page needs in order to draw an explanation step by step.
type Board struct {
	Given []Given
	// Clues are all the model's clues, in the order written.
	Clues []Use
	// NewCanvas starts a drawing on which nothing is known.
	NewCanvas func() Canvas
}

// Given is a fact that holds from the start.
type Given struct {
	Fact
	By Use
}

// Canvas draws a model's pictures as facts come and go. Facts and formulas go
// by their keys. Squares are numbered in reading order through all the
// pictures, leaving out the gaps.
type Canvas interface {
	// Blank gives the pictures with nothing known.
	Blank() []Picture
	// Candidates gives each way that a square could turn out, if there are few enough to pencil in.
	Candidates(square int) []Square
	// Locate finds the squares that a fact or a formula speaks of.
	Locate(key int) []Spot

	// Learn adds a fact, and lists the squares that may look different for it.
	Learn(key int) []int
	// Forget takes back the fact that was learned last.
	Forget(key int)
	// Draw gives a square as it now stands, and if it is open, the candidates that are ruled out.
	Draw(square int) (drawn Square, ruledOut []int)
}

// Spot is a place on a Canvas.
type Spot struct {
	Square int `json:"square"`
	// Candidate is the one that the fact rules out, or -1.
	Candidate int `json:"candidate"`
}
