package timeline

import (
	"cmp"
	"slices"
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
	p.meter.Limit, p.meter.Err = p.meter.Spent+effort, nil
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
	_, parts := partsOf(0, ends...)
	return parts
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
