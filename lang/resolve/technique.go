package resolve

import "github.com/thus-lang/thus/lang/syntax"

// technique may stand in a block. Its names follow that block's locals, which
// the evaluator keeps for it.
func (r *Resolver) technique(t *syntax.Technique) {
	r.exprs(t.Name, t.Cost, t.Idea)
	r.stages(t, t.Stages)
}

func (r *Resolver) stages(t *syntax.Technique, stages []syntax.Stage) {
	if len(stages) == 0 {
		r.exprs(t.Conclusion()...)
		return
	}
	stage, rest := stages[0], func() { r.stages(t, stages[1:]) }
	if stage.Loop != nil {
		r.loop(stage.Loop, rest)
		return
	}
	r.expr(stage.Value)
	r.nested(func() {
		if stage.Pattern != nil {
			r.pattern(stage.Pattern, syntax.IsConstant)
		}
		rest()
	})
}
