package ground

import (
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// Run executes a statement that only declares or asserts: `type`, `def`,
// `find`, `derive`, `view`, `technique`, `retract`, or `given` and its kin.
func (e *Evaluator) Run(statement syntax.Statement) (err error) {
	defer e.catch(e.checkpoint(), &err)
	e.step()
	switch s := statement.(type) {
	case *syntax.Type:
		e.declareType(s)
	case *syntax.Def:
		e.Set(s.Name, newFunction(s, e.set))
		e.settleDefinitions()
	case *syntax.Derive:
		e.derive(s)
		e.settleDefinitions()
	case *syntax.Find:
		e.find(s)
	case *syntax.View:
		e.views = e.withView(e.views, s)
	case *syntax.Assert:
		e.assert(s)
	case *syntax.Technique:
		e.declareTechnique(s)
	case *syntax.Retract:
		e.retract(s)
	}
	return nil
}

func (e *Evaluator) declareType(s *syntax.Type) {
	identity := &value.Type{Name: s.Name.Text}
	for order, name := range s.Members() {
		member := &value.Member{Name: name.Text, Prefix: e.prefix, Type: identity, Order: order}
		if other, ok := e.memberNamed(member.String()); ok {
			member.Shared, other.Shared = true, true
		}
		e.Set(name, member)
		e.members[e.prefix+name.Text] = name.Binding.Slot
	}
	e.Set(s.Name, e.set(s.Set).Named(s.Name.Text))
}

// memberNamed finds a member by its slot, which is empty again if its declaration was undone.
func (e *Evaluator) memberNamed(name string) (*value.Member, bool) {
	slot, declared := e.members[name]
	if !declared {
		return nil, false
	}
	member, ok := e.Global(slot).(*value.Member)
	return member, ok
}
