package page

import (
	"slices"

	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/render"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/repl/internal/wording"
)

// Section is the part of a page for one query, or for a run of printed values and remarks.
// It is a render.Medium, so every result is on a page in the same words as in a terminal.
type Section struct {
	Query string `json:"query,omitempty"`
	// Added and Removed are how the model has changed since the query before.
	Added   []string `json:"added,omitempty"`
	Removed []string `json:"removed,omitempty"`
	Blocks  []block  `json:"blocks"`

	skipped bool // since the last block
}

// block has exactly one of its fields set.
type block struct {
	Lines       []string     `json:"lines,omitempty"`
	Sentence    *sentence    `json:"sentence,omitempty"`
	Pictures    []picture    `json:"pictures,omitempty"`
	Walkthrough *walkthrough `json:"walkthrough,omitempty"`
	Film        *film        `json:"film,omitempty"`
}

type sentence struct {
	Margin string      `json:"margin,omitempty"`
	Tone   result.Tone `json:"tone,omitempty"`
	Text   string      `json:"text"`
	At     string      `json:"at,omitempty"`
	// Apart starts a new paragraph.
	Apart bool `json:"apart,omitempty"`
}

// SectionOf lays out one result, without its question.
func SectionOf(r result.Result) *Section {
	s := &Section{}
	render.Write(s, r)
	return s
}

// sectionsOf lays out results. A question starts a section, which its answer ends.
func sectionsOf(results []result.Result) []*Section {
	sections, open := []*Section{}, false
	for _, r := range results {
		asked, isQuestion := r.(result.Question)
		if isQuestion || !open {
			sections = append(sections, &Section{Query: asked.Text, Added: listed(asked.Added), Removed: listed(asked.Removed)})
		}
		last := sections[len(sections)-1]
		render.Write(last, r)
		_, printed := r.(result.Printed)
		open = printed || r.Query() == ""
	}
	// A query that failed has left only its question.
	return slices.DeleteFunc(sections, func(s *Section) bool { return s.Blocks == nil })
}

func listed(some result.Some) []string {
	texts := lists.Map(some.Uses, wording.Statement)
	if more := some.Count - len(texts); more > 0 {
		texts = append(texts, prose.Whole(more)+" more")
	}
	return texts
}

func (s *Section) add(b block) { s.Blocks, s.skipped = append(s.Blocks, b), false }

func (s *Section) Skip()                                { s.skipped = len(s.Blocks) > 0 }
func (*Section) Suggest(string)                         {}
func (*Section) Strip(string, []render.Frame, int) bool { return false }

func (s *Section) Line(_ result.Tone, text string) {
	if len(s.Blocks) == 0 || s.Blocks[len(s.Blocks)-1].Lines == nil {
		s.add(block{})
	}
	last := &s.Blocks[len(s.Blocks)-1]
	last.Lines = append(last.Lines, text)
}

func (s *Section) Sentence(said render.Sentence) {
	s.add(block{Sentence: &sentence{Margin: said.Margin, Tone: said.Tone, Text: prose.Unglued(said.Text), At: said.Place, Apart: s.skipped}})
}

func (s *Section) Pictures(pictures []result.Picture) {
	if len(pictures) > 0 {
		s.add(block{Pictures: picturesOf(pictures)})
	}
}

func (s *Section) Films(films func() []render.Film) {
	for _, f := range films() {
		if len(f.Frames) > 0 {
			s.add(block{Film: filmOf(f)})
		}
	}
}

func (s *Section) Steps(r *result.Explanation) {
	if len(r.Steps) > 0 {
		s.add(block{Walkthrough: newWalkthrough(r)})
	}
}

func (s *Section) Opened(r *result.Opened) {
	w := newWalkthrough(&result.Explanation{Verb: r.Query(), Steps: []*result.Step{r.Step}, Method: r.Method, Board: r.Board})
	w.Opened = true
	s.add(block{Walkthrough: w})
}
