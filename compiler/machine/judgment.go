package machine

import (
	"github.com/thus-lang/thus/compiler/ground"
	"github.com/thus-lang/thus/compiler/machine/form"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// Term is one part of a judgment's sum.
type Term struct {
	Text  string
	Value float64
	At    source.Span
}

// Coefficient says how far the terms that use it apply.
type Coefficient struct {
	Name  string
	Value value.Value
}

// Breakdown is a judgment of one state, or of one set of arguments, part by part.
type Breakdown struct {
	Total        float64
	Terms        []Term
	Coefficients []Coefficient
}

// judgment is the judgment of a problem or game.
type judgment struct {
	routine[float64]
	syntax *syntax.Judgment
	frozen bool
	sorts  map[*syntax.Binding]form.Sort // of the values that each coefficient has had
}

func newJudgment(s *syntax.Judgment) *judgment {
	j := &judgment{syntax: s, sorts: map[*syntax.Binding]form.Sort{}}
	j.compile = (*compiler).judge
	return j
}

// names lists the constants and coefficients of a judgment, which may be nil.
func (j *judgment) names() (names []*syntax.Binding) {
	if j == nil {
		return nil
	}
	for _, statement := range j.syntax.Body {
		switch s := statement.(type) {
		case *syntax.Let:
			for _, name := range s.Pattern.Names() {
				names = append(names, name.Binding)
			}
		case *syntax.Property:
			if s.Name != nil {
				names = append(names, s.Name.Binding)
			}
		}
	}
	return names
}

// noteSorts drops the compiled code if a coefficient is of a sort that it was not compiled for.
func (j *judgment) noteSorts(e *ground.Evaluator) {
	for _, statement := range j.syntax.Body {
		if s, ok := statement.(*syntax.Property); ok && s.Name != nil {
			name := s.Name.Binding
			if sort := form.SortOf(e.Global(name.Slot)); j.sorts[name]&sort == 0 {
				j.sorts[name] |= sort
				j.code = nil
			}
		}
	}
}

// stage says which lines of a judgment are evaluated. Those that only give a name always are.
type stage struct{ coefficients, terms bool }

// weigh runs a judgment's body on e, whose globals keep the coefficients from one call to the next.
func weigh(e *ground.Evaluator, s *syntax.Judgment, wanted stage) (*Breakdown, error) {
	b := &Breakdown{}
	for _, statement := range s.Body {
		var err error
		switch s := statement.(type) {
		case *syntax.Let:
			err = let(e, s)
		case *syntax.Def:
			err = e.Run(s)
		case *syntax.Property:
			if s.Role == syntax.Coefficient {
				err = b.addCoefficient(e, s, wanted.coefficients)
			} else if wanted.terms {
				err = b.addTerm(e, s)
			}
		}
		if err != nil {
			return nil, err
		}
	}
	return b, nil
}

func (b *Breakdown) addCoefficient(e *ground.Evaluator, s *syntax.Property, afresh bool) error {
	if afresh {
		v, err := e.Known(s.Value)
		if err != nil {
			return err
		}
		e.Set(s.Name, v)
	}
	b.Coefficients = append(b.Coefficients, Coefficient{s.Name.Text, e.Global(s.Name.Binding.Slot)})
	return nil
}

func (b *Breakdown) addTerm(e *ground.Evaluator, s *syntax.Property) error {
	label, err := e.Shown(s.Label)
	if err != nil {
		return err
	}
	n, err := number(e, s.Value, "a term")
	if err != nil {
		return err
	}
	if b.Total, err = value.Finite(b.Total + n); err != nil {
		return source.At(s.Value.Where(), err)
	}
	b.Terms = append(b.Terms, Term{value.Display(label), n, s.Span})
	return nil
}

// HasJudgment reports whether the problem or game has a `judgment`. Freeze, Judge and Weigh need one.
func (m *Machine) HasJudgment() bool { return m.judgment != nil }

// Freeze computes the coefficients in the state where a decision is taken.
// They hold until the next Freeze; before the first they are those of Start.
func (m *Machine) Freeze(state State) error {
	m.load(state)
	m.begin()
	_, err := weigh(m.eval, m.judgment.syntax, stage{coefficients: true})
	if m.judgment.frozen = err == nil; err == nil {
		m.judgment.noteSorts(m.eval)
	}
	return err
}

// Judge is the sum of the terms in a state.
func (m *Machine) Judge(state State) (float64, error) {
	if m.load(state); m.judgment.frozen {
		if total, done := m.judgment.run(m); done {
			return total, nil
		}
	}
	b, err := m.Weigh(state)
	if err != nil {
		return 0, err
	}
	return b.Total, nil
}

// Weigh is Judge with its terms and coefficients, and far slower.
func (m *Machine) Weigh(state State) (*Breakdown, error) {
	if !m.judgment.frozen {
		if err := m.Freeze(m.Start); err != nil {
			return nil, err
		}
	}
	m.load(state)
	m.begin()
	return weigh(m.eval, m.judgment.syntax, stage{terms: true})
}

// Alone is a judgment that stands outside any problem or game, with its arguments.
type Alone struct {
	syntax *syntax.Judgment
	eval   *ground.Evaluator
	Args   []value.Value
}

// NamesJudgment reports whether x names or calls a judgment that stands alone.
func NamesJudgment(x syntax.Expr) bool {
	if call, ok := x.(*syntax.Call); ok {
		x = call.Callee
	}
	return judgmentOf(x) != nil
}

// judgmentOf gives the judgment that x names, or nil.
func judgmentOf(x syntax.Expr) (s *syntax.Judgment) {
	if b := syntax.BindingOf(x); b != nil {
		s, _ = b.Declaration.(*syntax.Judgment)
	}
	return s
}

// JudgmentCall gives the judgment that x calls, or nil if x is anything else.
func JudgmentCall(e *ground.Evaluator, x syntax.Expr) (*Alone, error) {
	call, hasArguments := x.(*syntax.Call)
	if hasArguments {
		x = call.Callee
	}
	s := judgmentOf(x)
	if s == nil || !hasArguments && len(s.Params) > 0 {
		return nil, nil
	}
	alone := &Alone{syntax: s, eval: e}
	var err error
	if hasArguments {
		alone.Args, err = e.Arguments(call)
	}
	return alone, err
}

func (a *Alone) String() string { return applied(a.syntax.Name.Text, a.Args, value.Brief) }

// Weigh evaluates the judgment at Args. No decision is being taken, so that is
// where the coefficients are computed too.
func (a *Alone) Weigh() (*Breakdown, error) {
	e := a.eval.Fork()
	for i, param := range a.syntax.Params {
		e.Set(param.Name, a.Args[i])
	}
	return weigh(e, a.syntax, stage{coefficients: true, terms: true})
}

// judgmentAlone is the function that a judgment outside a problem or game stands for.
func judgmentAlone(s *syntax.Judgment) ground.Native {
	depth := 0
	return func(caller *ground.Evaluator, args []value.Value) (value.Value, error) {
		if depth == maxJudgments {
			return nil, source.Errorf(source.Span{}, "the recursion does not end: `%s` is still calling after %d calls", s.Name.Text, depth)
		}
		depth++
		defer func() { depth-- }()
		b, err := (&Alone{s, caller, args}).Weigh()
		if err != nil {
			return nil, err
		}
		return value.Number(b.Total), nil
	}
}
