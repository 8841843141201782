package sat

// Reason lists literals and bounds that hold, and that together force an inference.
type Reason struct {
	lits   []Lit
	bounds []Bound
}

// Lit adds literals that are true.
func (r *Reason) Lit(lits ...Lit) { r.lits = append(r.lits, lits...) }

// Bound adds bounds that hold. The weaker they are, the more the solver learns.
func (r *Reason) Bound(bounds ...Bound) { r.bounds = append(r.bounds, bounds...) }

// extent is a length of a Reason.
type extent struct{ lits, bounds int32 }

func (r *Reason) extent() extent    { return extent{int32(len(r.lits)), int32(len(r.bounds))} }
func (r *Reason) truncate(e extent) { r.lits, r.bounds = r.lits[:e.lits], r.bounds[:e.bounds] }

func (r *Reason) add(other *Reason, from, to extent) {
	r.Lit(other.lits[from.lits:to.lits]...)
	r.Bound(other.bounds[from.bounds:to.bounds]...)
}

// An inference is the way to a reason. A cue that is negative names a reason
// that was written down; any other is for the owner to explain.
type inference struct {
	owner  Handle
	cue    int32
	events int32 // how many there were
}

// byLiteral owns the events that a bound's own literal caused, which is the cue.
const byLiteral Handle = -1

// inferences holds the reasons of what propagators have inferred.
type inferences struct {
	ofLiterals []inference
	written    Reason   // end to end
	ends       []extent // of each reason in written, after an empty one

	draft   Reason
	failure Reason // of the conflict that propagation last met: not all of it can hold
	then    int32  // the events before the inference being explained
}

// Because is an empty Reason to fill. It is the same one each time.
func (s *Solver) Because() *Reason {
	s.inferences.draft.truncate(extent{})
	return &s.inferences.draft
}

// Imply makes l true, and reports whether it can be. It does not keep the reason.
func (s *Solver) Imply(l Lit, why *Reason) bool {
	return s.values[l] == isTrue || s.ImplyOnCue(l, s.inferences.write(why))
}

// Tighten makes b hold, and reports whether it can. It does not keep the reason.
// A bound that keeps creeping may be left where it is, until the search has branched.
func (s *Solver) Tighten(b Bound, why *Reason) bool {
	return s.ints.holds(b) || s.TightenOnCue(b, s.inferences.write(why))
}

// Fail says that the reason breaks the constraint. It returns false.
func (s *Solver) Fail(why *Reason) bool {
	s.explain(s.infer(s.inferences.write(why)), Bound{}, s.beginFailure())
	return false
}

// ImplyOnCue is Imply for an Explainer, with a cue that is not negative.
func (s *Solver) ImplyOnCue(l Lit, cue int32) bool {
	r := &s.inferences
	switch s.values[l] {
	case isFalse:
		s.explain(s.infer(cue), Bound{}, s.beginFailure())
		r.failure.Lit(l.Not())
		return false
	case unset:
		if s.audit != nil {
			s.auditLiteral(l, s.infer(cue))
		}
		s.assign(l, inferredReason(len(r.ofLiterals)))
		r.ofLiterals = append(r.ofLiterals, s.infer(cue))
	}
	return true
}

// TightenOnCue is Tighten for an Explainer, with a cue that is not negative.
func (s *Solver) TightenOnCue(b Bound, cue int32) bool {
	n := &s.ints
	if n.holds(b) {
		return true
	}
	if s.audit != nil {
		s.auditBound(b, s.infer(cue))
	}
	if state := &n.sides[b.side]; state.passes >= suspectPasses && state.latest >= s.round.firstEvent && !n.holds(b.Not()) {
		return s.raiseCreeping(b, s.infer(cue))
	}
	return s.raise(b, s.infer(cue))
}

// LowThen is, within Explain, what Low(x) was when the inference was made.
func (s *Solver) LowThen(x Int) int64 { return s.ints.lowBefore(x.side, s.inferences.then) + x.offset }

func (s *Solver) infer(cue int32) inference {
	return inference{s.propagators.running, cue, int32(len(s.ints.events))}
}

// write keeps a reason until its level is undone, and gives its cue.
func (r *inferences) write(why *Reason) int32 {
	r.written.add(why, extent{}, why.extent())
	r.ends = append(r.ends, r.written.extent())
	return int32(1 - len(r.ends))
}

func (r *inferences) truncate(ofLiterals, ends int32) {
	r.ofLiterals, r.ends = r.ofLiterals[:ofLiterals], r.ends[:ends]
	r.written.truncate(r.ends[ends-1])
}

func (s *Solver) beginFailure() *Reason {
	s.inferences.failure.truncate(extent{})
	return &s.inferences.failure
}

// explain adds the reason for an inference to why. If it gave a bound, b is as much of that as is needed.
func (s *Solver) explain(from inference, b Bound, why *Reason) {
	r := &s.inferences
	if from.owner == byLiteral {
		why.Lit(Lit(from.cue))
		return
	}
	owner, start := &s.propagators.all[from.owner], why.extent()
	if owner.when != noLit {
		why.Lit(owner.when)
	}
	if from.cue < 0 {
		why.add(&r.written, r.ends[-from.cue-1], r.ends[-from.cue])
		return
	}
	r.then = from.events
	owner.explainer.Explain(s, from.cue, b, why)
	if s.audit != nil && b != (Bound{}) {
		s.auditPremises(why, start, from.events).Bound(b.Not())
	}
}

// premises adds to why what forced a true literal that was not decided.
func (s *Solver) premises(l Lit, from reason, why *Reason) {
	switch {
	case from.isClause():
		for _, other := range s.clauses.lits(clauseRef(from))[1:] {
			why.lits = append(why.lits, other.Not())
		}
	case from == byBound:
		b, _ := s.ladders.boundOf(l)
		why.Bound(b)
	case from.isInferred():
		s.explain(s.inferences.ofLiterals[from.inference()], Bound{}, why)
	default:
		why.Lit(from.other().Not())
	}
}
