package global

// envelope sums up tasks that are in order of their earliest starts. Their reach is
// the most, over each task, of the energy before its start and that of all from it on.
// On a machine that is the earliest time by which they can all be done. The same
// is kept for the tasks together with any one of some candidates.
type envelope struct{ energy, reach, energyWithOne, reachWithOne int64 }

const noEnvelope = -1 << 62

var emptyEnvelope = envelope{0, noEnvelope, 0, noEnvelope}

func envelopeOf(before, energy int64) envelope {
	return envelope{energy, before + energy, energy, before + energy}
}

func (e envelope) asCandidate() envelope { return envelope{0, noEnvelope, e.energy, e.reach} }

// envelopeTree is a complete binary tree with its root at 1, and a task at each leaf.
type envelopeTree []envelope

func (t envelopeTree) leaf(leaf int) *envelope { return &t[len(t)/2+leaf] }

func (t envelopeTree) join(node int) {
	l, r := &t[2*node], &t[2*node+1]
	t[node] = envelope{
		l.energy + r.energy, max(l.reach+r.energy, r.reach),
		max(l.energyWithOne+r.energy, l.energy+r.energyWithOne),
		max(l.reachWithOne+r.energy, l.reach+r.energyWithOne, r.reachWithOne),
	}
}

func (t envelopeTree) rebuild() {
	for node := len(t)/2 - 1; node > 0; node-- {
		t.join(node)
	}
}

func (t envelopeTree) set(leaf int, e envelope) {
	*t.leaf(leaf) = e
	for node := (len(t)/2 + leaf) / 2; node > 0; node /= 2 {
		t.join(node)
	}
}

// firstOfReach is the leaf from which the reach is counted; of several, the last.
func (t envelopeTree) firstOfReach() int { return t.firstUnder(1) }

func (t envelopeTree) firstUnder(node int) int {
	for node < len(t)/2 {
		if node *= 2; t[node+1].reach == t[node/2].reach {
			node++
		}
	}
	return node - len(t)/2
}

// firstOfReachWithOne gives the leaf from which the reach with a candidate is counted,
// and the candidate's. That reach must be greater than the one without.
func (t envelopeTree) firstOfReachWithOne() (first, candidate int) {
	node := 1
	for node < len(t)/2 {
		switch l, r := 2*node, 2*node+1; t[node].reachWithOne {
		case t[r].reachWithOne:
			node = r
		case t[l].reach + t[r].energyWithOne:
			return t.firstUnder(l), t.candidateUnder(r)
		default:
			node = l
		}
	}
	return node - len(t)/2, node - len(t)/2
}

func (t envelopeTree) candidateUnder(node int) int {
	for node < len(t)/2 {
		if node *= 2; t[node/2].energyWithOne != t[node].energyWithOne+t[node+1].energy {
			node++
		}
	}
	return node - len(t)/2
}
