package result

// Board is an explanation as it shows in the model's pictures. Squares are
// numbered through all the pictures, as Picture.Squares lists them.
type Board struct {
	// Pictures are drawn with nothing known.
	Pictures []Picture
	// Candidates has for each square the ways that it could turn out, if they are few enough to pencil in.
	Candidates [][]Square
	// Spots has the places that each fact or formula speaks of, by its key.
	Spots map[int][]Spot

	// Clues are all the model's clues, in the order written.
	Clues []Use
	Given []Given
	// Earlier are the other facts that the first step builds on, as one taken from the middle does.
	Earlier []Fact

	// Start is what Given and Earlier do to the pictures.
	Start []Change
	// Concluded has what each step does to them, by its number.
	Concluded map[string][]Change
	// Supposed has what each supposition does to them, by the number of its first step.
	Supposed map[string][]Change
}

// Given is a fact that holds from the start.
type Given struct {
	Fact
	By Use
}

// Spot is a place on a Board.
type Spot struct {
	Square int `json:"square"`
	// Candidate is the one that the fact states or rules out, or -1.
	Candidate int `json:"candidate"`
}

// Change is how a square looks from some moment on.
type Change struct {
	Number int
	Square Square
	// RuledOut lists some of the candidates of a square that is still open.
	RuledOut []int
}
