package reason

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/compiler/totals"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/repl/internal/lists"
)

// Account splits the least value of a cost into Floor, which it has whatever
// is chosen, and the weights of some clashes.
type Account struct {
	Floor int64
	// Unexplained is what they leave of a value that is not proved least. Such an account is the last.
	Unexplained int64
}

// Clash is a part of a cost that no solution avoids. Penalties may be in
// several clashes, but together those never take more than a penalty's weight.
type Clash struct {
	Weight int64
	// Among are the penalties that it concerns. It has none if it is the whole cost, or all that the clashes before it leave.
	Among []term.Formula
	// Least is how many of them hold in every solution. If it is 0, they have at least Weight between them.
	Least int64
	// Avoided says that the clash costs less. It cannot hold together with the Grounds and Higher.
	Avoided model.Limit
	Grounds
}

// Account says why a best solution is no better, for each of its costs. The first of those are the model's
// tiers of wishes. It tells each clash with all there is for its grounds, and a way to narrow those, which may take long.
func (r *Reasoner) Account(ctx context.Context, costs []term.Number, best Optimum, tell func(rank int, clash *Clash, narrow func() error) error) ([]Account, error) {
	terms, tiers := r.model.Terms, r.model.Tiers()
	s, err := r.current(ctx)
	if err != nil {
		return nil, err
	}
	r.session = nil
	a := &auditor{
		campaign: &campaign{ctx: ctx, model: s.model.Snapshot(), maxGround: r.maxGround, spare: s, easy: s.easyBudget(), best: best},
		reasoner: r, solution: terms.Evaluate(best.Solution),
	}
	accounts := make([]Account, len(costs))
	for rank, cost := range costs {
		floor, penalties := penaltiesOf(terms, cost)
		var wishes []*model.Unit
		if rank < len(tiers) {
			wishes = tiers[rank].Wishes
			floor, penalties = 0, lists.Map(wishes, func(wish *model.Unit) penalty { return penalty{when: wish.Formula.Not(), weight: wish.Weight} })
		}
		bound := best.Values[rank]
		if !best.Proved {
			if bound = floor; best.Bounds != nil {
				bound = best.Bounds[rank]
			}
		}
		clashes, err := a.split(cost, newCores(terms, floor, penalties), wishes != nil, bound)
		if err != nil {
			return nil, err
		}
		accounts[rank] = Account{Floor: floor, Unexplained: best.Values[rank] - floor}
		for _, clash := range clashes {
			accounts[rank].Unexplained -= clash.Weight
			clash.Grounds = Grounds{Units: slices.Concat(slices.DeleteFunc(slices.Clone(r.model.Units), IsBackground), a.granted), Higher: a.higher}
			if err := tell(rank, clash, func() error { return a.narrow(clash) }); err != nil {
				return nil, err
			}
		}
		if accounts[rank].Unexplained > 0 {
			return accounts[:rank+1], nil
		}
		a.settle(terms.AtMost(cost, best.Values[rank]), wishes, clashes)
	}
	return accounts, nil
}

// auditor accounts for one cost after another, each with those before it at their best.
type auditor struct {
	*campaign
	reasoner *Reasoner
	solution *term.Evaluation

	higher  term.Formula  // the earlier costs are at their best
	granted []*model.Unit // the wishes that must then hold
	jury    *jury         // nil until grounds are asked for
}

func (a *auditor) settle(best term.Formula, wishes []*model.Unit, clashes []*Clash) {
	a.higher, a.jury = a.model.Terms.And(a.higher, best), nil
	a.model.Units = append(slices.Clip(a.model.Units), &model.Unit{Formula: best})
	for _, wish := range wishes {
		if wish.Weight > 0 && !slices.ContainsFunc(clashes, func(c *Clash) bool { return c.Concerns(wish) }) {
			a.granted = append(a.granted, wish)
		}
	}
}

// Concerns reports whether a wish of the clash's tier has a part in it.
func (c *Clash) Concerns(wish *model.Unit) bool {
	return c.Among == nil || slices.Contains(c.Among, wish.Formula.Not())
}

