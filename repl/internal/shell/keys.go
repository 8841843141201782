package shell

import (
	"errors"
	"io"
	"regexp"
	"strings"
	"sync"

	"github.com/thus-lang/thus/lang/syntax"
)

// pastedTab stands for a tab in the editor, which cannot hold one: a space and an invisible separator.
const pastedTab = " \u2063"

// paste is what a person cannot type between two reads: a line and more, or a tab and more.
var paste = regexp.MustCompile(`\r.|\t[^\t\r]`)

// keys passes the keyboard's input to the editor, and knows what is pasted.
type keys struct {
	mutex sync.Mutex
	ahead string // what has come in bursts, and the editor has not given back yet
}

// pass copies keys. In a paste, a tab is text and no request to complete, and CRLF ends one line.
func (k *keys) pass(editor io.WriteCloser, keyboard io.Reader) {
	defer func() { _ = editor.Close() }()
	lineEnds := strings.NewReplacer("\r\n", "\r", "\n", "\r")
	buffer := make([]byte, 64<<10)
	for {
		n, err := keyboard.Read(buffer)
		burst := lineEnds.Replace(string(buffer[:n]))
		k.mutex.Lock()
		if k.ahead += burst; n == 1 {
			k.ahead = ""
		}
		k.mutex.Unlock()
		if paste.MatchString(burst) {
			burst = strings.ReplaceAll(burst, "\t", pastedTab)
		}
		if _, writeErr := io.WriteString(editor, burst); errors.Join(err, writeErr) != nil {
			return
		}
	}
}

// endLine notes that the editor has given back a line.
func (k *keys) endLine() {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	_, k.ahead, _ = strings.Cut(k.ahead, "\r")
}

// goOn reports whether a line has come already that is indented, or continues a statement.
func (k *keys) goOn() bool {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	for line := range strings.SplitAfterSeq(k.ahead, "\r") {
		if text := strings.TrimSpace(line); text != "" && text[0] != '#' {
			return !syntax.StartsCommand(text) && (line[0] != text[0] || syntax.Continues(text))
		}
	}
	return false
}
