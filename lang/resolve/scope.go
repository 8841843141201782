package resolve

import (
	"slices"

	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// scope is the names of a file, or of a block or expression inside one.
type scope struct {
	parent *scope
	names  map[string]entry

	// local is true when the names live on the stack of the enclosing call.
	local bool

	// later has the declarations of this scope that are still to come.
	later map[string]*syntax.Name
	// promised has the definitions that were called before they were declared.
	promised map[string]*syntax.Binding
	// definitions has the names in later that may be so called.
	definitions map[string]bool
}

type entry struct {
	binding  *syntax.Binding
	imported bool // by `use`; a file's own name hides it
}

func newScope(parent *scope) *scope {
	return &scope{parent: parent, names: map[string]entry{}}
}

func (s *scope) lookup(name string) *syntax.Binding {
	for ; s != nil; s = s.parent {
		if entry, ok := s.names[name]; ok {
			return entry.binding
		}
	}
	return nil
}

// visible lists every name that could have been meant.
func (s *scope) visible() []string {
	names := []string{"true", "false", "null"}
	for ; s != nil; s = s.parent {
		for name := range s.names {
			names = append(names, name)
		}
	}
	for _, builtin := range value.Builtins {
		names = append(names, builtin.Name)
	}
	return names
}

// nested runs resolve in a new scope of local names.
func (r *Resolver) nested(resolve func()) {
	outer, locals := r.scope, r.locals
	r.scope = newScope(outer)
	r.scope.local = true
	resolve()
	r.scope, r.locals = outer, locals
}

// deferred runs resolve for a body that is evaluated later, in a call of its own.
func (r *Resolver) deferred(resolve func()) {
	locals, defines := r.locals, r.defines
	r.locals, r.defines = 0, true
	r.nested(resolve)
	r.locals, r.defines = locals, defines
}

// put changes a name of the current scope, in a way that Rewind can take back.
func (r *Resolver) put(name string, next entry) {
	names := r.scope.names
	if r.scope == r.top {
		previous, existed := names[name]
		r.undo = append(r.undo, func() {
			if existed {
				names[name] = previous
			} else {
				delete(names, name)
			}
		})
	}
	names[name] = next
}

// bind gives a declared name its slot, without yet making it visible.
func (r *Resolver) bind(name *syntax.Name, meaning syntax.Meaning) *syntax.Binding {
	binding := r.scope.promised[name.Text]
	if binding == nil || meaning != syntax.IsFunction && meaning != syntax.IsSymbol {
		binding = r.newSlot()
	}
	binding.Meaning, binding.Name = meaning, name
	name.Binding = binding
	return binding
}

func (r *Resolver) newSlot() *syntax.Binding {
	if r.scope.local {
		r.locals++
		return &syntax.Binding{Local: true, Slot: r.locals - 1}
	}
	return r.newGlobal()
}

func (r *Resolver) newGlobal() *syntax.Binding {
	r.globals++
	return &syntax.Binding{Slot: r.globals - 1}
}

// declare binds a name and makes it visible.
func (r *Resolver) declare(name *syntax.Name, meaning syntax.Meaning) *syntax.Binding {
	binding := r.bind(name, meaning)
	previous, taken := r.scope.names[name.Text]
	switch {
	case !taken || r.scope.local && name.Text == "_":
	case isMember(previous.binding) && isMember(binding):
		r.put(name.Text, entry{binding: ambiguous(previous.binding, binding)})
		return binding
	case previous.imported && !clash(previous.binding, binding):
	default:
		r.redeclared(name, previous.binding)
	}
	r.put(name.Text, entry{binding: binding})
	return binding
}

func (r *Resolver) redeclared(name *syntax.Name, previous *syntax.Binding) {
	advice := ""
	switch previous.Meaning {
	case syntax.IsVariable:
		advice = "; change it with `:=`"
	case syntax.IsConstant:
		advice = "; a name that changes is declared with `var`"
	}
	r.errorf(name, "`%s` is already declared%s", name.Text, advice).Notef(previous.Name.Span, "it was declared")
}

// clash reports whether two bindings of one name would print their facts alike.
func clash(a, b *syntax.Binding) bool {
	return a != b && a.Meaning == syntax.IsSymbol && b.Meaning == syntax.IsSymbol
}

func isMember(b *syntax.Binding) bool {
	return b.Meaning == syntax.IsMember || b.Meaning == syntax.IsAmbiguous
}

// ambiguous is a name for the members of both bindings.
func ambiguous(a, b *syntax.Binding) *syntax.Binding {
	choices := slices.Clip(choicesOf(a))
	for _, member := range choicesOf(b) {
		if !slices.Contains(choices, member) {
			choices = append(choices, member)
		}
	}
	if len(choices) == 1 {
		return choices[0]
	}
	return &syntax.Binding{Meaning: syntax.IsAmbiguous, Name: a.Name, Choices: choices}
}

func choicesOf(b *syntax.Binding) []*syntax.Binding {
	if b.Meaning == syntax.IsAmbiguous {
		return b.Choices
	}
	return []*syntax.Binding{b}
}

// find gives what a used name means, or nil.
func (r *Resolver) find(name string) *syntax.Binding {
	for s := r.scope; s != nil; s = s.parent {
		entry, ok := s.names[name]
		if r.defines && s.definitions[name] && s.later[name] != nil && (!ok || entry.imported) {
			return r.promise(s, name)
		}
		if ok {
			return entry.binding
		}
	}
	if name == "it" {
		return r.it
	}
	return builtin(name)
}

func builtin(name string) *syntax.Binding {
	if i, ok := value.FindBuiltin(name); ok {
		return &syntax.Binding{Meaning: syntax.IsBuiltin, Slot: i}
	}
	return nil
}
