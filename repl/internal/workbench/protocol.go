package workbench

import (
	"github.com/thus-lang/thus/repl/internal/page"
	"github.com/thus-lang/thus/repl/internal/result"
)

// Request is what the page sends. It holds all that the answer depends on, so an engine may be
// ended at any moment and another take its place. assets/workbench/protocol.js has the page's side.
type Request struct {
	Method Method `json:"method"`
	Model  Model  `json:"model"`
	// Ran says that the model's own queries come first, and History what has been typed since.
	Ran     bool    `json:"ran,omitempty"`
	History []Asked `json:"history,omitempty"`
	// Entries are facts to be told, in source syntax. An answer cites the nth as "entry:n".
	Entries []string `json:"entries,omitempty"`

	// Text is the statements to run or, in a match, a move.
	Text string `json:"text,omitempty"`
	// About is as it will be in the History.
	About int `json:"about,omitempty"`
	// Seed is added to the session's, for a new puzzle or for a new game's throws.
	Seed  uint64       `json:"seed,omitempty"`
	Level result.Level `json:"level,omitempty"`
	Match Match        `json:"match,omitzero"`
}

// Asked is some statements that were typed.
type Asked struct {
	Text string `json:"text"`
	// About is the Number of the section whose step or clash they open, or 0.
	About int `json:"about,omitempty"`
}

// Method is what a Request asks for.
type Method string

// The methods, each with what it gives.
const (
	List     Method = "list"     // Library
	Import   Method = "import"   // Model, for the Text that was pasted
	Generate Method = "generate" // Model, a new puzzle for the module that Text names
	Check    Method = "check"    // Outline
	Run      Method = "run"      // the sections of the model's own queries
	Ask      Method = "ask"      // the sections of Text, which joins the History
	Consult  Method = "consult"  // the sections and the Record of Text, which leaves no mark
	Evaluate Method = "evaluate" // only the Record of Text, which leaves no mark
	Sheet    Method = "sheet"    // Sheet
	Position Method = "position" // Sheet, with only what is known
	Form     Method = "form"     // Form

	Look    Method = "look"    // Table
	Move    Method = "move"    // Table, after the person's move
	Advance Method = "advance" // Table, after one move by the program or by chance
	Advise  Method = "advise"  // a section with the move that the program would make for the person
	Justify Method = "justify" // a section on the person's move in Text, or else on the program's next
)

// Model is the text in the editor.
type Model struct {
	Name string `json:"name"`
	Text string `json:"text"`
	Home Home   `json:"home,omitempty"`
	// Files were picked by the person, and come before those of the Home.
	Files []File `json:"files,omitempty"`
}

// File is some data, which a model reads by any path that ends in its Name.
type File struct {
	Name    string `json:"name"`
	Content []byte `json:"content"`
}

// Home is where a model's modules and data are. One that has none can read only its Files.
type Home string

// The homes.
const (
	InFolder  Home = "folder"  // of the file that `thus web` was given
	InGallery Home = "gallery" // among the examples
)

// Match is a game as far as it has come.
type Match struct {
	Game    result.Game `json:"game"`
	Actions []string    `json:"actions"`
	// Person is the person's side. Without one they have the move.
	Person *int `json:"person"`
}

// Message is one of those that answer a Request. It has one field set, and the last has the Reply.
type Message struct {
	Progress *Progress `json:"progress,omitempty"`
	// Draft is the next Section as far as it has come.
	Draft   *page.Section `json:"draft,omitempty"`
	Section *page.Section `json:"section,omitempty"`
	Reply   *Reply        `json:"reply,omitempty"`
}

// Progress is how far a long query has come. Total is 0 if that is not known.
type Progress struct {
	Task  string `json:"task"`
	Done  int    `json:"done"`
	Total int    `json:"total"`
}

// Reply ends the answer to a Request.
type Reply struct {
	Mistakes []Mistake `json:"mistakes,omitempty"`
	Stopped  bool      `json:"stopped,omitempty"`

	Library *Library        `json:"library,omitempty"`
	Model   *Model          `json:"model,omitempty"`
	Outline *result.Outline `json:"outline,omitempty"`
	// Record is that of the last query, as --json prints it.
	Record *result.Value  `json:"record,omitempty"`
	Sheet  *page.Sheet    `json:"sheet,omitempty"`
	Form   []result.Field `json:"form,omitempty"`
	Table  *Table         `json:"table,omitempty"`
}

// Mistake is why a request failed.
type Mistake struct {
	// Message is the cause, and Text adds the place, the line and the notes.
	Message string `json:"message"`
	Text    string `json:"text"`
	// Span is the start and the end of it, if it is in the model.
	Span []Place `json:"span,omitempty"`
	// Unfinished is true if more text could mend it.
	Unfinished bool `json:"unfinished,omitempty"`
}

// Place counts lines and characters from 1.
type Place struct {
	Line   int `json:"line"`
	Column int `json:"column"`
}

// Table is a match as the person sees it.
type Table struct {
	Players result.Players `json:"players"`
	Person  int            `json:"person"`
	Actions []string       `json:"actions"`
	// Scene is the position, or how the game ended, and Told the move that was just made for the other side.
	Scene *page.Section `json:"scene"`
	Told  *page.Section `json:"told,omitempty"`
	// Chance is true if that move was no player's.
	Chance bool `json:"chance,omitempty"`
	Over   bool `json:"over"`
	// Moves is empty unless the person is to move.
	Moves []LegalMove `json:"moves,omitempty"`
}

// LegalMove is a move of the person's, with the squares of the scene that stand for it.
type LegalMove struct {
	Action  string `json:"action"`
	Says    string `json:"says"`
	Squares []int  `json:"squares,omitempty"`
}

// Library is what the page needs before it has a model.
type Library struct {
	Keywords []string `json:"keywords"`
	// Queries are words of the language only where a statement starts.
	Queries []string `json:"queries"`
	// Makers are the modules whose puzzles can be generated, at any of the Levels.
	Makers  []string       `json:"makers"`
	Levels  []result.Level `json:"levels"`
	Shelves []Shelf        `json:"shelves"`
}

// Shelf is a part of the gallery.
type Shelf struct {
	Title string `json:"title"`
	// Runs is true if its models are for asking about, and so open with their answers.
	Runs     bool      `json:"runs,omitempty"`
	Exhibits []Exhibit `json:"exhibits"`
}

// Exhibit is a model in the gallery.
type Exhibit struct {
	Title string `json:"title"`
	About string `json:"about"`
	Model Model  `json:"model"`
}
