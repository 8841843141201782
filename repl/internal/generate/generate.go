// Package generate sets puzzles. It knows none: a recipe, in Thus, has the rules without
// clues, says which clues could be offered, and writes the chosen ones down as params.
//
// A draft is thinned until every clue is needed. It is then written as a model, and that
// is run afresh, as its reader will run it. Only this run says that a puzzle has one
// solution and a level; the quicker tests before it merely turn drafts down.
package generate

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/repl/internal/session"
	"github.com/thus-lang/thus/repl/internal/setting"
)

// Request says which puzzles are wanted. All but Target may be left out.
type Request struct {
	// Target is one of Modules, or the path of a model that has a recipe.
	Target string
	Level  result.Level
	// Needs names a technique that the explanation must use.
	Needs    string
	Symmetry setting.Symmetry
	// Count is how many puzzles, and Tries bounds the work on each.
	Count, Tries int
	// Options gives the seed, the recipe's params, the files and the limits, and hears of progress.
	Options session.Options
}

// Puzzle is one that has been set.
type Puzzle struct {
	// Model is a program that states the puzzle, and asks nothing.
	Model string
	// Params are those that Model sets.
	Params *value.Map
	// English is the puzzle as a text, if its recipe writes one. Model is then read from that.
	English    string
	Difficulty result.Difficulty
}

// Record is what --json prints.
func (p Puzzle) Record() *value.Map {
	record := value.Record(
		value.Field{Name: "model", Value: value.Text(p.Model)},
		value.Field{Name: "params", Value: p.Params},
		value.Field{Name: "difficulty", Value: p.Difficulty.Record()},
	)
	if p.English != "" {
		record.Put(value.Text("english"), value.Text(p.English))
	}
	return record
}

// Puzzles passes each puzzle to emit as soon as it is set. The same request gives the same
// puzzles. If one is not found within the tries, the error is a limit that says what was.
func Puzzles(ctx context.Context, request Request, emit func(Puzzle) error) error {
	if err := cmp.Or(among("level", request.Level, result.Levels()), among("symmetry", request.Symmetry, setting.Symmetries)); err != nil {
		return err
	}
	request.Count, request.Tries = cmp.Or(request.Count, 1), cmp.Or(request.Tries, DefaultTries)
	recipe, err := findRecipe(request.Target, request.Options)
	if err != nil {
		return err
	}
	s := &setter{Request: request, recipe: recipe, seeds: rand.New(rand.NewPCG(request.Options.Seed, 0)), models: map[string]bool{}}
	for range request.Count {
		puzzle, err := s.next(ctx)
		if err != nil {
			return err
		}
		if err := emit(puzzle); err != nil {
			return err
		}
	}
	return nil
}

// among refuses a choice that is neither left out nor one of those that there are.
func among[T ~string](noun string, choice T, choices []T) error {
	if choice == "" || slices.Contains(choices, choice) {
		return nil
	}
	names := lists.Map(choices, func(c T) string { return string(c) })
	return source.Errorf(source.Span{}, "there is no %s `%s`; the choices are %s", noun, choice, strings.Join(names, ", "))
}
