package result

// Question is the remark that comes before an answer on a page, where the program is not in sight.
type Question struct {
	Remark
	Text string // as written
	// About is set on the first question only.
	About *About
	// Added and Removed are how the model differs from that of the question before.
	Added, Removed Some
}

// Some is the first few of Count statements.
type Some struct {
	Uses  []Use
	Count int
}

// About introduces a model to someone who has not read it.
type About struct {
	Title string   `json:"title"`
	Story []string `json:"story,omitempty"`
	Rules []string `json:"rules,omitempty"`
}

// Outline says what can be done with a model.
type Outline struct {
	About
	HasUnknowns bool `json:"hasUnknowns"`
	// IsPuzzle is true if it has a view, and squares that take entries.
	IsPuzzle bool     `json:"isPuzzle"`
	Clues    []string `json:"clues,omitempty"`
	Games    []Game   `json:"games,omitempty"`
	// Modules are the standard ones that it uses itself.
	Modules []string `json:"modules,omitempty"`
	// Objective is the model's last `minimize` or `maximize`, as written.
	Objective string `json:"objective,omitempty"`
}

// Game is a game that is ready to be played, in source syntax.
type Game struct {
	Subject string `json:"subject"`
	Using   string `json:"using,omitempty"`
}
