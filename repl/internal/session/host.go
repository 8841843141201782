package session

import (
	"context"
	"math/rand/v2"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/repl/internal/reason"
)

// host answers the evaluator's built-in functions.
type host struct {
	*files
	session *Session
}

func (h host) Solution() term.Assignment { return h.session.models.Solution }

func (h host) Random() *rand.Rand { return h.session.random() }

func (h host) Possible(ctx context.Context, f term.Formula) (bool, error) {
	h.session.asked = true
	solution, err := h.session.reasoner.Find(ctx, reason.CDCL, f)
	return solution != nil, err
}
