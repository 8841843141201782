package english

import "slices"

// A segment is what stands between two commas or conjunctions.
type segment struct {
	phrase
	join  role // before it
	comma bool // the join has a comma
}

func (p phrase) segments() []segment {
	segments := []segment{{}}
	inRange := false // the next "and" is that of "between A and B"
	for i, it := range p {
		last := &segments[len(segments)-1]
		switch {
		case it.role == rAnd && inRange:
			last.phrase, inRange = append(last.phrase, it), false
		case !it.isJoin():
			last.phrase = append(last.phrase, it)
			if it.role == rRelation {
				inRange = it.relation.kind == between || it.relation.gap && !p[:i].has(rMention)
			}
		case len(last.phrase) > 0:
			segments = append(segments, segment{join: it.role, comma: it.role == rComma})
		case it.role != rComma && last.join != "":
			last.join = it.role
		}
	}
	if last := len(segments) - 1; last > 0 && len(segments[last].phrase) == 0 && segments[last].join == rComma {
		return segments[:last]
	}
	return segments
}

// manner is the words at the end of a sentence that say how its list is meant.
type manner struct{ orBoth, notBoth, respectively, anyOrder bool }

// withoutManner drops those words, with the commas that set them off.
func withoutManner(p phrase) phrase {
	at := p.find(rOrBoth, rNotBoth, rRespectively, rAnyOrder)
	if at < 0 {
		return p
	}
	end := at + 1
	if p.at(at-2).role == rCopula { // "are, in some order, C and D"
		end = p.skip(end, 1, rComma)
	}
	return slices.Concat(p[:p.skip(at-1, -1, rComma)+1], p[end:])
}
