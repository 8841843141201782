package shell

import (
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
	keys    *keys
}

func openTerminal(complete liner.WordCompleter) *terminal {
	t := &terminal{history: openHistory(), keys: &keys{}}
	t.editor = newEditor(t.keys)
	t.editor.SetCtrlCAborts(true)
	t.editor.SetMultiLineMode(true)
	t.editor.SetTabCompletionStyle(liner.TabPrints)
	t.editor.SetWordCompleter(complete)
	for _, line := range t.history.load() {
		t.editor.AppendHistory(line)
	}
	return t
}

// newEditor puts keys between the keyboard and liner, which reads whatever
// os.Stdin is when it starts. On Windows it reads the console itself.
func newEditor(keys *keys) *liner.State {
	if runtime.GOOS == "windows" {
		return liner.NewLiner()
	}
	keyboard := os.Stdin
	if passed, sink, err := os.Pipe(); err == nil {
		go keys.pass(sink, keyboard)
		os.Stdin = passed
		defer func() { os.Stdin = keyboard }()
	}
	return liner.NewLiner()
}

func (t *terminal) close() { _ = t.editor.Close() }

func (t *terminal) read(prompt string) (string, error) {
	line, err := t.editor.Prompt(prompt)
	t.keys.endLine()
	if err != nil {
		return "", err
	}
	t.remember(line)
	return norm.NFC.String(strings.ReplaceAll(line, pastedTab, "\t")) + "\n", nil
}

// meets keeps nobody waiting for an answer, but reads on in a paste, so that a question gets one answer.
func (t *terminal) meets(need syntax.Need) bool { return need == syntax.Required || t.keys.goOn() }

// remember keeps one line. A statement of several lines is recalled line by
// line, since the editor cannot hold a line break.
func (t *terminal) remember(line string) {
	if strings.TrimSpace(line) != "" {
		t.editor.AppendHistory(line)
		t.history.add(line)
	}
}
