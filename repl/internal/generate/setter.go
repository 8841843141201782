package generate

import (
	"context"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/repl/internal/session"
	"github.com/thus-lang/thus/repl/internal/setting"
)

// setter tries one draft after another.
type setter struct {
	Request
	recipe recipe
	seeds  *rand.Rand

	session *session.Session
	drafter *setting.Drafter // nil if the recipe must be run for the next draft
	models  map[string]bool  // of the puzzles so far

	// spent and faults are those of the drafts for the present puzzle.
	spent  float64
	drafts int
	faults map[fault]int
}

// fault is why drafts were turned down, as it reads after their number.
type fault string

const (
	ambiguous fault = "had several solutions even with every clue"
	tooEasy   fault = "came out too easy"
	tooHard   fault = "came out too hard"
	needless  fault = "did not need the technique"
	repeated  fault = "repeated an earlier puzzle"
)

// next sets one more puzzle.
func (s *setter) next(ctx context.Context) (Puzzle, error) {
	for s.spent, s.drafts, s.faults = 0, 0, map[fault]int{}; s.spent < float64(s.Tries); {
		s.drafts++
		s.progress()
		puzzle, fault, err := s.try(ctx)
		if err != nil {
			return Puzzle{}, err
		}
		if fault == "" {
			s.models[puzzle.Model] = true
			puzzle.Model = heading(puzzle.Difficulty) + puzzle.Model
			return *puzzle, nil
		}
		s.faults[fault]++
	}
	return Puzzle{}, s.giveUp()
}

func (s *setter) progress() {
	if s.Options.Progress != nil {
		s.Options.Progress(fmt.Sprintf("setting puzzle %d, draft %d", len(s.models)+1, s.drafts), len(s.models), s.Count)
	}
}

// try makes a draft, and gives its puzzle or else its fault.
func (s *setter) try(ctx context.Context) (*Puzzle, fault, error) {
	draft, err := s.draft(ctx)
	if draft == nil {
		s.spent += ambiguityCost
		return nil, ambiguous, err
	}
	thinned, finished, err := draft.Thin(ctx, draft.Everything(), setting.Thinning{OnlyQuick: s.Level.Ceiling() < math.MaxInt})
	if err != nil {
		return nil, "", err
	}
	if finished {
		puzzle, fault, err := s.examine(ctx, draft, thinned)
		if err != nil || fault != tooHard || !s.mustEase() || !slices.Contains(thinned, false) {
			return puzzle, fault, err
		}
	}
	s.spent += easingCost
	eased, err := s.ease(ctx, draft, thinned)
	if eased == nil || err != nil {
		return nil, tooHard, err
	}
	return s.examine(ctx, draft, eased)
}

// mustEase reports whether drafts have come out too hard for a while. If more have been too easy, the level lies among them as they are.
func (s *setter) mustEase() bool {
	return s.spent >= triesBeforeEasing && s.faults[tooHard] >= s.faults[tooEasy]
}

// examine rates a selection, unless a skim shows that it will not do.
func (s *setter) examine(ctx context.Context, draft *setting.Draft, kept setting.Selection) (*Puzzle, fault, error) {
	forecast, err := s.skim(ctx, draft, kept)
	if err != nil {
		return nil, "", err
	}
	if forecast != nil {
		if fault := s.judge(result.LevelOf(forecast.Hardest), forecast.Techniques); fault != "" {
			s.spent += skimCost * max(1, math.Pow(float64(len(kept))/usualClues, 2))
			return nil, fault, nil
		}
	}
	s.spent++
	puzzle, err := s.rate(ctx, draft, kept)
	return puzzle, s.faultOf(puzzle), err
}

// skim gives nil where it would tell nothing. It sees every technique, but
// no plain step of several statements, which may be the only way to a level.
func (s *setter) skim(ctx context.Context, draft *setting.Draft, kept setting.Selection) (*setting.Forecast, error) {
	if s.Needs == "" && (s.Level == "" || s.spent >= triesWithSkims) {
		return nil, nil
	}
	return draft.Skim(ctx, kept, s.Level.Ceiling())
}

// faultOf judges what rate gave.
func (s *setter) faultOf(puzzle *Puzzle) fault {
	switch {
	case puzzle == nil:
		return tooHard
	case s.models[puzzle.Model]:
		return repeated
	}
	return s.judge(puzzle.Difficulty.Level, lists.Map(puzzle.Difficulty.Techniques, func(t result.Tally) string { return t.Technique }))
}

func (s *setter) judge(level result.Level, techniques []string) fault {
	switch {
	case s.Level != "" && level.Ceiling() < s.Level.Ceiling():
		return tooEasy
	case level.Ceiling() > s.Level.Ceiling():
		return tooHard
	case s.Needs != "" && !slices.Contains(techniques, s.Needs):
		return needless
	}
	return ""
}

// draft runs the recipe the first time, and every time if its statements draw something, such as a layout.
func (s *setter) draft(ctx context.Context) (*setting.Draft, error) {
	drafter := s.drafter
	if drafter == nil {
		options := s.Options
		options.Seed, options.Output, options.Progress, options.WriteFile = s.seeds.Uint64(), nil, nil, nil
		s.session = session.New(options)
		if err := s.session.Run(ctx, s.recipe.file); err != nil {
			return nil, err
		}
		varies := s.session.HasDrawn()
		if drafter = s.session.Drafter(); drafter == nil {
			return nil, source.Errorf(source.Span{}, "%s does not say how to set a puzzle: it needs `def offers()` and `def puzzle(shown)`\n  See `thus generate --help`.", s.Target)
		}
		if !varies {
			s.drafter = drafter
		}
		if err := s.findTechnique(drafter); err != nil {
			return nil, err
		}
	}
	return drafter.Draft(ctx, s.Symmetry)
}

// findTechnique spells the technique that is needed as the model does.
func (s *setter) findTechnique(drafter *setting.Drafter) error {
	if s.Needs == "" {
		return nil
	}
	names := drafter.Techniques()
	if i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, s.Needs) }); i >= 0 {
		s.Needs = names[i]
		return nil
	}
	advice := "; it has none that a puzzle could need"
	if len(names) > 0 {
		advice = "; the choices are " + strings.Join(names, ", ")
	}
	return source.Errorf(source.Span{}, "%s has no technique `%s`%s", s.Target, s.Needs, advice)
}

func (s *setter) giveUp() error {
	wanted := strings.TrimSpace(string(s.Level) + " puzzle")
	if len(s.models) > 0 {
		wanted = "further " + wanted
	}
	if s.Needs != "" {
		wanted += " that needs " + s.Needs
	}
	found := lists.Map(slices.Sorted(maps.Keys(s.faults)), func(f fault) string { return fmt.Sprintf("%d %s", s.faults[f], f) })
	return source.Limitf(source.Span{}, "no %s was found: of %d drafts, %s\n  try another size with --set, or look for longer with --tries %d",
		wanted, s.drafts, prose.Listed(found, "and"), 10*s.Tries)
}
