package ground

import (
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// relax lets limits give way: by the amount that is named, or else as a repair says.
func (e *Evaluator) relax(s *syntax.Retract, target value.Value) {
	if s.By != nil {
		e.ease(e.meant(target, s.Target), e.known(s.By), s.By)
		return
	}
	repair, isList := target.(value.List)
	if !isList {
		panic(e.failf(s.Target, "say how far this is to give, as in `relax %s by 1`", e.Quote(s.Target)))
	}
	for _, dropped := range repair {
		matches := e.among(value.List{dropped}, s.Target)
		if e.Model.Rejoin(matches); !slices.ContainsFunc(e.Model.Statements(), matches) {
			panic(e.failf(s.Target, "this repair names a statement that is no longer in force; ask `repair` again"))
		}
		if by, none := value.Lookup(dropped, value.Text("by")); none == nil && by != (value.Null{}) {
			e.ease(matches, by, s.Target)
		} else {
			e.takeBack(matches)
		}
	}
}

// ease puts a looser statement in the place of each that matches.
func (e *Evaluator) ease(matches func(*model.Unit) bool, amount value.Value, x syntax.Expr) {
	by, isWhole := value.Whole(amount)
	if !isWhole || by < 1 {
		panic(e.failf(x, "a limit gives by a whole number from 1 up, not %s", value.Brief(amount)))
	}
	if slices.ContainsFunc(e.Model.Wishes, matches) {
		panic(e.failf(x, "a wish forces nothing, so it need not be relaxed; `retract` takes it back"))
	}
	e.Model.Rejoin(matches)
	units := slices.Clone(e.Model.Units)
	for i, unit := range units {
		if unit.Kind == model.Definition || !matches(unit) {
			continue
		}
		eased, err := unit.Loosened(e.Model.Terms, by)
		if e.check(x, err); eased == nil {
			panic(e.failf(x, "%s has no limit that could give; `retract` takes it back", value.Text(unit.Text)))
		}
		if eased.Text, eased.Labelled = unit.Text+" (eased by "+value.Int(by).String()+")", true; unit.Kind == model.Given {
			eased.Kind, eased.Cost = model.Clue, model.ClueCost // it may no longer be a fact
		}
		units[i] = eased
	}
	e.Model.Units = units
}
