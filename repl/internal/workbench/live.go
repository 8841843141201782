package workbench

import (
	"time"

	"github.com/thus-lang/thus/repl/internal/page"
	"github.com/thus-lang/thus/repl/internal/result"
)

// promptDrafts are sent however close they come, since a long search may follow any of them.
const promptDrafts = 10

// livePage is an Output that sends each section when the next question comes, so that an answer
// is not lost with the engine if a later one has to be stopped.
type livePage struct {
	*page.Page
	engine *Engine
	bench  *bench
	// drafts counts how often the answer under way has been sent as far as it had come, and drafted is the last time.
	drafts  int
	drafted time.Time
}

func (e *Engine) newPage(b *bench) *livePage {
	return &livePage{Page: page.New(""), engine: e, bench: b}
}

func (p *livePage) Update(r result.Result) error {
	if p.drafts < promptDrafts || time.Since(p.drafted) > progressInterval {
		if draft := page.DraftOf(r); draft.Blocks != nil {
			p.drafts, p.drafted = p.drafts+1, time.Now()
			p.engine.post(Message{Draft: draft})
		}
	}
	return nil
}

func (p *livePage) Show(r result.Result) error {
	switch r.(type) {
	case result.Question:
		p.flush()
	case result.Written: // nothing was, and the Download says so
		return nil
	}
	return p.Page.Show(r)
}

func (p *livePage) flush() {
	p.drafts = 0
	for _, section := range p.Take() {
		section.Number = len(p.bench.answers)
		p.engine.post(Message{Section: section})
	}
}
