package source

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
)

// Fault says what kind of thing went wrong, which decides the exit status.
type Fault int

// The kinds of fault.
const (
	BadInput     Fault = iota // a mistake in the program or its data
	Unfinished                // bad input that more text could complete
	ExpectFailed              // an `expect` did not hold
	OverLimit                 // the input is past a stated limit
)

// Error is a message about a place in a file.
type Error struct {
	Span    Span // may be nowhere
	Fault   Fault
	Message string
	Notes   []Note
}

// Note adds to an Error, and may point at a place that contributed to it.
type Note struct {
	Span    Span
	Message string
}

// Errorf reports bad input.
func Errorf(at Span, format string, args ...any) *Error {
	return &Error{Span: at, Message: fmt.Sprintf(format, args...)}
}

// Limitf reports input that is past a limit.
func Limitf(at Span, format string, args ...any) *Error {
	return &Error{Span: at, Fault: OverLimit, Message: fmt.Sprintf(format, args...)}
}

// Notef adds a note and returns e.
func (e *Error) Notef(at Span, format string, args ...any) *Error {
	e.Notes = append(e.Notes, Note{Span: at, Message: fmt.Sprintf(format, args...)})
	return e
}

// Error gives the position and the cause, the source line with a caret, and the notes.
func (e *Error) Error() string {
	var text strings.Builder
	if e.Span.File == nil {
		text.WriteString(abridged(e.Message))
	} else {
		fmt.Fprintf(&text, "%s: %s\n%s", e.Span.Position(), abridged(e.Message), excerpt(e.Span))
	}
	for _, note := range e.Notes {
		text.WriteString("\n  " + abridged(note.Message))
		if note.Span.File != nil {
			text.WriteString(" at " + note.Span.Position())
		}
	}
	return text.String()
}

// At gives err a position unless it has one.
func At(at Span, err error) *Error {
	placed, ok := errors.AsType[*Error](err)
	if !ok {
		return &Error{Span: at, Message: err.Error()}
	}
	if placed.Span.File == nil {
		placed.Span = at
	}
	return placed
}

func cannotRead(name string, err error) *Error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return Errorf(Span{}, "cannot read %s: %v", name, err)
}
