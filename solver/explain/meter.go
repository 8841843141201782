package explain

import (
	"context"

	"github.com/thus-lang/thus/solver/work"
)

const unlimited = work.Unlimited

var errOverBudget = work.ErrLimit

// searchBudget is the work of one call, and the share of it that the current search may take.
type searchBudget struct {
	work.Meter
	limit int64 // ends the current search, where the Meter's ends the whole call
}

// start begins a call.
func (m *searchBudget) start(ctx context.Context, budget int64) {
	*m = searchBudget{work.Meter{Context: ctx, Limit: budget, Interval: pollEvery, Err: ctx.Err()}, unlimited}
}

// stopped reports whether the limit is passed or the context has ended.
func (m *searchBudget) stopped() bool {
	if m.Due() {
		m.Poll()
	}
	return m.Spent > m.limit || m.Err != nil
}

// ranOut records that a solver gave up, with all the work that was left or
// because the context ended.
func (m *searchBudget) ranOut() {
	if left := m.left(); left != unlimited {
		m.Spent += left + 1
	}
	m.Poll()
}

// allow sets the limit to that much more work, or lifts it for 0. It returns a
// function that restores the previous limit.
func (m *searchBudget) allow(units int64) (restore func()) {
	previous := m.limit
	m.limit = unlimited
	if units > 0 && units < unlimited-m.Spent {
		m.limit = m.Spent + units
	}
	return func() { m.limit = previous }
}

// tighten is allow, but never raises the limit.
func (m *searchBudget) tighten(units int64) (restore func()) {
	previous := m.limit
	restore = m.allow(units)
	m.limit = min(m.limit, previous)
	return restore
}

// extend raises the limit, if there is one.
func (m *searchBudget) extend(units int64) {
	if m.limit < unlimited-units {
		m.limit += units
	}
}

// left is the work that may still be done.
func (m *searchBudget) left() int64 {
	if end := min(m.limit, m.Limit); end != unlimited {
		return max(end-m.Spent, 0)
	}
	return unlimited
}
