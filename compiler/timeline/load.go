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
	on := loaded{r, make([]slot, 0, len(r.tasks)), r.capacity.of(s.lows).high}
	for i := range r.tasks {
		t := &r.tasks[i]
		sized := t.slot
		if r.varies {
			if s.meter.Spent += estimateWork; t.present.of(s.lows).low == 0 {
				continue
			}
			sized.duration, sized.need = t.long.of(s.lows).low, t.large.of(s.lows).low
		}
		if sized.duration > 0 && sized.need > 0 {
			on.slots = append(on.slots, sized)
		}
	}
	return on
}

// stretch is some time of a resource, with the room that the tasks inside it leave.
type stretch struct {
	from, to, room int64
	// tasks are inside it, and some of those only in part, which is harder to follow.
	tasks, partly int
}

func (s *state) window(t slot) (earliest, latest int64) {
	return s.lows[t.side] + t.offset, -s.lows[t.side^1] + t.offset
}

// inside is the least of a task that lies in a stretch, if it starts between two times.
func inside(t slot, earliest, latest, from, to int64) int64 {
	return max(0, min(t.duration, to-from, earliest+t.duration-from, to-latest))
}

// weigh is energetic reasoning, over the stretches between the ends of the tasks' windows.
func (s *state) weigh(r loaded, squeeze bool) (some bool) {
	var froms, tos []int64
	windows := make([][2]int64, len(r.slots))
	for i, t := range r.slots {
		earliest, latest := s.window(t)
		if windows[i], froms, tos = [2]int64{earliest, latest}, append(froms, earliest), append(tos, latest+t.duration); r.room > 1 {
			froms, tos = append(froms, latest), append(tos, earliest+t.duration)
		}
	}
	slices.Sort(froms)
	slices.Sort(tos)
	froms, tos = slices.Compact(froms), slices.Compact(tos)
	var longest int64
	for _, t := range r.slots {
		longest = max(longest, t.duration*t.need)
	}
	var overload stretch
	var late []int
	// For each end of each task, the stretch that moves it furthest, and by how much.
	squeezes, gains := make([]stretch, 2*len(r.slots)), make([]int64, 2*len(r.slots))
	for _, from := range froms {
		// Only a task that cannot be over by then can be inside.
		late = late[:0]
		for k, t := range r.slots {
			if windows[k][0]+t.duration > from {
				late = append(late, k)
			}
		}
		for i := len(tos) - 1; i >= 0 && tos[i] > from; i-- {
			here := stretch{from, tos[i], r.room * (tos[i] - from), 0, 0}
			s.meter.Spent += int64(1 + len(late))
			for _, k := range late {
				if t, part := &r.slots[k], inside(r.slots[k], windows[k][0], windows[k][1], from, here.to); part > 0 {
					if here.room, here.tasks = here.room-part*t.need, here.tasks+1; part < t.duration {
						here.partly++
					}
				}
			}
			if here.room < 0 && here.tasks > 0 && (overload.tasks == 0 || here.tasks+here.partly < overload.tasks+overload.partly) {
				overload = here
			}
			for k := 0; k < len(r.slots) && squeeze && 0 <= here.room && here.room < longest; k++ {
				t, earliest, latest, others := r.slots[k], windows[k][0], windows[k][1], here
				if here.room >= t.duration*t.need {
					continue
				}
				if part := inside(t, earliest, latest, from, here.to); part > 0 {
					others.room, others.tasks = here.room+part*t.need, here.tasks-1
				}
				most := others.room / t.need
				for end, gain := range []int64{here.to - most - earliest, latest + t.duration - from - most} {
					at := windows[k][end]
					isBetter := cmp.Or(cmp.Compare(gain, gains[2*k+end]), squeezes[2*k+end].tasks-others.tasks) > 0
					if isBetter && inside(t, at, at, from, here.to) > most && (r.apart == nil || others.tasks <= mostPushing) {
						squeezes[2*k+end], gains[2*k+end] = others, gain
					}
				}
			}
		}
	}
	if overload.tasks > 0 {
		s.absurdity = s.weighed(r, overload, -1)
		return true
	}
	// All are worked out before any is taken, since each counts on the windows as they were.
	found := make([]*Inference, len(gains))
	for i, gain := range gains {
		if gain > 0 {
			found[i], some = s.weighed(r, squeezes[i], i), true
		}
	}
	for _, inference := range found {
		if inference != nil {
			s.take(inference)
		}
	}
	return some
}

// weighed is the inference that a stretch is overloaded or, given one end of a task, that this is squeezed.
func (s *state) weighed(r loaded, in stretch, end int) *Inference {
	load := &Load{From: in.from, To: in.to, Capacity: r.room, Pooled: len(r.pooled), resource: r.resource}
	load.Limits = s.because(r.capacity.reads, -1, func() bool { return r.capacity.of(s.lows).high <= r.room })
	for k, t := range r.slots {
		earliest, latest := s.window(t)
		part := inside(t, earliest, latest, in.from, in.to)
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
		inference.Kind, inference.bound = Squeezed, bound{t.side, to - most - t.offset}
		inference.Finds = s.factOf(inference.bound)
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
