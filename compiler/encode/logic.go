package encode

import "slices"

func (e *Encoder) and(signals ...signal) signal { return e.junction(signals, false) }
func (e *Encoder) or(signals ...signal) signal  { return e.junction(signals, true).not() }

// junction is the conjunction of the signals, or of their negations.
func (e *Encoder) junction(signals []signal, negate bool) signal {
	parts := make([]signal, 0, 32)
	for _, s := range signals {
		switch s = s.flipped(negate); s {
		case always:
		case never:
			return never
		default:
			parts = append(parts, s)
		}
	}
	slices.Sort(parts)
	parts = slices.Compact(parts)
	for i := 1; i < len(parts); i++ {
		if parts[i] == parts[i-1].not() {
			return never
		}
	}
	switch len(parts) {
	case 0:
		return always
	case 1:
		return parts[0]
	}
	return e.intern(andGate, parts...)
}

// parity holds when an odd number of the three signals do.
func (e *Encoder) parity(a, b, c signal) signal {
	odd := (a ^ b ^ c).negated()
	sorted := [3]signal{a &^ 1, b &^ 1, c &^ 1}
	slices.Sort(sorted[:])
	parts := sorted[:0]
	for _, s := range sorted {
		switch last := len(parts) - 1; {
		case s == always:
			odd = !odd
		case last >= 0 && parts[last] == s:
			parts = parts[:last]
		default:
			parts = append(parts, s)
		}
	}
	switch len(parts) {
	case 0:
		return constantSignal(odd)
	case 1:
		return parts[0].flipped(odd)
	}
	return e.intern(parityGate, parts...).flipped(odd)
}

func (e *Encoder) xor(a, b signal) signal { return e.parity(a, b, never) }

// majority holds when two of the three signals do.
func (e *Encoder) majority(a, b, c signal) signal {
	sorted := [3]signal{a, b, c}
	slices.Sort(sorted[:])
	switch a, b, c = sorted[0], sorted[1], sorted[2]; {
	case a == b || b == c:
		return b
	case a == b.not():
		return c
	case b == c.not():
		return a
	case a == always:
		return e.or(b, c)
	case a == never:
		return e.and(b, c)
	case a.negated():
		return e.intern(majorityGate, a.not(), b.not(), c.not()).not()
	}
	return e.intern(majorityGate, a, b, c)
}

// choose is the option whose guard holds. Exactly one guard must hold, whatever
// values the variables take.
func (e *Encoder) choose(guards, options []signal) signal {
	var live, chosen []signal
	for i, guard := range guards {
		if guard == always {
			return options[i]
		}
		if guard != never {
			live, chosen = append(live, guard), append(chosen, options[i])
		}
	}
	switch {
	case !slices.ContainsFunc(chosen, func(s signal) bool { return s != chosen[0] }):
		return chosen[0]
	case len(live) == 2 && chosen[0] == chosen[1].not():
		return e.xor(live[0], chosen[1])
	}
	return e.intern(choiceGate, append(live, chosen...)...)
}

func (e *Encoder) ifElse(condition, yes, no signal) signal {
	return e.choose([]signal{condition, condition.not()}, []signal{yes, no})
}

// atMostOne holds when no two of the signals do.
func (e *Encoder) atMostOne(signals []signal) signal {
	switch len(signals) {
	case 0, 1:
		return always
	case 2:
		return e.and(signals...).not()
	}
	return e.intern(atMostOneGate, signals...)
}
