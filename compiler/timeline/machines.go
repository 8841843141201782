package timeline

import (
	"slices"

	"github.com/thus-lang/thus/compiler/term"
)

// job is a task but for the constant part of its duration, which set-up times make differ from pair to pair.
type job struct {
	start, lasts term.Number // lasts is Zero if all of the duration is constant
	present      term.Formula
}

// apartness is the pairs of jobs that a statement of their own keeps apart.
type apartness struct {
	// after is how long the second job must wait, beyond what the first one lasts.
	after   map[[2]job]int64
	sources map[[2]job][]Source
	others  map[job][]job
	pairs   [][2]job
	clauses []clause
	// implied has the statements that have one time wait if something holds.
	implied map[term.Formula]implication
}

type implication struct {
	wait
	source Source
}

func newApartness() apartness {
	return apartness{after: map[[2]job]int64{}, sources: map[[2]job][]Source{}, others: map[job][]job{}, implied: map[term.Formula]implication{}}
}

// clause is a statement, or a half of an equivalence, as options of which one holds.
type clause struct {
	options []term.Formula
	source  Source
}

// noteClause keeps a short one until all have been read.
func (r *reader) noteClause(options []term.Formula, source Source) {
	if r.evident = r.evident || slices.ContainsFunc(options, r.isLongWait); len(options) > 4 {
		return
	}
	r.apart.clauses = append(r.apart.clauses, clause{options, source})
	for i := 0; i < 2 && len(options) == 2; i++ {
		if w, isWait := r.waitOf(options[i]); isWait {
			r.apart.implied[options[1-i].Not()] = implication{w, source}
		}
	}
}

// findApart looks for two options that each have one task wait for the other, or imply so. The other options say when the two need not.
func (r *reader) findApart(c clause) {
	var waits []wait
	var unless []term.Formula
	sources := []Source{c.source}
	for _, option := range c.options {
		if w, isWait := r.waitOf(option); isWait {
			waits = append(waits, w)
		} else if implied, isFlag := r.apart.implied[option]; isFlag && len(c.options) == 2 {
			waits, sources = append(waits, implied.wait), append(sources, implied.source)
		} else {
			unless = append(unless, option)
		}
	}
	if len(waits) == 0 {
		waits, unless = r.differing(unless)
	}
	if len(waits) != 2 || waits[0].then == waits[1].then {
		return
	}
	for _, present := range r.presences(unless) {
		r.keepApart([2]wait(waits), present, sources)
	}
}

// differing reads the option that two times differ as two waits. Of several, the times have the most values.
func (r *reader) differing(options []term.Formula) (waits []wait, others []term.Formula) {
	for i, option := range options {
		either, isPair := r.pairOf(option)
		if !isPair || r.terms.Op(option.ID()) != term.OpEqual || waits != nil && r.breadth(either[0].Then) <= r.breadth(waits[0].then) {
			continue
		}
		a, b := either[0].First, either[0].Then
		waits, others = []wait{{a, b, minus(r.terms, a, Zero, 1)}, {b, a, minus(r.terms, b, Zero, 1)}}, slices.Delete(slices.Clone(options), i, i+1)
	}
	return waits, others
}

// presences lists conditions for two tasks which together rule out some options. Nothing tells which goes with which
// task, but the wrong way round they fit no third one.
func (r *reader) presences(unless []term.Formula) (each [][2]term.Formula) {
	if len(unless) > 2 {
		return nil
	}
	both := [2]term.Formula{term.True, term.True}
	for i, option := range unless {
		both[i] = option.Not()
	}
	if same := r.terms.Node(both[0].ID()); len(unless) == 1 && !both[0].Negated() && same.Op == term.OpEqual && same.Ints[0] == 0 {
		if of := r.terms.Node(same.Numbers[0].ID()); of.IsDifference() && r.breadth(of.Numbers[0]) <= mostValues {
			values := r.terms.Values(of.Numbers[0])
			for i := range values.Len() {
				each = append(each, [2]term.Formula{r.terms.Is(of.Numbers[0], values.At(i)), r.terms.Is(of.Numbers[1], values.At(i))})
			}
		}
	}
	if each == nil {
		each = append(each, both)
	}
	for _, two := range each {
		each = append(each, [2]term.Formula{two[1], two[0]})
	}
	return each
}

func (r *reader) keepApart(waits [2]wait, present [2]term.Formula, sources []Source) {
	var two [2]job
	var after [2]int64
	for i := range two {
		two[i] = job{start: waits[1-i].then, present: present[i]}
		if two[i].lasts, after[i] = withoutConstant(r.terms, minus(r.terms, waits[i].until, two[i].start, 0)); two[i].lasts == Zero && after[i] <= 0 {
			return
		}
	}
	p := &r.apart
	if p.sources[two] != nil || slices.Contains(present[:], term.False) {
		return
	}
	for i, a := range two {
		b := two[1-i]
		p.after[[2]job{a, b}], p.sources[[2]job{a, b}], p.others[a] = after[i], sources, append(p.others[a], b)
	}
	p.pairs = append(p.pairs, two)
}

// gatherMachines grows each pair of jobs into a set of which all are kept apart.
func (r *reader) gatherMachines() {
	for _, c := range r.apart.clauses {
		r.findApart(c)
	}
	p, covered, most := &r.apart, map[[2]job]bool{}, len(r.resources)+len(r.apart.others)
	for _, seed := range p.pairs {
		if covered[seed] || len(r.resources) > most {
			continue
		}
		jobs := seed[:]
		for _, other := range p.others[seed[0]] {
			if !slices.ContainsFunc(jobs, func(j job) bool { return p.sources[[2]job{j, other}] == nil }) {
				jobs = append(jobs, other)
			}
		}
		if len(jobs) < 3 {
			continue
		}
		one := r.terms.Constant(1)
		machine, isWhole := &resource{capacity: amount{Number: one}, apart: map[[2]int][]Source{}}, true
		for i, a := range jobs {
			after := int64(term.MaxMagnitude)
			for k, b := range jobs {
				if two := [2]job{a, b}; i != k {
					covered[two], machine.apart[[2]int{i, k}], after = true, p.sources[two], min(after, p.after[two])
				}
			}
			isWhole = isWhole && r.addTask(machine, term.Task{Start: a.start, Duration: minus(r.terms, a.lasts, Zero, after), Need: one, Present: a.present})
			r.evident = r.evident || a.present != term.True || r.breadth(a.start) > fewTimes && (a.lasts != Zero || after > 1)
		}
		if isWhole {
			r.resources = append(r.resources, machine)
		}
	}
}
