package form

import (
	"math/bits"
	"slices"

	"github.com/thus-lang/thus/lang/value"
)

// bitTest holds when some bits of a word are as wanted.
type bitTest struct {
	word       *uint64
	mask, want uint64
}

// masks is a condition on cells that tests many of them at a stroke: it holds
// when all the tests of some pattern do, or if negated, when none's do.
type masks struct {
	patterns [][]bitTest
	negated  bool
}

// masks gives nil unless the condition singles out one code of a cell.
func (c *cases) masks() *masks {
	cell := c.by.cell
	if cell == nil || c.partial {
		return nil
	}
	for _, holds := range []value.Bool{true, false} {
		code := slices.Index(c.values, value.Value(holds))
		if code >= 0 && !slices.Contains(c.values[code+1:], value.Value(holds)) {
			test := bitTest{cell.word, cell.mask << cell.shift, uint64(code) << cell.shift}
			return &masks{[][]bitTest{{test}}, !bool(holds)}
		}
	}
	return nil
}

// and is the conjunction, if masks can say it. It may change m's own storage.
func (m *masks) and(other *masks) bool {
	switch {
	case m.negated && other.negated:
		m.patterns = append(m.patterns, other.patterns...)
	case m.negated || other.negated || len(m.patterns) > 1 || len(other.patterns) > 1:
		return false
	default:
		m.patterns = [][]bitTest{joinTests(m.patterns[0], other.patterns[0])}
	}
	return true
}

func joinTests(tests, more []bitTest) []bitTest {
	tests = slices.Clone(tests)
	for _, test := range more {
		i := slices.IndexFunc(tests, func(t bitTest) bool { return t.word == test.word && t.mask&test.mask == 0 })
		if i < 0 {
			tests = append(tests, test)
		} else {
			tests[i].mask |= test.mask
			tests[i].want |= test.want
		}
	}
	return tests
}

func (m *masks) truth() *truth {
	negated := m.negated
	if len(m.patterns) == 1 && len(m.patterns[0]) == 1 {
		word, mask, want := m.patterns[0][0].word, m.patterns[0][0].mask, m.patterns[0][0].want
		return &truth{masks: m, get: func() bool { return (*word&mask == want) != negated }}
	}
	shapes, patterns := byShape(m.patterns)
	return &truth{masks: m, get: func() bool {
		if isAnywhere(shapes) {
			return !negated
		}
		for i := range patterns {
			if p := &patterns[i]; *p.word&p.mask == p.want && allHold(p.rest) {
				return !negated
			}
		}
		return negated
	}}
}

// pattern has its first test in line, since that mostly fails.
type pattern struct {
	bitTest
	rest []bitTest
}

// shape is patterns in one word that are shifts of each other, such as all the
// lines of one direction on a board. It tests them all at once, bit by bit.
type shape struct {
	word   *uint64
	shifts uint64 // a bit for each place at which the shape is looked for
	// Folding the word onto itself twice tests the bits at 0, near, far and
	// near+far, which is all of a line of up to four. The others are in rest.
	invert    uint64
	near, far uint8
	rest      []shapeBit
}

type shapeBit struct {
	invert uint64 // all ones where the bit must be 0
	offset int
}

func (bit *shapeBit) holdsAt(word uint64) uint64 { return (word ^ bit.invert) >> (bit.offset & 63) }

func isAnywhere(shapes []shape) bool {
	for i := range shapes {
		s := &shapes[i]
		word := *s.word
		alive := word ^ s.invert
		alive &= alive >> (s.near & 63)
		alive &= alive >> (s.far & 63) & s.shifts
		if alive == 0 {
			continue
		}
		for k := range s.rest {
			alive &= s.rest[k].holdsAt(word)
		}
		if alive != 0 {
			return true
		}
	}
	return false
}

// byShape gathers the patterns whose shape has more shifts than bits, and gives the others as they are.
func byShape(all [][]bitTest) (shapes []shape, others []pattern) {
	shifts := map[bitTest]uint64{}
	for _, tests := range all {
		if key, shift := tests[0].lowered(); len(tests) == 1 {
			shifts[key] |= 1 << shift
		}
	}
	for _, tests := range all {
		key, shift := tests[0].lowered()
		switch places := shifts[key]; {
		case len(tests) > 1 || bits.OnesCount64(places) <= bits.OnesCount64(key.mask):
			others = append(others, pattern{tests[0], tests[1:]})
		case shift == bits.TrailingZeros64(places):
			shapes = append(shapes, newShape(key, places))
		}
	}
	return shapes, others
}

// lowered is the test moved down to bit 0, and how far.
func (t bitTest) lowered() (_ bitTest, shift int) {
	shift = bits.TrailingZeros64(t.mask) & 63
	return bitTest{t.word, t.mask >> shift, t.want >> shift}, shift
}

func newShape(t bitTest, shifts uint64) shape {
	s := shape{word: t.word, shifts: shifts, invert: t.want&1 - 1}
	alike, tested := t.mask&(t.want^s.invert), uint64(1)
	s.near, tested = fold(tested, alike)
	s.far, tested = fold(tested, alike)
	for rest := t.mask &^ tested; rest != 0; rest &= rest - 1 {
		offset := bits.TrailingZeros64(rest)
		s.rest = append(s.rest, shapeBit{invert: t.want>>offset&1 - 1, offset: offset})
	}
	return s
}

// fold finds the least shift by which a copy of the tested bits adds most of the alike ones, and no others.
func fold(tested, alike uint64) (shift uint8, all uint64) {
	all = tested
	for by := range bits.LeadingZeros64(tested) + 1 {
		if more := tested | tested<<by; more&^alike == 0 && bits.OnesCount64(more) > bits.OnesCount64(all) {
			shift, all = uint8(by), more
		}
	}
	return shift, all
}

func allHold(tests []bitTest) bool {
	for _, t := range tests {
		if *t.word&t.mask != t.want {
			return false
		}
	}
	return true
}
