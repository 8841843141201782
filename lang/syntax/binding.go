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
	IsFunction                 // `def`, `problem`, `game` or `judgment`
	IsSymbol                   // `find` or `derive`
	IsModule                   // `use ... as`: see Names
	IsBuiltin                  // Slot indexes value.Builtins
	IsState                    // a `var` of a problem or game
)

// Binding is what the resolver knows of a declared name. All uses of the name
// share it.
type Binding struct {
	Meaning Meaning
	Name    *Name // the declaration; nil for `it` and built-ins

	// Slot indexes the frame of the enclosing call if Local, else the globals.
	Local bool
	Slot  int

	Arity      int  // of a function or symbol
	TakesTuple bool // whether one tuple and several arguments may stand for each other

	// Declaration is the statement that declares a problem, game or judgment, or a name inside one.
	Declaration Statement

	Choices []*Binding          // of an ambiguous name
	Names   map[string]*Binding // of a module, or the members of a type
}

// BindingOf gives the binding of a plain or dotted name, or else nil.
func BindingOf(expr Expr) *Binding {
	switch x := expr.(type) {
	case *Name:
		return x.Binding
	case *Field:
		return x.Name.Binding
	}
	return nil
}

// Names lists the names that the pattern declares, from left to right.
func (p *Pattern) Names() []*Name {
	if p.Name != nil {
		return []*Name{p.Name}
	}
	var names []*Name
	for _, part := range p.Parts {
		names = append(names, part.Names()...)
	}
	return names
}

// Members lists the names in the set that declare new members.
func (t *Type) Members() []*Name {
	var members []*Name
	Walk(t.Set, func(node Node) bool {
		if name, ok := node.(*Name); ok && name.Binding != nil && name.Binding.Meaning == IsMember && name.Binding.Name == name {
			members = append(members, name)
		}
		return true
	})
	return members
}
