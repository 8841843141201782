package reason

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/solver/sat"
)

// Account splits the least value of a cost into Floor, which it has whatever
// is chosen, and the weights of some clashes.
type Account struct {
	Floor   int64
	Clashes []*Clash
	// Unexplained is what they leave of a value that is not proved least. Such an account is the last.
	Unexplained int64
}

// Clash is a part of a cost that no solution avoids. Penalties may be in
// several clashes, but together those never take more than a penalty's weight.
type Clash struct {
	Weight int64
	// Among are the penalties that it concerns. It has none if it is the whole cost.
	Among []term.Formula
	// Least is how many of them hold in every solution. If it is 0, they have at least Weight between them.
	Least int64
	// Layer, if it is not 0, says that they are all those by which a part of the cost comes to so much.
	Layer int64
	// Avoided says that the clash costs less. It cannot hold together with the Grounds and Higher.
	Avoided term.Formula
	Grounds
}

// Account says why a best solution is no better, for each of its costs. The first of those are the model's
// tiers of wishes. It leaves out the clashes that are not wanted, which saves finding their grounds.
func (r *Reasoner) Account(ctx context.Context, costs []term.Number, best Optimum, wanted func(rank int, clash *Clash) bool) ([]Account, error) {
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
		clashes, err := a.split(cost, newCores(terms, floor, penalties), wishes != nil)
		if err != nil {
			return nil, err
		}
		accounts[rank] = Account{Floor: floor, Unexplained: best.Values[rank] - floor}
		for _, clash := range clashes {
			if accounts[rank].Unexplained -= clash.Weight; !wanted(rank, clash) {
				continue
			}
			if _, err := a.ground(clash); err != nil {
				return nil, err
			}
			accounts[rank].Clashes = append(accounts[rank].Clashes, clash)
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

// split prefers cores, which are small and local, then layers, and else takes the cost as a whole.
func (a *auditor) split(cost term.Number, c *cores, ofWishes bool) ([]*Clash, error) {
	value, floor := a.solution.Value(cost), c.low
	if value == floor {
		return nil, nil
	}
	turns := int64(objectiveTurns)
	if ofWishes {
		turns = wishesTurns
	}
	local, err := a.byCores(c, value, turns*a.easy)
	if err != nil || !a.best.Proved {
		return local, err
	}
	if c.low < value {
		local = nil
	}
	small := !slices.ContainsFunc(local, func(clash *Clash) bool { return len(clash.Among) > mostInClash })
	if local != nil && (ofWishes || small && len(local) <= mostClashes) {
		return local, nil
	}
	if !ofWishes {
		if layers, err := a.byLayers(c.penalties, value-floor); layers != nil || err != nil {
			return layers, err
		}
	}
	if len(local) > 1 {
		return local, nil
	}
	return []*Clash{{Weight: value - floor, Avoided: a.model.Terms.AtMost(cost, value-1)}}, nil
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

// clashes tells the cores one by one where they speak only of penalties. A core that speaks of
// a count is hard to follow, so all that are linked to it by their penalties are told as one.
func (c *cores) clashes() (clashes []*Clash) {
	weights := map[term.Formula]int64{}
	for _, p := range c.penalties {
		weights[p.when] += p.weight
	}
	type group struct {
		cores []core
		among map[term.Formula]bool
	}
	var groups []group
	for _, found := range c.found {
		joined := group{among: map[term.Formula]bool{}}
		for _, d := range found.debts {
			for _, f := range d.origins {
				joined.among[f] = true
			}
		}
		own := slices.Collect(maps.Keys(joined.among))
		groups = slices.DeleteFunc(groups, func(g group) bool {
			linked := slices.ContainsFunc(own, func(f term.Formula) bool { return g.among[f] })
			if linked {
				joined.cores = append(joined.cores, g.cores...)
				maps.Copy(joined.among, g.among)
			}
			return linked
		})
		joined.cores = append(joined.cores, found)
		groups = append(groups, joined)
	}
	for _, g := range groups {
		if slices.ContainsFunc(g.cores, core.isCompound) {
			whole, paid := &Clash{Among: slices.Sorted(maps.Keys(g.among))}, c.terms.NewSum()
			for _, found := range g.cores {
				whole.Weight += found.weight
			}
			for _, f := range whole.Among {
				paid.AddIf(weights[f], f)
			}
			total, _ := paid.Total() // a part of the cost
			whole.Avoided, clashes = c.terms.AtMost(total, whole.Weight-1), append(clashes, whole)
			continue
		}
		for _, found := range g.cores {
			among := lists.Map(found.debts, func(d *debt) term.Formula { return d.when })
			clashes = append(clashes, &Clash{Weight: found.weight, Among: among, Least: 1, Avoided: c.terms.Or(among...).Not()})
		}
	}
	slices.SortStableFunc(clashes, func(a, b *Clash) int {
		return cmp.Or(cmp.Compare(b.Weight, a.Weight), cmp.Compare(slices.Min(a.Among), slices.Min(b.Among)))
	})
	return clashes
}

func (c core) isCompound() bool {
	return slices.ContainsFunc(c.debts, func(d *debt) bool { return len(d.origins) > 1 })
}

// byLayers slices a sum level: so many of its parts come to the least amount, so many of those to the next,
// and so on. That accounts for it if no solution has fewer in any layer, as when the cheapest staff go first.
func (a *auditor) byLayers(penalties []penalty, total int64) (layers []*Clash, err error) {
	var levels []int64
	for _, p := range penalties {
		levels = append(levels, p.from, p.from+p.weight)
	}
	slices.Sort(levels)
	levels = slices.Compact(levels)
	for i := 1; i < len(levels) && len(layers) <= mostClashes; i++ {
		layer := &Clash{Layer: levels[i]}
		for _, p := range penalties {
			if p.from < layer.Layer && layer.Layer <= p.from+p.weight {
				layer.Among = append(layer.Among, p.when)
			}
		}
		count := a.model.Terms.Count(layer.Among...)
		if layer.Least = a.solution.Value(count); layer.Least > 0 {
			layer.Weight, layer.Avoided = layer.Least*(levels[i]-levels[i-1]), a.model.Terms.AtMost(count, layer.Least-1)
			layers, total = append(layers, layer), total-layer.Weight
		}
	}
	if total != 0 || len(layers) > mostClashes {
		return nil, nil
	}
	for _, layer := range layers {
		if status, err := a.ground(layer); status != sat.Unsat || err != nil {
			return nil, err
		}
	}
	return layers, nil
}
