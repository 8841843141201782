// Package english turns a logic grid puzzle, as people type it, into a Thus
// model on the logic_grid module. It works by rules and word lists (words/).
//
// The lines are first sorted into story, categories and clues (layout.go, list.go),
// and each category is given its topics and, if it has one, its order (scale.go).
// A clue then goes through these stages:
//
//	tokenize  words, digits and marks, with case and contractions undone
//	tag       entities, quantities, and words that have a role
//	fold      each comparison with its amount, as one item
//	resolve   which entity a shared name, a number or a superlative means
//	vet       that each word which no pattern uses is known to be harmless
//	clauses   subjects and predicates, parted by commas and conjunctions
//
// Two entities with only harmless words between them belong together. A word
// left over, a direction that is not certain, or a second way to read the clue
// is a refusal; the model is still written, with `fail` in that clue's place.
// An unknown verb or noun is judged by how the puzzle uses it (guess.go), and by the solver (trial.go).
package english

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
)

// The limits on a puzzle.
const (
	maxBytes      = 256 << 10
	maxCategories = 30
	maxEntities   = 50
	maxClueWords  = 250
)

// Puzzle is the model of a puzzle in English.
type Puzzle struct {
	// Model is Thus source, laid out as the formatter does. It asks nothing.
	Model string

	file         *source.File
	declarations string // the model without its story and clues
	clues        []clue
}

// A Style is how much a clue is taken to say.
type Style int

const (
	// AsInBooks takes "Neither A nor B has C" to say also that A and B differ.
	AsInBooks Style = iota
	// Literally does not.
	Literally
)

// NeedsConventions reports whether any clue would say less if it were read Literally.
func (p *Puzzle) NeedsConventions() bool {
	return slices.ContainsFunc(p.clues, func(c clue) bool { return c.conventional })
}

// Read makes a model of a puzzle. It fails only if the categories or the clues
// cannot be found; for the clues that were not understood, see Unread.
func Read(ctx context.Context, file *source.File, style Style) (*Puzzle, error) {
	if len(file.Text) > maxBytes {
		return nil, source.Limitf(source.Span{}, "%s is larger than the limit of %d KB for a puzzle in English", file.Name, maxBytes>>10)
	}
	l, err := readLayout(file)
	if err != nil {
		return nil, err
	}
	g, err := newGrid(l)
	if err != nil {
		return nil, err
	}
	g.style = style
	p := &Puzzle{file: file}
	marked := slices.ContainsFunc(l.clues, func(p passage) bool { return p.marker != bare })
	for _, passage := range l.clues {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if g.restatesLists(passage) || g.isProse(passage, marked) {
			l.story = append(l.story, passage.text)
		} else {
			p.clues = append(p.clues, g.read(passage))
		}
	}
	if last := l.lists[len(l.lists)-1]; len(p.clues) == 0 {
		return nil, source.Errorf(last.Span, "no clues follow the categories")
	} else if len(g.categories) < 2 {
		return nil, source.Errorf(last.Span, "a puzzle needs at least two categories, on lines next to each other")
	}
	g.refuseUnfounded(p.clues)
	p.declarations = writeDeclarations(g, p.clues)
	if p.Model, err = syntax.Format(p.modelFile(writeModel(l.story, p.declarations, p.clues))); err != nil {
		return nil, fmt.Errorf("the model of %s does not parse: %s", file.Name, err.Error())
	}
	return p, nil
}

func (p *Puzzle) modelFile(text string) *source.File {
	return source.NewFile(p.file.Name+" (its model)", text)
}

// Unread gives an error for each clue that was refused, joined, or nil.
func (p *Puzzle) Unread() error {
	var all []error
	for _, c := range p.clues {
		if c.reason != "" {
			all = append(all, source.Errorf(c.Span, "%s", c.cannotRead(c.reason)))
		}
	}
	return errors.Join(all...)
}

func brief(text string) string {
	const longest = 400
	if runes := []rune(text); len(runes) > longest {
		return string(runes[:longest]) + "..."
	}
	return text
}

// requireOneSolution follows the model. A clue that was misread or left out nearly always shows as no solution, or several.
const requireOneSolution = `
let _found = solve 2
if len(_found.solutions) = 0 {
  let _conflict = conflict
  let _lines = ["\n  {u.at}: {u.text}" for u in _conflict.uses where u.kind = "clue"]
  fail("the puzzle has no solution as it was read; these clues cannot all hold:" + join(_lines, ""))
} else if len(_found.solutions) > 1 {
  solve 2
  fail("the puzzle has more than one solution as it was read: two are shown above, so a clue may be missing" + %s)
}
`

// Program parses the model, followed by a check that it has exactly one solution. Each
// clue has its place in the English, so that an explanation cites the lines that the user wrote.
func (p *Puzzle) Program() (*syntax.File, error) {
	tree, err := syntax.Parse(p.modelFile(p.Model + fmt.Sprintf(requireOneSolution, asText(p.adviceOnSides()))))
	if err != nil {
		return nil, err
	}
	clues := p.clues
	for _, statement := range tree.Statements {
		if assertion, ok := statement.(*syntax.Assert); ok && len(clues) > 0 {
			assertion.Span, clues = clues[0].Span, clues[1:]
		}
	}
	placeFailures(tree, nil)
	return tree, nil
}

// adviceOnSides names the clues that may mean more than they were read as.
func (p *Puzzle) adviceOnSides() (advice string) {
	for _, c := range p.clues {
		if c.vague {
			advice += fmt.Sprintf("\n  %s: %s", c.FileLine(), c.Source())
		}
	}
	if advice != "" {
		advice = "\n  \"left\" and \"right\" were read as anywhere on that side; where next door is meant, write \"directly\":" + advice
	}
	return advice
}
