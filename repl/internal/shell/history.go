package shell

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/peterh/liner"

	"github.com/thus-lang/thus/repl/internal/console"
)

// history is the file of lines typed in earlier runs. Each line is appended as
// it is typed, so a crash loses none and two prompts can share the file. The
// prompt works without it, so failures are ignored.
type history struct {
	path string // "" when there is none
}

func openHistory() *history {
	if path, set := os.LookupEnv("THUS_HISTORY"); set {
		return &history{path}
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return &history{}
	}
	return &history{filepath.Join(home, ".thus_history")}
}

// load gives the latest lines, and cuts the file down once it holds twice as many.
func (h *history) load() []string {
	text, _ := os.ReadFile(h.path)
	lines := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' })
	latest := lines[max(0, len(lines)-liner.HistoryLimit):]
	if len(lines) > 2*liner.HistoryLimit {
		_ = console.WriteFile(h.path, []byte(strings.Join(latest, "\n")+"\n"))
	}
	return latest
}

func (h *history) add(line string) {
	if file, err := os.OpenFile(h.path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600); err == nil {
		_, _ = file.WriteString(line + "\n")
		_ = file.Close()
	}
}
