package page

import "github.com/thus-lang/thus/repl/internal/result"

// Download is the remark that hands over a file which a model has asked to write, where none may be written.
type Download struct {
	result.Remark
	Name    string `json:"name"`
	Content string `json:"content"`
}
