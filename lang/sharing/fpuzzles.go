package sharing

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// fpuzzle has the parts of f-puzzles' JSON that are not lists of marks.
type fpuzzle struct {
	Title, Author, Ruleset string
	Negative               []string
	Grid                   [][]struct {
		Value            json.Number
		Given            bool // else the value is a player's
		GivenPencilMarks []json.Number
		Region           json.RawMessage // absent for the usual box, and null for none
		C, CArray        json.RawMessage // colours
	}
}

// A mark is one constraint, or one drawing.
type mark struct {
	Cell              string
	Cells, CloneCells []string
	Lines             [][]string
	Value             json.RawMessage
	Values            []int
	// Either of these says that a drawing only shows a constraint to programs that do not know it.
	FromConstraint                  string
	IsNewConstraint, IsLLConstraint bool
}

// A kind of mark has its key in the JSON, its param in the module, a way to write its items, and the fields that this reads.
type kind struct {
	key, param string
	items      func(mark) []string
	fields     string
}

// builtIn has the kinds that f-puzzles draws itself.
var builtIn = []kind{
	{"thermometer", "thermometers", mark.plain, "lines"},
	{"arrow", "arrows", mark.arrows, "cells lines"},
	{"killercage", "cages", mark.valued, "cells value"},
	{"littlekillersum", "little_killers", mark.diagonal, "cell cells direction value"},
	{"extraregion", "extra_regions", mark.plain, "cells"},
	{"clone", "clones", mark.clones, "cells cloneCells"},
	{"difference", "differences", mark.valued, "cells value"},
	{"ratio", "ratios", mark.valued, "cells value"},
	{"xv", "xv", mark.valued, "cells value"},
	{"quadruple", "quadruples", mark.quadruple, "cells values"},
	{"odd", "odd", mark.plain, "cell"},
	{"even", "even", mark.plain, "cell"},
	{"minimum", "minimums", mark.plain, "cell"},
	{"maximum", "maximums", mark.plain, "cell"},
	{"palindrome", "palindromes", mark.plain, "lines"},
	{"betweenline", "between_lines", mark.plain, "lines"},
	{"sandwichsum", "sandwiches", mark.valued, "cell value"},
}

// addOns has those of its extensions, which save each mark as drawings too.
var addOns = []kind{
	{"renban", "renbans", mark.plain, "lines"},
	{"whispers", "whispers", mark.valued, "lines value"},
	{"lockout", "lockouts", mark.valued, "lines value"},
	{"regionsumline", "region_sums", mark.plain, "lines"},
	{"entropicline", "entropic_lines", mark.plain, "lines"},
	{"modularline", "modular_lines", mark.plain, "lines"},
	{"nabner", "nabners", mark.plain, "lines"},
	{"doublearrow", "double_arrows", mark.plain, "lines"},
	{"zipperline", "zippers", mark.plain, "lines"},
	{"xsum", "x_sums", mark.valued, "cell value"},
	{"skyscraper", "skyscrapers", mark.valued, "cell value"},
	{"rowindexer", "row_indexers", mark.plain, "cell cells"},
	{"columnindexer", "column_indexers", mark.plain, "cell cells"},
	{"boxindexer", "box_indexers", mark.plain, "cell cells"},
}

var (
	// switches has the params for the keys that are true or false, and for the items of "negative".
	switches = map[string]string{
		"diagonal+": "rising_diagonal", "diagonal-": "falling_diagonal", "antiknight": "anti_knight", "antiking": "anti_king",
		"disjointgroups": "disjoint_groups", "nonconsecutive": "nonconsecutive", "negative ratio": "all_ratios", "negative xv": "all_xv",
	}
	drawings = []string{"line", "circle", "rectangle", "text", "cage"}
	// ruleless keys are read elsewhere, or are an editor's settings. The solution is among them, and is never looked at.
	ruleless = strings.Fields("size grid title author ruleset negative solution disabledlogic truecandidatesoptions highlightConflicts")
	empty    = lazily(`^(?:|false|null|""|\[\s*\])$`)
)

