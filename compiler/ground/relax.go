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
		} else if !e.except(matches, dropped, s.Target) {
			e.takeBack(matches)
		}
	}
}

// except frees the statements that match from the cases of their `forall` that a repair names. It reports whether there are any.
func (e *Evaluator) except(matches func(*model.Unit) bool, dropped value.Value, x syntax.Expr) bool {
	listed, _ := value.Lookup(dropped, value.Text("exempt"))
	words, noWords := value.Lookup(dropped, value.Text("exceptions"))
	exempt, _ := listed.(value.List)
	if len(exempt) == 0 || noWords != nil {
		return false
	}
	e.restate(matches, " (except where "+value.Display(words)+")", func(unit *model.Unit) *model.Unit {
		places := make([]int, len(exempt))
		for i, v := range exempt {
			place, isWhole := value.Whole(v)
			if !isWhole || place < 1 || place > int64(len(unit.Instances)) {
				panic(e.failf(x, "%s has no case %s", value.Text(unit.Text), value.Brief(v)))
			}
			places[i] = int(place - 1)
		}
		return unit.Excepting(e.Model.Terms, places)
	})
	return true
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
	e.restate(matches, " (eased by "+value.Int(by).String()+")", func(unit *model.Unit) *model.Unit {
		eased, err := unit.Loosened(e.Model.Terms, by)
		if e.check(x, err); eased == nil {
			panic(e.failf(x, "%s has no limit that could give; `retract` takes it back", value.Text(unit.Text)))
		}
		return eased
	})
}

// restate replaces each statement that matches by a weaker copy, whose label ends in a note.
func (e *Evaluator) restate(matches func(*model.Unit) bool, note string, weaken func(*model.Unit) *model.Unit) {
	e.Model.Rejoin(matches)
	units := slices.Clone(e.Model.Units)
	for i, unit := range units {
		if unit.Kind == model.Definition || !matches(unit) {
			continue
		}
		weaker := weaken(unit)
		if weaker.Text, weaker.Labelled = unit.Text+note, true; unit.Kind == model.Given {
			weaker.Kind, weaker.Cost = model.Clue, model.ClueCost // it may no longer be a fact
		}
		units[i] = weaker
	}
	e.Model.Units = units
}
