package ground

import (
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// Run executes a statement that only declares or asserts: `type`, `def`,
// `find`, `derive`, `view`, `retract`, or `given` and its kin.
func (e *Evaluator) Run(statement syntax.Statement) (err error) {
	defer e.catch(e.checkpoint(), &err)
	switch s := statement.(type) {
	case *syntax.Type:
		e.declareType(s)
	case *syntax.Def:
		e.declareFunction(s)
		e.settleDefinitions()
	case *syntax.Derive:
		e.derive(s)
		e.settleDefinitions()
	case *syntax.Find:
		e.find(s)
	case *syntax.View:
		e.views = append(e.views, e.view(s))
	case *syntax.Assert:
		e.assert(s)
	case *syntax.Retract:
		e.retract(s)
	}
	return nil
}

func (e *Evaluator) declareType(s *syntax.Type) {
	identity := &value.Type{Name: s.Name.Text}
	for order, name := range s.Members() {
		e.Set(name, &value.Member{Name: name.Text, Prefix: e.prefix, Type: identity, Order: order})
	}
	e.Set(s.Name, e.set(s.Set).Named(s.Name.Text))
}

func (e *Evaluator) declareFunction(s *syntax.Def) {
	f := &function{def: s, label: "`" + s.Name.Text + "`", sets: make([]*value.Set, len(s.Params))}
	for i, param := range s.Params {
		if param.Set != nil {
			f.sets[i] = e.set(param.Set)
		}
	}
	e.Set(s.Name, f)
}
