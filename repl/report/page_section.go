package report

// section is the part of a page for one query, or for a run of printed values and remarks.
// It takes the parts of a result before they are fitted to a terminal's columns,
// so every result is on a page in the same words, with no code of its own.
type section struct {
	Query  string  `json:"query,omitempty"`
	Blocks []block `json:"blocks"`
}

// block has exactly one of its fields set.
type block struct {
	Lines       []string      `json:"lines,omitempty"`
	Sentence    *sentence     `json:"sentence,omitempty"`
	Pictures    []pagePicture `json:"pictures,omitempty"`
	Walkthrough *walkthrough  `json:"walkthrough,omitempty"`
	Film        *pageFilm     `json:"film,omitempty"`
}

type sentence struct {
	Margin string `json:"margin,omitempty"`
	Tone   string `json:"tone,omitempty"`
	Text   string `json:"text"`
	At     string `json:"at,omitempty"`
}

// typeset lets each result write itself into a section.
func typeset(results []Result) []*section {
	sections := []*section{}
	for _, result := range results {
		query := result.Query()
		if _, printed := result.(Printed); printed {
			query = ""
		}
		if len(sections) == 0 || query != "" || sections[len(sections)-1].Query != "" {
			sections = append(sections, &section{Query: query, Blocks: []block{}})
		}
		s := sections[len(sections)-1]
		result.write(&printer{page: s, screen: DefaultWidth})
		if result, ok := result.(filmed); ok {
			s.films(result.films())
		}
	}
	return sections
}

func (s *section) add(b block) { s.Blocks = append(s.Blocks, b) }

// line takes text that is already laid out in columns.
func (s *section) line(text string) {
	if len(s.Blocks) == 0 || s.Blocks[len(s.Blocks)-1].Lines == nil {
		s.add(block{})
	}
	last := &s.Blocks[len(s.Blocks)-1]
	last.Lines = append(last.Lines, text)
}

// sentence takes running text, with what stands left of it and the place that it is cited from.
func (s *section) sentence(margin string, tone style, text, at string) {
	s.add(block{Sentence: &sentence{Margin: margin, Tone: tone.class(), Text: unglued(text), At: at}})
}

func (s *section) pictures(pictures []Picture) {
	if len(pictures) > 0 {
		s.add(block{Pictures: pagePictures(pictures)})
	}
}

func (s *section) films(films []Film) {
	for _, film := range films {
		if len(film.Frames) > 0 {
			s.add(block{Film: newPageFilm(film)})
		}
	}
}

func (s *section) explanation(r *Explanation) {
	if len(r.Steps) > 0 {
		s.add(block{Walkthrough: newWalkthrough(r)})
	}
}

func (s *section) opened(r *Opened) {
	w := newWalkthrough(&Explanation{Verb: r.Query(), Steps: []*Step{r.Step}, Method: r.Method, Board: r.Board})
	w.Opened = true
	s.add(block{Walkthrough: w})
}

// class is the name of a tone in the style sheet.
func (tone style) class() string {
	return map[style]string{strong: "strong", faint: "faint", good: "good", bad: "bad", notice: "notice"}[tone]
}
