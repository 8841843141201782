package timeline

import "slices"

// Part is one step of a proof as it is shown: an inference, a path of them, or a section that opens into further parts.
type Part struct {
	// Inferences has all that it is made of, in order, apart from those inside cases.
	Inferences []*Inference
	// Parts are those of a section, or of the case that its one inference refutes.
	Parts []*Part
	// Premises come from outside it, and Findings are those of its inferences that are used outside it.
	Premises, Findings []*Inference
	// Window has the two ends of the one that it works out, if that is what it is for.
	Window []*Inference
}

// Last is the inference that the part ends in.
func (p *Part) Last() *Inference { return p.Inferences[len(p.Inferences)-1] }

// IsSection reports whether the part only gathers others.
func (p *Part) IsSection() bool { return len(p.Parts) > 0 && len(p.Inferences) > 1 }

// outline arranges a proof so that no more than a few parts stand side by side.
func outline(depth int, ends ...*Inference) []*Part {
	o, parts := partsOf(depth, ends...)
	return o.sections(parts)
}

// partsOf gives the steps that lead to some ends, in one long list.
func partsOf(depth int, ends ...*Inference) (*outliner, []*Part) {
	inferences, _ := ancestors(depth, ends...)
	o := &outliner{users: map[*Inference][]*Inference{}}
	for _, i := range inferences {
		for _, premise := range i.Premises {
			o.users[premise] = append(o.users[premise], i)
		}
	}
	for _, end := range ends {
		o.users[end] = append(o.users[end], nil)
	}
	var parts []*Part
	paths := map[*Inference][]*Inference{} // by the inference that is to carry each on
	for _, i := range inferences {
		path := append(slices.Clip(paths[i]), i)
		if users := o.users[i]; i.Kind == Follows && len(users) == 1 && len(path) < longestPath && carriesOn(users[0], i) {
			paths[users[0]] = path
			continue
		}
		part := o.part(path)
		if i.Kind == Refuted {
			part.Parts = outline(i.Supposition.depth, i.Absurdity)
		}
		parts = append(parts, part)
	}
	return o, parts
}

func carriesOn(next, from *Inference) bool {
	return next != nil && (next.From == from || next.Kind == Crossed && next.Premises[len(next.Premises)-1] == from)
}

type outliner struct {
	users map[*Inference][]*Inference // nil stands for whoever asked
}

func (o *outliner) part(inferences []*Inference) *Part {
	p, inside, taken := &Part{Inferences: inferences}, map[*Inference]bool{}, map[*Inference]bool{}
	for _, i := range inferences {
		inside[i] = true
	}
	for _, i := range inferences {
		for _, premise := range i.Premises {
			if !inside[premise] && !taken[premise] {
				p.Premises, taken[premise] = append(p.Premises, premise), true
			}
		}
		if !i.Contradicts() && slices.ContainsFunc(o.users[i], func(user *Inference) bool { return !inside[user] }) {
			p.Findings = append(p.Findings, i)
		}
	}
	return p
}

func (o *outliner) joined(parts []*Part) *Part {
	var inferences []*Inference
	for _, p := range parts {
		inferences = append(inferences, p.Inferences...)
	}
	return o.part(inferences)
}

// sections leaves the weightiest parts to stand alone, if they are few, and gathers what leads up to each.
func (o *outliner) sections(parts []*Part) (sections []*Part) {
	if len(parts) <= mostParts {
		return parts
	}
	for _, weighty := range [][]Kind{{Refuted, Squeezed}, {Refuted}} {
		var alone []int
		for i, p := range parts {
			if slices.Contains(weighty, p.Last().Kind) || p.Last().Contradicts() {
				alone = append(alone, i)
			}
		}
		if start := 0; len(alone) > 0 && len(alone) <= mostParts/2+1 {
			for _, i := range alone {
				sections, start = append(o.gather(sections, parts[start:i]), parts[i]), i+1
			}
			return o.gather(sections, parts[start:])
		}
	}
	last := len(parts) - 1
	return append(o.evenSections(parts[:last]), parts[last])
}

// gather adds one section for some parts, if there are any.
func (o *outliner) gather(sections, parts []*Part) []*Part {
	if len(parts) <= 1 {
		return append(sections, parts...)
	}
	section := o.joined(parts)
	section.Parts = o.sections(parts)
	return append(sections, section)
}

// evenSections cuts a long list where least has to be carried over, and best after a weighty part.
func (o *outliner) evenSections(parts []*Part) (sections []*Part) {
	for size := max((len(parts)+mostParts-2)/(mostParts-1), mostParts/2+1); len(parts) > 0; {
		end := len(parts)
		if end > size+size/2 {
			end = o.bestCut(parts, size-size/4, size+size/2)
		}
		sections, parts = o.gather(sections, parts[:end]), parts[end:]
	}
	return sections
}

func (o *outliner) bestCut(parts []*Part, shortest, longest int) (end int) {
	least := 0
	for n := shortest; n <= longest; n += 1 + longest/50 {
		burden := 2 * len(o.joined(parts[:n]).Findings)
		if kind := parts[n-1].Last().Kind; kind == Follows || kind == Ordered {
			burden++
		}
		if end == 0 || burden <= least {
			end, least = n, burden
		}
	}
	return end
}

// ancestors lists the inferences at a depth that some ends rest on, each after its premises, and what those take from outside.
func ancestors(depth int, ends ...*Inference) (inside, outside []*Inference) {
	seen := map[*Inference]bool{}
	var visit func(*Inference)
	visit = func(i *Inference) {
		switch first := !seen[i]; {
		case !first || i.Kind == Supposed && i.depth == depth:
		case i.depth < depth || i.Kind <= Stated:
			seen[i], outside = true, append(outside, i)
		default:
			seen[i] = true
			for _, premise := range i.Premises {
				visit(premise)
			}
			inside = append(inside, i)
		}
	}
	for _, end := range ends {
		visit(end)
	}
	return inside, outside
}
