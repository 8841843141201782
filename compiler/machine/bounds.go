package machine

import (
	"math"
	"slices"

	"github.com/thus-lang/thus/compiler/ground"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// Bounds is what the text of a game shows about its values, without running it.
// Whatever the text does not show is infinite.
type Bounds struct {
	machine  *Machine
	utility  extent
	judgment interval

	// recent has the bounds on the utility for some readings of the counters.
	counters []*variable
	recent   [256]struct {
		key int64
		interval
	}
}

// Bounds reads the game's `utility` and `judgment`, once.
func (m *Machine) Bounds() *Bounds {
	if m.bounds != nil {
		return m.bounds
	}
	s := newBoundsReader(m, map[*variable]trend{})
	b := &Bounds{machine: m, utility: s.extent(m.utility.syntax.Value)}
	b.counters = s.counters
	if m.judgment != nil {
		b.judgment = newBoundsReader(m, s.trends).judgmentTotal()
	}
	m.bounds = b
	return b
}

// Utility holds the utility of every end that can be reached from a state. It
// narrows as play goes on if it rests on a counter that only goes one way, as
// a score that rewards quick wins does.
func (b *Bounds) Utility(state State) (low, high float64) {
	if b.utility.fromNow == nil {
		return b.utility.numbers.low, b.utility.numbers.high
	}
	b.machine.load(state)
	key := int64(1)
	for _, v := range b.counters {
		key = key*int64(v.Values.Len()) + v.Cells[0].Get()
	}
	known := &b.recent[uint8(key)]
	if known.key != key {
		known.key, known.interval = key, b.utility.fromNow()
	}
	return known.low, known.high
}

// Judgment holds every value of the judgment, whatever its coefficients.
func (b *Bounds) Judgment() (low, high float64) { return b.judgment.low, b.judgment.high }

// extent is what is known of the value of an expression in any state.
type extent struct {
	// numbers holds the value, or of a collection, every number anywhere inside it.
	numbers interval
	// depth bounds how deeply collections nest in the value, and items the length of each.
	depth int
	items float64
	// constant is the value itself, if the expression just names one.
	constant value.Value
	// fromNow, if set, narrows numbers to the states that can follow the loaded one.
	fromNow func() interval
}

var anything = extent{numbers: anyNumber, depth: math.MaxInt32, items: math.Inf(1)}

// item is the extent of what a collection holds.
func (o extent) item() extent {
	if o.depth == 0 {
		return anything
	}
	o.depth, o.constant = o.depth-1, nil
	return o
}

// collected is the extent of a collection of at most n values like o.
func (o extent) collected(n float64) extent {
	o.depth, o.items, o.constant = min(o.depth+1, anything.depth), max(o.items, n), nil
	return o
}

func (o extent) or(p extent) extent {
	either := combine(o, p, interval.or)
	either.depth, either.items = max(o.depth, p.depth), max(o.items, p.items)
	return either
}

// combine is an operation on two numbers.
func combine(o, p extent, op func(a, b interval) interval) extent {
	result := extent{numbers: op(o.numbers, p.numbers)}
	switch a, b := o.fromNow, p.fromNow; {
	case a != nil && b != nil:
		result.fromNow = func() interval { return op(a(), b()) }
	case a != nil:
		result.fromNow = func() interval { return op(a(), p.numbers) }
	case b != nil:
		result.fromNow = func() interval { return op(o.numbers, b()) }
	}
	return result
}

// boundsReader finds the extents of expressions.
type boundsReader struct {
	*Machine
	names  map[*syntax.Binding]extent // the local names in scope, and those of the judgment
	trends map[*variable]trend
	calls  map[*syntax.Def]bool // in progress
	work   int
	// counters are the variables that fromNow reads. Their readings fit in one integer.
	counters []*variable
}

func newBoundsReader(m *Machine, trends map[*variable]trend) *boundsReader {
	return &boundsReader{Machine: m, names: map[*syntax.Binding]extent{}, trends: trends, calls: map[*syntax.Def]bool{}, work: boundsWork}
}

func (s *boundsReader) judgmentTotal() (total interval) {
	for _, statement := range s.judgment.syntax.Body {
		switch line := statement.(type) {
		case *syntax.Let:
			s.bind(line.Pattern, s.extent(line.Value.Expr))
		case *syntax.Def:
			s.names[line.Name.Binding] = anything
		case *syntax.Property:
			if o := s.extent(line.Value); line.Role == syntax.Coefficient {
				s.names[line.Name.Binding] = o
			} else {
				total = total.plus(o.numbers)
			}
		}
	}
	return total
}

func (s *boundsReader) bind(pattern *syntax.Pattern, o extent) {
	if pattern.Name != nil {
		s.names[pattern.Name.Binding] = o
	}
	for _, part := range pattern.Parts {
		s.bind(part, o.item())
	}
}

func (s *boundsReader) extent(x syntax.Expr) extent {
	if s.work--; s.work < 0 {
		return anything
	}
	switch x := x.(type) {
	case *syntax.Literal:
		return extentOf(x.Value)
	case *syntax.Not, *syntax.Logic, *syntax.Comparison:
		return extent{numbers: interval{0, 1}}
	case *syntax.Name, *syntax.Field:
		return s.named(syntax.BindingOf(x), nil)
	case *syntax.Call:
		return s.named(syntax.BindingOf(x.Callee), x.Args)
	case *syntax.Negate:
		return arithmetic(value.Subtract, extent{}, s.extent(x.Operand))
	case *syntax.Binary:
		return arithmetic(x.Op, s.extent(x.Left), s.extent(x.Right))
	case *syntax.Conditional:
		return s.extent(x.Then).or(s.extent(x.Else))
	case *syntax.LetIn:
		s.bind(x.Pattern, s.extent(x.Value))
		return s.extent(x.Body)
	case *syntax.Index:
		return s.extent(x.Of).item()
	case *syntax.Collection:
		all := extent{numbers: noNumber}
		for _, item := range slices.Concat(x.Keys, x.Items) {
			all = all.or(s.extent(item))
		}
		return all.collected(float64(len(x.Items)))
	case *syntax.Comprehension:
		if turns := s.loop(x.Loop); x.Key == nil {
			return s.extent(x.Item).collected(turns)
		}
	}
	return anything
}

// loop binds the names of a loop, and bounds its turns.
func (s *boundsReader) loop(loop *syntax.Loop) (turns float64) {
	turns = 1
	for _, binder := range loop.Binders {
		item := s.extent(binder.Set).item()
		for _, pattern := range binder.Patterns {
			s.bind(pattern, item)
			turns *= max(item.items, 1)
		}
	}
	return turns
}

// named is the extent of a name, with its arguments if it is called.
func (s *boundsReader) named(b *syntax.Binding, args []syntax.Expr) extent {
	if o, ok := s.names[b]; ok && args == nil {
		return o
	}
	switch _, shadowed := s.names[b]; {
	case b == nil || b.Local || shadowed:
	case b.Meaning == syntax.IsState:
		return s.state(s.variableOf(b))
	case b.Meaning == syntax.IsBuiltin:
		return s.builtin(value.Builtins[b.Slot].Name, args)
	case b.Meaning == syntax.IsFunction:
		return s.call(b, args)
	case args == nil && b.Meaning != syntax.IsModule && b.Meaning != syntax.IsAmbiguous:
		o := extentOf(s.eval.Global(b.Slot))
		o.constant = s.eval.Global(b.Slot)
		return o
	}
	return anything
}

func (s *boundsReader) call(b *syntax.Binding, args []syntax.Expr) extent {
	def, _ := ground.Definition(s.eval.Global(b.Slot))
	if def == nil || def.Body == nil || len(def.Params) != len(args) || s.calls[def] {
		return anything
	}
	given := make([]extent, len(args))
	for i, arg := range args {
		given[i] = s.extent(arg)
	}
	for i, param := range def.Params {
		if param.Name != nil {
			s.names[param.Name.Binding] = given[i]
		}
	}
	s.calls[def] = true
	defer delete(s.calls, def)
	return s.extent(def.Body)
}

// extentOf is the extent of a constant.
func extentOf(v value.Value) extent {
	if x, ok := value.Float(v); ok {
		return extent{numbers: just(x)}
	}
	all := extent{numbers: noNumber}
	switch v := v.(type) {
	case value.Bool:
		return extent{numbers: interval{0, 1}}
	case *value.Member, value.Null, value.Text:
		return all
	case *value.Map:
		return extentOf(v.Keys()).or(extentOf(v.Values()))
	case *value.Set:
		if first, last, ok := v.Range(); ok {
			return extent{numbers: interval{float64(first), float64(last)}}.collected(float64(v.Len()))
		}
	}
	items, ok := v.(value.Sequence)
	if !ok || items.Len() > mostItems {
		return anything
	}
	for i := range items.Len() {
		all = all.or(extentOf(items.At(i)))
	}
	return all.collected(float64(items.Len()))
}