func readFPuzzles(p *Puzzle, groups []string) error {
	packed, _ := url.PathUnescape(groups[0]) // a damaged one is empty, and does not unpack
	text, err := unpack(strings.ReplaceAll(packed, " ", "+"))
	if err != nil {
		return err
	}
	var f fpuzzle
	var fields map[string]json.RawMessage
	if json.Unmarshal([]byte(text), &f) != nil || json.Unmarshal([]byte(text), &fields) != nil || fields == nil {
		return errDamaged
	}
	p.Title, p.Author = oneLineOf(f.Title), oneLineOf(f.Author)
	p.Rules = slices.DeleteFunc(each(strings.Split(f.Ruleset, "\n"), oneLineOf), func(line string) bool { return line == "" })
	for _, name := range f.Negative {
		fields["negative "+name] = json.RawMessage("true")
	}
	maps.DeleteFunc(fields, func(key string, raw json.RawMessage) bool {
		return empty().Match(raw) || slices.Contains(ruleless, key)
	})
	if err := f.readGrid(p); err != nil {
		return err
	}
	unknown := append(f.colours(), readMarks(p, fields)...)
	if len(unknown) > 0 {
		return fmt.Errorf("this puzzle has something that may carry a rule, and that Thus does not know: %s", oneLineOf(strings.Join(unknown, ", ")))
	}
	p.widenSudoku()
	return nil
}

// widenSudoku changes to the module for variants if a setting needs it.
func (p *Puzzle) widenSudoku() {
	isVariant := func(s setting) bool { return !slices.Contains([]string{"givens", "box", "regions"}, s.name) }
	if p.module == "sudoku" && slices.ContainsFunc(p.settings, isVariant) {
		p.module = "variant_sudoku"
	}
}

func flag(name string) setting { return setting{name: name, value: "true"} }

func (f fpuzzle) readGrid(p *Puzzle) error {
	size := len(f.Grid)
	givens, err := sized(strconv.Itoa(size), strconv.Itoa(size))
	if err != nil {
		return err
	}
	// The usual boxes are as near a square as they can be, and no taller than wide.
	height := 1
	for h := 1; h*h <= size; h++ {
		if size%h == 0 {
			height = h
		}
	}
	regions, irregular := newGrid(size, size), false
	for r, row := range f.Grid {
		if len(row) != size {
			return errDamaged
		}
		for c, square := range row {
			i, usual := r*size+c, strconv.Itoa(r/height*height+c/(size/height))
			switch {
			case square.Given:
				givens.squares[i] = square.Value.String()
			case len(square.GivenPencilMarks) > 0 && size > classic:
				return errors.New("this puzzle has given pencil marks, which Thus knows only up to 9 x 9")
			default:
				givens.squares[i] = strings.Join(each(square.GivenPencilMarks, json.Number.String), "")
			}
			region := usual
			if square.Region != nil {
				region = string(square.Region)
			}
			if n, err := strconv.Atoi(region); err == nil && n >= 0 {
				regions.squares[i] = strconv.Itoa(n + 1)
			}
			irregular = irregular || region != usual
		}
	}
	if p.use("sudoku", givens.as("givens")); irregular {
		p.use("sudoku", regions.as("regions"))
	}
	return nil
}

func (f fpuzzle) colours() []string {
	for r, row := range f.Grid {
		for c, square := range row {
			if !empty().Match(square.C) && string(square.C) != `"#FFFFFF"` || !empty().Match(square.CArray) {
				return []string{fmt.Sprintf("a coloured square at r%dc%d", r+1, c+1)}
			}
		}
	}
	return nil
}

