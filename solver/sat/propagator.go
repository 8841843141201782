package sat

// A Propagator enforces a constraint without clauses.
type Propagator interface {
	// Propagate infers what follows from the present bounds and values, through
	// Imply, Tighten and Fail, and returns false as soon as one of those does.
	//
	// It runs when it is added, and whenever something that it wakes on has
	// changed, even by its own doing. It may infer as little as it likes, but must
	// fail if all its variables are fixed and break the constraint.
	Propagate(s *Solver) bool
}

// A Listener is a Propagator that keeps its own account of the changes.
type Listener interface {
	Propagator
	// Notify tells of one change as it happens, and may infer like Propagate.
	Notify(s *Solver, tag int32) bool
	// Undo takes back the Notify of a literal. Bounds are taken back in silence.
	Undo(tag int32)
}

// An Explainer is a Propagator that gives its reasons only when they are needed.
type Explainer interface {
	// Explain adds to why the reason for what was inferred with the cue. If that
	// was a bound, b is as much of it as is needed. See also LowThen.
	Explain(s *Solver, cue int32, b Bound, why *Reason)
}

// Cost orders the propagators: one runs only when nothing cheaper has work left.
type Cost uint8

// The costs.
const (
	Cheap Cost = iota
	Costly
)

// Handle names a propagator of a solver.
type Handle int32

type propagators struct {
	all           []registered
	queues        [Costly + 1]queue
	running       Handle
	afterConflict []Handle

	first    []int32 // by literal: one more than the place of its first watcher
	watchers []literalWatcher
}

type registered struct {
	Propagator
	listener  Listener
	explainer Explainer
	when      Lit
	cost      Cost
	queued    bool
}

// A watcher is notified with its tag, or else woken.
type watcher struct {
	owner Handle
	tag   int32
}

const wakeOnly = -1

type literalWatcher struct {
	watcher
	next int32 // like first
}

type queue struct {
	items []Handle
	head  int
}

// Add requires a propagator's constraint to hold wherever the literal `when`
// does. It propagates only then, and the solver adds that to each of its reasons.
func (s *Solver) Add(p Propagator, when Lit, cost Cost) Handle {
	h := s.register(p, cost)
	if s.reserveFor(when); s.values[when] != isTrue {
		s.propagators.all[h].when = when
		s.WakeOn(when, h)
	}
	return h
}

// register is Add without a condition.
func (s *Solver) register(p Propagator, cost Cost) Handle {
	s.backtrack(0)
	entry, h := registered{Propagator: p, when: noLit, cost: cost}, Handle(len(s.propagators.all))
	entry.listener, _ = p.(Listener)
	entry.explainer, _ = p.(Explainer)
	s.propagators.all = append(withRoom(s.propagators.all, 1), entry)
	s.Wake(h)
	return h
}

// True is a literal that always holds.
func (s *Solver) True() Lit {
	if s.truth == noLit {
		s.truth = s.NewVar().Lit()
		s.assign(s.truth, noReason)
		s.origins[s.truth.Var()].level = 0
	}
	return s.truth
}

// Holds reports whether l is true now. If neither l nor its negation holds, it is open.
func (s *Solver) Holds(l Lit) bool { return s.values[l] == isTrue }

// Level is the number of decisions and assumptions in force. What is inferred at 0 holds for good.
func (s *Solver) Level() int { return len(s.levels) }

// Charge counts a propagator's effort as Work. A unit is about ten nanoseconds.
func (s *Solver) Charge(work int) { s.work += int64(work) }

// Wake has a propagator run soon.
func (s *Solver) Wake(h Handle) {
	if p := &s.propagators.all[h]; !p.queued {
		q := &s.propagators.queues[p.cost]
		p.queued, q.items = true, append(q.items, h)
	}
}

// WakeOn wakes a propagator whenever l turns true.
func (s *Solver) WakeOn(l Lit, h Handle) { s.Listen(l, h, wakeOnly) }

