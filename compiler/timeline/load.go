package timeline

import (
	"cmp"
	"slices"

	"github.com/thus-lang/thus/compiler/term"
)

// Load is what some tasks need of a resource in a stretch of time.
type Load struct {
	From, To, Capacity int64
	Claims             []Claim
	// Squeezed is the task that has to keep out of most of the stretch. Its Inside is the most that it can have.
	Squeezed *Claim
	// Sources make the tasks share the resource, and Limits are the facts that hold its capacity down.
	Sources []Source
	Limits  []*Inference
	// Pooled is how many resources it adds up, if the tasks choose between some.
	Pooled int

	resource *resource
}

// Claim is a task whose window puts at least so much of it inside a stretch of time.
type Claim struct {
	Start                  term.Number // Zero if it is fixed
	Offset                 int64       // of the task from that
	Window                 []*Inference
	Duration, Need, Inside int64
	// MayBeLonger and MayNeedMore are true where the size is only the least that it can have.
	MayBeLonger, MayNeedMore bool
	// Sources and Conditions show that the task is there, and as large.
	Sources    []Source
	Conditions []*Inference

	task int
}

// weighResources looks for an overload, and perhaps squeezes tasks. It reports whether it found anything.
func (s *state) weighResources(squeeze bool) (some bool) {
	for i := range s.resources {
		if s.dirty[i] && s.goesOn() {
			s.dirty[i] = !squeeze
			some = s.weigh(s.loadOn(s.resources[i]), squeeze) || some
		}
	}
	return some
}

// loaded is a resource with the tasks that are known to be there, and the most capacity that it may have.
type loaded struct {
	*resource
	slots []slot
	room  int64
}

func (s *state) loadOn(r *resource) loaded {
	on := loaded{r, s.scales.slots[:0], r.capacity.of(s.lows).high}
	for i := range r.tasks {
		t := &r.tasks[i]
		sized := t.slot
		if r.varies {
			if s.meter.Spent += estimateWork; t.present.of(s.lows).low == 0 {
				continue
			}
			sized.duration, sized.need = t.long.of(s.lows).low, t.large.of(s.lows).low
		}
		if sized.earliest, sized.latest = s.lows[t.side]+t.offset, -s.lows[t.side+1]+t.offset; sized.duration > 0 && sized.need > 0 {
			on.slots = append(on.slots, sized)
		}
	}
	s.scales.slots = on.slots
	return on
}

// stretch is some time of a resource, with the room that the tasks inside it leave.
type stretch struct {
	from, to, room int64
	// tasks are inside it, and some of those only in part, which is harder to follow.
	tasks, partly int
}

// inside is the least of a task that lies in a stretch.
func (t *slot) inside(from, to int64) int64 { return t.insideFrom(t.earliest, t.latest, from, to) }

// insideFrom is that if it starts between two times.
func (t *slot) insideFrom(earliest, latest, from, to int64) int64 {
	return max(0, min(t.duration, to-from, earliest+t.duration-from, to-latest))
}

// play is the most that a task can take of any stretch beyond what it must.
func (t *slot) play() int64 { return t.need * min(t.duration, t.latest-t.earliest) }

// squeeze is a stretch, without one task, that moves an end of that task's window by so much.
type squeeze struct {
	stretch
	gain int64
}

// scales is the room that weigh works in, which is kept from one call to the next.
type scales struct {
	slots, late []slot
	froms, tos  []int64
	squeezes    []squeeze // two for each slot: the best for its earliest start, and for its latest
}

// weigh is energetic reasoning, over the stretches between the ends of the tasks' windows.
func (s *state) weigh(r loaded, squeezing bool) (some bool) {
	w, play := &s.scales, int64(0)
	w.froms, w.tos, w.squeezes = w.froms[:0], w.tos[:0], append(w.squeezes[:0], make([]squeeze, 2*len(r.slots))...)
	for _, t := range r.slots {
		if w.froms, w.tos = append(w.froms, t.earliest), append(w.tos, t.latest+t.duration); r.room > 1 {
			w.froms, w.tos = append(w.froms, t.latest), append(w.tos, t.earliest+t.duration)
		}
		if squeezing {
			play = max(play, t.play())
		}
	}
	slices.Sort(w.froms)
	slices.Sort(w.tos)
	tos := slices.Compact(w.tos)
	var overload stretch
	w.late = append(w.late[:0], r.slots...)
	for _, from := range slices.Compact(w.froms) {
		// Only a task that cannot be over by then can be inside, and a shorter stretch has no more of them.
		w.late = slices.DeleteFunc(w.late, func(t slot) bool { return t.earliest+t.duration <= from })
		load := int64(term.MaxMagnitude)
		for i := len(tos) - 1; i >= 0 && tos[i] > from; i-- {
			here := stretch{from: from, to: tos[i], room: r.room * (tos[i] - from)}
			if s.meter.Spent++; here.room-load >= play {
				continue
			}
			s.meter.Spent += int64(len(w.late))
			load = here.fill(w.late)
			if here.room < 0 && here.tasks > 0 && (overload.tasks == 0 || here.tasks+here.partly < overload.tasks+overload.partly) {
				overload = here
			} else if 0 <= here.room && here.room < play {
				s.meter.Spent += int64(len(r.slots))
				w.squeeze(r, here)
			}
		}
	}
	if overload.tasks > 0 {
		s.absurdity = s.weighed(r, overload, -1)
		return true
	}
	// All are worked out before any is taken, since each counts on the windows as they were.
	var found []*Inference
	for end, best := range w.squeezes {
		if best.gain > 0 {
			found = append(found, s.weighed(r, best.stretch, end))
		}
	}
	for _, inference := range found {
		s.take(inference)
	}
	return found != nil
}

