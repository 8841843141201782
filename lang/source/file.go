// Package source holds the text of a program, positions in it, and the errors
// that point at them.
package source

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

// MaxFileSize is the size in bytes of the largest file that is read.
const MaxFileSize = 64 << 20

// File is a named text: a model, a data file, or something typed at a prompt.
type File struct {
	Name string
	Text string
	// LinesBefore is added to line numbers, for a text that is one piece of a longer input.
	LinesBefore int

	lineStarts []int32 // built on first use
}

// NewFile wraps text that is already decoded.
func NewFile(name, text string) *File {
	return &File{Name: name, Text: text}
}

// Open reads the file at path.
func Open(path string) (*File, error) { return OpenIn(Disk, path) }

// Disk is the operating system's files. Unlike other file systems it takes any
// path, also one that is absolute or starts with "..".
var Disk fs.FS = disk{}

type disk struct{}

func (disk) Open(path string) (fs.File, error) { return os.Open(path) }

// OpenIn is Open in any file system.
func OpenIn(system fs.FS, path string) (*File, error) {
	file, err := system.Open(filepath.ToSlash(path))
	if err != nil {
		return nil, cannotRead(path, err)
	}
	defer func() { _ = file.Close() }()
	return Read(path, file)
}

// Decode turns what a byte order mark announces into UTF-8.
func Decode(r io.Reader) io.Reader { return transform.NewReader(r, unicode.BOMOverride(transform.Nop)) }

// Read decodes and cleans a whole file.
func Read(name string, r io.Reader) (*File, error) {
	data, err := io.ReadAll(io.LimitReader(Decode(r), MaxFileSize+1))
	if err != nil {
		return nil, cannotRead(name, err)
	}
	file := NewFile(name, string(data))
	if err := file.Clean(); err != nil {
		return nil, err
	}
	return file, nil
}

// Clean ends every line of a new file with "\n", and refuses what is too large or
// no text. It composes accents, so that words which look alike are equal.
func (f *File) Clean() error {
	if len(f.Text) > MaxFileSize {
		return TooLarge(f.Name)
	}
	f.Text = strings.ReplaceAll(strings.ReplaceAll(f.Text, "\r\n", "\n"), "\r", "\n")
	for at, r := range f.Text {
		switch {
		case r == 0:
			return Errorf(f.Span(at, at+1), "this is not UTF-8 text, or holds a zero byte; save the file as UTF-8")
		case r == utf8.RuneError && !strings.HasPrefix(f.Text[at:], "\uFFFD"):
			return Errorf(f.Span(at, at+1), `this is not UTF-8 text; save the file as UTF-8 (in Excel, "CSV UTF-8")`)
		}
	}
	f.Text = norm.NFC.String(f.Text)
	return nil
}

// TooLarge is the refusal of an input past MaxFileSize.
func TooLarge(name string) error {
	return Limitf(Span{}, "%s is larger than the limit of %d MB for one file", name, MaxFileSize>>20)
}

// Span is the text from byte start up to byte end.
func (f *File) Span(start, end int) Span {
	return Span{File: f, Start: int32(start), End: int32(end)}
}

// line gives the number, from 1, and the first offset of the line that holds offset.
func (f *File) line(offset int32) (number int, start int32) {
	if f.lineStarts == nil {
		f.lineStarts = []int32{0}
		for at := range len(f.Text) {
			if f.Text[at] == '\n' {
				f.lineStarts = append(f.lineStarts, int32(at+1))
			}
		}
	}
	number, _ = slices.BinarySearch(f.lineStarts, offset+1)
	return f.LinesBefore + number, f.lineStarts[number-1]
}

// Span is a stretch of a file. The zero Span is nowhere.
type Span struct {
	File       *File
	Start, End int32
}

// Where returns s, so that a tree node has a position by embedding a Span.
func (s Span) Where() Span { return s }

// To is the span from the start of s to the end of last.
func (s Span) To(last Span) Span {
	return Span{File: s.File, Start: s.Start, End: last.End}
}

// Source is the text that s covers.
func (s Span) Source() string { return s.File.Text[s.Start:s.End] }

// LineColumn is where s starts, counting lines and characters from 1.
func (s Span) LineColumn() (line, column int) {
	line, start := s.File.line(s.Start)
	return line, utf8.RuneCountInString(s.File.Text[start:s.Start]) + 1
}

// FileLine gives "file:line".
func (s Span) FileLine() string {
	line, _ := s.File.line(s.Start)
	return fmt.Sprintf("%s:%d", s.File.Name, line)
}

// Position gives "file:line:column".
func (s Span) Position() string {
	line, column := s.LineColumn()
	return fmt.Sprintf("%s:%d:%d", s.File.Name, line, column)
}
