package result

import (
	"cmp"
	"math"
	"slices"

	"github.com/thus-lang/thus/lang/value"
)

// The rating's weights. The first three follow people's times for sudokus, by the benchmark's
// suite `difficulty`. Those puzzles seldom need a hard step, so they leave the last one open;
// it is large enough for the rating to follow Sudoku Explainer's too, and the levels.
const (
	searchWeight    = 0.5
	lastValueWeight = 0.35
	// crowdPower is how the time to find a step grows with the number still to come.
	crowdPower     = 2
	hardnessWeight = 1.0

	// easiestStep is about what the first technique of any puzzle costs.
	easiestStep = 8
	// perStatement puts plain steps on the scale of techniques: one statement is easy, and four are expert.
	perStatement = 40
	// waitsForClues is what a clue costs. A technique may cost more only to come after
	// the clues have been read, so from here on its size can make it easier.
	waitsForClues = 100
)

// Level grades a puzzle by its hardest step, as publishers do.
type Level string

// levelStarts has the least hardness of each level after the first.
var levelStarts = []int{50, 90, 130}

// Levels lists them from the easiest.
func Levels() []Level { return []Level{"easy", "medium", "hard", "expert"} }

// LevelOf is the level that a step of that hardness sets.
func LevelOf(hardness int) Level {
	reached, _ := slices.BinarySearch(levelStarts, min(hardness, math.MaxInt-1)+1)
	return Levels()[reached]
}

// Ceiling is the least hardness that is above the level. The last level has none, and nor has the zero value.
func (l Level) Ceiling() int {
	if i := slices.Index(Levels(), l); i >= 0 && i < len(levelStarts) {
		return levelStarts[i]
	}
	return math.MaxInt
}

// Difficulty is how hard a person would find the steps of an explanation.
type Difficulty struct {
	// Dearest is the highest cost of a step, and Total the cost of them all.
	Dearest, Total int
	// Hardest is the first of the steps that set the Level, or nil if all are routine.
	Hardest *Step
	Level   Level
	// Search is the work of finding the steps. Rating adds to that how hard they are.
	Search, Rating float64
	// Techniques leaves out bookkeeping, and has the hardest first.
	Techniques []Tally
}

// Tally counts the steps of one technique.
type Tally struct {
	Technique string
	Steps     int
}

// Difficulty rates the steps. It knows no puzzle.
func (r *Explanation) Difficulty() Difficulty {
	var d Difficulty
	var shown []*Step
	for _, s := range r.Steps {
		if d.Dearest, d.Total = max(d.Dearest, s.Cost), d.Total+s.Cost; !s.Routine {
			shown = append(shown, s)
		}
	}
	hardest, lastValues := 0, 0
	for _, s := range shown {
		if d.Hardest == nil || s.Hardness() > hardest {
			d.Hardest, hardest = s, s.Hardness()
		}
		// The last value left to an unknown shows only to someone who keeps pencil marks.
		if len(s.Uses) == 0 {
			lastValues++
		}
	}
	d.Level, d.Search, d.Techniques = LevelOf(hardest), search(shown, readiness(r.Steps)), tallies(shown)
	d.Rating = searchWeight*math.Log1p(d.Search) + lastValueWeight*math.Log1p(float64(lastValues)) +
		hardnessWeight*math.Log1p(float64(hardest)/easiestStep)
	return d
}

// Hardness is a technique's cost, or else goes by the step's size.
func (s *Step) Hardness() int {
	switch {
	case s.Choices == 0: // no technique offered it
		return perStatement * len(s.Uses)
	case s.Cost < waitsForClues || len(s.Chain) > 0:
		return s.Cost
	}
	// In a pattern, the rules around a clue go without saying.
	clues := len(slices.DeleteFunc(slices.Clone(s.Uses), func(use Use) bool { return use.Kind != "clue" }))
	return min(s.Cost, perStatement*cmp.Or(clues, len(s.Uses)))
}

// search adds up how long a person looks for each step that is not routine: longer when
// much is still open, and less when many steps would do.
func search(shown []*Step, ready []int) (work float64) {
	possible := 0
	for i, s := range shown {
		possible += ready[i]
		work += math.Pow(float64(len(shown)-i), crowdPower) / float64(cmp.Or(s.Choices, possible))
		possible--
	}
	return work
}

// readiness counts, for the moment before each step that is not routine, the steps that
// have just become possible. It stands in for the choices of a plain step.
func readiness(steps []*Step) (ready []int) {
	atHand := map[int]int{} // by a fact's key, the first moment at which bookkeeping alone gives it
	for _, s := range steps {
		since := 0
		for _, fact := range s.Facts {
			since = max(since, atHand[fact.Key])
		}
		if !s.Routine {
			ready = append(ready, 0)
			ready[since]++
			since = len(ready)
		}
		for _, fact := range s.Derives {
			atHand[fact.Key] = since
		}
	}
	return ready
}

func tallies(steps []*Step) (tallies []Tally) {
	for _, s := range slices.SortedStableFunc(slices.Values(steps), func(a, b *Step) int { return b.Hardness() - a.Hardness() }) {
		switch i := slices.IndexFunc(tallies, func(t Tally) bool { return t.Technique == s.Technique }); {
		case i >= 0:
			tallies[i].Steps++
		case s.Technique != "":
			tallies = append(tallies, Tally{s.Technique, 1})
		}
	}
	return tallies
}

// Record is the `difficulty` of an explanation's record.
func (d Difficulty) Record() value.Value {
	techniques := value.NewMap()
	for _, t := range d.Techniques {
		techniques.Put(value.Text(t.Technique), value.Int(t.Steps))
	}
	// Rounding keeps the record the same where the last digits of a logarithm differ.
	return value.Record(
		field("hardest", value.Int(d.Dearest)),
		field("total", value.Int(d.Total)),
		field("rating", value.Real(math.Round(100*d.Rating)/100)),
		field("level", value.Text(d.Level)),
		field("techniques", techniques),
		field("search", value.Real(math.Round(10*d.Search)/10)),
	)
}
