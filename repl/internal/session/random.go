package session

import (
	"math/rand/v2"
	"slices"

	"github.com/thus-lang/thus/lang/value"
)

// Each top-level statement that draws has a stream of random numbers to itself. Its seed is one
// more of the statement's choices, so the statement draws the same again whatever is left out before it.
const streamField value.Text = "random"

// stream is the random numbers of one statement.
type stream struct {
	recalled value.Value // the seed that it is to have, or nil
	seed     value.Int
	numbers  *rand.Rand // nil until the first draw
}

// streamAmong takes a statement's stream from among its choices.
func streamAmong(choices value.List) (rest value.List, s stream) {
	return slices.DeleteFunc(slices.Clone(choices), func(choice value.Value) bool {
		seed, has := choice.(*value.Map).Get(streamField)
		if has {
			s.recalled = seed
		}
		return has
	}), s
}

func (s *stream) choice() value.Value {
	return value.Record(value.Field{Name: string(streamField), Value: s.seed})
}

// random gives the stream of the running statement.
func (s *Session) random() *rand.Rand {
	stream := &s.choices.stream
	if stream.numbers == nil {
		s.streams++
		seed, isRecalled := stream.recalled.(value.Int)
		if !isRecalled {
			seed = value.Int(rand.New(rand.NewPCG(s.options.Seed, s.streams)).Int64())
		}
		stream.seed, stream.numbers = seed, rand.New(rand.NewPCG(uint64(seed), 0))
	}
	return stream.numbers
}

// HasDrawn reports whether any statement has used random numbers.
func (s *Session) HasDrawn() bool { return s.streams > 0 }
