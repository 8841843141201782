package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/thus-lang/thus/lang/value"
)

// quoted writes a text from the data so that it stays a text in a model.
func quoted(text string) string { return value.Text(text).String() }

// A form is a formal clue or a part of one: a word, a number, or a list of forms.
type form struct {
	word  string
	items []form
}

func (f *form) UnmarshalJSON(text []byte) error {
	switch text[0] {
	case '[':
		return json.Unmarshal(text, &f.items)
	case '"':
		return json.Unmarshal(text, &f.word)
	}
	f.word = string(text)
	return nil
}

// literal is the word as a number if it spells one, and otherwise as a text.
func literal(word string) string {
	if n, err := strconv.Atoi(word); err == nil && strconv.Itoa(n) == word {
		return word
	}
	return quoted(word)
}

// relations maps the head of a form to Thus, where $1, $2... stand for the
// other items and $* for them all, with commas.
type relations map[string]string

// write turns a form into Thus. A list with no relation at its head is a tuple.
func (r relations) write(f form) string {
	if len(f.items) == 0 {
		return literal(f.word)
	}
	pattern, known := r[f.items[0].word]
	if !known {
		return "(" + joinEach(f.items, ", ", r.write) + ")"
	}
	replacements := []string{"$*", joinEach(f.items[1:], ", ", r.write)}
	for i, item := range f.items[1:] {
		replacements = append(replacements, "$"+strconv.Itoa(i+1), r.write(item))
	}
	return "(" + strings.NewReplacer(replacements...).Replace(pattern) + ")"
}

const (
	conjunction = "forall part in [$*]: part"
	disjunction = "exists part in [$*]: part"
)

// A category is a name and its entities.
type category struct {
	Name     string
	Entities []string
}

// gridModel writes a logic grid. Its categories are types, named by their
// places since the data's names need not be names in Thus: `category` maps
// one to the other.
func gridModel(categories []category, clues []form, r relations) string {
	var model strings.Builder
	var named []string
	for i, c := range categories {
		fmt.Fprintf(&model, "type C%d = set([%s])\n", i+1, joinEach(c.Entities, ", ", literal))
		named = append(named, fmt.Sprintf("%s: C%d", quoted(c.Name), i+1))
	}
	fmt.Fprintf(&model, "let category = {%s}\n", strings.Join(named, ", "))
	model.WriteString(`use logic_grid(categories = values(category))
def entity(x) = if kind(x) = "tuple" then (category[x[1]], x[2]) else x
def house(x) = of(C1, entity(x))
`)
	for i, clue := range clues {
		fmt.Fprintf(&model, "clue \"Clue %d\": %s\n", i+1, r.write(clue))
	}
	return model.String()
}

// gridAnswer says that the entities in each row, one for each category, belong together.
func gridAnswer(rows [][]string) string {
	written := joinEach(rows, ", ", func(row []string) string { return "[" + joinEach(row, ", ", literal) + "]" })
	return "forall row in [" + written + "], k in 2..len(row): linked((C1, row[1]), (values(category)[k], row[k]))"
}

func readLogicGrids(path string) ([]puzzle, error) {
	type logicGrid struct {
		ID         string
		Categories []category
		Clues      []form
		Solution   []map[string]string
	}
	r := relations{
		"same": "linked($1, $2)", "not": "not $1", "and": conjunction, "or": disjunction,
		"less":     "of(category[$1], $2) < of(category[$1], $3)",
		"offset":   "of(category[$1], $2) = of(category[$1], $3) + $4",
		"pairs":    "not linked($1, $2) and (linked($1, $3) and linked($2, $4) or linked($1, $4) and linked($2, $3))",
		"distinct": "let all = [$*]: forall i, j in 1..len(all) where i < j: not linked(all[i], all[j])",
	}
	return readPuzzles(path, func(g logicGrid) (puzzle, error) {
		rows := make([][]string, len(g.Solution))
		for i, row := range g.Solution {
			for _, c := range g.Categories {
				rows[i] = append(rows[i], row[c.Name])
			}
		}
		return puzzle{id: g.ID, model: gridModel(g.Categories, g.Clues, r), known: gridAnswer(rows), explain: true}, nil
	})
}

func readZebras(path string) ([]puzzle, error) {
	type zebra struct {
		ID       string
		Clues    []form `json:"parsed_clues"`
		Solution struct {
			Header []string
			Rows   [][]string
		}
	}
	r := relations{
		"same": "linked(entity($1), entity($2))",
		"at":   "house($1) = $2", "not_at": "house($1) != $2",
		"left": "house($1) < house($2)", "right": "house($1) > house($2)",
		"directly_left": "house($1) + 1 = house($2)",
		"next_to":       "abs(house($1) - house($2)) = 1",
		"between1":      "abs(house($1) - house($2)) = 2",
		"between2":      "abs(house($1) - house($2)) = 3",
	}
	return readPuzzles(path, func(z zebra) (puzzle, error) {
		// Only the solution lists the entities. Sorting them keeps its order out of the model.
		categories := make([]category, len(z.Solution.Header))
		for i, name := range z.Solution.Header {
			categories[i].Name = name
			for _, row := range z.Solution.Rows {
				if len(row) != len(categories) {
					return puzzle{}, errors.New("a row of the solution does not fit its header")
				}
				categories[i].Entities = append(categories[i].Entities, row[i])
			}
			slices.Sort(categories[i].Entities)
		}
		return puzzle{id: z.ID, model: gridModel(categories, z.Clues, r), known: gridAnswer(z.Solution.Rows)}, nil
	})
}

func readIslands(path string) ([]puzzle, error) {
	type island struct {
		ID         string
		Statements []form
		IsKnight   []bool `json:"is_knight"`
	}
	r := relations{
		"telling-truth": "knight($1)", "lying": "not knight($1)",
		"not": "not $1", "and": conjunction, "or": disjunction, "->": "$1 => $2", "<=>": "$1 <=> $2",
	}
	return readPuzzles(path, func(i island) (puzzle, error) {
		var model strings.Builder
		fmt.Fprintf(&model, "type Person = 0..%d\nfind knight(Person)\n", len(i.Statements)-1)
		for speaker, statement := range i.Statements {
			fmt.Fprintf(&model, "clue knight(%d) <=> %s\n", speaker, r.write(statement))
		}
		known := "[knight(p) for p in Person] = [" + joinEach(i.IsKnight, ", ", strconv.FormatBool) + "]"
		return puzzle{id: i.ID, model: model.String(), known: known}, nil
	})
}
