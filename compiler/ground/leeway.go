package ground

import (
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// A formula forgets its author's figures, and folds away a limit that nothing can meet. So to say how
// far a statement has to give, it is grounded again. Few are ever asked, so that waits until one is.

// traits is what grounding a statement has come upon.
type traits struct {
	amounts bool // it compares numbers, or has a capacity
	host    bool // it reads a file or asks the solver, which may answer otherwise later
	random  bool
}

// leewayReader gives the ReadLeeway of the statement that has just been grounded as f.
func (e *Evaluator) leewayReader(x syntax.Expr, f term.Formula) func() (*model.Leeway, error) {
	switch {
	case !e.met.amounts && f != term.False || e.met.random || f == term.True:
		return nil
	case e.met.host:
		leeway := e.readLeeway(x)
		return func() (*model.Leeway, error) { return leeway, nil }
	}
	locals, moment := slices.Clone(e.locals[e.base:]), e.moment()
	return func() (leeway *model.Leeway, err error) {
		defer e.revisit(moment)()
		defer func(locals []local, base int) { e.locals, e.base = locals, base }(e.locals, e.base)
		e.locals, e.base = slices.Clone(locals), 0
		err = e.try(func() { leeway = e.readLeeway(x) })
		return leeway, err
	}
}

// readLeeway is nil if the statement has no limits, or has a mistake in a part that grounding skipped.
func (e *Evaluator) readLeeway(x syntax.Expr) (leeway *model.Leeway) {
	read := func() { leeway = leewayReading{Evaluator: e, whole: x}.read(x) }
	if e.mistaken(func() { e.cite(read) }) || isRigid(leeway) {
		return nil
	}
	return leeway
}

// leewayOfBound is the ReadLeeway of a fact that is given.
func (e *Evaluator) leewayOfBound(f term.Formula) func() (*model.Leeway, error) {
	fact, _ := e.Model.Fact(f)
	if fact.Relation != value.LessOrEqual && fact.Relation != value.GreaterOrEqual {
		return nil
	}
	limit := model.Limit{Amount: e.terms.Variable(fact.Var), Upper: fact.Relation == value.LessOrEqual, Bound: fact.Code}
	return func() (*model.Leeway, error) {
		return &model.Leeway{Threshold: &model.Threshold{Limit: limit, Figure: limit.Bound}}, nil
	}
}

// leewayReading follows a statement through its connectives, quantifiers and defs to what it demands.
// Conditions, such as a `where` or the left side of `=>`, are no demands, and never give.
type leewayReading struct {
	*Evaluator
	whole    syntax.Expr
	denied   bool // under an odd number of `not`
	optional bool // one of several alternatives
	inDef    bool
	cases    []value.Field
}

func isRigid(l *model.Leeway) bool { return l.Threshold == nil && l.Parts == nil }

func (r leewayReading) rigid(f term.Formula) *model.Leeway {
	if r.denied {
		f = f.Not()
	}
	return &model.Leeway{Rigid: f}
}

func (r leewayReading) read(expr syntax.Expr) *model.Leeway {
	r.depth++
	defer func() { r.depth-- }()
	switch x := expr.(type) {
	case *syntax.Not:
		r.denied = !r.denied
		return r.read(x.Operand)
	case *syntax.Logic:
		switch x.Op {
		case syntax.And, syntax.Or:
			return r.readJunction(x)
		case syntax.Implies:
			premise := r.formula(x.Operands[0])
			return r.join(true, r.rigid(premise.Not()), r.readWhere(premise, x.Operands[1]))
		}
	case *syntax.Conditional:
		condition := r.formula(x.Condition)
		return r.join(false,
			r.join(true, r.rigid(condition.Not()), r.readWhere(condition, x.Then)),
			r.join(true, r.rigid(condition), r.readWhere(condition.Not(), x.Else)))
	case *syntax.Quantified:
		if x.Quantifier != syntax.The {
			return r.readQuantified(x)
		}
	case *syntax.LetIn:
		defer func(mark int) { r.locals = r.locals[:mark] }(len(r.locals))
		r.bind(x.Pattern, r.eval(x.Value))
		return r.read(x.Body)
	case *syntax.Comparison:
		return r.readComparison(x)
	case *syntax.Call:
		return r.readCall(r.callee(x.Callee), x.Args, x)
	case *syntax.Name, *syntax.Field:
		return r.readCall(r.callee(x), nil, x)
	}
	return r.rigid(r.formula(expr))
}

// readWhere reads what matters only where a condition holds.
func (r leewayReading) readWhere(condition term.Formula, x syntax.Expr) *model.Leeway {
	if condition == term.False {
		return r.rigid(term.True)
	}
	defer r.unguard(r.guard(condition))
	return r.read(x)
}

// join is the `or` or the `and` of some parts, as they are written.
func (r leewayReading) join(or bool, parts ...*model.Leeway) *model.Leeway {
	joined := &model.Leeway{Any: or != r.denied}
	rigid := junction{decisive: term.Truth(joined.Any)}
	for _, part := range parts {
		if isRigid(part) {
			rigid = rigid.with(part.Rigid)
		} else {
			joined.Parts = append(joined.Parts, part)
		}
	}
	if joined.Rigid = rigid.result(r.terms); rigid.decided || joined.Parts == nil {
		return &model.Leeway{Rigid: joined.Rigid}
	} else if len(joined.Parts) == 1 && len(rigid.open) == 0 {
		return joined.Parts[0]
	}
	return joined
}

// decides reports whether a part of an `or` or an `and` makes the rest irrelevant.
func (r leewayReading) decides(or bool, part *model.Leeway) bool {
	return isRigid(part) && part.Rigid == term.Truth(or != r.denied)
}

func (r leewayReading) readJunction(x *syntax.Logic) *model.Leeway {
	or := x.Op == syntax.Or
	r.optional = r.optional || or != r.denied
	defer r.unguard(len(r.guards))
	var parts []*model.Leeway
	for _, operand := range x.Operands {
		part := r.read(operand)
		if parts = append(parts, part); r.decides(or, part) {
			break
		} else if or != r.denied {
			r.guard(part.Formula(r.terms).Not())
		} else {
			r.guard(part.Formula(r.terms))
		}
	}
	return r.join(or, parts...)
}

func (r leewayReading) readQuantified(x *syntax.Quantified) *model.Leeway {
	or := x.Quantifier == syntax.Exists
	r.optional = r.optional || or != r.denied
	var parts []*model.Leeway
	r.each(x.Loop, mayStop, relevanceOf(x), func(guard term.Formula) bool {
		instance := r
		if instance.cases = slices.Concat(r.cases, r.bindings(x.Loop)); !or {
			guard = guard.Not()
		}
		part := r.join(!or, r.rigid(guard), instance.read(x.Body))
		parts = append(parts, part)
		return !r.decides(or, part)
	})
	return r.join(or, parts...)
}

func (r leewayReading) readCall(callee value.Value, arguments []syntax.Expr, x syntax.Expr) (leeway *model.Leeway) {
	switch callee := callee.(type) {
	case *value.Builtin:
		if call, isCall := x.(*syntax.Call); isCall && isResource(callee) && !r.denied {
			leeway = r.readResource(callee, call)
		}
	case *function:
		if read := func() { leeway = r.readDef(callee, r.evalAll(arguments), x) }; callee.native == nil && r.inDef {
			read()
		} else if callee.native == nil {
			r.mistaken(read) // as when it needs its arguments known
		}
	}
	if leeway == nil {
		return r.rigid(r.formula(x))
	}
	return leeway
}

func (r leewayReading) readDef(f *function, args []value.Value, x syntax.Expr) (body *model.Leeway) {
	args, inside := r.admitAll(f, args, x)
	r.inDef = true
	r.invoke(f.label, f.def.Params, args, x, func() value.Value {
		body = r.readWhere(inside, f.def.Body)
		return nil
	})
	return r.join(false, r.rigid(inside), body)
}

func (r leewayReading) readResource(builtin *value.Builtin, x *syntax.Call) *model.Leeway {
	args, guards := r.guardedArguments(builtin, x)
	if isUnknown(args[0]) {
		return nil
	}
	resource, conditions, err := r.resource(builtin, args, guards, x)
	r.check(x, err)
	threshold := &model.Threshold{Limit: model.Limit{Upper: true}, Resource: &resource, Bindings: r.cases}
	return r.join(false, r.rigid(r.terms.And(conditions...)), &model.Leeway{Threshold: threshold})
}

// operand is a side of a comparison.
type operand struct {
	source syntax.Expr
	value  value.Value
}

func (r leewayReading) readComparison(x *syntax.Comparison) *model.Leeway {
	r.optional = r.optional || r.denied && len(x.Ops) > 1
	var links []*model.Leeway
	left := operand{x.Operands[0], r.eval(x.Operands[0])}
	for i, op := range x.Ops {
		evaluate := r.eval
		if op == value.In || op == value.NotIn {
			evaluate = r.container
		}
		right := operand{x.Operands[i+1], evaluate(x.Operands[i+1])}
		link := r.readLink(op, left, right, x)
		if links, left = append(links, link), right; r.decides(false, link) {
			break
		}
	}
	return r.join(false, links...)
}

func (r leewayReading) readLink(op value.Relation, a, b operand, x *syntax.Comparison) *model.Leeway {
	f, unknown := r.relate(op, a.value, b.value, x)
	rigid := r.rigid(f)
	// Known numbers that rule out an alternative are a condition, as in `i < n and p(i + 1)`.
	if !isInteger(a.value) || rigid.Rigid == term.True || !unknown && r.optional {
		return rigid
	}
	low, high := b, b
	switch op {
	case value.NotEqual, value.NotIn:
		r.denied = !r.denied // of `=` or `in`
	case value.Less, value.LessOrEqual, value.Greater, value.GreaterOrEqual:
		if isInteger(b.value) {
			upper, strict := op == value.Less || op == value.LessOrEqual, op == value.Less || op == value.Greater
			return r.readLimit(a, b, upper, strict)
		}
	}
	if op == value.In || op == value.NotIn {
		low.value, high.value = endsOf(b.value)
		if written, isBinary := b.source.(*syntax.Binary); isBinary && written.Op == value.Through {
			low.source, high.source = written.Left, written.Right
		}
	} else if !r.equatesAmounts(a.value, b.value, x) {
		return rigid
	}
	if r.denied || low.value == nil || !isInteger(low.value) {
		return rigid
	}
	return r.join(false, r.readLimit(a, low, false, false), r.readLimit(a, high, true, false))
}

// endsOf gives those of a range, or else nil.
func endsOf(v value.Value) (first, last value.Value) {
	switch v := v.(type) {
	case interval:
		return v.first, v.last
	case *value.Set:
		if first, last, isRange := v.Range(); isRange && v.Len() > 0 {
			return value.Int(first), value.Int(last)
		}
	}
	return nil, nil
}

// equatesAmounts tells a limit from a choice, as `shift(d) = night` is even if shifts are numbers.
// One side must be worked out, unless all that the statement does is to fix a number.
func (r leewayReading) equatesAmounts(a, b value.Value, x *syntax.Comparison) bool {
	isWorkedOut := func(v value.Value) bool {
		n, isNumber := v.(number)
		return isNumber && slices.Contains([]term.Op{term.OpSum, term.OpProduct, term.OpAbs, term.OpMax, term.OpMin}, r.terms.Op(n.term.ID()))
	}
	isVariable := func(v value.Value) bool {
		n, isNumber := v.(number)
		return isNumber && r.terms.Op(n.term.ID()) == term.OpVariable
	}
	if !isUnknown(a) {
		a, b = b, a
	}
	return !isUnknown(a) || isWorkedOut(a) || isWorkedOut(b) || syntax.Expr(x) == r.whole && isVariable(a) && !isUnknown(b)
}

// readLimit reads that b is an upper or a lower limit to a.
func (r leewayReading) readLimit(a, b operand, upper, strict bool) *model.Leeway {
	defined := r.rigid(r.terms.And(definedness(r.terms, a.value), definedness(r.terms, b.value)))
	if _, isLiteral := a.source.(*syntax.Literal); isLiteral || !isUnknown(a.value) && isUnknown(b.value) {
		a, b, upper = b, a, !upper
	}
	t := &model.Threshold{Limit: model.Limit{Amount: r.asNumber(a.value, a.source).term, Upper: upper != r.denied}, Bindings: r.cases}
	other := r.asNumber(b.value, b.source).term
	if figure, isKnown := r.terms.Fixed(other); isKnown {
		t.Figure = figure
	} else {
		difference := r.terms.NewSum()
		difference.Add(1, t.Amount)
		difference.Add(-1, other)
		t.Sides = []model.Side{{Text: r.Quote(a.source), Amount: t.Amount}, {Text: r.Quote(b.source), Amount: other}}
		t.Amount = r.total(&difference, term.True, a.source).term
	}
	if t.Bound = t.Figure; strict != r.denied {
		t.Bound = t.Moved(t.Figure, -1)
	}
	return r.join(false, defined, &model.Leeway{Threshold: t})
}
