package shell

import (
	"context"
	"errors"
	"io"
	"strings"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/repl/internal/console"
)

// piece is statements that were read and run together.
type piece struct {
	text   string
	line   int  // how many lines came before it
	before mark // the state that it started from
	// settled is how many of its results a continuation would only repeat.
	settled int
}

// step runs the command or the piece that the pending text starts with.
func (sh *shell) step() {
	line := firstLine(sh.pending)
	switch text := strings.TrimSpace(line); {
	case text == "" || text[0] == '#':
		sh.drop(len(line))
		return
	case sh.isCommand(text):
		sh.drop(len(line))
		sh.last, sh.commanded = nil, true
		sh.stoppable(func(ctx context.Context) error { return sh.command(ctx, line) })
		return
	}
	var next piece
	var size int
	err := console.Guard(func() (err error) {
		size = len(line) // what is passed over after a fault
		next, size, err = sh.nextPiece()
		return err
	})
	switch {
	case sh.ended != nil && !errors.Is(sh.ended, io.EOF):
		sh.drop(len(sh.pending))
	case err != nil:
		sh.drop(size)
		sh.last = nil
		sh.report(err)
	default:
		sh.drop(size)
		sh.runPiece(next)
	}
}

// isCommand lets the words that newcomers try go without their colon, unless they are names.
func (sh *shell) isCommand(line string) bool {
	return syntax.StartsCommand(line) ||
		(line == "help" || line == "quit" || line == "exit") && sh.session.Declaration(line).File == nil
}

func firstLine(text string) string {
	if end := strings.IndexByte(text, '\n'); end >= 0 {
		return text[:end+1]
	}
	return text
}

// drop passes over the start of the pending text.
func (sh *shell) drop(size int) {
	sh.line += strings.Count(sh.pending[:size], "\n")
	sh.pending = sh.pending[size:]
}

// nextPiece parses the start of the pending text, and gives the size of what it took.
func (sh *shell) nextPiece() (next piece, size int, err error) {
	size, err = sh.parseAfter("", sh.line)
	next = piece{text: sh.pending[:size], line: sh.line, before: sh.mark()}
	if err == nil || isUnfinished(err) || sh.last == nil {
		return next, size, err
	}
	joined := *sh.last
	joined.text += strings.Repeat("\n", sh.line-joined.line-strings.Count(joined.text, "\n"))
	if rest, joinedErr := sh.parseAfter(joined.text, joined.line); rest > 0 && (joinedErr == nil || isUnfinished(joinedErr)) {
		joined.text += sh.pending[:rest]
		return joined, rest, joinedErr
	}
	return next, size, err
}

// parseAfter parses a piece from head and then the pending text, to which it adds
// the lines that it has to read. It gives how much of the pending text it took.
func (sh *shell) parseAfter(head string, linesBefore int) (size int, err error) {
	var text strings.Builder
	text.WriteString(head + sh.pending)
	file := sh.file(text.String(), linesBefore)
	_, end, err := syntax.ParseNext(file, func(need syntax.Need) bool {
		if !sh.in.meets(need) {
			return false
		}
		if text.Len() > source.MaxFileSize {
			sh.ended = source.TooLarge(sh.name)
		}
		text.WriteString(sh.readLine(morePrompt))
		file.Text, sh.pending = text.String(), text.String()[len(head):]
		return sh.ended == nil
	})
	return end - len(head), err
}

func isUnfinished(err error) bool {
	failure, ok := errors.AsType[*source.Error](err)
	return ok && failure.Fault == source.Unfinished
}

// file is text that stands after so many lines of the input.
func (sh *shell) file(text string, linesBefore int) *source.File {
	return &source.File{Name: sh.name, Text: text, LinesBefore: linesBefore}
}

// runPiece runs a piece in the place of the last one if it includes that, and otherwise after it.
func (sh *shell) runPiece(next piece) {
	last := sh.last
	continues := last != nil && last.line == next.line
	if continues {
		sh.rewind(next.before)
	}
	sh.last = nil
	sh.stoppable(func(ctx context.Context) error {
		if err := sh.runOnce(ctx, &next); err != nil {
			return err
		}
		sh.last = &next
		return nil
	})
	if continues && sh.last == nil { // a faulty continuation must not cost the statement that it continued
		sh.rewind(next.before)
		sh.stoppable(func(ctx context.Context) error { return sh.rerun(ctx, sh.file(last.text, last.line)) })
	}
}

// runOnce runs a piece without showing its settled results again. A continuation
// changes only the last statement, and an `else` nothing that its `if` has shown.
func (sh *shell) runOnce(ctx context.Context, next *piece) error {
	output, earlier := sh.output, 0
	output.results, output.repeats = 0, next.settled
	defer func() { output.repeats = 0 }()
	return sh.run(ctx, sh.file(next.text, next.line), func(statement syntax.Statement) {
		next.settled, earlier = earlier, output.results
		if _, isIf := statement.(*syntax.If); isIf {
			next.settled = earlier
		}
	})
}
