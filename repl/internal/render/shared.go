package render

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/result"
)

func (p *printer) preface(r *result.Preface) {
	if r.Name != "" {
		p.say(r.Name)
	}
	if len(r.Rules) > 0 {
		p.say("Thus follows what is drawn, and has not read these written rules:")
	}
	for _, rule := range r.Rules {
		p.Sentence(Sentence{Margin: "  ", Indent: "  ", Text: rule})
	}
	for _, remark := range r.Remarks {
		p.say(remark)
	}
}

func (p *printer) graded(r *result.Graded) {
	tone, verdict := result.Bad, [...]string{"no solution", "one solution", "several solutions"}[r.Solutions]
	switch r.Status() {
	case "unread":
		verdict = "not read: " + r.Fault
	case "unique":
		tone = result.Plain
	}
	if d := r.Difficulty; d != nil {
		verdict += fmt.Sprintf(", %s (%.1f)", d.Level, d.Rating)
		if len(d.Techniques) > 0 {
			verdict += ": " + strings.Join(lists.Map(d.Techniques, func(t result.Tally) string { return t.Technique }), ", ")
		}
	}
	p.Line(tone, cmp.Or(r.Name, fmt.Sprint("Puzzle ", r.Number))+": "+verdict)
}
