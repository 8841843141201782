package global

// Time-tabling, for a resource.
//
// Rule: a task surely runs from its latest start to its earliest end. These parts
// add up to a profile, which must stay within the capacity. A task cannot overlap
// a stretch of the profile that leaves it too little, so it starts after the
// stretch or ends before it; if it can do neither, it is absent.
//
// Reason: the shortest piece of the stretch that will do, most often one moment,
// and only as many of the tasks that cover it as it takes to leave too little.

import (
	"sort"

	"github.com/thus-lang/thus/solver/sat"
)

type timetable struct {
	tasks    []Task
	capacity sat.Int

	parts    []part   // by task
	events   []ranked // 2i is where the part of task i begins, and 2i+1 where it ends
	profile  []stretch
	covering []int
}

// part is where a task surely runs, and what it surely needs. It is empty if from = to.
type part struct{ from, to, need int64 }

// stretch is a span of time in which the same tasks surely run.
type stretch struct{ from, to, load int64 }

func newTimetable(tasks []Task, capacity sat.Int) *timetable {
	return &timetable{tasks: tasks, capacity: capacity, parts: make([]part, len(tasks)), events: newRanking(2 * len(tasks))}
}

func (t *timetable) Propagate(s *sat.Solver) bool {
	s.Charge(2 * len(t.tasks))
	peak := t.buildProfile(s)
	if peak.load > s.Low(t.capacity) {
		needed := min(peak.load, s.High(t.capacity)+1)
		why, middle := s.Because(), peak.from+(peak.to-peak.from)/2
		t.cover(s, why, middle, middle+1, needed, -1)
		if !s.Tighten(t.capacity.AtLeast(needed), why) {
			return false
		}
	}
	for i := range t.tasks {
		if room := s.High(t.capacity) - t.parts[i].need; peak.load > room && !t.fit(s, i, room) {
			return false
		}
	}
	return true
}

// buildProfile returns the highest stretch.
func (t *timetable) buildProfile(s *sat.Solver) (peak stretch) {
	for i := range t.tasks {
		task := &t.tasks[i]
		p := part{s.High(task.Start), s.Low(task.End), max(1, s.Low(task.Need))}
		if p.to < p.from || !s.Holds(task.Present) {
			p.to = p.from
		}
		t.parts[i] = p
	}
	for k := range t.events {
		event := &t.events[k]
		if event.key = t.parts[event.index>>1].from; event.index&1 == 1 {
			event.key = t.parts[event.index>>1].to
		}
	}
	resort(t.events)
	t.profile = t.profile[:0]
	var open stretch
	for _, event := range t.events {
		p := t.parts[event.index>>1]
		if p.from == p.to {
			continue
		}
		if open.to = event.key; open.load > 0 && open.from < open.to {
			if t.profile = append(t.profile, open); open.load > peak.load {
				peak = open
			}
		}
		open.from, open.load = event.key, open.load+p.need*int64(1-2*(event.index&1))
	}
	return peak
}

// fit keeps task i off the stretches where the others' load is more than room.
func (t *timetable) fit(s *sat.Solver, i int, room int64) bool {
	task, own := &t.tasks[i], t.parts[i]
	switch {
	case s.Holds(task.Present.Not()):
		return true
	case !s.Holds(task.Present):
		return t.exclude(s, i, room)
	case own.from == s.Low(task.Start) && own.to == s.High(task.End):
		return true
	}
	blocks := func(at stretch) bool {
		return at.load > room && (at.to <= own.from || at.from >= own.to) // its own part has been seen to fit
	}
	start := s.Low(task.Start)
	for k := t.firstEndingAfter(start); k < len(t.profile) && t.profile[k].from < s.Low(task.End); k++ {
		if at := t.profile[k]; blocks(at) {
			from := min(s.Low(task.End), at.to) - 1
			why := t.tooLittle(s, i, from, at.to, room)
			why.Bound(task.End.AtLeast(from + 1))
			if why.Lit(task.Present); !s.Tighten(task.Start.AtLeast(at.to), why) {
				return false
			}
		}
	}
	end := s.High(task.End)
	for k := min(t.firstEndingAfter(end-1), len(t.profile)-1); k >= 0 && t.profile[k].to > s.High(task.Start); k-- {
		if at := t.profile[k]; at.from < end && blocks(at) {
			to := max(s.High(task.Start), at.from) + 1
			why := t.tooLittle(s, i, at.from, to, room)
			why.Bound(task.Start.AtMost(to - 1))
			if why.Lit(task.Present); !s.Tighten(task.End.AtMost(at.from), why) {
				return false
			}
		}
	}
	return true
}

// exclude makes an optional task absent if it would surely run where there is too little.
func (t *timetable) exclude(s *sat.Solver, i int, room int64) bool {
	task := &t.tasks[i]
	from, to := s.High(task.Start), s.Low(task.End)
	for k := t.firstEndingAfter(from); from < to && k < len(t.profile) && t.profile[k].from < to; k++ {
		if at := t.profile[k]; at.load > room {
			moment := max(from, at.from)
			why := t.tooLittle(s, i, moment, moment+1, room)
			why.Bound(task.Start.AtMost(moment), task.End.AtLeast(moment+1))
			return s.Imply(task.Present.Not(), why)
		}
	}
	return true
}

func (t *timetable) firstEndingAfter(time int64) int {
	return sort.Search(len(t.profile), func(k int) bool { return t.profile[k].to > time })
}

// tooLittle says why task i cannot run at any time between from and to.
func (t *timetable) tooLittle(s *sat.Solver, i int, from, to, room int64) *sat.Reason {
	why := s.Because()
	t.cover(s, why, from, to, room+1, i)
	why.Bound(t.capacity.AtMost(room + t.parts[i].need))
	needs(why, &t.tasks[i], t.parts[i].need)
	return why
}

// cover adds to a reason tasks, but for one, that run all the way between from and to and need the load.
func (t *timetable) cover(s *sat.Solver, why *sat.Reason, from, to, load int64, except int) {
	s.Charge(len(t.parts) / 8)
	t.covering = t.covering[:0]
	for i, p := range t.parts {
		if p.from <= from && to <= p.to && i != except {
			t.covering, load = append(t.covering, i), load-p.need
		}
	}
	for _, i := range t.covering {
		if task, need := &t.tasks[i], t.parts[i].need; load+need <= 0 {
			load += need
		} else {
			why.Lit(task.Present)
			why.Bound(task.Start.AtMost(from), task.End.AtLeast(to))
			needs(why, task, need)
		}
	}
}

// needs adds to a reason that a task needs so much. That it needs 1 goes with being present.
func needs(why *sat.Reason, task *Task, need int64) {
	if need > 1 {
		why.Bound(task.Need.AtLeast(need))
	}
}
