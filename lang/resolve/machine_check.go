package resolve

import (
	"slices"

	"github.com/thus-lang/thus/lang/syntax"
)

// checkParts refuses a problem or game with a part that is missing, repeated or meant for the other.
func (r *Resolver) checkParts(s *syntax.Machine) {
	ofGames := []syntax.Role{syntax.Players, syntax.Turn, syntax.Over, syntax.Utility}
	seen := map[string]syntax.Node{}
	once := func(part string, at syntax.Node) {
		if first := seen[part]; first != nil {
			r.errorf(at, "`%s` already has `%s`", s.Name.Text, part).Notef(first.Where(), "the first is")
		}
		seen[part] = at
	}
	for _, statement := range s.Body {
		switch part := statement.(type) {
		case *syntax.Action:
			once("action "+part.Name.Text, part.Name)
			r.checkClauses(part, s.Game)
		case *syntax.Judgment:
			once("judgment", part)
			r.checkTerms(part)
			if part.Name != nil {
				r.errorf(part.Name, "inside a problem or game a judgment has no name; write `judgment { ... }`")
			}
		case *syntax.Property:
			switch ofGame := slices.Contains(ofGames, part.Role); {
			case ofGame && !s.Game:
				r.errorf(part, "`%s` belongs in a `game`; a problem has `goal` and `heuristic`", part.Role)
			case !ofGame && s.Game:
				r.errorf(part, "`%s` belongs in a `problem`; a game has `over`, `utility` and `judgment`", part.Role)
			case part.Name != nil:
				once(string(part.Role)+" "+part.Name.Text, part.Name)
			default:
				once(string(part.Role), part)
			}
		}
	}
	for _, role := range ofGames {
		if s.Game && seen[string(role)] == nil {
			r.errorf(s.Name, "the game `%s` needs `%s`", s.Name.Text, role)
		}
	}
}

func (r *Resolver) checkClauses(action *syntax.Action, game bool) {
	switch {
	case action.Chance && !game:
		r.errorf(action.Name, "`chance` belongs in a `game`; a problem has only actions")
	case action.Cost != nil && game:
		r.errorf(action.Cost, "moves in a game have no `cost`; keep a score in the state, and give it as the `utility`")
	case action.Weight != nil && !action.Chance:
		r.errorf(action.Weight, "only a `chance` has a `weight`")
	case action.SeenBy != nil && !action.Chance:
		r.errorf(action.SeenBy, "only a `chance` can be `seen by` one player")
	}
}

func (r *Resolver) checkTerms(s *syntax.Judgment) {
	isTerm := func(statement syntax.Statement) bool {
		property, ok := statement.(*syntax.Property)
		return ok && property.Role == syntax.Term
	}
	if !slices.ContainsFunc(s.Body, isTerm) {
		r.errorf(s, "a judgment needs at least one `term \"text\" = ...`")
	}
}

// checkStateCalls counts the arguments of state variables, which take them as symbols do.
func (r *Resolver) checkStateCalls(s *syntax.Machine) {
	syntax.Walk(s, func(node syntax.Node) bool {
		if call, ok := node.(*syntax.Call); ok {
			if b := syntax.BindingOf(call.Callee); b != nil && b.Meaning == syntax.IsState {
				r.checkCall(call, &syntax.Binding{Meaning: syntax.IsSymbol, Name: b.Name, Arity: b.Arity, TakesTuple: true})
			}
		}
		return true
	})
}

// checkTarget refuses an assignment in an action to anything but the state or the action's own `var`.
func (r *Resolver) checkTarget(target syntax.Expr) {
	head := withoutArguments(target)
	switch b, name := syntax.BindingOf(head), head.Where().Source(); {
	case b == nil:
	case b.Meaning == syntax.IsState:
		if b.Arity > 0 && head == target {
			r.errorf(target, "`%s` has arguments, and is set one value at a time: `%[1]s(...) := ...`", name)
		}
	case b.Meaning != syntax.IsVariable || !b.Local:
		r.errorf(head, "an action cannot change `%s`, which is not part of the state", name)
	case head != target:
		r.errorf(target, "`%s` takes no arguments", name)
	}
}
