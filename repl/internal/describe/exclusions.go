package describe

import (
	"slices"
	"strings"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/result"
)

const (
	// longestList is the most values that are listed where a bound could say the same. Up to here a
	// list is clearer for numbers that are mere names, such as the digits of a sudoku.
	longestList = 5
	// shortestSpan is the fewest numbers in a row that are told as "3 to 6".
	shortestSpan = 5
)

// Exclusions is some values that one unknown does not have.
type Exclusions struct {
	Facts []term.Formula
	// Since tells when a fact became known, if it has. A bound may rest on exclusions besides Facts.
	Since func(term.Formula) (time int, known bool)
	// Compared is true if the unknown's size matters to the step.
	Compared bool
	// Alone is true if the step cites no statement, so that only the unknown's having one value is left to use.
	Alone bool
}

// Summary is some facts, told as one.
type Summary struct {
	result.Fact
	// Covers has those of them whose origins are worth naming.
	Covers []term.Formula
}

// Summarise tells exclusions in the shortest way: as bounds, as the values that are left, or one by one.
func Summarise(m *model.Model, e Exclusions) ([]Summary, error) {
	about, _ := m.Fact(e.Facts[0])
	s := summariser{unknown: unknown{m, about.Symbol, about.Var}, compared: e.Compared}
	s.domain, s.cases = m.Terms.Domain(s.v), m.Terms.Cases(s.v)
	stated := map[term.Formula]bool{}
	for _, f := range e.Facts {
		stated[f] = true
	}
	var places []int
	times, latest := make([]int, len(s.cases)), 0
	s.times = times
	for place, is := range s.cases {
		if stated[is.Not()] {
			places = append(places, place)
		}
		time, known := e.Since(is.Not())
		if !known {
			time = -1
		}
		times[place], latest = time, max(latest, time)
	}
	if left := len(s.cases) - len(places); e.Alone && len(places) >= longestList && (left == 1 || left == 0 && !s.compared) {
		s.add([]string{"nothing", "nothing else"}[left]+" is left for "+Subject(m, s.v), "not in "+s.set(places), places)
		return s.told, nil
	}
	if slices.Contains(times, -1) {
		err := s.tell(places, func(place int) bool { return times[place] >= 0 })
		return s.told, err
	}
	// No value is left, so the last news is set against what was known before it.
	for _, isNews := range []bool{false, true} {
		known := func(place int) bool { return (times[place] == latest) == isNews }
		if err := s.tell(slices.DeleteFunc(slices.Clone(places), func(place int) bool { return !known(place) }), known); err != nil {
			return nil, err
		}
	}
	return s.told, nil
}

// summariser works with the places of values in their domain, in ascending lists.
type summariser struct {
	unknown
	domain   term.Domain
	cases    []term.Formula
	times    []int // when each value was ruled out, or -1
	compared bool
	told     []Summary
}

func (s *summariser) tell(excluded []int, known func(place int) bool) error {
	var left []int
	for place := range s.cases {
		if _, found := slices.BinarySearch(excluded, place); !found {
			left = append(left, place)
		}
	}
	below, holes, above := s.ends(excluded, known)
	trimmed := len(below) + len(above)
	// Beside holes, a bound must save more than a value or two.
	asBounds := trimmed > min(2*len(holes), 2) && (s.compared || min(trimmed, len(left)) > longestList)
	switch {
	case len(left) >= 2 && len(left) <= len(excluded) && (!asBounds || len(holes) > 0 && len(left) <= len(holes)+2):
		words, err := s.oneOf(s.spans(left))
		s.add(words, "in "+s.set(left), excluded)
		return err
	case asBounds:
		if err := s.addBounds(below, above); err != nil {
			return err
		}
		excluded = holes
	}
	return s.addEach(excluded)
}

