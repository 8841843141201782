package main

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

const (
	playedSudokus = 3
	// The configurator has so many options and rules, and is filled in so often.
	productOptions, productRules, fillings = 200, 300, 2
)

// playSudokus takes every hint in all three grades, and at each tenth makes a mistake and asks about it.
func (b *bench) playSudokus(c *clicker) error {
	sudokus, err := readRecords[struct{ Puzzle, Solution string }](b.Path("sudoku", "qqwing-expert.jsonl"))
	if err != nil {
		return err
	}
	for _, sudoku := range sudokus[:playedSudokus] {
		c.model = "use sudoku(givens = " + quoted(sudoku.Puzzle) + ")"
		c.send("sheet", "", nil)
		var entries []string
		for turn, left := 0, strings.Count(sudoku.Puzzle, "."); left > 0 && c.err == nil; turn++ {
			c.click("hint", func() { c.send("consult", "hint where", entries) })
			c.click("hint", func() { c.send("consult", "hint how", entries) })
			var hint reply
			c.click("hint", func() { hint = c.send("consult", "hint", entries) })
			if len(hint.Record.Steps) == 0 {
				return cmp.Or(c.err, errors.New("the hints ran out"))
			}
			taken := factsToTake(hint)
			if turn%10 == 0 && strings.Contains(taken[0], " = ") {
				askAboutAMistake(c, entries, taken[0])
			}
			entries = append(entries, taken...)
			left -= strings.Count(strings.Join(taken, "\n"), " = ")
			c.click("entry", func() { c.send("position", "", entries) })
		}
		if drop := c.send("evaluate", "repair", entries).Record.Drop; len(drop) > 0 {
			return fmt.Errorf("a hint was wrong: %s", drop[0].Text)
		}
	}
	return c.err
}

// factsToTake is what the page enters for a hint. One that only rules digits out comes with its bookkeeping.
func factsToTake(hint reply) (facts []string) {
	steps := hint.Record.Steps
	if last := steps[len(steps)-1].Derives; strings.Contains(last[0], " = ") {
		return last
	}
	for _, step := range steps {
		facts = append(facts, step.Derives...)
	}
	return facts
}

func askAboutAMistake(c *clicker, entries []string, right string) {
	square, digit, _ := strings.Cut(right, " = ")
	entries = append(slices.Clip(entries), fmt.Sprintf("%s = %d", square, (digit[0]-'0')%9+1))
	c.click("entry", func() { c.send("position", "", entries) })
	c.click("check", func() {
		if len(c.send("evaluate", "repair", entries).Record.Drop) != 1 {
			c.err = cmp.Or(c.err, errors.New("a wrong entry was not found"))
		}
	})
	c.click("why is this wrong", func() { c.send("consult", "hint", entries) })
}

// product makes a model in which options need and exclude each other. With none chosen, only the last kind of rule asks for anything.
func product(random *rand.Rand) string {
	var model strings.Builder
	fmt.Fprintf(&model, "find has(i: 1..%d) says \"it has option {i}\" else \"it lacks option {i}\"\n", productOptions)
	forms := []string{
		"has(%d) => has(%d) or has(%d)", "has(%[1]d) => has(%[2]d)", "not (has(%[1]d) and has(%[2]d))",
		"has(%d) and has(%d) => has(%d)", "not (has(%[1]d) and has(%[2]d))", "has(%[1]d) => has(%[2]d)",
		"has(%d) => has(%d) or has(%d)", "has(%d) and has(%d) => not has(%d)", "has(%[1]d) => has(%[2]d)",
		"count([has(%d), has(%d), has(%d)]) = 1",
	}
	for i := range productRules {
		some := random.Perm(productOptions)
		fmt.Fprintf(&model, "rule \"Rule %d\": %s\n", i+1, fmt.Sprintf(forms[i%len(forms)], some[0]+1, some[1]+1, some[2]+1))
	}
	return model.String()
}

// configure clicks on values at random until none is open, and does what the page does for each.
func configure(c *clicker) error {
	random := rand.New(rand.NewPCG(1, 1))
	c.model = product(random)
	c.send("form", "", nil)
	for range fillings {
		var entries []string
		choices := c.send("evaluate", "show choices", nil).Record.Choices
		if len(choices) != productOptions {
			return cmp.Or(c.err, errors.New("the product cannot be built"))
		}
		for _, i := range random.Perm(productOptions) {
			if c.err != nil {
				break
			}
			fact, denial := choices[i].Unknown, "not "+choices[i].Unknown
			if random.IntN(2) == 0 {
				fact, denial = denial, fact
			}
			switch holds := choices[i].Values[0] == "true"; {
			case choices[i].State == "open":
				entries = append(entries, fact)
				c.click("choose", func() { choices = c.send("evaluate", "show choices", entries).Record.Choices })
			case holds == (fact == choices[i].Unknown):
				c.click("why forced", func() { c.send("consult", "why "+fact, entries) })
			default:
				c.click("ruled out", func() {
					c.send("evaluate", "repair keeping "+fact, entries)
					c.send("consult", "why "+denial, entries)
				})
			}
		}
		c.click("complete", func() { c.send("consult", "solve", entries[:len(entries)/2]) })
	}
	return c.err
}
