package page

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/render"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/repl/internal/wording"
)

// walkthrough is an explanation as the page's script reads it. The pictures
// are sent once, blank, and each step has only the squares that it changes.
type walkthrough struct {
	Pictures []picture `json:"pictures"`
	// Candidates are lists of pencil marks, and CandidatesOf has the index of each square's list, or -1.
	Candidates   [][]string `json:"candidates"`
	CandidatesOf []int      `json:"candidatesOf"`

	// Facts and Statements are what the steps refer to by index. The first Clues statements are the clues.
	Facts      []fact      `json:"facts"`
	Statements []statement `json:"statements"`
	Clues      int         `json:"clues"`

	Start effect `json:"start"`
	Steps []step `json:"steps"`

	Whole  bool `json:"whole"`  // the steps are all that follows, not the answer to one question
	Folds  bool `json:"folds"`  // routine steps are skipped at first
	Argued bool `json:"argued"` // the steps are not chosen by their cost
	Opened bool `json:"opened"` // the one step is shown open
}

type fact struct {
	Words  string        `json:"words"`
	Spots  []result.Spot `json:"spots,omitempty"`
	Denies bool          `json:"denies,omitempty"`
	Given  bool          `json:"given,omitempty"`
	At     string        `json:"at,omitempty"` // where it was given
}

type statement struct {
	Kind string `json:"kind"`
	Text string `json:"text"`
	At   string `json:"at,omitempty"`
}

// effect is some new facts and what they do to the pictures.
type effect struct {
	Learns  []int    `json:"learns"`
	Changes []change `json:"changes"`
}

type change struct {
	Square int `json:"square"`
	look
}

type step struct {
	Number    string     `json:"number"`
	Cost      int        `json:"cost"`
	Routine   bool       `json:"routine,omitempty"`
	Unproved  bool       `json:"unproved,omitempty"` // not proved the simplest
	Cites     []citation `json:"cites"`
	Facts     []int      `json:"facts"`
	Technique string     `json:"technique,omitempty"`
	Idea      string     `json:"idea,omitempty"`
	Lines     []line     `json:"lines"`
	// Charts draw its figures.
	Charts []picture `json:"charts,omitempty"`
	// Gist is what it finds, and RestsOn the steps that its facts came from.
	Gist    string   `json:"gist"`
	RestsOn []string `json:"restsOn,omitempty"`
	// Pattern has the facts that its technique is made of, and Arrows the links of its chain.
	Pattern       []int         `json:"pattern,omitempty"`
	Arrows        []arrow       `json:"arrows,omitempty"`
	Outcome       string        `json:"outcome,omitempty"` // of its cases
	Contradiction bool          `json:"contradiction,omitempty"`
	Cases         []supposition `json:"cases"`
	Deeper        bool          `json:"deeper,omitempty"` // it opens into more than has been worked out
	effect
}

type line struct {
	Role wording.Role `json:"role"`
	Text string       `json:"text"`
	// Kind and At are those of the statement that it quotes, and From the steps that its facts came from, bookkeeping aside.
	Kind string   `json:"kind,omitempty"`
	At   string   `json:"at,omitempty"`
	From []string `json:"from,omitempty"`
}

// arrow goes from one fact to another that it forces.
type arrow struct {
	From int `json:"from"`
	To   int `json:"to"`
}

type citation struct {
	Statement int   `json:"statement"`
	Squares   []int `json:"squares,omitempty"`
}

type supposition struct {
	Words string `json:"words"`
	Steps []step `json:"steps"`
	effect
}

// walker goes through an explanation, numbering its facts and statements.
type walker struct {
	*walkthrough
	board      *result.Board
	method     result.Method
	facts      map[int]int // from key to index
	statements map[statement]int
}

func newWalkthrough(r *result.Explanation) *walkthrough {
	w := walker{
		walkthrough: &walkthrough{Facts: []fact{}, Statements: []statement{}, Whole: r.Verb == "explain" && !r.Argued, Folds: r.Folds(), Argued: !slices.ContainsFunc(r.Steps, isOrdinary)},
		board:       &result.Board{}, method: r.Method, facts: map[int]int{}, statements: map[statement]int{},
	}
	if r.Board != nil {
		w.board = r.Board()
	}
	w.Pictures = picturesOf(w.board.Pictures)
	w.Candidates, w.CandidatesOf = pencilMarks(w.board.Candidates)
	for _, clue := range w.board.Clues {
		w.statement(clue)
	}
	w.Clues = len(w.Statements)
	var known []result.Fact
	for _, given := range w.board.Given {
		index := w.fact(given.Fact)
		w.Facts[index].Given, w.Facts[index].At = true, shownPlace(given.By)
		known = append(known, given.Fact)
	}
	w.Start = w.effect(append(known, w.board.Earlier...), w.board.Start)
	w.Steps = lists.Map(r.Steps, w.step)
	return w.walkthrough
}

func isOrdinary(s *result.Step) bool { return len(s.Reckoning) == 0 }

