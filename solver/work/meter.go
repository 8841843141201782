// Package work counts effort. Long computations are bounded by a count of work
// and never by the clock, so that the same input gives the same answer.
package work

import (
	"context"
	"errors"
	"math"
)

// Unlimited is the Limit of a Meter that has none.
const Unlimited int64 = math.MaxInt64

// ErrLimit says that a Meter has passed its Limit.
var ErrLimit = errors.New("the limit on work is passed")

// Meter counts work in its owner's units, and says when to stop.
type Meter struct {
	Context      context.Context
	Spent, Limit int64
	// Interval is the work between two looks at the context.
	Interval int64
	// Progress, if set, hears at each look what has been spent.
	Progress func(spent int64)
	// Err is why the work must stop, once that has been seen.
	Err error

	looked int64 // what had been spent at the last look
}

// Add counts some work, and gives the reason to stop, if there is one.
func (m *Meter) Add(units int64) error {
	if m.Spent += units; m.Spent > m.Limit || m.Due() {
		m.Poll()
	}
	return m.Err
}

// Due reports whether an Interval has passed since it last did so.
func (m *Meter) Due() bool {
	if m.Spent-m.looked < m.Interval {
		return false
	}
	m.looked = m.Spent
	return true
}

// Poll looks at the context and the limit now.
func (m *Meter) Poll() {
	if m.Progress != nil {
		m.Progress(m.Spent)
	}
	if m.Err == nil {
		m.Err = m.Context.Err()
	}
	if m.Err == nil && m.Spent > m.Limit {
		m.Err = ErrLimit
	}
}
