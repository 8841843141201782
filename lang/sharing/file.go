package sharing

import (
	"errors"
	"iter"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/thus-lang/thus/lang/source"
)

// An entry is the text of one puzzle in a file: a line, or the rows of a sudoku.
type entry struct {
	source.Span
	title, author string
	rows          []string // nil for a line
}

const classic = 9 // the side of the sudokus that are told by their looks

var (
	// A heading is a comment, a section such as "[Puzzle]", the names of a table's columns, or a name such as "Grid 01".
	heading = lazily(`^(?:#.*|\[[A-Za-z ]+\]|[A-Za-z_ ]+(?:,[A-Za-z_ ]*)+|((?i:grid|puzzle|sudoku) *#?\d+):?)$`)
	oneLine = lazily(`^(?:[\w.-]+[\s,;]+)??([\d._*xX-]{81})(?:$|[\s,;:#|])`) // perhaps after an id
	gridRow = lazily(`^[\d._*xX·\s,;|!:'+=\x{2500}-\x{257F}-]+$`)
	// A line of about 81 squares is a sudoku with a slip in it, of which the module will tell.
	nearMiss = lazily(`^[\d._-]{72,90}$`)
	square   = lazily(`[\d._*xX·-]`)
	// A border has a stroke and no digit. A row of nine blanks written `-` is none.
	border    = lazily(`^[^\d]*[=\x{2500}\x{2501}\x{2550}-][^\d]*$`)
	dashedRow = lazily(`^[ |]*(?:-[ |]*){9}$`)
)

// IsGridFile reports whether the name of a file says that it holds sudokus.
func IsGridFile(path string) bool {
	return slices.Contains([]string{".sdk", ".sdm", ".ss"}, strings.ToLower(filepath.Ext(path)))
}

func hasDigit(text string) bool { return strings.ContainsAny(text, "123456789") }

// sudokuOnLine gives the first field of 81 squares. A later one would be its solution.
func sudokuOnLine(line string) string {
	if found := oneLine().FindStringSubmatch(line); found != nil && hasDigit(found[1]) {
		return found[1]
	}
	return ""
}

// lines gives those that are not empty, without the spaces around them.
func lines(file *source.File) iter.Seq[source.Span] {
	return func(yield func(source.Span) bool) {
		at := 0
		for line := range strings.Lines(file.Text) {
			text := strings.TrimSpace(line)
			if start := at + strings.Index(line, text); text != "" && !yield(file.Span(start, start+len(text))) {
				return
			}
			at += len(line)
		}
	}
}

// entries cuts a file into its puzzles.
func entries(file *source.File) iter.Seq[entry] {
	return func(yield func(entry) bool) {
		var next entry
		// flush ends the grid that is being gathered.
		flush := func() bool {
			if next.rows == nil {
				return true
			}
			for _, grid := range next.grids() {
				if !yield(grid) {
					return false
				}
			}
			next = entry{}
			return true
		}
		progress := false // in a section that holds a player's entries
		mayBeTitle := strings.EqualFold(filepath.Ext(file.Name), ".txt")
		for line := range lines(file) {
			text := line.Source()
			switch {
			case heading().MatchString(text):
				if !flush() {
					return
				}
				if text[0] == '[' {
					progress = !strings.EqualFold(text, "[Puzzle]")
				}
				next.takeHeading(line)
			case progress:
			case !isOneLiner(text) && (gridRow().MatchString(text) || IsGridFile(file.Name)):
				if next.rows == nil {
					next.Span = line
				}
				next.Span, next.rows = next.To(line), append(next.rows, text)
			case mayBeTitle && !isOneLiner(text):
				next.title = oneLineOf(text)
			default:
				if !flush() || !yield(entry{Span: line, title: next.title, author: next.author}) {
					return
				}
				next = entry{}
			}
			mayBeTitle = false
		}
		flush()
	}
}

// takeHeading keeps a name, or the author of an .sdk file.
func (e *entry) takeHeading(line source.Span) {
	text := line.Source()
	if name := heading().FindStringSubmatch(text)[1]; name != "" {
		e.title = name
	} else if author, ok := strings.CutPrefix(text, "#A"); ok && IsGridFile(line.File.Name) {
		e.author = oneLineOf(author)
	}
}

// grids drops the borders among some rows, and cuts classic grids that follow each other apart.
func (e entry) grids() (grids []entry) {
	dashed := slices.ContainsFunc(e.rows, func(row string) bool { return hasDigit(row) && strings.Contains(row, "-") })
	var rows []source.Span
	allClassic := true
	for line := range lines(source.NewFile("", e.Source())) {
		if text := line.Source(); !border().MatchString(text) || dashed && dashedRow().MatchString(text) {
			rows = append(rows, e.File.Span(int(e.Start+line.Start), int(e.Start+line.End)))
			allClassic = allClassic && isClassicRow(text)
		}
	}
	each := max(len(rows), 1)
	if allClassic && len(rows)%classic == 0 {
		each = classic
	}
	for part := range slices.Chunk(rows, each) {
		grid := entry{Span: part[0].To(part[len(part)-1]), title: e.title, author: e.author}
		for _, row := range part {
			grid.rows = append(grid.rows, strings.Map(plainMark, row.Source()))
		}
		grids = append(grids, grid)
	}
	return grids
}

// plainMark writes a blank as sudoku reads it, and a control character as one that sudoku refuses.
func plainMark(r rune) rune {
	switch {
	case r == '-':
		return '.'
	case r != '\t' && unicode.IsControl(r):
		return unicode.ReplacementChar
	}
	return r
}

// isClassicRow reports whether a row has nine squares, or nine groups of pencil marks.
func isClassicRow(row string) bool {
	words := strings.FieldsFunc(row, func(r rune) bool { return !square().MatchString(string(r)) })
	return len(words) == classic || len([]rune(strings.Join(words, ""))) == classic
}

// isPuzzle reports whether e could be neither Thus nor English.
func (e entry) isPuzzle() bool {
	if e.rows == nil {
		return isOneLiner(e.Source())
	}
	isGrid := len(e.rows) >= classic-1 && slices.ContainsFunc(e.rows, isClassicRow)
	return (isGrid || nearMiss().MatchString(e.rows[0])) && !strings.EqualFold(filepath.Ext(e.File.Name), ".thus")
}

func (e entry) read(p *Puzzle) error {
	if e.rows != nil {
		p.use("sudoku", rowsAs("givens", e.rows))
		return nil
	}
	line := e.Source()
	if f := formatOf(line); f != nil {
		return f.read(p, f.pattern().FindStringSubmatch(line)[1:])
	}
	squares := sudokuOnLine(line)
	if squares == "" {
		return errors.New("this line is not a link, a game id or a sudoku of 81 squares; start a comment with `#`")
	}
	givens := newGrid(classic, classic)
	for i, mark := range squares {
		if hasDigit(string(mark)) {
			givens.squares[i] = string(mark)
		}
	}
	p.use("sudoku", givens.as("givens"))
	return nil
}
