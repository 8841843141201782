package timeline

import (
	"cmp"
	"slices"
)

// weighResources looks for an overload, and perhaps squeezes tasks. It reports whether it found anything.
func (s *state) weighResources(squeeze bool) (some bool) {
	for i := range s.resources {
		if s.dirty[i] && s.goesOn() {
			s.dirty[i] = !squeeze
			some = s.weigh(&s.resources[i], squeeze) || some
		}
	}
	return some
}

// stretch is some time of a resource, with the room that the tasks inside it leave.
type stretch struct {
	from, to, room int64
	tasks          int
}

func (s *state) window(t task) (earliest, latest int64) {
	return s.lows[t.side] + t.offset, -s.lows[t.side^1] + t.offset
}

// inside is the least of a task that lies in a stretch, if it starts between two times.
func inside(t task, earliest, latest, from, to int64) int64 {
	return max(0, min(t.duration, to-from, earliest+t.duration-from, to-latest))
}

// weigh is energetic reasoning, over the stretches between the ends of the tasks' windows.
func (s *state) weigh(r *resource, squeeze bool) (some bool) {
	var froms, tos []int64
	windows := make([][2]int64, len(r.tasks))
	for i, t := range r.tasks {
		earliest, latest := s.window(t)
		if windows[i], froms, tos = [2]int64{earliest, latest}, append(froms, earliest), append(tos, latest+t.duration); r.capacity > 1 {
			froms, tos = append(froms, latest), append(tos, earliest+t.duration)
		}
	}
	slices.Sort(froms)
	slices.Sort(tos)
	froms, tos = slices.Compact(froms), slices.Compact(tos)
	var longest int64
	for _, t := range r.tasks {
		longest = max(longest, t.duration*t.need)
	}
	var overload stretch
	var late []int
	// For each end of each task, the stretch that moves it furthest, and by how much.
	squeezes, gains := make([]stretch, 2*len(r.tasks)), make([]int64, 2*len(r.tasks))
	for _, from := range froms {
		// Only a task that cannot be over by then can be inside.
		late = late[:0]
		for k, t := range r.tasks {
			if windows[k][0]+t.duration > from {
				late = append(late, k)
			}
		}
		for i := len(tos) - 1; i >= 0 && tos[i] > from; i-- {
			here := stretch{from, tos[i], r.capacity * (tos[i] - from), 0}
			s.meter.Spent += int64(1 + len(late))
			for _, k := range late {
				if t, part := &r.tasks[k], inside(r.tasks[k], windows[k][0], windows[k][1], from, here.to); part > 0 {
					here.room, here.tasks = here.room-part*t.need, here.tasks+1
				}
			}
			if here.room < 0 && (overload.tasks == 0 || here.tasks < overload.tasks) {
				overload = here
			}
			for k := 0; k < len(r.tasks) && squeeze && 0 <= here.room && here.room < longest; k++ {
				t, earliest, latest, others := r.tasks[k], windows[k][0], windows[k][1], here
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
	for i, inference := range found {
		if side := r.tasks[i/2].side ^ i%2; inference != nil && inference.Finds.Least > s.lows[side] {
			s.raise(side, inference)
		}
	}
	return some
}

// weighed is the inference that a stretch is overloaded or, given one end of a task, that this is squeezed.
func (s *state) weighed(r *resource, in stretch, end int) *Inference {
	load := &Load{From: in.from, To: in.to, Capacity: r.capacity}
	var sides []int
	var premises []*Inference
	for k, t := range r.tasks {
		earliest, latest := s.window(t)
		part := inside(t, earliest, latest, in.from, in.to)
		if part == 0 || end >= 0 && k == end/2 {
			continue
		}
		if end < 0 && in.room+part*t.need < 0 { // it is overloaded without this one
			in.room += part * t.need
			continue
		}
		claim := s.claim(t, part, s.atLeast(t.side, in.from+part-t.duration-t.offset), s.atLeast(t.side^1, part+t.offset-in.to))
		load.Claims, sides, premises = append(load.Claims, claim), append(sides, t.side), append(premises, claim.Window...)
	}
	kind, finds := Overloaded, Gap{}
	if end >= 0 {
		t, from, to := r.tasks[end/2], in.from, in.to
		if sides = append(sides, t.side); end%2 == 1 {
			t, from, to = t.mirrored(), -to, -from
		}
		most := in.room / t.need
		load.Squeezed = new(s.claim(t, most, s.atLeast(t.side, from+most+1-t.duration-t.offset)))
		kind, finds, premises = Squeezed, s.boundOf(t.side, to-most-t.offset), append(premises, load.Squeezed.Window...)
	}
	inference := s.infer(kind, finds, r.sourcesFor(sides), premises...)
	inference.Load = load
	return inference
}

func (s *state) claim(t task, inside int64, window ...*Inference) Claim {
	if t.side < 2 {
		window = nil
	}
	return Claim{Start: s.points[t.side/2], Window: window, Duration: t.duration, Need: t.need, Inside: inside}
}

func (r *resource) sourcesFor(sides []int) (sources []Source) {
	if r.apart == nil {
		return []Source{r.source}
	}
	for i, a := range sides {
		for _, b := range sides[i+1:] {
			sources = append(sources, r.apart[[2]int{a, b}])
		}
	}
	return sources
}
