package session

import (
	"context"
	"fmt"

	"github.com/thus-lang/thus/lang/english"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// requireOneSolution follows the model of a puzzle in English. A clue that was
// misread or left out nearly always shows as no solution, or several.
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

// parseEnglish reads a puzzle as a program that checks it.
func (s *Session) parseEnglish(ctx context.Context, file *source.File) (*syntax.File, error) {
	puzzle, err := english.Read(ctx, file)
	if err != nil {
		return nil, err
	}
	if err := puzzle.Unread(); err != nil {
		return nil, fmt.Errorf("%w\n  reword it, or write its formula into the model from `thus import %s`", err, file.Name)
	}
	return withCheck(puzzle)
}

// endWithExplanation is for the last file of a run. A puzzle that something follows leaves the questions to that.
func endWithExplanation(file *source.File, tree *syntax.File) {
	if isEnglish(file.Name) {
		tree.Statements = append(tree.Statements, &syntax.Query{Verb: syntax.Explain})
	}
}

func withCheck(puzzle *english.Puzzle) (*syntax.File, error) {
	tree, err := puzzle.Tree(fmt.Sprintf(requireOneSolution, value.Text(vagueClues(puzzle))))
	if err != nil {
		return nil, err
	}
	// The check is not the user's text, so its failure quotes no line.
	for _, statement := range tree.Statements {
		if check, ok := statement.(*syntax.If); ok {
			syntax.Walk(check, func(node syntax.Node) bool {
				if call, ok := node.(*syntax.Call); ok {
					call.Span = source.Span{}
				}
				return true
			})
		}
	}
	return tree, nil
}

// vagueClues advises on the clues that may mean more than they were read as.
func vagueClues(puzzle *english.Puzzle) (advice string) {
	for _, at := range puzzle.Vague() {
		advice += fmt.Sprintf("\n  %s: %s", at.FileLine(), at.Source())
	}
	if advice != "" {
		advice = "\n  \"left\" and \"right\" were read as anywhere on that side; where next door is meant, write \"directly\":" + advice
	}
	return advice
}

// CheckEnglish fails unless every clue of a puzzle was read and they have
// exactly one solution. It names the clues in conflict, or shows two solutions.
func (s *Session) CheckEnglish(ctx context.Context, puzzle *english.Puzzle) error {
	if err := puzzle.Unread(); err != nil {
		return err
	}
	tree, err := withCheck(puzzle)
	if err != nil {
		return err
	}
	if _, err := s.resolver.File(tree); err != nil {
		return err
	}
	return s.control().Block(ctx, tree.Statements)
}
