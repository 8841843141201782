package console

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/thus-lang/thus/lang/source"
)

// Status is an exit status. As an error, it is a failure that has been shown already.
type Status int

// The exit statuses.
const (
	Ran          Status = 0
	ExpectFailed Status = 1
	BadInput     Status = 2
	OverLimit    Status = 3
	Bug          Status = 70
	Interrupted  Status = 130
	PipeClosed   Status = 141 // what a shell reports when the signal for it ends a process
)

func (s Status) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// Errorf is bad input or usage that has no place in a file.
func Errorf(format string, args ...any) error { return source.Errorf(source.Span{}, format, args...) }

// Report shows err, if it needs showing, and gives its status.
func (c *Console) Report(err error) Status {
	c.progress.idle()
	status, message := statusAndMessage(err)
	for line := range strings.Lines(message) {
		line = strings.TrimSuffix(line, "\n")
		if !strings.HasPrefix(line, " ") { // the rest are excerpts and notes
			line = inRed(line)
		}
		fmt.Fprintln(c.Stderr, line)
	}
	return status
}

func statusAndMessage(err error) (Status, string) {
	status, shown := errors.AsType[Status](err)
	mistake, isMistake := errors.AsType[*source.Error](err)
	stream, isStream := errors.AsType[*fs.PathError](err)
	switch {
	case err == nil, shown:
		return status, ""
	case errors.Is(err, syscall.EPIPE):
		return PipeClosed, ""
	case errors.Is(err, context.Canceled):
		return Interrupted, "Interrupted."
	case errors.Is(err, context.DeadlineExceeded):
		return OverLimit, "Stopped: the time that --timeout allows is up."
	case isMistake:
		return statusOf(mistake.Fault), err.Error()
	case isStream:
		return BadInput, fmt.Sprintf("cannot %s %s: %v", stream.Op, stream.Path, stream.Err)
	}
	return Bug, fmt.Sprintf("internal error: %v\n  This is a bug in Thus, not in your model. Please report it, with the model,\n"+
		"  what `thus version` prints, and the details that THUS_DEBUG=1 adds.", err)
}

func statusOf(fault source.Fault) Status {
	switch fault {
	case source.ExpectFailed:
		return ExpectFailed
	case source.OverLimit:
		return OverLimit
	}
	return BadInput
}

// Guard runs work, and turns a panic into an error that Report words as a bug.
func Guard(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
			if os.Getenv("THUS_DEBUG") != "" {
				err = fmt.Errorf("%w\n%s", err, debug.Stack())
			}
		}
	}()
	return work()
}
