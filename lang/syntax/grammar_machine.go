package syntax

import (
	participlelexer "github.com/alecthomas/participle/v2/lexer"

	"github.com/thus-lang/thus/lang/source"
)

type machineRule struct {
	Game   bool        `parser:"('problem' | @'game')"`
	Name   name        `parser:"@@"`
	Params parameters  `parser:"@@?"`
	Body   machineBody `parser:"@@"`
}

func (r machineRule) build(_ *parser, span source.Span) Statement {
	return &Machine{Span: span, Game: r.Game, Name: r.Name.get(), Params: optional(r.Params), Body: r.Body.get()}
}

type actionRule struct {
	Chance  bool           `parser:"('action' | @'chance')"`
	Name    name           `parser:"@@"`
	Loop    actionLoop     `parser:"@@?"`
	Clauses []actionClause `parser:"@@*"`
	Body    actionBody     `parser:"@@"`
}

type actionClause struct {
	Pos   participlelexer.Position
	When  expression `parser:"  'when' @@"`
	Value term       `parser:"| ('cost' | 'weight' | 'says' | 'seen' 'by') @@"`
}

func (r actionRule) build(p *parser, span source.Span) Statement {
	action := &Action{Span: span, Chance: r.Chance, Name: r.Name.get(), Loop: &Loop{}, Body: r.Body.get()}
	if r.Loop != nil {
		action.Loop = r.Loop.get()
	}
	slots := map[string]*Expr{"cost": &action.Cost, "weight": &action.Weight, "says": &action.Says, "seen": &action.SeenBy}
	for _, clause := range r.Clauses {
		if word := p.spanOf(clause.Pos.Offset); clause.When != nil {
			fill(&action.When, clause.When.get(), word)
		} else {
			fill(slots[word.Source()], clause.Value.get(), word)
		}
	}
	return action
}

type propertyRule struct {
	Role  Role       `parser:"( @('goal' | 'players' | 'turn' | 'over' | 'utility') | @('heuristic' | 'coefficient')"`
	Name  name       `parser:"  @@ '='"`
	Label term       `parser:"| 'term' @@ '=' )"`
	Value expression `parser:"@@"`
}

func (r propertyRule) build(_ *parser, span source.Span) Statement {
	property := &Property{Span: span, Role: r.Role, Name: optional(r.Name), Value: r.Value.get()}
	if r.Label != nil {
		property.Role, property.Label = Term, r.Label.get()
	}
	return property
}

type judgmentRule struct {
	Name   name         `parser:"'judgment' ( (?! '{') @@"`
	Params parameters   `parser:"  @@? )?"`
	Body   judgmentBody `parser:"@@"`
}

func (r judgmentRule) build(_ *parser, span source.Span) Statement {
	return &Judgment{Span: span, Name: optional(r.Name), Params: optional(r.Params), Body: r.Body.get()}
}
