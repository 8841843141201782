package english

import "slices"

// resolve turns everything that stands for an entity into a mention of it:
// a name that two categories share, a number, "the oldest", "the middle house".
func (r *reader) resolve(p phrase) phrase {
	r.markCounts(p)
	for i := 0; i < len(p); i++ {
		it, end := p[i], i+1
		switch it.role {
		case rMention:
			it.entities = []*entity{r.chooseEntity(it, it.entities, surroundings(p, i))}
		case rNumber:
			if previous := p.at(i - 1); previous.role == rRelation && previous.relation.kind == compares {
				p[i].role = rLimit
				continue
			}
			it.entities, end = r.numbered(p, i)
		case rSuperlative, rLast, rPenultimate, rWinner, rRunnerUp:
			it.entities, end = r.outermost(p, i)
		case rMiddle, rEnd, rOdd, rEven:
			it.entities = r.placed(it, surroundings(p, i))
		default:
			continue
		}
		it.role = rMention
		p = slices.Replace(p, i, end, it)
	}
	return p
}

// markCounts finds the numbers that only say how many there are: "the four people are", "of the four".
func (r *reader) markCounts(p phrase) {
	for i, it := range p {
		if it.role != rNumber || it.number.kind != cardinal || it.number.currency != "" || p.at(i-1).key != "the" && p.at(i-1).key != "all" {
			continue
		}
		end := p.skip(i+1, 1, rPlain, rPerson)
		verb, listed := p.at(end).key, len(p.without(rLight).segments())
		opens := i <= 1 && slices.Contains([]string{"are", "were", "will", ":"}, verb)
		closes := end == len(p) && p.at(i-2).role == rCopula
		switch {
		case int(it.number.value) == listed && listed > 1 && (opens || closes):
			p[i].role = rCount
		case int(it.number.value) == r.size && it.key[0] > '9' && (p.at(i-2).key == "of" || p.at(i-2).key == "among" || p.at(i-1).key == "all"):
			p[i].role = rLight
		}
	}
}

// cues are the words around a mention that may tell its category.
type cues struct {
	adjacent []string
	nearby   []string
}

func surroundings(p phrase, i int) cues {
	var c cues
	if n := p[i].number; n != nil {
		c.adjacent = slices.Clone(n.words)
	}
	next := p.at(p.skip(i+1, 1, rPossessive))
	if next.is(rPlain, rAgent) && (!looksLikeVerb(next.key) || p.at(i+2).is("", rCopula, rComma, rStop)) {
		c.adjacent = append(c.adjacent, next.key)
	}
	if previous := p.at(p.skip(i-1, -1, rLight)); previous.role == rPlain && !looksLikeVerb(previous.key) && p.at(i-2).role != rMention {
		c.adjacent = append(c.adjacent, previous.key)
	}
	c.nearby = append(c.nearby, c.adjacent...)
	for j := i - 1; j >= 0; j-- {
		switch it := p[j]; {
		case it.is(rOr, rNor) && p.at(j-1).role == rMention: // "hair is red or brown"
			j--
		case it.is(rPlain, rAuxiliary, rPreposition) && !belongsToMention(p, j):
			c.nearby = append(c.nearby, it.key)
		case !it.is(rDeterminer, rCopula, rLight, rPossessive, rNot, rEither, rNeither):
			return c
		}
	}
	return c
}

// belongsToMention reports whether p[i] is the "hair" of "red hair".
func belongsToMention(p phrase, i int) bool {
	previous := p.at(i - 1)
	return previous.role == rMention && p[i].role == rPlain && previous.entities[0].category.own[stem(p[i].key)] && !looksLikeVerb(p[i].key)
}

// pointedAt gives the candidates that one of words points to more than to the rest.
func pointedAt(candidates []*entity, words []string) []*entity {
	var chosen []*entity
	for _, word := range words {
		if top := best(candidates, func(e *entity) int { return e.category.pull(word) }); len(top) < len(candidates) {
			chosen = append(chosen, top...)
		}
	}
	return filter(candidates, func(e *entity) bool { return slices.Contains(chosen, e) })
}

// chooseEntity picks what a mention means, when it is in more than one category.
func (r *reader) chooseEntity(it item, candidates []*entity, c cues) *entity {
	if len(candidates) == 1 {
		return candidates[0]
	}
	chosen := pointedAt(candidates, c.adjacent)
	if len(chosen) != 1 {
		chosen = pointedAt(candidates, c.nearby)
	}
	if len(chosen) == 0 {
		chosen = filter(candidates, func(e *entity) bool {
			if it.number != nil { // written as in its list
				return e.category.scale.kind == it.number.kind && (it.number.units() != nil) == (len(e.tokens) > 1 && it.number.kind == cardinal)
			}
			return e.category.isPeople()
		})
	}
	if len(chosen) == 1 {
		return chosen[0]
	}
	if first, second := candidates[0], candidates[1]; first.category == second.category {
		panic(refuse("%s may be %s or %s", it, quote(first.text), quote(second.text)))
	}
	var categories []*category
	for _, e := range candidates {
		categories = append(categories, e.category)
	}
	panic(refuse("%s may be from %s; put the category's name next to it", it, titles(categories)))
}

