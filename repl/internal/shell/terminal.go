package shell

import (
	"bytes"
	"errors"
	"io"
	"os"
	"runtime"
	"strings"

	"github.com/peterh/liner"
	"golang.org/x/text/unicode/norm"

	"github.com/thus-lang/thus/lang/syntax"
)

// errAbandoned is Ctrl-C at a prompt.
var errAbandoned = liner.ErrPromptAborted

// terminal reads lines with editing, history and completion.
type terminal struct {
	editor  *liner.State
	history *history
}

func openTerminal(complete liner.WordCompleter) *terminal {
	t := &terminal{editor: newEditor(), history: openHistory()}
	t.editor.SetCtrlCAborts(true)
	t.editor.SetMultiLineMode(true)
	t.editor.SetTabCompletionStyle(liner.TabPrints)
	t.editor.SetWordCompleter(complete)
	for _, line := range t.history.load() {
		t.editor.AppendHistory(line)
	}
	return t
}

// newEditor puts tidyPastes between the keyboard and liner, which takes its
// keys from whatever os.Stdin is when it starts. On Windows it reads the console itself.
func newEditor() *liner.State {
	if runtime.GOOS == "windows" {
		return liner.NewLiner()
	}
	keyboard := os.Stdin
	if tidied, sink, err := os.Pipe(); err == nil {
		go tidyPastes(sink, keyboard)
		os.Stdin = tidied
		defer func() { os.Stdin = keyboard }()
	}
	return liner.NewLiner()
}

// tidyPastes copies keys. Several lines that arrive at once were pasted: their
// tabs are spaces and not requests to complete, and CRLF ends one line, not two.
func tidyPastes(editor io.WriteCloser, keyboard io.Reader) {
	defer func() { _ = editor.Close() }()
	buffer := make([]byte, 64<<10)
	for {
		n, err := keyboard.Read(buffer)
		keys := bytes.ReplaceAll(buffer[:n], []byte("\r\n"), []byte("\r"))
		if end := bytes.IndexAny(keys, "\r\n"); end >= 0 && end < len(keys)-1 {
			keys = bytes.ReplaceAll(keys, []byte("\t"), []byte(indentation))
		}
		if _, writeErr := editor.Write(keys); errors.Join(err, writeErr) != nil {
			return
		}
	}
}

func (t *terminal) close() { _ = t.editor.Close() }

func (t *terminal) read(prompt string) (string, error) {
	line, err := t.editor.Prompt(prompt)
	if err != nil {
		return "", err
	}
	t.remember(line)
	return norm.NFC.String(line) + "\n", nil
}

func (*terminal) meets(need syntax.Need) bool { return need == syntax.Required }

// remember keeps one line. A statement of several lines is recalled line by
// line, since the editor cannot hold a line break.
func (t *terminal) remember(line string) {
	if strings.TrimSpace(line) != "" {
		t.editor.AppendHistory(line)
		t.history.add(line)
	}
}
