package sharing

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/thus-lang/thus/lang/value"
)

const lineWidth = 100 // of a model

// A setting is a param of a module, and the source of its value or of its list's items.
type setting struct {
	name, value string
	items       []string
	isGrid      bool // so each item has a line
}

func single(name string, v int) setting { return setting{name: name, value: strconv.Itoa(v)} }

func list(name string, items []string) setting { return setting{name: name, items: items} }

func (p *Puzzle) use(module string, settings ...setting) {
	p.module, p.settings = module, append(p.settings, settings...)
}

// Name is the title and the author, as far as they are known.
func (p *Puzzle) Name() string {
	if p.Author == "" {
		return p.Title
	}
	return cmp.Or(p.Title, "A puzzle") + ", by " + p.Author
}

// Model is a program that states the puzzle and asks nothing.
func (p *Puzzle) Model() string {
	var comments []string
	if p.Name() != "" {
		comments = append(comments, p.Name())
	}
	if len(p.Rules) > 0 {
		comments = append(append(comments, "Its written rules, which Thus has not read:"), p.Rules...)
	}
	var text strings.Builder
	for _, comment := range append(comments, p.Remarks...) {
		for _, line := range filled(strings.Fields(comment)) {
			text.WriteString("# " + line + "\n")
		}
	}
	text.WriteString("use " + p.module + "(\n")
	for _, s := range p.settings {
		text.WriteString("  " + s.name + " = " + s.source() + ",\n")
	}
	return text.String() + ")\n"
}

func (s setting) source() string {
	if s.value != "" {
		return s.value
	}
	if short := bracketed(s.items); !s.isGrid && len(s.name)+len(short) < lineWidth {
		return short
	}
	lines := each(s.items, func(item string) string { return item + "," })
	if !s.isGrid {
		lines = filled(lines)
	}
	return "[\n    " + strings.Join(lines, "\n    ") + "\n  ]"
}

// filled puts as many words on each line as fit.
func filled(words []string) (lines []string) {
	for _, word := range words {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+len(word) < lineWidth {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

func each[T, U any](items []T, change func(T) U) []U {
	changed := make([]U, len(items))
	for i, item := range items {
		changed[i] = change(item)
	}
	return changed
}

// quoted is the source of a text, which nothing in it can break out of.
func quoted(text string) string { return value.Text(text).String() }

func bracketed(items []string) string { return "[" + strings.Join(items, ", ") + "]" }

func pair(first, second string) string { return "(" + first + ", " + second + ")" }

// oneLineOf makes someone's text safe for a comment and a terminal.
func oneLineOf(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
	}), " ")
}

// A grid has a word for each square, in reading order. A blank is empty.
type grid struct {
	rows, cols int
	squares    []string
}

// hidden is the word for a clue whose number is not shown.
const hidden = "x"

func newGrid(rows, cols int) grid { return grid{rows, cols, make([]string, rows*cols)} }

// sized is a blank grid of a size that a link claims.
func sized(rows, cols string) (grid, error) {
	height, _ := strconv.Atoi(rows) // what is no number is out of range too
	width, _ := strconv.Atoi(cols)
	if min(height, width) < 2 || max(height, width) > maxSide {
		return grid{}, fmt.Errorf("a shared grid must have 2 to %d rows and columns", maxSide)
	}
	return newGrid(height, width), nil
}

// name is that of the square at i, such as "r2c3".
func (g grid) name(i int) string { return fmt.Sprintf("r%dc%d", i/g.cols+1, i%g.cols+1) }

func (g grid) names(squares []int) string { return quoted(strings.Join(each(squares, g.name), " ")) }

func (g grid) as(name string) setting {
	width := max(1, slices.Max(each(g.squares, func(word string) int { return len(word) })))
	var rows []string
	for row := range slices.Chunk(g.squares, g.cols) {
		rows = append(rows, strings.Join(each(row, func(word string) string { return fmt.Sprintf("%*s", width, cmp.Or(word, ".")) }), " "))
	}
	return rowsAs(name, rows)
}

func rowsAs(name string, rows []string) setting {
	return setting{name: name, items: each(rows, quoted), isGrid: true}
}

// rooms gives the squares of each area that walls leave, in reading order. A wall is asked for by its squares, the earlier first.
func (g grid) rooms(walled func(a, b int) bool) (rooms [][]int) {
	seen := make([]bool, len(g.squares))
	for first := range seen {
		if seen[first] {
			continue
		}
		room := []int{first}
		seen[first] = true
		for i := 0; i < len(room); i++ {
			s := room[i]
			for _, t := range []int{s - g.cols, s - 1, s + 1, s + g.cols} {
				beside := t >= 0 && t < len(seen) && (t/g.cols == s/g.cols || t%g.cols == s%g.cols)
				if beside && !seen[t] && !walled(min(s, t), max(s, t)) {
					seen[t], room = true, append(room, t)
				}
			}
		}
		slices.Sort(room)
		rooms = append(rooms, room)
	}
	return rooms
}

// numbered is a grid of g's size that has the number of each square's room.
func (g grid) numbered(rooms [][]int) grid {
	numbers := newGrid(g.rows, g.cols)
	for i, room := range rooms {
		for _, s := range room {
			numbers.squares[s] = strconv.Itoa(i + 1)
		}
	}
	return numbers
}

// edges are the settings for the clues around a square grid, where a blank is 0.
func edges(clues []string) (settings []setting) {
	side := len(clues) / 4
	for i, edge := range []string{"top", "bottom", "left", "right"} {
		settings = append(settings, list(edge, each(clues[i*side:(i+1)*side], func(clue string) string { return cmp.Or(clue, "0") })))
	}
	return settings
}

// group is a cage or a run.
func (g grid) group(sum string, squares []int) string {
	return fmt.Sprintf(`{"sum": %s, "cells": %s}`, sum, g.names(squares))
}