// ends splits off the excluded values that have only known exclusions below them, or above.
func (s *summariser) ends(excluded []int, known func(place int) bool) (below, holes, above []int) {
	low, high := 0, len(s.cases)-1
	for low <= high && known(low) {
		low++
	}
	for high >= low && known(high) {
		high--
	}
	if !s.symbol.Numeric || low > high {
		return nil, excluded, nil
	}
	from, _ := slices.BinarySearch(excluded, low)
	to, _ := slices.BinarySearch(excluded, high+1)
	return excluded[:from], excluded[from:to], excluded[to:]
}

func (s *summariser) addBounds(below, above []int) (err error) {
	low, high := 0, len(s.cases)-1
	if len(below) > 0 {
		low = below[len(below)-1] + 1
	}
	if len(above) > 0 {
		high = above[0] - 1
	}
	var words string
	both := slices.Concat(below, above)
	switch {
	case high <= low+1 && s.symbol.Says != nil:
		words, err = s.oneOf(s.spans(slices.Compact([]int{low, high})))
	case len(above) == 0:
		words, err = s.bound(value.GreaterOrEqual, s.code(low))
	case len(below) == 0:
		words, err = s.bound(value.LessOrEqual, s.code(high))
	case low < high:
		words, err = s.between(s.code(low), s.code(high))
	default: // to say which value is left is another step
		if err := s.addBounds(below, nil); err != nil {
			return err
		}
		return s.addBounds(nil, above)
	}
	s.add(words, "not in "+s.set(both), both)
	bound := &s.told[len(s.told)-1]
	bound.Covers = nil
	// A bound is traced to the step that got as far as it, and to the one that closed the last gap.
	for i, side := range [][]int{below, above} {
		if len(side) > 0 {
			latest := slices.MaxFunc(side, func(a, b int) int { return s.times[a] - s.times[b] })
			bound.Covers = append(bound.Covers, s.denials([]int{[]int{low - 1, high + 1}[i], latest})...)
			bound.Bounds = append(bound.Bounds, s.end([]value.Relation{value.GreaterOrEqual, value.LessOrEqual}[i]))
		}
	}
	return err
}

func (s *summariser) addEach(excluded []int) error {
	for _, span := range s.spans(excluded) {
		places := excluded[:span.last-span.first+1]
		excluded = excluded[len(places):]
		ends := make([]result.Fact, 2)
		for i, place := range []int{places[0], places[len(places)-1]} {
			var err error
			if ends[i], err = Fact(s.model, s.cases[place].Not()); err != nil {
				return err
			}
		}
		if len(places) == 1 {
			s.told = append(s.told, Summary{ends[0], s.denials(places)})
			continue
		}
		s.add(blend([]string{ends[0].Words, ends[1].Words}, func(ends []string) string { return ends[0] + " to " + ends[1] }), "not in "+s.set(places), places)
		if last := &s.told[len(s.told)-1]; ends[0].Tail != "" {
			last.Tail = ends[0].Tail + " to " + ends[1].Tail
		}
	}
	return nil
}

func (s *summariser) add(words, membership string, excluded []int) {
	covers := s.denials(excluded)
	fact := result.Fact{Key: int(covers[0]), Words: words, Source: s.symbol.Text(s.v) + " " + membership, Negative: true}
	s.told = append(s.told, Summary{fact, covers})
}

func (s *summariser) code(place int) int64 { return s.domain.At(int64(place)) }

func (s *summariser) denials(places []int) []term.Formula {
	return lists.Map(places, func(place int) term.Formula { return s.cases[place].Not() })
}

func (s *summariser) set(places []int) string {
	return "{" + strings.Join(lists.Map(places, func(place int) string { return s.spell(s.code(place)) }), ", ") + "}"
}

// spans joins long runs of numbers.
func (s *summariser) spans(places []int) (spans []span) {
	for len(places) > 0 {
		n := 1
		for s.symbol.Numeric && n < len(places) && s.code(places[n]) == s.code(places[0])+int64(n) {
			n++
		}
		if n < shortestSpan {
			n = 1
		}
		spans, places = append(spans, span{s.code(places[0]), s.code(places[n-1])}), places[n:]
	}
	return spans
}
