package explain

import (
	"cmp"
	"context"
	"errors"
	"math"
)

// pollEvery is the work between two looks at the context.
const pollEvery = 1 << 14

const unlimited int64 = math.MaxInt64

var errOverBudget = errors.New("the budget is spent")

// meter counts the work of one call, and says when to give up.
type meter struct {
	ctx      context.Context
	spent    int64
	limit    int64 // ends the current search
	budget   int64 // ends the whole call, as the context does
	nextPoll int64
	err      error // why the call must end, once seen
}

// start begins a call.
func (m *meter) start(ctx context.Context, budget int64) {
	*m = meter{ctx: ctx, limit: unlimited, budget: budget, err: ctx.Err()}
}

// stopped reports whether the limit is passed or the context has ended.
func (m *meter) stopped() bool {
	if m.spent >= m.nextPoll {
		m.poll()
	}
	return m.spent > m.limit || m.err != nil
}

func (m *meter) poll() {
	m.nextPoll = m.spent + pollEvery
	if m.err = cmp.Or(m.err, m.ctx.Err()); m.err == nil && m.spent > m.budget {
		m.err = errOverBudget
	}
}

// ranOut records that a solver gave up, with all the work that was left or
// because the context ended.
func (m *meter) ranOut() {
	if left := m.left(); left != unlimited {
		m.spent += left + 1
	}
	m.poll()
}

// allow sets the limit to that much more work, or lifts it for 0. It returns a
// function that restores the previous limit.
func (m *meter) allow(work int64) (restore func()) {
	previous := m.limit
	m.limit = unlimited
	if work > 0 && work < unlimited-m.spent {
		m.limit = m.spent + work
	}
	return func() { m.limit = previous }
}

// tighten is allow, but never raises the limit.
func (m *meter) tighten(work int64) (restore func()) {
	previous := m.limit
	restore = m.allow(work)
	m.limit = min(m.limit, previous)
	return restore
}

// extend raises the limit, if there is one.
func (m *meter) extend(work int64) {
	if m.limit < unlimited-work {
		m.limit += work
	}
}

// left is the work that may still be done.
func (m *meter) left() int64 {
	if end := min(m.limit, m.budget); end != unlimited {
		return max(end-m.spent, 0)
	}
	return unlimited
}
