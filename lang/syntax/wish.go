package syntax

import "github.com/thus-lang/thus/lang/source"

// wish reads `wish LABEL weight N priority N: FORMULA`, of which all before the formula may be left out.
func (p *parser) wish() Statement {
	first := p.at
	p.at++
	w := &Assert{Word: Wish}
	if p.peek() != tColon && !p.atRankOfWish() {
		if w.Formula = p.expression(); !isText(w.Formula) && (p.lineEnded() || p.peek() != tColon && !p.atWordOfWish()) {
			w.Span = p.since(first)
			return w
		}
		w.Label = w.Formula
	}
	for p.atWordOfWish() {
		word, slot := p.here(), &w.Weight
		if p.word() == "priority" {
			slot = &w.Priority
		}
		p.mark(opensClause)
		p.at++
		fill(slot, p.term(), word)
	}
	if p.word() == "cost" {
		panic(source.Errorf(p.here(), "a wish has a `weight`, not a `cost`"))
	}
	if w.Label != nil && !isText(w.Label) && p.atStatementEnd() {
		panic(source.Errorf(w.Label.Where(), "the formula comes last, as in `wish weight 2: F`"))
	}
	p.expect(tColon, "`:` and a formula")
	w.Formula = p.expression()
	w.Span = p.since(first)
	return w
}

func (p *parser) atWordOfWish() bool { return p.word() == "weight" || p.word() == "priority" }

// atRankOfWish tells `weight 3:` from a formula that starts with a user's own `weight`.
func (p *parser) atRankOfWish() bool {
	first, ranks := p.at, false
	if p.atWordOfWish() {
		_ = p.attempt(func() { // what is no term is no rank
			p.at++
			p.term()
			ranks = p.peek() == tColon || p.atWordOfWish() && !p.lineEnded()
		})
	}
	p.at = first
	return ranks
}
