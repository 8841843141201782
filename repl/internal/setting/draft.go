// Package setting makes drafts of puzzles from a model that says which clues could be
// offered. A draft is a random solution and the offers that are true of it. Whether a
// draft is good enough, and what to try next, is for package generate to say.
package setting

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/thus-lang/thus/compiler/ground"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/reason"
	"github.com/thus-lang/thus/solver/sat"
)

// Drafter makes drafts from a model without its clues. It is good for as long as no statement is run.
type Drafter struct {
	Evaluator *ground.Evaluator
	// Reasoner searches. Skimmer never does, so it has learnt nothing that a person would not see.
	Reasoner, Skimmer *reason.Reasoner
	// Offers and Puzzle name the author's two functions. Offers may be nil.
	Offers, Puzzle *syntax.Name
	// Solution is where `solution(...)` looks.
	Solution *term.Assignment
	Random   *rand.Rand
}

// Draft is a solution, and the clues that are true of it.
type Draft struct {
	*Drafter
	// clues come in the order in which they are tried for removal.
	clues []clue
	// offered has what each offer shows, in the author's order.
	offered *value.Map
}

// clue is the offers that stay or go together.
type clue struct {
	keys  []value.Value
	holds term.Formula
}

// Selection says of each clue of a draft whether it is kept.
type Selection []bool

// Draft draws a solution and reads the offers in it. It gives nil if even all of them leave another solution.
func (r *Drafter) Draft(ctx context.Context, symmetry Symmetry) (*Draft, error) {
	solution, err := r.Reasoner.Draw(ctx, r.Random)
	if err != nil {
		return nil, err
	}
	if solution == nil {
		return nil, source.Errorf(source.Span{}, "the rules have no solution, so there is no puzzle to set; they may need another size")
	}
	*r.Solution = solution
	d := &Draft{Drafter: r, offered: value.NewMap()}
	if err := d.readOffers(ctx, symmetry); err != nil {
		return nil, err
	}
	m := r.Evaluator.Model
	var differences []term.Formula
	for _, v := range m.Shown() {
		differences = append(differences, m.Terms.Has(v, solution[v]).Not())
	}
	rival := append(d.formulas(d.Everything()), m.Terms.Or(differences...))
	if status, err := r.Reasoner.Suppose(ctx, sat.Unlimited, rival...); status != sat.Unsat {
		return nil, err
	}
	return d, nil
}

// readOffers makes the clues. Those of the author's later maps come first, so they are the first to go.
func (d *Draft) readOffers(ctx context.Context, symmetry Symmetry) error {
	tiers, err := d.tiers(ctx)
	if err != nil {
		return err
	}
	image, err := symmetry.among(tiers)
	if err != nil {
		return err
	}
	terms := d.Evaluator.Model.Terms
	solution := ground.Total(terms, *d.Solution)
	for _, tier := range tiers {
		var clues []clue
		for _, orbit := range orbits(tier, image) {
			c := clue{holds: term.True}
			for _, key := range orbit {
				offer, _ := tier.Get(key)
				shown, holds, err := d.Evaluator.Reveal(offer, solution, d.Offers)
				if err != nil {
					return err
				}
				if _, twice := d.offered.Get(key); twice {
					return source.Errorf(d.Offers.Span, "two of the maps that `offers` gives have the key %s", value.Brief(key))
				}
				if shown != nil {
					d.offered.Put(key, shown)
					c = clue{append(c.keys, key), terms.And(c.holds, holds)}
				}
			}
			clues = append(clues, c)
		}
		d.Random.Shuffle(len(clues), func(i, j int) { clues[i], clues[j] = clues[j], clues[i] })
		d.clues = append(clues, d.clues...)
	}
	return nil
}

func (d *Draft) tiers(ctx context.Context) (tiers []*value.Map, err error) {
	if d.Offers == nil {
		return nil, nil
	}
	d.Evaluator.Begin(ctx, d.Offers.Span)
	offers, err := d.Evaluator.Invoke(d.Offers)
	if err != nil {
		return nil, err
	}
	list, isList := offers.(value.List)
	if !isList {
		list = value.List{offers}
	}
	for _, item := range list {
		tier, ok := item.(*value.Map)
		if !ok {
			return nil, source.Errorf(d.Offers.Span, "`offers` must give a map from each place to what a clue there would show, or a list of such maps; not %s", value.Describe(item))
		}
		tiers = append(tiers, tier)
	}
	return tiers, nil
}

// Everything keeps every clue.
func (d *Draft) Everything() Selection { return slices.Repeat(Selection{true}, len(d.clues)) }

// formulas lists the last clue first, so that one question of Thin starts as the one before it did.
func (d *Draft) formulas(kept Selection) (formulas []term.Formula) {
	for i, c := range slices.Backward(d.clues) {
		if kept[i] {
			formulas = append(formulas, c.holds)
		}
	}
	return formulas
}

// Thinning says how to go about dropping clues. The zero value drops all that it can.
type Thinning struct {
	// First is the first clue to try.
	First int
	// Accept, if set, must agree to each selection that still leaves one solution.
	Accept func(Selection) (bool, error)
	// OnlyQuick stops at the first clue for which that takes a long search. What is left is then likely too hard for a person.
	OnlyQuick bool
}

// quickBudget is the work of a search that is not long: some hundredths of a second, or many times what a sudoku takes.
const quickBudget = 2_000_000

// Thin takes a selection that leaves one solution, and tries to do without each clue in turn. It reports whether it tried them all.
func (d *Draft) Thin(ctx context.Context, kept Selection, how Thinning) (thinner Selection, finished bool, err error) {
	budget := sat.Unlimited
	if how.OnlyQuick {
		budget = quickBudget
	}
	kept = slices.Clone(kept)
	for i := how.First; i < len(kept); i++ {
		// With the clue there is one solution, so any other breaks it.
		kept[i] = false
		status, err := d.Reasoner.Suppose(ctx, budget, append(d.formulas(kept), d.clues[i].holds.Not())...)
		spare := status == sat.Unsat
		if spare && how.Accept != nil {
			spare, err = how.Accept(kept)
		}
		if kept[i] = !spare; status == sat.Unknown || err != nil {
			return kept, false, err
		}
	}
	return kept, true, nil
}

// Write has the author's `puzzle` write a selection down: as a map of params, or as a text in English.
func (d *Draft) Write(ctx context.Context, kept Selection) (value.Value, error) {
	chosen, shown := value.NewMap(), value.NewMap()
	for i, c := range d.clues {
		for _, key := range c.keys {
			chosen.Put(key, value.Bool(kept[i]))
		}
	}
	for i, v := range d.offered.Values() {
		if isKept, _ := chosen.Get(d.offered.At(i)); isKept == value.Bool(true) {
			shown.Put(d.offered.At(i), v)
		}
	}
	d.Evaluator.Begin(ctx, d.Puzzle.Span)
	puzzle, err := d.Evaluator.Invoke(d.Puzzle, shown)
	if err == nil && (!ground.IsConstant(puzzle) || puzzle.Kind() != value.KindMap && puzzle.Kind() != value.KindText) {
		err = source.Errorf(d.Puzzle.Span, "`puzzle` must give a map from the names of params to known values, or a puzzle in English; not %s", value.Describe(puzzle))
	}
	return puzzle, err
}
