package workbench

import (
	"context"
	"errors"

	"github.com/thus-lang/thus/lang/source"
)

// fail notes why a request failed, if it did.
func (r *Reply) fail(err error, model Model) {
	var several interface{ Unwrap() []error }
	mistake, isPlaced := errors.AsType[*source.Error](err)
	switch {
	case err == nil:
	case errors.Is(err, context.Canceled):
		r.Stopped = true
	case errors.Is(err, context.DeadlineExceeded):
		r.fail(errors.New("the time that --timeout allows is up"), model)
	case errors.As(err, &several):
		for _, one := range several.Unwrap() {
			r.fail(one, model)
		}
	case isPlaced:
		r.Mistakes = append(r.Mistakes, Mistake{
			Message: mistake.Message, Text: err.Error(), Span: spanIn(model, mistake), Unfinished: mistake.Fault == source.Unfinished,
		})
	default:
		r.Mistakes = append(r.Mistakes, Mistake{Message: err.Error(), Text: err.Error()})
	}
}

// spanIn finds a mistake in the model. One inside a module stands where the model led to it.
func spanIn(model Model, mistake *source.Error) []Place {
	for _, note := range append([]source.Note{{Span: mistake.Span}}, mistake.Notes...) {
		if at := note.Span; at.File != nil && at.File.Name == model.Name {
			return []Place{placeOf(at), placeOf(source.Span{File: at.File, Start: at.End, End: at.End})}
		}
	}
	return nil
}

func placeOf(at source.Span) Place {
	line, column := at.LineColumn()
	return Place{line, column}
}
