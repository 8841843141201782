package shell

import (
	"bufio"
	"cmp"
	"errors"
	"io"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
)

// pipe is input that is not a terminal. It gives a line at a time however the
// text arrives, so no result depends on when it does.
type pipe struct {
	name  string
	lines *bufio.Scanner
	given int
}

func newPipe(name string, r io.Reader) *pipe {
	lines := bufio.NewScanner(source.Decode(r))
	lines.Buffer(nil, source.MaxFileSize)
	return &pipe{name: name, lines: lines}
}

func (p *pipe) read(string) (string, error) {
	if !p.lines.Scan() {
		if errors.Is(p.lines.Err(), bufio.ErrTooLong) {
			return "", source.TooLarge(p.name)
		}
		return "", cmp.Or(p.lines.Err(), io.EOF)
	}
	line := source.File{Name: p.name, Text: p.lines.Text() + "\n", LinesBefore: p.given}
	p.given++
	err := line.Clean()
	return line.Text, err
}

// meets waits for any line, as the reader of a file does. Who wants an answer first ends a statement with `;`.
func (*pipe) meets(syntax.Need) bool { return true }