// readMarks makes settings of the fields that it knows, and names the others.
func readMarks(p *Puzzle, fields map[string]json.RawMessage) (unknown []string) {
	take := func(key string) (marks []mark) {
		if raw, ok := fields[key]; ok && json.Unmarshal(raw, &marks) == nil {
			delete(fields, key)
			return marks
		}
		return nil
	}
	redrawn := map[string]bool{} // the squares and the lines of the add-ons' marks
	for i, k := range slices.Concat(builtIn, addOns) {
		unknown = append(unknown, k.unread(fields[k.key])...)
		var items []string
		for _, m := range take(k.key) {
			items = append(items, k.items(m)...)
			for _, part := range slices.Concat(m.squares(), m.parts()) {
				redrawn[part] = redrawn[part] || i >= len(builtIn)
			}
		}
		if len(items) > 0 {
			p.settings = append(p.settings, list(k.param, items))
		}
	}
	for _, key := range drawings {
		for _, m := range take(key) {
			squares := m.squares()
			repeats := m.FromConstraint != "" || m.IsNewConstraint || m.IsLLConstraint
			if len(squares) > 0 && (!repeats || slices.ContainsFunc(m.parts(), func(part string) bool { return !redrawn[part] })) {
				unknown = append(unknown, fmt.Sprintf("a drawn `%s` at %s", key, strings.ToLower(squares[0])))
				break
			}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		if param, ok := switches[key]; ok && string(fields[key]) == "true" {
			p.settings = append(p.settings, flag(param))
		} else {
			unknown = append(unknown, "`"+key+"`")
		}
	}
	return unknown
}

// unread names the fields of a kind's marks that it does not read, other than their colours.
func (k kind) unread(raw json.RawMessage) (names []string) {
	var marks []map[string]json.RawMessage
	if json.Unmarshal(raw, &marks) != nil {
		return nil
	}
	for _, m := range marks {
		for field, content := range m {
			if !empty().Match(content) && !slices.Contains(strings.Fields(k.fields+" baseC outlineC fontC"), field) {
				names = append(names, fmt.Sprintf("`%s` in `%s`", field, k.key))
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// parts has each line as a whole, and each other square.
func (m mark) parts() []string {
	return slices.Concat(strings.Fields(m.Cell), m.Cells, each(m.Lines, squareList))
}

func (m mark) squares() []string {
	return slices.Concat(strings.Fields(m.Cell), m.Cells, m.CloneCells, slices.Concat(m.Lines...))
}

func squareList(squares []string) string {
	return quoted(strings.ToLower(oneLineOf(strings.Join(squares, " "))))
}

// plain gives an item for each line of a mark, or else one for its squares.
func (m mark) plain() []string {
	if len(m.Lines) == 0 {
		return []string{squareList(m.squares())}
	}
	if lines := m.strokes(); len(lines) > 0 {
		return each(lines, squareList)
	}
	return each(m.Lines, squareList)
}

// strokes leaves out the lines of one square, which a click without a drag leaves behind.
func (m mark) strokes() [][]string {
	return slices.DeleteFunc(slices.Clone(m.Lines), func(line []string) bool { return len(line) < 2 })
}

// valued puts the mark's value, if it has one, before each item. The module judges a value that is no number.
func (m mark) valued() []string {
	if empty().Match(m.Value) {
		return m.plain()
	}
	text := oneLineOf(strings.Trim(string(m.Value), `"`))
	written := quoted(strings.ToUpper(text))
	if n, err := strconv.Atoi(text); err == nil {
		written = strconv.Itoa(n)
	}
	return each(m.plain(), func(squares string) string { return pair(written, squares) })
}

// diagonal leaves out the square outside the grid in which the sum is written.
func (m mark) diagonal() []string { return mark{Cells: m.Cells, Value: m.Value}.valued() }

func (m mark) clones() []string { return []string{pair(squareList(m.Cells), squareList(m.CloneCells))} }

func (m mark) quadruple() []string {
	return []string{pair(bracketed(each(m.Values, strconv.Itoa)), squareList(m.Cells))}
}

// arrows gives one for each shaft. A shaft starts inside the bulb, whose digits make a number in reading order.
func (m mark) arrows() []string {
	bulb := slices.SortedFunc(slices.Values(m.Cells), func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
	shafts := m.strokes()
	if len(shafts) == 0 || slices.ContainsFunc(shafts, func(shaft []string) bool { return !slices.Contains(bulb, shaft[0]) }) {
		// The module refuses a bulb on its own.
		return []string{squareList(bulb[:min(1, len(bulb))])}
	}
	return each(shafts, func(shaft []string) string {
		squares := squareList(slices.Concat(bulb, shaft[1:]))
		if len(bulb) == 1 {
			return squares
		}
		return pair(strconv.Itoa(len(bulb)), squares)
	})
}
