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
	// Number is that by which a workbench knows the answer, to open a part of it later.
	Number int `json:"number,omitempty"`
	// Added and Removed are how the model has changed since the query before.
	Added   []string `json:"added,omitempty"`
	Removed []string `json:"removed,omitempty"`
	Blocks  []block  `json:"blocks"`

	skipped bool // since the last block
}

// block has exactly one of its fields set.
type block struct {
	Lines       []string       `json:"lines,omitempty"`
	Sentence    *sentence      `json:"sentence,omitempty"`
	Pictures    []picture      `json:"pictures,omitempty"`
	Walkthrough *walkthrough   `json:"walkthrough,omitempty"`
	Film        *film          `json:"film,omitempty"`
	Aside       *aside         `json:"aside,omitempty"`
	Offers      []render.Offer `json:"offers,omitempty"`
	Download    *Download      `json:"download,omitempty"`
}

// aside is pictures that the reader unfolds by their caption.
type aside struct {
	Caption  string    `json:"caption"`
	Pictures []picture `json:"pictures"`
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

// DraftOf lays out a result as far as it has come.
func DraftOf(r result.Result) *Section {
	s := &Section{}
	render.WriteSoFar(s, r)
	s.Blocks = slices.DeleteFunc(s.Blocks, func(b block) bool { return b.Sentence == nil })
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
		if file, isFile := r.(Download); isFile {
			last.add(block{Download: &file})
		}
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

func (s *Section) Illustrate(caption string, draw result.Lazy[[]result.Picture]) {
	if draw == nil {
		return
	}
	if pictures := draw(); caption == "" {
		s.Pictures(pictures)
	} else if len(pictures) > 0 {
		s.add(block{Aside: &aside{caption, picturesOf(pictures)}})
	}
}

func (s *Section) Offer(offers ...render.Offer) {
	if len(s.Blocks) == 0 || s.Blocks[len(s.Blocks)-1].Offers == nil {
		s.add(block{})
	}
	last := &s.Blocks[len(s.Blocks)-1]
	last.Offers = append(last.Offers, offers...)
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
