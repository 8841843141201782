package sat

import "context"

// Polish takes the slack out of the last model. It keeps every choice that is no bound, such as
// the order of tasks, and if x can then be at its lower bound, makes such a model the last.
func (s *Solver) Polish(ctx context.Context, x Int) {
	if s.splits.chosen == 0 {
		return
	}
	var choices []Lit
	for l, value := range s.model {
		if _, isBound := s.ladders.boundOf(Lit(l)); value == isTrue && !isBound {
			choices = append(choices, Lit(l))
		}
	}
	guard := s.Confine(choices)
	defer s.Release()
	if _, ok := s.Propagate(guard); ok && s.Low(x) < s.IntValue(x) {
		s.AllowConflicts(polishConflicts)
		s.Solve(ctx, guard, s.Literal(x.AtMost(s.Low(x))))
	}
}
