package game

import "math"

// score is a value with what breaks ties, and what it rests on.
type score struct {
	value float64
	// pace is the number of actions until the value is reached, negated if the
	// value is positive, and 0 if it is 0. So more is better for player 0.
	pace int32
	// reach is how many actions ahead the proof of this score looked, or open.
	reach int32
}

const (
	// open is the reach of a score that rests on the depth limit.
	open = math.MaxInt32
	// farPace lies beyond every real pace, with room to count on from it.
	farPace = 1 << 30
)

var (
	lowest  = score{value: math.Inf(-1)}
	highest = score{value: math.Inf(1)}
)

func (s score) less(t score) bool {
	return s.value < t.value || s.value == t.value && s.pace < t.pace
}

// beats reports whether a player prefers s to t.
func (s score) beats(t score, player int) bool {
	if player == 0 {
		return t.less(s)
	}
	return s.less(t)
}

// worst is a score that any other beats.
func worst(player int) score {
	if player == 0 {
		return lowest
	}
	return highest
}

func (s score) exact() bool { return s.reach != open }

// above and below give the next scores in order: none lies between.
func (s score) above() score { s.pace++; return s }
func (s score) below() score { s.pace--; return s }

// earlier gives the score as seen from one action before.
func (s score) earlier() score {
	s.pace -= sign(s.value)
	if s.reach != open {
		s.reach++
	}
	return s
}

// later gives a bound as seen from one action on.
func (s score) later() score {
	s.pace += sign(s.value)
	return s
}

func (s score) length() int32 { return max(s.pace, -s.pace) }

func sign(x float64) int32 {
	var above, below int32
	if x > 0 {
		above = 1
	}
	if x < 0 {
		below = 1
	}
	return above - below
}

// mean averages scores. Odds are taken as multiples of the smallest, and the
// result is kept between the extremes, so that a fair die gives exactly 3.5
// and a win whatever happens is exactly a win.
type mean struct {
	unit, sum, weight float64
	low, high         float64
	length, reach     int32
}

func newMean(leastOdds float64) mean {
	const leastUnit = 1.0 / (1 << 30)
	// The reach is at least 1, for at depth 0 even chance is not looked into.
	return mean{unit: max(leastOdds, leastUnit), low: math.Inf(1), high: math.Inf(-1), reach: 1}
}

func (m *mean) add(odds float64, s score) {
	weight := odds / m.unit
	m.sum += float64(weight * s.value) // the conversion forbids fusing, which differs by processor
	m.weight += weight
	m.low, m.high = min(m.low, s.value), max(m.high, s.value)
	m.length, m.reach = max(m.length, s.length()), max(m.reach, s.reach)
}

func (m *mean) score() score {
	value := min(max(m.sum/m.weight, m.low), m.high)
	return score{value, -sign(value) * m.length, m.reach}
}