// fill takes from the room of a stretch what some tasks need of it, and gives that.
func (in *stretch) fill(tasks []slot) (load int64) {
	for i := range tasks {
		if t, part := &tasks[i], tasks[i].inside(in.from, in.to); part > 0 {
			if load, in.tasks = load+part*t.need, in.tasks+1; part < t.duration {
				in.partly++
			}
		}
	}
	in.room -= load
	return load
}

// squeeze notes the tasks that a stretch moves further than any before it, or as far with fewer others.
func (w *scales) squeeze(r loaded, in stretch) {
	for k := range r.slots {
		t, others := &r.slots[k], in
		if in.room >= t.play() {
			continue
		}
		if part := t.inside(in.from, in.to); part > 0 {
			others.room, others.tasks = in.room+part*t.need, in.tasks-1
		}
		if r.apart != nil && others.tasks > mostPushing {
			continue
		}
		most := others.room / t.need
		for end, at := range [2]int64{t.earliest, t.latest} {
			best, gain := &w.squeezes[2*k+end], [2]int64{in.to - most - at, at + t.duration - in.from - most}[end]
			if t.insideFrom(at, at, in.from, in.to) > most && (gain > best.gain || gain == best.gain && others.tasks < best.tasks) {
				*best = squeeze{others, gain}
			}
		}
	}
}

// weighed is the inference that a stretch is overloaded or, given one end of a task, that this is squeezed.
func (s *state) weighed(r loaded, in stretch, end int) *Inference {
	load := &Load{From: in.from, To: in.to, Capacity: r.room, Pooled: len(r.pooled), resource: r.resource}
	load.Limits = s.because(r.capacity.reads, -1, func() bool { return r.capacity.of(s.lows).high <= r.room })
	for k, t := range r.slots {
		part := t.inside(in.from, in.to)
		if part == 0 || end >= 0 && k == end/2 {
			continue
		}
		if end < 0 && in.room+part*t.need < 0 { // it is overloaded without this one
			in.room += part * t.need
			continue
		}
		load.Claims = append(load.Claims, s.claim(r.resource, t, part, s.atLeast(t.side, in.from+part-t.duration-t.offset), s.atLeast(t.side^1, part+t.offset-in.to)))
	}
	slices.SortStableFunc(load.Claims, func(a, b Claim) int { return cmp.Compare(a.Start, b.Start) })
	inference := s.infer(Overloaded, Fact{}, nil)
	if end >= 0 {
		t, from, to := r.slots[end/2], in.from, in.to
		if end%2 == 1 {
			t, from, to = t.mirrored(), -to, -from
		}
		most := in.room / t.need
		load.Squeezed = new(s.claim(r.resource, t, most, s.atLeast(t.side, from+most+1-t.duration-t.offset)))
		inference = s.finding(Squeezed, bound{t.side, to - most - t.offset}, nil)
	}
	var tasks []int
	for _, claim := range load.all() {
		tasks, inference.Sources = append(tasks, claim.task), append(inference.Sources, claim.Sources...)
		inference.Premises = append(append(inference.Premises, claim.Conditions...), claim.Window...)
	}
	load.Sources = r.sourcesFor(tasks)
	inference.Load, inference.Sources, inference.Premises = load, slices.Concat(load.Sources, inference.Sources), append(inference.Premises, load.Limits...)
	return inference
}

// all lists the claims, and then the task that is squeezed.
func (l *Load) all() []Claim {
	if l.Squeezed == nil {
		return l.Claims
	}
	return append(slices.Clip(l.Claims), *l.Squeezed)
}

func (s *state) claim(r *resource, sized slot, inside int64, window ...*Inference) Claim {
	t := &r.tasks[sized.task]
	claim := Claim{Start: s.quantities[t.side/2].then, Offset: t.offset, Duration: sized.duration, Need: sized.need, Inside: inside, Sources: slices.Clip(t.cover), task: sized.task}
	if claim.Start != Zero {
		claim.Window = window
	}
	if r.varies {
		claim.MayBeLonger, claim.MayNeedMore = !t.long.of(s.lows).isFixed(), !t.large.of(s.lows).isFixed()
		for _, w := range t.ways {
			_, longest := s.terms.Bounds(w.task().Duration)
			claim.MayBeLonger = claim.MayBeLonger || longest > sized.duration
		}
		reads := slices.Compact(slices.Sorted(slices.Values(t.reads())))
		isSo := func() bool {
			return t.present.of(s.lows).low == 1 && t.long.of(s.lows).low >= sized.duration && t.large.of(s.lows).low >= sized.need
		}
		for _, condition := range s.because(reads, -1, isSo) {
			sources, premises := condition.grounds()
			claim.Sources, claim.Conditions = append(claim.Sources, sources...), append(claim.Conditions, premises...)
		}
	}
	return claim
}
