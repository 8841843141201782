package report

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode"
)

// walkthrough is an explanation as the page's script reads it. The pictures
// are sent once, blank, and each step has only the squares that it changes.
type walkthrough struct {
	Pictures []pagePicture `json:"pictures"`
	// Candidates are lists of pencil marks, and CandidatesOf has the index of each square's list, or -1.
	Candidates   [][]string `json:"candidates"`
	CandidatesOf []int      `json:"candidatesOf"`

	// Facts and Statements are what the steps refer to by index. The first Clues statements are the clues.
	Facts      []pageFact  `json:"facts"`
	Statements []statement `json:"statements"`
	Clues      int         `json:"clues"`

	Start effect     `json:"start"`
	Steps []pageStep `json:"steps"`

	Whole  bool `json:"whole"`  // the steps are all that follows, not the answer to one question
	Folds  bool `json:"folds"`  // routine steps are skipped at first
	Opened bool `json:"opened"` // the one step is shown open
}

type pageFact struct {
	Words string `json:"words"`
	Spots []Spot `json:"spots,omitempty"`
	Given bool   `json:"given,omitempty"`
	At    string `json:"at,omitempty"` // where it was given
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

type pageStep struct {
	Number        string        `json:"number"`
	Cost          int           `json:"cost"`
	Routine       bool          `json:"routine,omitempty"`
	Unproved      bool          `json:"unproved,omitempty"` // not proved the simplest
	Cites         []citation    `json:"cites"`
	Facts         []int         `json:"facts"`
	Premises      []premise     `json:"premises"`
	Conclusion    string        `json:"conclusion"`
	Contradiction bool          `json:"contradiction,omitempty"`
	Cases         []supposition `json:"cases"`
	Deeper        bool          `json:"deeper,omitempty"` // it opens, but has not been worked out
	effect
}

type citation struct {
	Statement int      `json:"statement"`
	Instances []string `json:"instances,omitempty"`
	Squares   []int    `json:"squares,omitempty"`
}

type premise struct {
	Words string   `json:"words"`
	From  []string `json:"from,omitempty"` // the numbers of steps
}

type supposition struct {
	Words string     `json:"words"`
	Steps []pageStep `json:"steps"`
	effect
}

// walker goes through an explanation, drawing as it goes.
type walker struct {
	*walkthrough
	*easel
	explanation *Explanation
	facts       map[int]int // from key to index
	statements  map[statement]int
}

func newWalkthrough(r *Explanation) *walkthrough {
	board := r.Board
	if board == nil {
		board = &Board{NewCanvas: func() Canvas { return noCanvas{} }}
	}
	w := walker{
		walkthrough: &walkthrough{Facts: []pageFact{}, Statements: []statement{}, Whole: r.Verb == "explain", Folds: r.folds()},
		easel:       newEasel(board.NewCanvas()),
		explanation: r, facts: map[int]int{}, statements: map[statement]int{},
	}
	w.Pictures = pagePictures(w.blank)
	w.Candidates, w.CandidatesOf = w.pencilMarks()
	for _, clue := range board.Clues {
		w.statement(clue)
	}
	w.Clues = len(w.Statements)
	w.Start = w.start(board.Given, r.Steps[0])
	w.Steps = mapped(r.Steps, w.step)
	return w.walkthrough
}

// start learns the given facts, and any others that the first step builds on, as one taken from the middle does.
func (w walker) start(givens []Given, first *Step) effect {
	var facts []Fact
	for _, given := range givens {
		index := w.fact(given.Fact)
		w.Facts[index].Given, w.Facts[index].At = true, shownPlace(given.By)
		facts = append(facts, given.Fact)
	}
	for _, fact := range first.Facts {
		if _, given := w.facts[fact.Key]; !given {
			facts = append(facts, fact)
		}
	}
	return w.effectOf(facts)
}

func (w walker) step(s *Step) pageStep {
	step := pageStep{
		Number: s.Number, Cost: s.Cost, Routine: w.explanation.routine(s), Unproved: w.explanation.SeeksCheapest && !s.Optimal,
		Cites: mapped(s.Uses, w.citation), Facts: mapped(s.Facts, w.fact), Premises: premisesOf(s),
		Conclusion: unglued(s.conclusion()), Contradiction: s.Contradiction,
		Cases: mapped(s.Nested, w.supposition), Deeper: s.Openable && len(s.Nested) == 0,
	}
	// The cases are drawn first: inside them, the conclusion is not known yet.
	step.effect = w.effectOf(s.needed())
	return step
}

func (w walker) supposition(r Refutation) supposition {
	defer w.rewind(w.moment())
	supposed := w.effectOf([]Fact{r.Assume})
	return supposition{Words: sentenceEnd("Suppose " + r.Assume.Words), effect: supposed, Steps: mapped(r.Steps, w.step)}
}

func (w walker) effectOf(facts []Fact) effect {
	return effect{Learns: mapped(facts, w.fact), Changes: w.learn(facts)}
}

func (w walker) fact(fact Fact) int {
	if index, listed := w.facts[fact.Key]; listed {
		return index
	}
	index, entry := len(w.Facts), pageFact{Words: fact.Words}
	if fact.onCanvas() {
		w.facts[fact.Key], entry.Spots = index, w.canvas.Locate(fact.Key)
	}
	w.Facts = append(w.Facts, entry)
	return index
}

func (w walker) statement(use Use) int {
	entry := statement{Kind: use.Kind, Text: use.words(), At: shownPlace(use)}
	index, listed := w.statements[entry]
	if !listed {
		index = len(w.Statements)
		w.statements[entry], w.Statements = index, append(w.Statements, entry)
	}
	return index
}

func shownPlace(use Use) string {
	if use.Standard {
		return ""
	}
	return filepath.Base(use.At)
}

func (w walker) citation(use Use) citation {
	const mostInstances = 24
	cited := citation{Statement: w.statement(use), Instances: slices.Clone(use.Instances)}
	if len(cited.Instances) > mostInstances {
		cited.Instances = append(cited.Instances[:mostInstances], "…")
	}
	// To mark most of a board says nothing, and to send it with every step would swamp the page.
	const fewSquares, mostSquares = 9, 64
	if squares := w.squaresOf(use.Keys); len(squares) <= min(max(fewSquares, len(w.drawn)/2), mostSquares) {
		cited.Squares = squares
	}
	return cited
}

// premisesOf words the facts that a step uses, with the steps they came from set apart, to be links.
func premisesOf(s *Step) []premise {
	withOrigins := phrases(s.Facts, true)
	premises := mapped(phrases(s.Facts, false), func(words string) premise { return premise{Words: words} })
	for i := range premises {
		origins := strings.TrimPrefix(withOrigins[i], premises[i].Words)
		premises[i].From = strings.FieldsFunc(origins, func(r rune) bool { return r != '.' && !unicode.IsDigit(r) })
		premises[i].Words = unglued(premises[i].Words)
	}
	return premises
}
