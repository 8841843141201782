package shell

import (
	"context"
	"errors"
	"strings"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/repl/console"
)

// piece is statements that were read and run together.
type piece struct {
	text   string
	line   int  // how many lines came before it
	before mark // the state that it started from
}

// consume runs the pending text. If more may come, it leaves an unfinished piece pending.
func (sh *shell) consume(moreMayCome bool) {
	ctx, release := console.Interruptible()
	defer release()
	for sh.skipBlankLines(); sh.pending != "" && !sh.quit; sh.skipBlankLines() {
		if line := firstLine(sh.pending); sh.isCommand(strings.TrimSpace(line)) {
			sh.drop(len(line))
			sh.last, sh.commanded = nil, true
			sh.report(console.Within(ctx, sh.Timeout, func(ctx context.Context) error { return sh.command(ctx, line) }))
			continue
		}
		next, size, err := sh.nextPiece()
		if isUnfinished(err) && moreMayCome && !syntax.StartsCommand(sh.pending[size:]) {
			return
		}
		if sh.drop(size); err == nil {
			err = sh.runPiece(ctx, next)
		} else {
			sh.last = nil
		}
		sh.report(err)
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

func (sh *shell) skipBlankLines() {
	for sh.pending != "" {
		line := firstLine(sh.pending)
		if text := strings.TrimSpace(line); text != "" && text[0] != '#' {
			return
		}
		sh.drop(len(line))
	}
}

// drop passes over the start of the pending text.
func (sh *shell) drop(size int) {
	sh.line += strings.Count(sh.pending[:size], "\n")
	sh.pending = sh.pending[size:]
}

// nextPiece parses the start of the pending text, and gives the size of what it took.
func (sh *shell) nextPiece() (next piece, size int, err error) {
	_, size, err = syntax.ParseNext(sh.file(sh.pending, sh.line), 0)
	next = piece{sh.pending[:size], sh.line, sh.mark()}
	if err == nil || isUnfinished(err) || sh.last == nil {
		return next, size, err
	}
	head := sh.last.text + strings.Repeat("\n", sh.line-sh.last.line-strings.Count(sh.last.text, "\n"))
	joined := head + next.text
	_, end, joinedErr := syntax.ParseNext(sh.file(joined, sh.last.line), 0)
	if end > len(head) && (joinedErr == nil || isUnfinished(joinedErr)) {
		return piece{joined[:end], sh.last.line, sh.last.before}, end - len(head), joinedErr
	}
	return next, size, err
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
func (sh *shell) runPiece(ctx context.Context, next piece) error {
	last := sh.last
	continues := last != nil && last.line == next.line
	if continues {
		sh.rewind(next.before)
	}
	sh.last = nil
	err := console.Within(ctx, sh.Timeout, func(ctx context.Context) error { return sh.run(ctx, sh.file(next.text, next.line)) })
	switch {
	case err == nil:
		sh.last = &next
	case continues: // a faulty continuation must not cost the statement that it continued
		sh.rewind(next.before)
		sh.alone(func(ctx context.Context) error { return sh.rerun(ctx, sh.file(last.text, last.line)) })
	}
	return err
}
