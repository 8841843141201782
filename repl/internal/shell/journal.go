package shell

import (
	"slices"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/session"
)

// entry is one typed statement, or one load.
type entry struct {
	steps  []step
	load   *load
	files  []*source.File // as the load read them
	before session.Snapshot
}

// step is a statement that has run, and what its queries chose.
type step struct {
	syntax.Statement
	choices value.List
}

// changes reports whether a statement does more than ask, print and expect.
func changes(statement syntax.Statement) bool {
	switch s := statement.(type) {
	case *syntax.Query, *syntax.Print, *syntax.Expect, *syntax.Break:
		return false
	case *syntax.For:
		return slices.ContainsFunc(s.Body, changes)
	case *syntax.While:
		return slices.ContainsFunc(s.Body, changes)
	case *syntax.If:
		return slices.ContainsFunc(s.Then, changes) || slices.ContainsFunc(s.Else, changes)
	}
	return true
}

// answers is a set of the things that queries leave for later statements.
type answers uint8

const (
	lastRecord   answers = 1 << iota // `it`
	lastSolution                     // for `solution(...)`
	workings                         // explanations, plans and tables, which `why` and the games go back to
)

// walk visits a statement, and those of the modules that it runs.
func walk(statement syntax.Statement, visit func(syntax.Node)) {
	syntax.Walk(statement, func(node syntax.Node) bool {
		visit(node)
		if use, ok := node.(*syntax.Use); ok && use.Module != nil {
			for _, inner := range use.Module.Statements {
				walk(inner, visit)
			}
		}
		return true
	})
}

// answersOf gives what a statement may leave, and what it may use.
func answersOf(statement syntax.Statement) (leaves, uses answers) {
	walk(statement, func(node syntax.Node) {
		switch node := node.(type) {
		case *syntax.Query:
			switch {
			case node.Verb == syntax.Recall:
			case node.Verb.Solves():
				leaves |= lastRecord | lastSolution
			default:
				leaves |= lastRecord | workings
			}
			if slices.Contains([]syntax.Verb{syntax.Why, syntax.WhyStep, syntax.WhyClash, syntax.Best, syntax.Rank, syntax.Play}, node.Verb) {
				uses |= workings
			}
			if slices.Contains([]syntax.Verb{syntax.WhatIf, syntax.Why, syntax.WhyOptimum}, node.Verb) {
				uses |= lastSolution
			}
		case *syntax.Name:
			if node.Text == "solution" {
				uses |= lastSolution
			} else if node.Text == "it" && node.Binding != nil && !node.Binding.Local {
				uses |= lastRecord
			}
		}
	})
	return leaves, uses
}

// essentials is the journal without the steps that the state does not depend on.
// A query stays only if a later statement that stays may use its answer.
func essentials(journal []entry) []entry {
	// A function may use an answer in any statement after its own.
	var inFunctions, needed answers
	usedBy := map[syntax.Statement]answers{}
	for _, e := range journal {
		for _, s := range e.steps {
			_, uses := answersOf(s.Statement)
			switch s.Statement.(type) {
			case *syntax.Def, *syntax.Use:
				inFunctions |= uses
			}
			usedBy[s.Statement] = uses | inFunctions
		}
	}
	kept := slices.Clone(journal)
	for i, e := range slices.Backward(journal) {
		kept[i].steps = nil
		for _, s := range slices.Backward(e.steps) {
			leaves, _ := answersOf(s.Statement)
			if !changes(s.Statement) && leaves&needed == 0 {
				continue
			}
			if _, surely := s.Statement.(*syntax.Query); surely {
				needed &^= leaves &^ workings
			}
			kept[i].steps, needed = append(kept[i].steps, s), needed|usedBy[s.Statement]
		}
		slices.Reverse(kept[i].steps)
	}
	return kept
}