// WakeOnLow wakes a propagator whenever Low(x) rises.
func (s *Solver) WakeOnLow(x Int, h Handle) { s.ListenToLow(x, h, wakeOnly) }

// WakeOnHigh wakes a propagator whenever High(x) falls.
func (s *Solver) WakeOnHigh(x Int, h Handle) { s.WakeOnLow(x.Neg(), h) }

// WakeAfterConflicts wakes a propagator whenever the solver has learnt a clause.
// That suits one that only adds strength: an easy search never pays for it.
func (s *Solver) WakeAfterConflicts(h Handle) {
	s.propagators.afterConflict = append(s.propagators.afterConflict, h)
}

// Listen notifies a Listener, with a tag that is not negative, whenever l turns
// true. It is for setting a propagator up, and ignores a literal that has a value by then.
func (s *Solver) Listen(l Lit, h Handle, tag int32) {
	if s.reserveFor(l); s.rootValue(l) != unset {
		return
	}
	p := &s.propagators
	p.first = extend(p.first, len(s.values))
	p.watchers = append(withRoom(p.watchers, 1), literalWatcher{watcher{h, tag}, p.first[l]})
	p.first[l] = int32(len(p.watchers))
}

// ListenToLow is Listen for a rise of Low(x). Rises in quick succession are told once.
func (s *Solver) ListenToLow(x Int, h Handle, tag int32) {
	state := &s.ints.sides[x.side]
	state.watchers = append(state.watchers, watcher{h, tag})
}

func (p *propagators) watch(l Lit) bool { return int(l) < len(p.first) && p.first[l] != 0 }

func (s *Solver) tell(w watcher) bool {
	if w.tag == wakeOnly {
		s.Wake(w.owner)
		return true
	}
	s.propagators.running = w.owner
	return s.propagators.all[w.owner].listener.Notify(s, w.tag)
}

// announce tells of a literal that has turned true. Every watcher hears of it,
// even after a conflict, since every watcher will hear of its undoing.
func (s *Solver) announce(l Lit) bool {
	p, ok := &s.propagators, true
	for at := p.first[l]; at != 0; at = p.watchers[at-1].next {
		ok = s.tell(p.watchers[at-1].watcher) && ok
		s.work += 2
	}
	return ok
}

// retract undoes announce for the literals that were last propagated, newest first.
func (p *propagators) retract(lits []Lit) {
	for i := len(lits) - 1; i >= 0; i-- {
		if !p.watch(lits[i]) {
			continue
		}
		for at := p.first[lits[i]]; at != 0; at = p.watchers[at-1].next {
			if w := p.watchers[at-1]; w.tag != wakeOnly {
				p.all[w.owner].listener.Undo(w.tag)
			}
		}
	}
}

// announceEvent tells of the oldest event that is still news.
func (s *Solver) announceEvent() bool {
	n := &s.ints
	state := &n.sides[n.events[n.announced].side]
	if n.announced++; int(state.latest) >= n.announced {
		return true
	}
	s.work += int64(len(state.watchers))
	for _, w := range state.watchers {
		if !s.tell(w) {
			return false
		}
	}
	return true
}

// next takes the cheapest propagator that has been woken off its queue.
func (p *propagators) next() (h Handle, ok bool) {
	for i := range p.queues {
		q := &p.queues[i]
		if len(q.items) == 0 {
			continue
		}
		h = q.items[q.head]
		if q.head++; 2*q.head >= len(q.items) {
			q.items, q.head = q.items[:copy(q.items, q.items[q.head:])], 0
		}
		p.all[h].queued = false
		return h, true
	}
	return 0, false
}

func (s *Solver) run(h Handle) bool {
	p := &s.propagators.all[h]
	s.propagators.running = h
	s.work++
	return p.when != noLit && s.values[p.when] != isTrue || p.Propagate(s)
}

func (p *propagators) clearQueues() {
	for i := range p.queues {
		q := &p.queues[i]
		for _, h := range q.items[q.head:] {
			p.all[h].queued = false
		}
		q.items, q.head = q.items[:0], 0
	}
}
