package reason

import (
	"github.com/thus-lang/thus/compiler/landscape"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/compiler/totals"
)

// pricing bounds a sum by putting a price on every linear constraint. That bound is mostly the very
// best value of a rota's wages. The prices then say who works to the limit and which days have nobody to
// spare, and with that known, a solution near the bound is far easier to find or to rule out.
//
// Where cores have done better, it prices the debts that they have left. That
// finds the clash which takes counting, as when too many want the same day off.
type pricing struct {
	market  *totals.Market
	quote   *totals.Quote
	base    int64 // the cost is at least this, plus what is priced
	settled bool
	whole   bool // the cost itself has been priced, now or earlier
	barren  bool // there is nothing to price
}

func (p *pricing) waits(*optimiser) bool { return p.barren }

func (p *pricing) turn(o *optimiser, limit int64) error {
	length := limit - o.spent
	floor, _ := o.model.Terms.Bounds(o.cost)
	switch {
	case p.market == nil:
		p.open(o, (o.cores.low-floor)/coresLead > o.value-o.cores.low)
	case p.settled && !p.whole && p.least() < *o.low:
		p.open(o, false)
	case p.settled && p.least() < o.cores.low:
		p.open(o, true)
	}
	if p.barren {
		return nil
	}
	if !p.settled {
		var spent int64
		spent, p.settled = p.market.Advance(o.ctx, max(pricingTurns*o.easy, length))
		o.spent, p.quote = o.spent+spent, p.market.Quote()
		o.raise(p.least())
	}
	if o.finished() {
		return nil
	}
	return p.aim(o, length)
}

func (p *pricing) least() int64 { return p.base + p.quote.Least() }

func (p *pricing) open(o *optimiser, ofDebts bool) {
	priced, links := o.cost, term.True
	if *p = (pricing{barren: true, whole: p.whole || !ofDebts}); ofDebts {
		var err error
		if priced, links, err = o.cores.owed(); err != nil {
			return
		}
		p.base = o.cores.low
	}
	o.spent += o.easy
	p.market = totals.Read(o.ctx, &o.model, links).Market(o.ctx, priced)
	p.barren = p.market == nil
}

// aim looks for a solution at the bound.
func (p *pricing) aim(o *optimiser, work int64) error {
	var soft []landscape.Soft
	for need, worth := range p.quote.Aims() {
		soft = append(soft, landscape.Soft{Formula: need, Worth: worth})
	}
	err := o.mend(o.best.Solution, soft, work)
	if err == nil && !o.finished() {
		_, err = o.try(*o.low, work, p.implied(*o.low))
	}
	return err
}

// implied holds in every solution that costs at most so much.
func (p *pricing) implied(most int64) term.Formula {
	if p.quote == nil {
		return term.True
	}
	return p.quote.Implied(most - p.base)
}
