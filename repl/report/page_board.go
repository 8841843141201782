package report

// Board is the pictures of a model, with the facts that each square shows.
type Board struct{}
