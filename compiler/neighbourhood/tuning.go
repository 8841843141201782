package neighbourhood

const (
	// fewValues is the most that a variable may have to count as a choice, however it is used.
	fewValues = 32
	// mostOrderedTasks is the largest machine for which the solver decides the order of each pair.
	// Keeping all those orders spares it that; of any other resource only neighbours are kept in order.
	mostOrderedTasks = 60
	// firstSize is how many decisions a kind of neighbourhood frees before it has learnt better.
	firstSize = 40
	// slowestChange is the least factor by which a size follows a search that was too easy or too hard.
	slowestChange = 1.08
)
