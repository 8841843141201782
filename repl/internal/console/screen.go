package console

import (
	"fmt"
	"io"
	"os"
	"unicode"
	"unicode/utf8"
)

// ownEscape is how Thus's own colours spell the escape character on their way to
// a screen. It is no part of UTF-8, so no text in a model or its data holds it.
const ownEscape = "\xff"

// guarded is file, behind a screen if it is a terminal.
func guarded(file *os.File) io.Writer {
	if IsTerminal(file) {
		return &screen{terminal: file}
	}
	return file
}

// screen writes control characters out as JSON does, so that users' text cannot steer a terminal.
type screen struct {
	terminal io.Writer
	partial  []byte // the start of a character that the next write ends
}

func (s *screen) Write(text []byte) (int, error) {
	var shown []byte
	rest := append(s.partial, text...) //nolint:gocritic // s.partial is replaced below
	for utf8.FullRune(rest) {
		r, size := utf8.DecodeRune(rest)
		switch {
		case rest[0] == ownEscape[0]:
			shown = append(shown, '\x1b')
		case unicode.IsControl(r) && r != '\n' && r != '\t':
			shown = fmt.Appendf(shown, `\u%04x`, r)
		default:
			shown = utf8.AppendRune(shown, r)
		}
		rest = rest[size:]
	}
	s.partial = rest
	_, err := s.terminal.Write(shown)
	return len(text), err
}