// numbered gives the entity that the number at p[i] stands for, and where its words end.
func (r *reader) numbered(p phrase, i int) ([]*entity, int) {
	it, c := p[i], surroundings(p, i)
	if next := p.at(i + 1).number; it.key == "first" && next != nil && next.kind == cardinal {
		return r.outermost(p, i)
	}
	if it.number.kind == ordinal {
		if at := p.skip(i+1, 1, rPreposition, rDeterminer, rPlain, rPerson); p.at(at).is(rLeft, rRight) ||
			p.at(at).is(rSuperlative, rLast) && (at == i+1 || p[at-1].key == "to" || p[at-1].key == "from" || p[at-2].key == "from") {
			return r.extreme(p, at, int(it.number.value)), at + 1
		}
	}
	var candidates []*entity
	for _, scale := range r.scales {
		if x, ok := scale.valueOf(it.number.quantity, it.number.units()); ok && scale.takes(it.number, c) {
			candidates = append(candidates, filter(scale.entities, func(e *entity) bool { return near(e.value, x) })...)
		}
	}
	if it.number.kind == ordinal && !slices.ContainsFunc(r.scales, func(c *category) bool {
		return c.scale.kind == ordinal || c.scale.kind == calendar && candidates != nil
	}) {
		return []*entity{r.nth(it, c)}, i + 1
	}
	if candidates == nil {
		panic(refuse("%s is in no category", it))
	}
	chosen := r.chooseEntity(it, candidates, c)
	if next := p.at(i + 1); it.number.kind == cardinal && len(it.number.words) == 0 && it.number.currency == "" &&
		(p.at(i-1).role == rAuxiliary || isVerb(p.at(i-1).key) && chosen.category.pull(p[i-1].key) == 0) &&
		(next.role == rMention || !chosen.category.topics["amount"] && next.role == rPlain && singular(next.key) != next.key) {
		panic(refuse("%s seems to count %s, which no category does", it, next))
	}
	for _, word := range c.adjacent {
		if own := func(c *category) bool { return c.own[stem(word)] }; chosen.category.pull(word) == 0 && unitsOf(word) == nil &&
			it.number.units() == nil && slices.ContainsFunc(r.scales, func(c *category) bool { return c.scale.kind == chosen.category.scale.kind && own(c) }) {
			panic(refuse("%s is not among the values that %s names", it, quote(word)))
		}
	}
	return []*entity{chosen}, i + 1
}

// takes reports whether a number may be of this category. A place is a number only if the clue says so: "house 3".
func (c *category) takes(n *number, around cues) bool {
	if n.kind == cardinal && c.topics["across"] && len(n.words) > 0 && (n.value == 1 || singular(n.words[0]) != n.words[0]) && c.implied {
		return false // "two houses" is not house 2
	}
	if n.kind != cardinal || c.scale.kind != ordinal && !c.implied {
		return true
	}
	return slices.ContainsFunc(around.nearby, func(word string) bool { return c.pull(word) > 0 || word == "number" })
}

// nth gives the entity that "third" means when no category is a list of ordinals.
func (r *reader) nth(it item, around cues) *entity {
	c := r.chooseScale(evidence{text: it.text, degree: firstDegree(), near: around.adjacent, far: around.nearby})
	byValue := filter(c.entities, func(e *entity) bool {
		return c.scale.kind == cardinal && e.value == it.number.value && !c.topics["duration"]
	})
	named := c.topics["floor"] || c.topics["rank"] || c.topics["order"] && c.scale.kind == cardinal
	switch n := int(it.number.value); {
	case firstDegree().on(c).sign > 0 && 1 <= n && n <= r.size: // the first is the most years ago
		return c.inOrder()[r.size-n]
	case named && len(byValue) == 1:
		return byValue[0]
	case named && c.scale.kind == cardinal || n < 1 || n > r.size:
		panic(refuse("%s is not in %s", it, quote(c.title())))
	case len(byValue) == 1 && byValue[0] != c.inOrder()[n-1]:
		panic(refuse("%s may be %s or %s", it, quote(byValue[0].text), quote(c.inOrder()[n-1].text)))
	default:
		return c.inOrder()[n-1]
	}
}
