package sharing

import (
	"math/bits"
	"strings"
	"testing"
	"unicode"
	"unicode/utf16"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
)

// packer writes the codes of lz-string, the lowest bit first.
type packer struct{ bits []byte }

func (p *packer) write(code, width int) {
	for bit := range width {
		p.bits = append(p.bits, byte(code>>bit&1))
	}
}

func (p *packer) link() string {
	link := []byte("https://f-puzzles.com/?load=")
	for p.write(0, 5); len(p.bits) >= 6; p.bits = p.bits[6:] {
		sextet := byte(0)
		for _, bit := range p.bits[:6] {
			sextet = sextet<<1 | bit
		}
		link = append(link, base64Digits[sextet])
	}
	return string(link)
}

// linkTo packs a text with every character announced anew.
func linkTo(text string) string {
	var p packer
	phrases := uint(3)
	for i, unit := range utf16.Encode([]rune(text)) {
		p.write(1, bits.Len(phrases))
		p.write(int(unit), 16)
		phrases += uint(min(i+1, 2))
	}
	p.write(2, bits.Len(phrases))
	return p.link()
}

// variant is the link of a 4 x 4 puzzle with that first square and those fields.
func variant(first, fields string) string {
	const rest = `{},{},{}],[{},{},{},{}],[{},{},{},{}],[{},{},{},{}]]`
	return linkTo(`{"size":4,"grid":[[` + first + `,` + rest + `,` + fields + `}`)
}

const (
	puzzLink = "https://puzz.link/p?"
	classics = "1.......2..3.....4" + "..................................................." + "...........5"
)

