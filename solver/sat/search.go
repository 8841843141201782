package sat

import "context"

// Solve looks for a model in which the assumptions hold. Afterwards Value gives
// the model, or Core the assumptions to blame. Calls are cheapest when the
// assumptions that change come last.
func (s *Solver) Solve(ctx context.Context, assumptions ...Lit) Status {
	s.setAssumptions(assumptions)
	status := s.search(ctx)
	if status == Sat {
		s.saveModel()
	}
	s.backtrack(len(s.assumed))
	return status
}

func (s *Solver) saveModel() {
	s.model = append(s.model[:0], s.values...)
	s.ints.model = append(s.ints.model[:0], s.ints.lows...)
	s.splits.forgive()
	if s.staysNearModel() {
		s.preferModel()
	}
	s.work += int64(len(s.model) / 64)
}

// search extends the trail to a model, and leaves it there. After Unknown,
// another call goes on from where it stopped.
func (s *Solver) search(ctx context.Context) (status Status) {
	if s.audit != nil {
		defer func() { s.auditModels(status == Sat) }()
	}
	nextPoll := s.work
	for !s.refuted {
		if c := s.propagate(); c != noConflict {
			if len(s.levels) <= len(s.assumed) {
				s.failAssumptions(c)
				return Unsat
			}
			s.learnFrom(c)
			for _, h := range s.propagators.afterConflict {
				s.Wake(h)
			}
			continue
		}
		if s.work >= nextPoll {
			if s.work >= s.workLimit || s.outOfConflicts() || ctx.Err() != nil {
				return Unknown
			}
			nextPoll = min(s.work+pollInterval, s.workLimit)
		}
		switch {
		case len(s.levels) < len(s.assumed):
			if !s.assumeNext() {
				return Unsat
			}
		case s.allAssigned() && s.firstOpen() == 0:
			return Sat
		case s.dueRule() != s.turns.rule:
			s.turns.begin(s.dueRule())
			s.backtrack(len(s.assumed))
		case s.restarts.due():
			s.restart()
		case s.cleaningDue():
			s.clean()
		default:
			s.decide(s.pickBranch())
		}
	}
	return Unsat
}
