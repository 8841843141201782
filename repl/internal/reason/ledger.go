package reason

// ledger shares work among rivals that narrow a gap. The next turn goes to the one
// that has lately had least for its share, which grows with the headway that it makes.
type ledger struct{ total float64 }

type account struct {
	share float64
	// steadfast says that its share does not shrink when it has long been fruitless, as a proof must be.
	steadfast bool
	// favoured says that it has as large a bonus as any rival, though it shows no headway until it is done.
	favoured bool

	recent  float64 // work, which fades with each turn
	headway float64 // the part of the gap that it would close, at its recent rate, in the total work
	idle    int     // turns since it last narrowed the gap
}

func (l *ledger) next(accounts []*account) (next int) {
	var best float64
	for _, a := range accounts {
		a.recent, best = a.recent*fading, max(best, a.headway)
	}
	load := func(a *account) float64 {
		headway := a.headway
		if a.favoured {
			headway = best
		}
		share := a.share * (1 + headwayBonus*headway/max(best, slightHeadway))
		if !a.steadfast {
			share *= max(leastPatience, 1/float64(1+a.idle))
		}
		return a.recent / share
	}
	for i, a := range accounts {
		if load(a) < load(accounts[next]) {
			next = i
		}
	}
	return next
}

// charge books a turn that took some work, and closed a part of the gap.
func (l *ledger) charge(a *account, work int64, closed float64) {
	spent := float64(work + 1)
	l.total += spent
	if a.idle++; closed > 0 {
		a.idle = 0
	}
	a.recent += spent
	a.headway = (a.headway + 2*closed*l.total/spent) / 3
}