func (w walker) step(s *result.Step) step {
	drawn := step{
		Number: s.Number, Cost: s.Cost, Routine: s.Routine, Unproved: w.method.IsUnproved(s),
		Technique: s.Technique, Idea: s.Idea, Lines: lists.Map(wording.Lines(s, wording.Style{}), lineOf),
		Gist: prose.Unglued(wording.Told(s.Findings)), RestsOn: wording.Origins(s.Premises(), wording.AllNumbers),
		Cites: lists.Map(s.Uses, w.citation), Facts: lists.Map(s.Facts, w.fact), Contradiction: s.Contradiction,
		Pattern: lists.Map(s.Candidates, w.fact), Arrows: w.arrows(s.Chain),
		Cases:  lists.Map(s.Nested, func(r result.Refutation) supposition { return w.supposition(s, r) }),
		Deeper: s.Openable && len(s.Nested) < max(len(s.Needed()), 1), Charts: picturesOf(render.StepCharts(s)),
		effect: w.effect(s.Needed(), w.board.Concluded[s.Number]),
	}
	if !isOrdinary(s) { // its figures are the point, and its findings may be many
		drawn.Gist, drawn.Deeper = s.Text, s.Openable && len(s.Nested) == 0
	}
	if len(s.Nested) > 0 && !drawn.Deeper {
		drawn.Outcome = prose.Unglued(wording.Outcome(s))
	}
	return drawn
}

func lineOf(l wording.Line) line {
	drawn := line{Role: l.Role, Text: prose.Unglued(l.Apart()), From: wording.Origins(l.Facts, wording.MainNumbers)}
	if l.Use != nil {
		drawn.Kind, drawn.At = l.Use.Kind, shownPlace(*l.Use)
	}
	return drawn
}

func (w walker) arrows(chain []result.Link) (arrows []arrow) {
	for _, link := range chain {
		for _, earlier := range link.After {
			for _, found := range link.Findings {
				arrows = append(arrows, arrow{w.fact(chain[earlier].Findings[0]), w.fact(found)})
			}
		}
	}
	return arrows
}

func (w walker) supposition(s *result.Step, r result.Refutation) supposition {
	supposed := w.effect(nil, nil)
	if r.Supposes() {
		supposed = w.effect([]result.Fact{r.Assume}, w.board.Supposed[r.Steps[0].Number])
	}
	return supposition{Words: prose.Unglued(wording.Aim(s, r)), effect: supposed, Steps: lists.Map(r.Steps, w.step)}
}

func (w walker) effect(facts []result.Fact, changes []result.Change) effect {
	return effect{Learns: lists.Map(facts, w.fact), Changes: lists.Map(changes, changeOf)}
}

func changeOf(c result.Change) change {
	changed := change{Square: c.Number, look: lookOf(c.Square)}
	changed.RuledOut = c.RuledOut
	return changed
}

func (w walker) fact(f result.Fact) int {
	if index, listed := w.facts[f.Key]; listed {
		return index
	}
	if f.Key != result.NoKey {
		w.facts[f.Key] = len(w.Facts)
	}
	w.Facts = append(w.Facts, fact{Words: f.Words, Spots: w.board.Spots[f.Key], Denies: f.Negative})
	return len(w.Facts) - 1
}

func (w walker) statement(use result.Use) int {
	entry := statement{Kind: use.Kind, Text: wording.Statement(use), At: shownPlace(use)}
	index, listed := w.statements[entry]
	if !listed {
		index = len(w.Statements)
		w.statements[entry], w.Statements = index, append(w.Statements, entry)
	}
	return index
}

func shownPlace(use result.Use) string {
	if use.Standard {
		return ""
	}
	return filepath.Base(use.At)
}

func (w walker) citation(use result.Use) citation {
	cited := citation{Statement: w.statement(use)}
	// To mark most of a board says nothing, and to send it with every step would swamp the page.
	const fewSquares, mostSquares = 9, 64
	if squares := w.squaresOf(use.Keys); len(squares) <= min(max(fewSquares, len(w.board.Candidates)/2), mostSquares) {
		cited.Squares = squares
	}
	return cited
}

// squaresOf lists the squares that some formulas speak of.
func (w walker) squaresOf(keys []int) []int {
	var squares []int
	for _, key := range keys {
		for _, spot := range w.board.Spots[key] {
			squares = append(squares, spot.Square)
		}
	}
	slices.Sort(squares)
	return slices.Compact(squares)
}

// pencilMarks gives the distinct lists of candidates, and the index of each square's list, or -1.
func pencilMarks(candidates [][]result.Square) (distinct [][]string, indexOf []int) {
	distinct, indexes := [][]string{}, map[string]int{}
	indexOf = lists.Map(candidates, func(ways []result.Square) int {
		marks := lists.Map(ways, pencilMark)
		if len(marks) == 0 {
			return -1
		}
		name := fmt.Sprintf("%q", marks)
		if _, listed := indexes[name]; !listed {
			indexes[name], distinct = len(distinct), append(distinct, marks)
		}
		return indexes[name]
	})
	return distinct, indexOf
}

func pencilMark(candidate result.Square) string {
	switch {
	case candidate.Figure != nil && (candidate.Text == "" || candidate.Times == 0):
		return string([]rune("×─═≡≣")[candidate.Times])
	case candidate.Shaded || candidate.Tinted:
		return "■"
	case candidate.Text == "":
		return "□"
	}
	return candidate.Text
}
