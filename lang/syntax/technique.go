package syntax

import "github.com/thus-lang/thus/lang/source"

// Technique is a named way to reason: a pattern in what is still possible, and
// what follows from it. Parts that are absent are nil.
//
//	technique NAME cost N routine idea TEXT
//	  STAGES  by LABELS  from FACTS  so FACTS  says TEXT  look TEXT
type Technique struct {
	source.Span
	Name, Cost, Idea Expr
	Routine          bool
	Stages           []Stage
	By, From         Expr
	So               Expr // nil for `so all`
	Says, Look       Expr
}

// Stage is a part of a technique's pattern: `for LOOP`, `let PATTERN = VALUE`, or
// `where VALUE`. The names that it declares hold in all that comes after it.
type Stage struct {
	Loop    *Loop
	Pattern *Pattern
	Value   Expr
}

func (*Technique) statement() {}

// Conclusion lists the parts that are evaluated with the names of the stages.
func (t *Technique) Conclusion() []Expr { return []Expr{t.By, t.From, t.So, t.Says, t.Look} }

// technique has no participle grammar, because `for` and `let` go on with it at
// the start of a line: it is unfinished until its `so`.
func (p *parser) technique() Statement {
	first := p.at
	p.at++
	t := &Technique{Name: p.term()}
	if t.Cost = p.clause("cost"); t.Cost == nil {
		panic(p.expected("`cost` and what a step of this technique costs"))
	}
	t.Routine = p.acceptClause("routine")
	t.Idea = p.clause("idea")
	outside := p.depth
	for stage, found := p.stage(); found; stage, found = p.stage() {
		p.descend() // each stage runs inside the one before
		t.Stages = append(t.Stages, stage)
	}
	t.By, t.From = p.clause("by"), p.clause("from")
	if !p.acceptClause("so") {
		panic(p.expected("`so` and the conclusion (after `for`, `let` and `where`, then `by`, then `from`)"))
	}
	if p.word() == "all" && !p.follows(tParen) {
		p.at++
	} else {
		t.So = p.expression()
	}
	t.Says, t.Look = p.clause("says"), p.clause("look")
	t.Span, p.depth = p.since(first), outside
	return t
}

func (p *parser) stage() (stage Stage, found bool) {
	switch {
	case p.acceptClause("for"):
		stage.Loop = p.loop()
	case p.acceptClause("let"):
		stage.Pattern = p.pattern()
		p.expect(tEqual, anEqualSign)
		stage.Value = p.expression()
	case p.acceptClause("where"):
		stage.Value = p.expression()
	default:
		return stage, false
	}
	return stage, true
}

// clause reads the word and its expression, if that word comes next.
func (p *parser) clause(word string) Expr {
	if !p.acceptClause(word) {
		return nil
	}
	return p.expression()
}

func (p *parser) acceptClause(word string) bool {
	if p.word() != word || p.assigns(p.at) {
		return false
	}
	p.mark(opensClause)
	p.at++
	return true
}

func (w walker) technique(t *Technique) {
	each(w, t.Name, t.Cost, t.Idea)
	for _, stage := range t.Stages {
		switch {
		case stage.Loop != nil:
			w.loop(stage.Loop)
		case stage.Pattern != nil:
			w.node(stage.Pattern)
		}
		w.node(stage.Value)
	}
	each(w, t.Conclusion()...)
}