// samples has texts, and a part of the model or the refusal that each must give, with its spaces squeezed.
var samples = [][2]string{
	{puzzLink + "slither/4/3/3cg7d23", `use slitherlink( clues = [ "3 2 . .", ". 2 . 3", ". . 2 3", ], )`},
	{"pzv.jp/p.html?lightup/3/2/.6h0%22", `use akari( clues = [ "x 1 .", ". . 0", ], )`},
	{puzzLink + "nurikabe_edit/2/2/-10g.1/", `"16 .", " x 1"`},
	{puzzLink + "mashu/3/2/f1", `"w b .", ". . w"`},
	{puzzLink + "yajilin/b/2/2/41a0.20", `"1> .", " x 0v"`},
	{puzzLink + "tapa/3/2/a99bq.0a1", `" 13 1111 122", " x 0 x1"`},
	{puzzLink + "heyawake/3/2/k02g", `regions = [ "1 2 2", "1 2 2", ], clues = [ "2 . .", ". . .", ]`},
	{puzzLink + "starbattle/2/2/1/o0", `stars = 1, regions = [ "1 2", "1 2", ]`},
	{puzzLink + "nonogram/3/2/21211g3g", `row_clues = [[1, 1], [3]], col_clues = [[2], [1], [2]]`},
	{puzzLink + "kakuro/2/2/n4h7e", `{"sum": 17, "cells": "r2c3 r3c3"}, {"sum": 7, "cells": "r2c2 r2c3"}`},
	{puzzLink + "skyscrapers/2/2/2h1i2", `top = [2, 0], bottom = [0, 1], left = [0, 0], right = [0, 2], )`},
	{puzzLink + "nurikabe/3/3/2", "this link is cut short"},
	{puzzLink + "akari/3/2/.6h", "this link is cut short"},
	{puzzLink + "lits/5/5/4csb", "this link is cut short"},
	{puzzLink + "type=editor&nurikabe/2/2/1i", `use nurikabe( clues = [ "1 .",`},
	{puzzLink + "heyawake/2/2/g0g", "a wall inside a room, between r1c1 and r1c2"},
	{puzzLink + "nurikabe/2/2/2i5", "goes on after its grid"},
	{puzzLink + "nurikabe/3/3/2!!", "damaged: `!!`"},
	{puzzLink + "nurikabe/99999/99999/", "2 to 100 rows"},
	{puzzLink + "fillomino/2/2/j", "no module for the genre `fillomino`"},
	{puzzLink + "slither/v:/2/2/j", "a variant of the rules (`v:`)"},
	{puzzLink + "yajilin/o/2/2/d", "a variant of the rules (`o`)"},
	{puzzLink + "starbattle/2/2/1/o08", "left out of its grid"},

	{"3x2:B1ab0", `fits lightup, so it was read as akari. use akari( clues = [ "x 1 .", ". . 0", ], )`},
	{"3x2:a2_4c", `use shikaku( clues = [ ". 2 4", ". . .", ], )`},
	{"3x2:113232", `use hitori( grid = [ "1 1 3", "2 3 2", ], )`},
	{"3x2:BWaBb", `use masyu( pearls = [ "b w .", "b . .", ], )`},
	{"3x2:BaBaBa", "fits several games (lightup, pearl)"},
	{"pearl:3x2:BaBaBa", "use masyu("},
	{"https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/unruly.html#2x2%3AAca", `use binairo( givens = [ "1 .", ". 0", ], )`},
	{"2:0R,0,0,1U,", `less_than = ["r1c2 r1c1", "r1c2 r2c2"]`},
	{"2x3:2/1.1/1//2", `row_clues = [[1], [], [2]], col_clues = [[2], [1, 1]]`},
	{"2x2x:a1_2m", `use variant_sudoku( givens = [ ". 1 2 .",`},
	{"2x2t1:a2a3a", "a grid that is not of squares"},
	{"3x3#12345", "random seed"},
	{"9x9:7,8,mc0d6254", "is not among those"},

	{variant(`{"value":3,"given":true}`, `"solution":[1,2],"antiking":false`), `use sudoku( givens = [ "3 . . .",`},
	{variant(`{"value":3,"centerPencilMarks":[1]}`, `"title":"T"`), `# T use sudoku( givens = [ ". . . .",`},
	{variant(`{"givenPencilMarks":[1,4],"region":3}`, `"title":""`), `" . . . .", ], regions = [ "4 1 2 2",`},
	{variant(`{}`, `"negative":["xv"],"xv":[{"cells":["R1C1","R1C2"],"value":"V"}]`), `xv = [("V", "r1c1 r1c2")], all_xv = true`},
	{variant(`{}`, `"arrow":[{"cells":["R1C2","R1C1"],"lines":[["R1C2","R2C2"],["R1C1"]]}]`), `arrows = [(2, "r1c1 r1c2 r2c2")]`},
	{variant(`{}`, `"littlekillersum":[{"cell":"R0C3","cells":["R1C2","R2C1"],"value":"5"}]`), `little_killers = [(5, "r1c2 r2c1")]`},
	{variant(`{}`, `"clone":[{"cells":["R1C1"],"cloneCells":["R3C3"]}]`), `clones = [("r1c1", "r3c3")]`},
	{variant(`{}`, `"lockout":[{"lines":[["R1C1","R1C2"]]}],"rectangle":[{"cells":["R1C1"],"isLLConstraint":true}]`), `lockouts = ["r1c1 r1c2"]`},
	{variant(`{}`, `"line":[{"lines":[["R1C1","R1C2"]],"fromConstraint":"Renban"}]`), "does not know: a drawn `line` at r1c1"},
	{variant(`{}`, `"killercage":[{"cells":["R1C1","R1C2"]}],"line":[{"lines":[["R1C1","R1C2"]],"isNewConstraint":true}]`), "a drawn `line`"},
	{variant(`{}`, `"renban":[{"lines":[["R1C1","R1C2","R2C2"]]}],"line":[{"lines":[["R1C1","R2C2"]],"fromConstraint":"Nabner"}]`), "a drawn `line`"},
	{variant(`{}`, `"renban":[{"lines":[["R1C1","R1C2"]]}],"line":[{"lines":[["R1C1","R1C2"]],"fromConstraint":"Renban"}]`), `renbans = ["r1c1 r1c2"]`},
	{variant(`{}`, `"thermometer":[{"lines":[["R1C1","R1C2"]],"slow":true,"value":"2"}]`), "`slow` in `thermometer`, `value` in `thermometer`"},
	{variant(`{}`, `"betweenline":[{"lines":[["R1C1"],["R1C1","R1C2","R1C3"]]}]`), `between_lines = ["r1c1 r1c2 r1c3"]`},
	{variant(`{}`, `"arrow":[{"cells":["R1C1"],"lines":[["R1C1","R2C2"],["R2C2","R3C3"]]}]`), `arrows = ["r1c1"]`},
	{variant(`{}`, `"xv":[{"cells":["R1C1","R1C2"],"value":"v"}]`), `xv = [("V", "r1c1 r1c2")]`},
	{variant(`{"c":"#FF0000"}`, `"fogofwar":["R1C1"],"negative":["sum"]`), "a coloured square at r1c1, `fogofwar`, `negative sum`"},
	{variant(`{}`, `"title":"a\nprint 1\u001b","ruleset":"b\rprint 2\nc","odd":[{"cell":"\")\n{1}"}]`), `# a print 1 # Its written rules, which Thus has not read: # b print 2 # c use`},
	{strings.Replace(variant(`{}`, `"diagonal+":true`), "f-puzzles.com/?load=", "sudokupad.app/fpuzzles", 1) + "?setting-nogrid=1", "rising_diagonal = true"},
	{variant(`{}`, `"title":"T"`)[:80], "damaged or cut short"},
	{"https://sudokupad.app/sclN4IgxghgNlIFwgC4HsB2BnAhgJwA", "SudokuPad's own format"},
	{"https://sudokupad.app/abc123", "fetches nothing"},

	{classics + " 7.2", `use sudoku( givens = [ "1 . . . . . . . 2", ". . 3 . . . . . 4",`},
	{"00ab " + strings.ReplaceAll(classics, ".", "-") + "," + strings.Repeat("9", 81), `[ "1 . . . . . . . 2",`},
	{"Puzzle,Solve Time,\n" + classics + ",3,", `[ "1 . . . . . . . 2",`},
	{classics[1:], `use sudoku( givens = [ ".......2..3`},
	{"Grid 07\n" + strings.Repeat("1--|---|--2\n---+---+---\n", 8) + "---|---|---", `# Grid 07 use sudoku( givens = [ "1..|...|..2", "1..|...|..2",`},
	{"[Puzzle]\n" + strings.Repeat("12.......\n", 9) + "[State]\n" + strings.Repeat("123456789\n", 9), `"12.......", ], )`},
}

