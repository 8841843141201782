package shell

import (
	"bytes"
	"io"
	"time"

	"github.com/thus-lang/thus/lang/source"
)

// pause is how long a pipe may be silent after a line end before what it has
// sent is run. A program at the other end may be waiting for the answer.
const pause = 100 * time.Millisecond

// pipe is input that is not a terminal.
type pipe struct {
	name   string
	chunks <-chan []byte // closed at the end
}

func newPipe(name string, r io.Reader) *pipe {
	chunks := make(chan []byte)
	go func() {
		defer close(chunks)
		for buffer := make([]byte, 64<<10); ; {
			n, err := r.Read(buffer)
			if n > 0 {
				chunks <- bytes.Clone(buffer[:n])
			}
			if err != nil {
				return
			}
		}
	}()
	return &pipe{name, chunks}
}

// read gives all that comes before the end or a pause.
func (p *pipe) read(string) (string, error) {
	var text []byte
	for more := true; more && len(text) <= source.MaxFileSize; {
		var silence <-chan time.Time
		if bytes.HasSuffix(text, []byte("\n")) {
			silence = time.After(pause)
		}
		var chunk []byte
		select {
		case chunk, more = <-p.chunks:
			text = append(text, chunk...)
		case <-silence:
			more = false
		}
	}
	if text == nil {
		return "", io.EOF
	}
	file, err := source.Read(p.name, bytes.NewReader(text))
	if err != nil {
		return "", err
	}
	return file.Text, nil
}
