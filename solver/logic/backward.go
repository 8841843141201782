package logic

import (
	"context"

	"github.com/thus-lang/thus/solver/sat"
)

// Backward works from the goals, depth first, and then seeks a contradiction.
//
// Each goal is sought once. A rule whose premise is not proved waits for it, and
// goes on if it ever is, so loops are harmless and the time is linear.
func (h *Horn) Backward(ctx context.Context, q Question, observe func(Link)) (Proof, error) {
	b := backward{
		chain: h.newChain(ctx, q, observe), seeking: map[sat.Var]bool{},
		next: make([]int, len(h.Rules)), waiting: map[sat.Var][]int{},
	}
	for _, symbol := range q.Suppose {
		b.conclude(symbol, Supposed, 0)
	}
	for _, goal := range q.Goals {
		b.seek(goal, 0)
	}
	if len(h.concluding[Contradiction]) > 0 {
		b.seek(Contradiction, 0)
	}
	return b.Proof, ctx.Err()
}

type backward struct {
	chain
	seeking map[sat.Var]bool // has every goal so far; true while it is being sought
	next    []int            // by rule, its first premise that is not proved
	waiting map[sat.Var][]int
}

func (b *backward) seek(goal sat.Var, depth int) {
	if _, sought := b.seeking[goal]; sought || b.done() {
		return
	}
	b.seeking[goal] = true
	for i, rule := range b.concluding[goal] {
		if b.known(goal) || b.done() {
			break
		}
		if len(b.Rules[rule].Premises) == 0 {
			b.advance(rule, depth)
			break
		}
		if i == 0 {
			b.observe(Link{Event: Sought, Symbol: goal, Depth: depth})
		}
		b.observe(Link{Event: Tried, Rule: rule, Depth: depth + 1})
		b.advance(rule, depth+1)
	}
	if b.seeking[goal] = false; !b.known(goal) && !b.done() {
		b.observe(Link{Event: Failed, Symbol: goal, Missing: len(b.concluding[goal]), Depth: depth})
	}
}

// advance proves as many of a rule's premises as it can, and then its conclusion.
func (b *backward) advance(id, depth int) {
	rule := b.Rules[id]
	for ; b.next[id] < len(rule.Premises); b.next[id]++ {
		if !b.establish(rule.Premises[b.next[id]], id, depth+1) || b.done() {
			return
		}
	}
	if !b.conclude(rule.Conclusion, id, depth) {
		return
	}
	for _, other := range b.waiting[rule.Conclusion] {
		if !b.done() && !b.known(b.Rules[other].Conclusion) {
			b.observe(Link{Event: Resumed, Symbol: rule.Conclusion, Rule: other, Depth: depth})
			b.next[other]++
			b.advance(other, depth)
		}
	}
}

// establish proves a premise, or else leaves the rule waiting for it.
func (b *backward) establish(premise sat.Var, rule, depth int) bool {
	link := Link{Event: Stalled, Symbol: premise, Rule: rule, Depth: depth}
	switch seeking, sought := b.seeking[premise]; {
	case b.known(premise):
		link.Event = Recalled
		b.observe(link)
	case seeking:
		link.Event = Looped
		b.observe(link)
	case sought:
		b.observe(link)
	default:
		b.seek(premise, depth)
	}
	if !b.known(premise) {
		b.waiting[premise] = append(b.waiting[premise], rule)
	}
	return b.known(premise)
}
