package explanations

import (
	"cmp"
	"slices"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/compiler/timeline"
	"github.com/thus-lang/thus/repl/internal/result"
)

// timing gives the figures of a part of a proof, or nil if it has no times. Those of a case are of how it ends.
func (k *timekeeper) timing(part *timeline.Part) *result.Timing {
	last := part.Last()
	switch {
	case k.isOfAmounts:
	case part.IsSection():
		return k.windows(part.Findings, nil)
	case len(part.Parts) > 0:
		return k.timing(part.Parts[len(part.Parts)-1])
	case last.Load != nil:
		return k.load(last.Load)
	case last.Kind == timeline.Follows, last.Kind == timeline.Crossed:
		return k.windows(slices.Concat(part.Premises, part.Inferences), part.Inferences)
	}
	return nil
}

// windows has a task for each time that some inferences bound. Its duration is that which a hop of the path uses.
func (k *timekeeper) windows(bounds, path []*timeline.Inference) *result.Timing {
	timing, places := &result.Timing{}, map[term.Number]int{}
	for _, bound := range bounds {
		if point := boundedBy(bound); point != timeline.Zero {
			if _, listed := places[point]; !listed {
				places[point], timing.Tasks = len(timing.Tasks), append(timing.Tasks, result.Task{Name: k.timeOf(point).Name()})
			}
			narrow(&timing.Tasks[places[point]], bound.Finds.Gap)
		}
	}
	for _, hop := range path {
		if place, listed := places[hop.Along.First]; listed {
			timing.Tasks[place].Duration, timing.Path = max(0, hop.Along.Least), true
		}
	}
	if timing.Tasks == nil {
		return nil
	}
	slices.SortStableFunc(timing.Tasks, func(a, b result.Task) int {
		return cmp.Or(pull(a)-pull(b), cmp.Compare(*cmp.Or(a.Earliest, a.Latest), *cmp.Or(b.Earliest, b.Latest)))
	})
	return timing
}

// pull orders a path: first the tasks that are only pushed later, and last those that are only held back.
func pull(task result.Task) int {
	switch {
	case task.Latest == nil:
		return -1
	case task.Earliest == nil:
		return 1
	}
	return 0
}

// boundedBy gives the time of which an inference finds a bound, or else Zero.
func boundedBy(inference *timeline.Inference) term.Number {
	switch gap := inference.Finds; {
	case inference.Contradicts():
	case gap.First == timeline.Zero:
		return gap.Then
	case gap.Then == timeline.Zero:
		return gap.First
	}
	return timeline.Zero
}

func narrow(task *result.Task, bound timeline.Gap) {
	if bound.First == timeline.Zero {
		task.Earliest = new(max(bound.Least, *cmp.Or(task.Earliest, &bound.Least)))
	} else if latest := -bound.Least; task.Latest == nil || latest < *task.Latest {
		task.Latest = &latest
	}
}

func (k *timekeeper) load(load *timeline.Load) *result.Timing {
	timing := &result.Timing{Load: &result.Load{From: load.From, To: load.To, Capacity: load.Capacity}}
	add := func(claim timeline.Claim, inside int64) {
		task := result.Task{Name: "taken already", Duration: claim.Duration, Need: claim.Need, Inside: inside}
		if claim.Start == timeline.Zero {
			task.Earliest, task.Latest = new(int64), new(int64)
		} else {
			task.Name = k.timeOf(claim.Start).Name()
		}
		for _, bound := range claim.Window {
			narrow(&task, bound.Finds.Gap)
		}
		for _, start := range []*int64{task.Earliest, task.Latest} {
			if start != nil {
				*start += claim.Offset
			}
		}
		timing.Tasks = append(timing.Tasks, task)
	}
	for _, claim := range load.Claims {
		add(claim, claim.Inside)
	}
	if load.Squeezed != nil {
		add(*load.Squeezed, 0)
	}
	return timing
}
