// Package render puts results into words, and only reads them.
//
// Write words a result once, as sentences, tables and pictures, and hands those to
// a Medium. One medium is the text of a terminal, which is here; package page is the
// other. JSON needs no words, since it is the result's record.
package render

import (
	"path/filepath"

	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/result"
)

// Medium lays out the parts of a result: a terminal, or a section of a web page.
// It leaves out what it has no way to show.
type Medium interface {
	Sentence(Sentence)
	// Line takes text that is already set in columns.
	Line(tone result.Tone, text string)
	// Skip asks for space before whatever comes next.
	Skip()
	// Suggest offers something to type.
	Suggest(text string)
	// Offer is for a medium in which the reader can go on at a click.
	Offer(...Offer)
	Pictures([]result.Picture)
	// Illustrate adds pictures that the words can do without, and so are drawn only where there is room.
	Illustrate(caption string, pictures result.Lazy[[]result.Picture])

	// Strip sets frames side by side, under a caption if there is one, and
	// reports whether it did so within mostLines. A medium that plays films does not.
	Strip(caption string, frames []Frame, mostLines int) bool
	// Films plays films, which are drawn only if they are played.
	Films(func() []Film)

	// Steps shows the steps of an explanation, and where they lead.
	Steps(*result.Explanation)
	// Opened shows a step, and the steps inside it.
	Opened(*result.Opened)
}

// Sentence is running text, which a Medium may break into lines.
type Sentence struct {
	// Margin stands left of the first line, and Indent left of the others.
	Margin, Indent string
	Tone           result.Tone
	Text           string
	// Place is the file and line that it is cited from, if any.
	Place string
}

// Film is a sequence of pictures, such as the states along a plan.
type Film struct {
	Title  string
	Frames []Frame
}

// Frame is one moment of a Film.
type Frame struct {
	Caption  string
	Pictures []result.Picture
}

// Write puts a result into words, on a medium.
func Write(medium Medium, r result.Result) {
	p := &printer{Medium: medium}
	p.write(r)
	p.offerNext(r)
}

// WriteSoFar sums up a result that is still being worked out, for a medium that replaces it each time.
func WriteSoFar(medium Medium, r result.Result) {
	switch p := (&printer{Medium: medium}); r := r.(type) {
	case *result.Repair:
		p.goOn(repairs(r))
	case *result.Conflict:
		p.goOn(conflicts(r))
	case *result.Optimised:
		if len(r.Progress) > 0 {
			p.say(standing(r.Progress[len(r.Progress)-1]))
		}
	case *result.Explanation:
		for _, step := range r.Steps[max(0, len(r.Steps)-draftSteps):] {
			p.indented(step.Number+"  ", "", result.Plain, step.Text)
		}
	}
}

func (p *printer) write(r result.Result) {
	switch r := r.(type) {
	case result.Printed:
		p.line(value.Display(r.Value.Value))
	case *result.Solved:
		p.solved(r)
	case result.Counted:
		p.counted(r)
	case *result.Optimised:
		p.optimised(r)
	case *result.Supposed:
		p.supposed(r)
	case *result.Contrast:
		p.contrast(r)
	case *result.Accounted:
		p.accounted(r)
	case *result.ClashOpened:
		p.clashOpened(r)
	case *result.Asked:
		p.asked(r)
	case *result.Consequences:
		p.consequences(r)
	case *result.Preface:
		p.preface(r)
	case *result.Graded:
		p.graded(r)
	case result.Refuted:
		p.refuted(r)
	case *result.Explanation:
		p.explanation(r)
	case *result.Nudge:
		p.nudge(r)
	case *result.Opened:
		p.Opened(r)
	case *result.Conflict:
		p.conflict(r)
	case *result.Repair:
		p.repair(r)
	case *result.Choices:
		p.choices(r)
	case *result.Candidates:
		p.candidates(r)
	case result.Written:
		p.written(r)
	case *result.Redundant:
		p.redundant(r)
	case *result.Working:
		p.working(r)
	case result.NearMiss:
		p.nearMiss(r)
	case *result.Overview:
		p.overview(r)
	case *result.Stats:
		p.stats(r)
	case *result.Planned:
		p.planned(r)
		p.film(r.Route)
	case result.PlansCompared:
		p.plansCompared(r)
	case *result.PlanReason:
		p.planReason(r)
		p.Films(func() []Film { return planFilms(r) })
	case *result.HeuristicAudit:
		p.heuristicAudit(r)
	case *result.Improved:
		p.improved(r)
		p.film(r.Route)
	case *result.SearchTrace:
		p.searchTrace(r)
	case *result.Choice:
		p.choice(r)
		p.film(r.Line.Route)
	case result.Ranking:
		p.ranking(r)
		p.film(r.Line.Route)
	case result.Tabulated:
		p.tabulated(r)
	case result.GamesCompared:
		p.gamesCompared(r)
	case *result.MoveReason:
		p.moveReason(r)
		p.Films(func() []Film { return moveFilms(r) })
	case *result.JudgmentReason:
		p.judgmentReason(r)
	case *result.JudgmentAudit:
		p.judgmentAudit(r)
	case result.Seated:
		p.seated(r)
	case result.Moves:
		p.moves(r)
	case result.Scene:
		p.scene(r)
	case *result.PlayedMove:
		p.playedMove(r)
	case *result.Played:
		p.played(r)
	case result.Aside:
		p.write(r.Result)
	}
}

// printer words results.
type printer struct {
	Medium
	told int // the repairs or conflicts that are on the medium already
}

func (p *printer) line(text string) { p.Line(result.Plain, text) }

func (p *printer) say(text string) { p.sayIn(result.Plain, text) }

func (p *printer) sayIn(tone result.Tone, text string) { p.Sentence(Sentence{Tone: tone, Text: text}) }

func (p *printer) indented(margin, indent string, tone result.Tone, text string) {
	p.Sentence(Sentence{Margin: margin, Indent: indent, Tone: tone, Text: text})
}

// cite writes a statement with its place.
func (p *printer) cite(margin, indent string, tone result.Tone, text, at string) {
	p.Sentence(Sentence{Margin: margin, Indent: indent, Tone: tone, Text: text, Place: filepath.Base(at)})
}
