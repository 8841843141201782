// Package sharing reads puzzles in the forms in which people pass them on:
// links, game ids and plain sudoku grids. It knows only their encodings. Each
// puzzle becomes one `use` of a standard module, which has the rules.
package sharing

import (
	"errors"
	"os"
	"regexp"
	"strings"
	"sync"

	"github.com/thus-lang/thus/lang/source"
)

const (
	// maxSide is past any published grid, and keeps a short link from claiming a vast one.
	maxSide = 100
	// maxUnpacked is in characters. The most ornate puzzles take a twentieth of it.
	maxUnpacked = 1 << 20
)

// Puzzle is what a link or a grid holds. Its texts are free of control characters.
type Puzzle struct {
	source.Span
	Title, Author string
	// Rules are the lines that the author wrote. They are not read.
	Rules []string
	// Remarks tell what was assumed in reading it.
	Remarks []string

	module   string
	settings []setting
}

// A format is a way to write a puzzle on one line. The groups of its pattern go to read.
type format struct {
	pattern func() *regexp.Regexp
	read    func(p *Puzzle, groups []string) error
}

const (
	scheme = `^(?:https?://)?(?:[\w-]+\.)*`
	pads   = scheme + `(?:sudokupad\.app|sudokupad\.svencodes\.com|crackingthecryptic\.com)/(?:sudoku/)?(?:\?puzzleid=)?`
)

var formats = []format{
	{lazily(scheme + `(?:puzz\.link|pzv\.jp|pzprxs\.vercel\.app|pzplus\.tck\.mn)/p(?:\.html)?\?(\S*)`), readPuzzLink},
	{lazily(scheme + `f-puzzles\.com/?\?load=(.*)`), readFPuzzles},
	{lazily(pads + `fpuz(?:zles)?(.*)`), readFPuzzles},
	{lazily(`^(?:fpuz(?:zles)?)?(N4Ig[\w+/=%]{20,})$`), readFPuzzles},
	{lazily(pads + `(?:scl|ctc)\S{20}`), refuse(onlyDrawings)},
	{lazily(scheme + `chiark\.greenend\.org\.uk/\S*/(\w+)\.html#(\S+)`), readGameID},
	{lazily(`^(?:([a-zA-Z]+):)?(\d\w*:[\w,./-]{5,}|\d+x\d\w*#\d+)$`), readGameID},
	{anyLink, refuse(notFetched)},
}

var anyLink = lazily(`^https?://|` + pads + `|` + scheme + `(?:f-puzzles|tinyurl)\.com/`)

const (
	onlyDrawings = "this link is in SudokuPad's own format, which has drawings in the place of constraints; use the puzzle's f-puzzles link"
	notFetched   = "this link holds no puzzle that Thus can read, and Thus fetches nothing; " +
		"if it is a short link, open it in a browser and export the full puzz.link or f-puzzles link"
)

func refuse(reason string) func(*Puzzle, []string) error {
	return func(*Puzzle, []string) error { return errors.New(reason) }
}

// formatOf gives the format of a line, or nil.
func formatOf(line string) *format {
	// Every format shows itself in its first word, so a model's line compiles none of them.
	if first, _, _ := strings.Cut(line, " "); !strings.ContainsAny(first, "/:#") && !strings.Contains(first, "N4Ig") {
		return nil
	}
	for i := range formats {
		if formats[i].pattern().MatchString(line) {
			return &formats[i]
		}
	}
	return nil
}

func isOneLiner(line string) bool { return formatOf(line) != nil || sudokuOnLine(line) != "" }

// IsPuzzle reports whether a word that could be a path is itself a puzzle.
func IsPuzzle(word string) bool {
	_, err := os.Stat(word)
	return err != nil && isOneLiner(strings.TrimSpace(word))
}

// Open reads the file at a path, or makes one of a word that is a puzzle.
func Open(word string) (*source.File, error) {
	if IsPuzzle(word) {
		return source.Read("link", strings.NewReader(word))
	}
	return source.Open(word)
}

// Holds reports whether a file starts with a puzzle, after any headings.
func Holds(file *source.File) bool {
	isLink := false
	for e := range entries(file) {
		// A link to somewhere else may just be the source of the text that follows.
		if f := formatOf(e.Source()); isLink || f == nil || f.pattern() != anyLink() {
			return IsGridFile(file.Name) || e.isPuzzle()
		}
		isLink = true
	}
	return isLink
}

// Entry is a puzzle of a file, or the reason why it cannot be read.
type Entry struct {
	Puzzle
	Err error
}

// Read gives the puzzles of a file, of which there is at least one if it Holds any.
func Read(file *source.File) (all []Entry) {
	for e := range entries(file) {
		p := Puzzle{Span: e.Span, Title: e.title, Author: e.author}
		if err := e.read(&p); err != nil {
			all = append(all, Entry{p, source.At(file.Span(int(e.Start), int(e.Start)+1), err)})
		} else {
			all = append(all, Entry{Puzzle: p})
		}
	}
	return all
}

// lazily compiles a pattern when it is first used, which most runs never do.
func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
