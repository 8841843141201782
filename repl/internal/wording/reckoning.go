package wording

import (
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
)

// reckoned tells a step that shows its arithmetic, a line for each entry.
func reckoned(s *result.Step, style Style) []Line {
	lines := make([]Line, len(s.Reckoning))
	for i, entry := range s.Reckoning {
		line := Line{Role: Reasons, End: ",", Use: entry.Use, Facts: entry.Facts}
		switch {
		case entry.Use != nil:
			line.Role, line.Text = Cites, Cited(*entry.Use)
		case len(entry.Facts) > 0:
			line.Role, line.Text = Recalls, sourced(entry.Facts, style.Numbers)
		}
		line.Text = after(entry.Lead, line.Text) + entry.Tail
		lines[i] = line
	}
	last := &lines[len(lines)-1]
	last.Role, last.End = Concludes, "."
	return lines
}

// Label is an entry that cites some statements, as words that stand alone.
func Label(entry result.Reckoned) string {
	if entry.Use == nil {
		return prose.Unglued(Told(entry.Facts) + entry.Tail)
	}
	return prose.Unglued(Cited(*entry.Use) + entry.Tail)
}
