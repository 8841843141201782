package result

// Sheet is a model's pictures as a puzzle to fill in. Its squares are numbered as a Board's are.
type Sheet struct {
	// Pictures are drawn with nothing known, and Known is what the given facts do to them.
	Pictures []Picture
	Known    []Change
	// Slots has nil for each square that takes no entry.
	Slots []*Slot
}

// Slot is a square that shows one unknown. With no Entries, that is a number of too many values to list.
type Slot struct {
	Unknown string
	Entries []Entry
}

// Entry is one way for a square to look, with what that says and its opposite, in source syntax.
type Entry struct {
	Square       Square
	Fact, Denial string
	// Barred is true if the background rules it out in so many words, as it does a 0 that stands for a block.
	Barred bool
}

// Field is an unknown as a line of a form.
type Field struct {
	Unknown string `json:"unknown"`
	Symbol  string `json:"symbol"`
	// Words is how a predicate reads when it holds, if its author has said.
	Words   string `json:"words,omitempty"`
	Derived bool   `json:"derived,omitempty"`
	// Options is empty for a wide integer, which has Bounds.
	Options []FieldValue `json:"options,omitempty"`
	Bounds  []int64      `json:"bounds,omitempty"`
}

// FieldValue is one value of a Field, with the facts that it is taken and that it is not, in source syntax.
type FieldValue struct {
	Value  Value  `json:"value"`
	Source string `json:"source"` // of the value
	Label  string `json:"label"`
	Fact   string `json:"fact"`
	Denial string `json:"denial"`
}