func TestSamples(t *testing.T) {
	for _, sample := range samples {
		file := source.NewFile("sample", sample[0])
		all := Read(file)
		if !Holds(file) || len(all) != 1 {
			t.Errorf("%s: it holds %d puzzles, and Holds gives %v", sample[0], len(all), Holds(file))
			continue
		}
		got := all[0].Model()
		if all[0].Err != nil {
			got = all[0].Err.Error()
		}
		if got = strings.Join(strings.Fields(got), " "); !strings.Contains(got, sample[1]) {
			t.Errorf("%s\ngives %s\nwant  %s", sample[0], got, sample[1])
		}
	}
}

func TestOtherTextsAreLeftAlone(t *testing.T) {
	for name, text := range map[string]string{
		"grid.thus":  `use sudoku(givens = """ ` + classics + ` """)`,
		"stdin":      "1 + 2\n3 * 4\n",
		"rows.thus":  strings.Repeat("123456789\n", 9),
		"cited.txt":  "https://example.org/riddle\nPeople: Ann, Bob",
		"titled.txt": "Pets\n" + strings.Repeat("-", 81) + "\nPeople: Ann, Bob",
	} {
		if Holds(source.NewFile(name, text)) {
			t.Errorf("%s is taken for a shared puzzle", name)
		}
	}
}

func TestALinkThatUnpacksToSomethingHugeIsRefused(t *testing.T) {
	var p packer
	p.write(0, 2)
	p.write('a', 8)
	for code := uint(4); code < 100_000; code++ { // each phrase is one longer than the last, which makes 5 GB
		p.write(int(code), bits.Len(code))
	}
	if err := Read(source.NewFile("link", p.link()))[0].Err; err == nil || source.At(source.Span{}, err).Fault != source.OverLimit {
		t.Errorf("got %v, want a refusal at the limit", err)
	}
}

// checkRead fails unless each puzzle that is read has a model that is one `use`, and is safe to print.
func checkRead(t *testing.T, name, text string) {
	file, err := source.Read(name, strings.NewReader(text))
	if err != nil || !Holds(file) {
		return
	}
	for _, entry := range Read(file) {
		if entry.Err != nil {
			continue
		}
		model := entry.Model()
		tree, err := syntax.Parse(source.NewFile("model", model))
		if err != nil || len(tree.Statements) != 1 || strings.ContainsFunc(model, func(r rune) bool { return r != '\n' && unicode.IsControl(r) }) {
			t.Errorf("%q gives %v and the model\n%s", text, err, model)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, sample := range samples {
		f.Add(sample[0])
	}
	f.Add("1\x1b")
	f.Fuzz(func(t *testing.T, text string) {
		checkRead(t, "puzzles.txt", text)
		checkRead(t, "puzzles.sdk", text)
	})
}

func FuzzFPuzzles(f *testing.F) {
	f.Add(`{"value":1,"given":true,"region":null}`, `"title":"{x}","arrow":[{"cells":["R1C1"],"lines":[["R1C1","R2C2"]]}]`)
	f.Add(`{"givenPencilMarks":[1,2]}`, `"killercage":[{"cells":["R1C1"],"value":"-3"}],"quadruple":[{"cells":[],"values":[1]}]`)
	f.Fuzz(func(t *testing.T, first, fields string) { checkRead(t, "link", variant(first, fields)) })
}
