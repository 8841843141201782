package landscape

import "context"

// stop is the panic that unwinds the building of a landscape when its context ends.
type stop struct{ err error }

func stopIfAsked(ctx context.Context) {
	if err := ctx.Err(); err != nil {
		panic(stop{err})
	}
}

func catchStop(err *error) {
	switch cause := recover().(type) {
	case nil:
	case stop:
		*err = cause.err
	default:
		panic(cause)
	}
}
