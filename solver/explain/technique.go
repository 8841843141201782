package explain

import (
	"context"
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// Technique is a named way to find steps. It only proposes them: each is proved
// from the units before it is taken, so a wrong technique gives no wrong step.
type Technique struct {
	Name, Idea string
	Cost       int
	Routine    bool

	// Chains marks the technique that needs no Matcher: the search for a line of
	// implications. Its Cost is LeastChainCost, and a chain's grows with its length.
	Chains bool
}

// Matcher finds the patterns of a Problem's techniques.
type Matcher interface {
	// Advance says which facts are known, in the order in which they were learnt.
	Advance(known []sat.Lit)
	// Matches lists where a technique applies. A match that still holds is the same Match as before.
	Matches(ctx context.Context, technique int) ([]Match, error)
}

// Match is a step that a technique proposes.
type Match interface {
	// Concludes gives the facts that it claims, unless it claims all that follow from its Grounds.
	Concludes() (facts []sat.Lit, all bool)
	// Grounds gives what the step may cite, or nil if some of that is gone.
	Grounds(ctx context.Context) (*Grounds, error)
	// Words gives the technique's own reason for the step, and where to look for it.
	Words(ctx context.Context) (says, look string, err error)
	// Overreach is the error for a conclusion that does not follow. The
	// counter-example lists facts that hold in it, the most telling first.
	Overreach(conclusion sat.Lit, grounds *Grounds, counterexample []sat.Lit) error
}

// Grounds is the units and known facts among which a step's are chosen.
type Grounds struct {
	Units            []int
	Facts            []sat.Lit
	AnyUnit, AnyFact bool
}

func (s *state) usesTechniques() bool { return s.options.Techniques && len(s.Techniques) > 0 }

// nextWithTechniques takes the techniques in the order of their costs. It looks
// for no pattern until it has shown that no plain step is cheaper, and for no
// plain step that is dearer than the pattern to be tried next.
func (s *state) nextWithTechniques() *move {
	if len(s.queue) == 0 {
		return nil
	}
	s.refreshReference()
	s.Matcher.Advance(s.knownFacts)
	var best *move
	proved, share := true, int64(firstShare)
	plainBelow := func(cost int) (t *target) {
		if proved {
			defer s.meter.allow((s.options.Effort + share - 1) / share)()
			t, proved = s.deepen(cost - 1)
		}
		return t
	}
	for first, end := 0, 0; first < len(s.Techniques) && s.meter.Err == nil; first = end {
		cost := s.Techniques[first].Cost
		if best != nil && best.cost() < cost {
			break
		}
		if t := plainBelow(cost); t != nil {
			return s.conclude(t, true)
		}
		for end < len(s.Techniques) && s.Techniques[end].Cost == cost {
			end++
		}
		if m := s.firstUse(first, end); m != nil && (best == nil || m.cost() <= best.cost()) {
			best, proved = m, proved && !m.hurried
		}
	}
	if best == nil || s.meter.Err != nil {
		return s.nextPlain()
	}
	if best.Chain != nil {
		share <<= min(max(s.unprovedChains-1, 0), mostHalvings)
	}
	if t := plainBelow(best.cost()); t != nil {
		return s.conclude(t, true)
	}
	switch {
	case best.Chain == nil:
	case proved:
		s.unprovedChains = 0
	default:
		s.unprovedChains++
	}
	if !proved && slices.ContainsFunc(s.queue, func(t *target) bool { return s.upperBound(t) < best.cost() }) {
		return s.nextPlain()
	}
	best.optimal = proved
	return best
}

// proposal is a match with its undecided conclusions.
type proposal struct {
	Match
	technique *Technique
	derives   []sat.Lit
}

// firstUse proves the first proposal of some techniques of one cost, or else finds a chain.
func (s *state) firstUse(first, end int) *move {
	proposals := s.proposals(first, end)
	for _, p := range proposals {
		if m := s.prove(p); m != nil {
			m.Choices = countDistinct(proposals)
			return m
		}
	}
	for i := first; i < end; i++ {
		if s.Techniques[i].Chains {
			return s.cheapestChain(&s.Techniques[i])
		}
	}
	return nil
}

func countDistinct(proposals []proposal) int {
	distinct := map[digest]bool{}
	for _, p := range proposals {
		distinct[digestOf(p.derives)] = true
	}
	return len(distinct)
}

// proposals lists the matches of some techniques that reach a queued target.
// Bookkeeping is always wanted, so that other patterns find the position that they expect.
func (s *state) proposals(first, end int) (proposals []proposal) {
	for i := first; i < end && s.meter.Err == nil; i++ {
		technique := &s.Techniques[i]
		if technique.Chains {
			continue
		}
		matches, err := s.Matcher.Matches(s.meter.Context, i)
		s.fail(err)
		for _, match := range matches {
			derives := s.news(match)
			if len(derives) > 0 && (technique.Routine || slices.ContainsFunc(derives, s.isWanted)) {
				proposals = append(proposals, proposal{match, technique, s.withoutSiblings(derives)})
			}
		}
	}
	return proposals
}

// isWanted is also true of a fact that does not follow, so that the mistake shows.
func (s *state) isWanted(lit sat.Lit) bool {
	t := s.targets[lit]
	return t != nil && (t.place != none || t.verdict == doesNotFollow) || s.consistent && !s.reference[lit]
}

// news lists the conclusions of a match that are not known.
func (s *state) news(match Match) (news []sat.Lit) {
	facts, all := match.Concludes()
	if all {
		facts = s.allThatFollows(match)
	}
	for _, fact := range facts {
		if s.known[fact] <= 0 {
			news = append(news, fact)
		}
	}
	return news
}

// fail ends the call with a technique's error. Where there is no solution a
// pattern can meet what its author ruled out, and then it merely does not apply.
func (s *state) fail(err error) {
	if s.meter.Poll(); s.consistent && s.meter.Err == nil {
		s.meter.Err = err
	}
}
