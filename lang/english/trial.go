package english

import (
	"fmt"
	"slices"
	"strings"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
)

// A puzzle is meant to have one solution. So an unknown word was rightly passed
// over if the puzzle has one as it was read, and none of the readings in which
// such words mean "not" has exactly one other.

// maxReadings bounds the solver's work: each is a search for two solutions.
const maxReadings = 1024

// A scope is how much an unknown word denies.
type scope int

const (
	deniesNothing scope = iota
	deniesNearest
	deniesOnward
)

// An unknownWord is taken to mean the same in every clue.
type unknownWord struct {
	word   item
	clue   *clue // the first that has it
	widest scope
}

// unknownWords lists the guesses of all the clues, once each.
func (p *Puzzle) unknownWords() []unknownWord {
	var words []unknownWord
	for i := range p.clues {
		c := &p.clues[i]
		for _, g := range c.guesses {
			at := placeOf(g, words)
			if at < 0 {
				at, words = len(words), append(words, unknownWord{g.word, c, deniesNearest})
			}
			if len(g.onward) > len(g.nearest) {
				words[at].widest = deniesOnward
			}
		}
	}
	return words
}

func placeOf(g guess, words []unknownWord) int {
	return slices.IndexFunc(words, func(w unknownWord) bool { return stem(w.word.key) == stem(g.word.key) })
}

// readings lists the ways to give each word a scope, the literal one first. Words that are not wanted deny nothing.
func readings(words []unknownWord, wanted func(at int) bool) [][]scope {
	all := [][]scope{make([]scope, len(words))}
	for at, w := range words {
		for _, earlier := range all {
			for s := deniesNearest; s <= w.widest && wanted(at) && len(all) <= maxReadings; s++ {
				reading := slices.Clone(earlier)
				reading[at] = s
				all = append(all, reading)
			}
		}
	}
	return all
}

// under gives the clue's formula in one reading.
func (c *clue) under(reading []scope, words []unknownWord) formula {
	var denied []*entity
	for _, g := range c.guesses {
		switch reading[placeOf(g, words)] {
		case deniesNothing:
			continue
		case deniesOnward:
			denied = append(denied, g.onward...)
		}
		if denied = append(denied, g.nearest...); !c.formula.isAbout(denied) {
			return not(c.formula)
		}
	}
	return c.formula.denying(denied)
}

// trialProgram follows the clues. It is given the readings, and what to do about a rival.
const trialProgram = `
var _literal = null
var _rival = null
for _scopes in %s {
  let _words = 1..len(_scopes)
  for _w in _words { given _scope(_w) = _scopes[_w] }
  let _found = solve 2
  for _w in _words { retract _scope(_w) = _scopes[_w] }
  if _literal = null { _literal := _found.solutions }
  if len(_found.solutions) = 1 and _found.solutions != _literal { _rival := _scopes; break }
}
if _rival != null {
%s}
`

// Trial gives a program, to be run on its own, that fails if the puzzle has another
// single solution when unknown words mean "not". It gives nil if every word is known.
func (p *Puzzle) Trial() (*syntax.File, error) {
	words := p.unknownWords()
	if len(words) == 0 {
		return nil, nil
	}
	all := readings(words, func(int) bool { return true })
	if len(all) > maxReadings {
		var names []string
		for _, w := range words {
			names = append(names, w.word.String())
		}
		return nil, source.Errorf(words[0].clue.Span, "too many words are unknown to try what each may mean: %s; "+
			"use plainer ones, such as `has` and `is`", strings.Join(names, ", "))
	}
	var program, refusals strings.Builder
	fmt.Fprintf(&program, "%sfind _scope(1..%d): 0..%d\n", p.declarations, len(words), deniesOnward)
	for i := range p.clues {
		p.clues[i].writeReadings(&program, words)
	}
	var places []source.Span
	for at, w := range words {
		why := refuse("%s is not a known word here, and the puzzle has one solution if it denies what it seems to say; %s", w.word, usePlainer)
		fmt.Fprintf(&refusals, "if _rival[%d] > 0 { fail(%s) }\n", at+1, asText(w.clue.cannotRead(why)))
		places = append(places, w.clue.Span)
	}
	fmt.Fprintf(&program, trialProgram, strings.ReplaceAll(fmt.Sprint(all), " ", ", "), &refusals)
	tree, err := syntax.Parse(p.modelFile(program.String()))
	if err == nil {
		placeFailures(tree, places)
	}
	return tree, err
}

// writeReadings asserts the clue in each reading of its own unknown words.
func (c *clue) writeReadings(program *strings.Builder, words []unknownWord) {
	has := func(at int) bool {
		return slices.ContainsFunc(c.guesses, func(g guess) bool { return placeOf(g, words) == at })
	}
	for _, reading := range readings(words, has) {
		conditions := []formula{atom("true")}
		for at, s := range reading {
			if has(at) {
				conditions = append(conditions, comparison("_scope(%d) = %d", at+1, s))
			}
		}
		fmt.Fprintf(program, "clue %s\n", implies(all(conditions...), c.under(reading, words)))
	}
}

// placeFailures gives the calls of `fail` the places that their messages are about, in order, and the rest none.
func placeFailures(tree *syntax.File, places []source.Span) {
	for _, statement := range tree.Statements {
		syntax.Walk(statement, func(node syntax.Node) bool {
			if call, ok := node.(*syntax.Call); ok && strings.HasPrefix(call.Source(), "fail(") {
				if call.Span = (source.Span{}); len(places) > 0 {
					call.Span, places = places[0], places[1:]
				}
			}
			return true
		})
	}
}