// split prefers cores, which are small and local, and else takes the cost as a whole. Where its
// value is not proved least, that is as much of it as the bound, or as the rates show.
func (a *auditor) split(cost term.Number, c *cores, ofWishes bool, bound int64) ([]*Clash, error) {
	value, floor := a.solution.Value(cost), c.low
	if value == floor {
		return nil, nil
	}
	turns := int64(objectiveTurns)
	if ofWishes {
		turns = wishesTurns
	}
	local, err := a.byCores(c, value, turns*a.easy)
	// The steps of one unknown all have the same reasons.
	readable := len(a.model.Terms.VarsOf(cost.ID())) > 1 && len(local) <= mostClashes && !slices.ContainsFunc(local, func(clash *Clash) bool {
		return len(clash.Among) > mostInClash || clash.Least == 0 && len(local) <= fewClashes
	})
	if err != nil || c.low >= bound && (ofWishes || readable && len(local) <= fewClashes && c.low == value) {
		return local, err
	}
	if rest := bound - c.low; ofWishes && rest < c.low-floor {
		return append(local, &Clash{Weight: rest, Avoided: below(a.model.Terms, cost, bound)}), nil
	}
	priced, plainly := a.priced(cost, value)
	if bound = max(bound, priced); c.low >= bound && readable && (priced < c.low || !plainly) || max(bound, c.low) <= floor {
		return local, a.ctx.Err()
	}
	bound = max(bound, c.low)
	return []*Clash{{Weight: bound - floor, Avoided: below(a.model.Terms, cost, bound)}}, a.ctx.Err()
}

func below(terms *term.Store, cost term.Number, value int64) model.Limit {
	return model.Limit{Amount: cost, Upper: true, Bound: value - 1, Formula: terms.AtMost(cost, value-1)}
}

// priced is the bound that rates put on a cost. They do so plainly if only totals have one.
func (a *auditor) priced(cost term.Number, value int64) (bound int64, plainly bool) {
	better := below(a.model.Terms, cost, value)
	m, goal := a.model.Snapshot(), &model.Unit{Formula: better.Formula, Limits: []model.Limit{better}}
	m.Units = append(m.Units, goal)
	sum := totals.NewPricing(a.ctx, &m, goal).Appraise(a.ctx, multiplicationsPerWork*objectiveTurns*a.easy).Sum
	if sum == nil || !sum.Priced || !sum.AddsUp(m.Terms) {
		return math.MinInt64, false
	}
	_, bound = sum.Bound()
	return min(bound, value), !slices.ContainsFunc(sum.Shares, func(share totals.Share) bool { return share.Form != totals.Total })
}

// byCores finds clashes until they reach the value, or a budget runs out.
func (a *auditor) byCores(c *cores, value, budget int64) ([]*Clash, error) {
	if len(c.penalties) == 0 {
		return nil, nil
	}
	w, err := a.newWorker()
	for limit := a.spent + budget; err == nil && c.low < value && !c.exhausted && a.spent < limit; {
		_, err = c.step(w, limit-a.spent)
		err = cmp.Or(err, a.ctx.Err())
	}
	if err == nil {
		a.spare, err = w.session, w.require(a.ctx, source.Span{}, c.implied(value))
	}
	return c.clashes(), err
}

// clashes tells the cores one by one where they speak only of penalties. One that speaks of a
// count is hard to follow, so it is told together with the cores whose members are counted.
func (c *cores) clashes() (clashes []*Clash) {
	firsts := make([]int, len(c.found)) // of the cores that each is told with
	for i, found := range c.found {
		firsts[i] = i
		for _, d := range found.debts {
			for _, origin := range d.origins {
				kept, merged := min(firsts[i], firsts[origin]), max(firsts[i], firsts[origin])
				for j := 0; j <= i && origin < i; j++ {
					if firsts[j] == merged {
						firsts[j] = kept
					}
				}
			}
		}
	}
	whole := map[term.Formula]int64{}
	for _, p := range c.penalties {
		whole[p.when] += p.weight
	}
	for first := range c.found {
		clash, shares, cores := &Clash{}, map[term.Formula]int64{}, 0
		for i, found := range c.found {
			if firsts[i] != first {
				continue
			}
			clash.Weight, cores = clash.Weight+found.weight, cores+1
			for _, d := range found.debts {
				if whole[d.when] > 0 {
					shares[d.when] = min(shares[d.when]+found.weight, whole[d.when])
				}
			}
		}
		clash.Among = slices.Sorted(maps.Keys(shares))
		paid := c.terms.NewSum()
		for _, f := range clash.Among {
			paid.AddIf(shares[f], f)
		}
		total, _ := paid.Total() // a part of the cost
		if clash.Avoided = below(c.terms, total, clash.Weight); cores == 1 {
			clash.Least = 1
		}
		if cores > 0 {
			clashes = append(clashes, clash)
		}
	}
	slices.SortStableFunc(clashes, func(a, b *Clash) int {
		return cmp.Or(cmp.Compare(b.Weight, a.Weight), cmp.Compare(slices.Min(a.Among), slices.Min(b.Among)))
	})
	return clashes
}
