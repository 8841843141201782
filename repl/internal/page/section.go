package page

import (
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/render"
	"github.com/thus-lang/thus/repl/internal/result"
)

// section is the part of a page for one query, or for a run of printed values and remarks.
// It is a render.Medium, so every result is on a page in the same words as in a terminal.
type section struct {
	Query  string  `json:"query,omitempty"`
	Blocks []block `json:"blocks"`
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
}

// sectionsOf lays out results.
func sectionsOf(results []result.Result) []*section {
	sections := []*section{}
	for _, r := range results {
		query := r.Query()
		if _, printed := r.(result.Printed); printed {
			query = ""
		}
		if len(sections) == 0 || query != "" || sections[len(sections)-1].Query != "" {
			sections = append(sections, &section{Query: query, Blocks: []block{}})
		}
		render.Write(sections[len(sections)-1], r)
	}
	return sections
}

func (s *section) add(b block) { s.Blocks = append(s.Blocks, b) }

func (*section) Skip()                                  {}
func (*section) Suggest(string)                         {}
func (*section) Strip(string, []render.Frame, int) bool { return false }

func (s *section) Line(_ result.Tone, text string) {
	if len(s.Blocks) == 0 || s.Blocks[len(s.Blocks)-1].Lines == nil {
		s.add(block{})
	}
	last := &s.Blocks[len(s.Blocks)-1]
	last.Lines = append(last.Lines, text)
}

func (s *section) Sentence(said render.Sentence) {
	s.add(block{Sentence: &sentence{Margin: said.Margin, Tone: said.Tone, Text: prose.Unglued(said.Text), At: said.Place}})
}

func (s *section) Pictures(pictures []result.Picture) {
	if len(pictures) > 0 {
		s.add(block{Pictures: picturesOf(pictures)})
	}
}

func (s *section) Films(films func() []render.Film) {
	for _, f := range films() {
		if len(f.Frames) > 0 {
			s.add(block{Film: filmOf(f)})
		}
	}
}

func (s *section) Steps(r *result.Explanation) {
	if len(r.Steps) > 0 {
		s.add(block{Walkthrough: newWalkthrough(r)})
	}
}

func (s *section) Opened(r *result.Opened) {
	w := newWalkthrough(&result.Explanation{Verb: r.Query(), Steps: []*result.Step{r.Step}, Method: r.Method, Board: r.Board})
	w.Opened = true
	s.add(block{Walkthrough: w})
}
