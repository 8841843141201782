package render

import (
	"fmt"

	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
)

func (p *printer) working(w *result.Working) {
	for _, part := range w.Parts {
		if part.Tone == result.Strong {
			p.Skip()
		}
		if part.Sentence != "" {
			p.sayIn(part.Tone, part.Sentence)
		} else {
			p.columns(part.Rows, part.Headed)
		}
	}
}

func (p *printer) nearMiss(r result.NearMiss) {
	p.say(fmt.Sprintf("%s stopped after %s. Its best state breaks:", r.Method, value.Plural(r.Tries, "move")))
	if p.uses(r.Broken[:min(len(r.Broken), mostBroken)]); len(r.Broken) > mostBroken {
		p.indented("  ", "  ", result.Faint, "… and "+prose.Whole(len(r.Broken)-mostBroken)+" more")
	}
}
