package syntax

// Meaning is what kind of thing a name stands for.
type Meaning uint8

// The meanings of a name.
const (
	IsConstant  Meaning = iota // `let`, or `it`
	IsParam                    // `param`
	IsVariable                 // `var`
	IsBound                    // a loop variable or a parameter
	IsType                     // `type`
	IsMember                   // a member of one type
	IsAmbiguous                // a member of several types: see Choices
	IsFunction                 // `def`
	IsSymbol                   // `find` or `derive`
	IsModule                   // `use ... as`: see Names
	IsBuiltin                  // Slot indexes value.Builtins
)

// Binding is what the resolver knows of a declared name. All uses of the name
// share it.
type Binding struct {
	Meaning Meaning
	Name    *Name // the declaration; nil for `it` and built-ins

	// Slot indexes the frame of the enclosing call if Local, else the globals.
	Local bool
	Slot  int

	Arity   int                 // of a function or symbol
	Choices []*Binding          // of an ambiguous name
	Owner   *Binding            // the type of a member
	Names   map[string]*Binding // of a module or a type
}
