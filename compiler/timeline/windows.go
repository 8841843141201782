package timeline

import (
	"cmp"
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
)

// Window gives a part, if there is one, that works out the window of a task: the narrowest of those
// that the statements do not simply give. What the prover finds later takes its findings as given.
func (p *Prover) Window(effort int64) []*Part {
	p.allow(effort)
	ends := p.narrowest(p.plain)
	if ends == nil {
		p.root.propagate()
		ends = p.narrowest(p.root.bounds)
	}
	o, steps := partsOf(0, ends...)
	parts := o.gather(nil, steps)
	for _, part := range parts {
		part.Window = ends
		for _, finding := range part.Findings {
			finding.depth, p.given = told, append(p.given, finding)
		}
	}
	return parts
}

// Windows gives the steps to all that is known of the times and choices without cases, as far as so much more effort goes.
func (p *Prover) Windows(effort int64) []*Part {
	s := p.start(p.given)
	p.resume(p.meter.Spent + effort)
	s.propagate()
	var ends []*Inference
	for side, end := range s.bounds {
		q := &p.quantities[side/2]
		for ; end != nil && !q.isDifference(); end = end.earlier {
			if ends = append(ends, end); !q.isChoice() {
				break
			}
		}
	}
	var parts []*Part
	for _, end := range ends {
		if end.Kind == Stated && end.Sources[0].Unit.Kind != model.Given {
			parts = append(parts, &Part{Inferences: []*Inference{end}, Findings: []*Inference{end}})
		}
	}
	_, derived := partsOf(0, ends...)
	return append(parts, derived...)
}

// Reach gives the outline of the way to a formula, if that is a bound on a time which follows from one statement after another.
func (p *Prover) Reach(f term.Formula, effort int64) []*Part {
	p.allow(effort)
	for _, time := range p.times {
		for side := time; side <= time+1; side++ {
			// Of the bounds that will do, the earliest has the simplest proof.
			var enough *Inference
			for end := p.plain[side]; end != nil && p.implies(end.Finds.Gap, f); end = end.earlier {
				enough = end
			}
			if enough != nil {
				return outline(0, enough)
			}
		}
	}
	return nil
}

// implies reports whether f is a bound on the same time as another, and no tighter.
func (s *Schedule) implies(bound Gap, f term.Formula) bool {
	node := s.terms.Node(f.ID())
	switch {
	case node.Op != term.OpAtMost:
		return false
	case f.Negated():
		return node.Numbers[0] == bound.Then && bound.Least > node.Ints[0]
	}
	return node.Numbers[0] == bound.First && -bound.Least <= node.Ints[0]
}

// narrowest gives the ends of a window under some bounds.
func (p *Prover) narrowest(bounds []*Inference) []*Inference {
	isNew := func(i *Inference) bool { return i.depth != told && i.Kind > Stated }
	width := func(side int) int64 { return -bounds[side].low - bounds[side+1].low }
	sides := slices.DeleteFunc(slices.Clone(p.times), func(side int) bool { return width(side) < 0 || !isNew(bounds[side]) && !isNew(bounds[side+1]) })
	if len(sides) == 0 {
		return nil
	}
	side := slices.MinFunc(sides, func(a, b int) int { return cmp.Or(p.taskRank(b)-p.taskRank(a), cmp.Compare(width(a), width(b))) })
	return bounds[side : side+2 : side+2]
}
