package report

// typesetter takes the parts of a result before they are fitted to a terminal's
// columns. So every result is on a page in the same words, with no code of its own.
type typesetter interface {
	// line takes text that is already laid out in columns.
	line(text string)
	// sentence takes running text, with what stands left of it and the place that it is cited from.
	sentence(margin string, tone style, text, at string)
	pictures([]Picture)
	explanation(*Explanation)
	opened(*Opened)
}
