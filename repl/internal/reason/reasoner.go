// Package reason answers questions about a model, in terms and not in words.
//
// A Reasoner keeps one incremental SAT solver in step with the model's units, so
// that a script or a person who tells a little and asks again pays only for what
// is new. A question enters the solver as assumptions and definitions, which
// constrain nothing, so it leaves no trace on later answers.
//
// A question that plain search does not settle within a budget gets more help
// (see decide.go): it is put to the arguments of argument.go, and then a second
// solver, with the symmetry broken, takes turns with the first.
package reason

import (
	"context"
	"slices"

	"github.com/thus-lang/thus/compiler/encode"
	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/solver/sat"
)

// Engine is a SAT solver.
type Engine int

// The engines.
const (
	CDCL Engine = iota
	Gophersat
)

// Reasoner answers questions about a model as it is at the time of each call.
// A call that is cancelled or refused leaves it ready for the next.
type Reasoner struct {
	model     *model.Model
	maxGround int
	session   *session // nil until a question needs it
}

// New is a Reasoner that refuses to encode more than about maxGround literals.
func New(m *model.Model, maxGround int) *Reasoner {
	return &Reasoner{model: m, maxGround: maxGround}
}

// Of is a Reasoner for another model, with the same limits.
func (r *Reasoner) Of(m *model.Model) *Reasoner { return New(m, r.maxGround) }

// current is the session, brought up to date with the model.
func (r *Reasoner) current(ctx context.Context) (*session, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if r.session == nil || !r.session.canFollow(r.model) {
		r.session = newSession(r.model.Terms, encode.ForSearch, r.maxGround)
	}
	return r.session, r.session.follow(ctx, r.model)
}

// encoding is the clauses of a model.
type encoding struct {
	model     model.Model // as far as it has been encoded
	encoder   *encode.Encoder
	maxGround int
	spoilt    bool // the encoder stopped half way
	check     *term.Evaluation
}

func newEncoding(terms *term.Store, style encode.Style, maxGround int) *encoding {
	return &encoding{
		model: model.Model{Terms: terms}, encoder: encode.New(terms, style, maxGround),
		maxGround: maxGround, check: terms.Evaluate(nil),
	}
}

// encodeAfresh is for those who need the clauses themselves, which a session does not keep.
func (r *Reasoner) encodeAfresh(ctx context.Context) (*encoding, error) {
	e := newEncoding(r.model.Terms, encode.Portable, r.maxGround)
	return e, e.follow(ctx, r.model)
}

// canFollow reports whether m differs from what is encoded only by additions.
func (e *encoding) canFollow(m *model.Model) bool {
	known := e.model.Units
	if e.spoilt || m.Terms != e.model.Terms || len(known) > len(m.Units) {
		return false
	}
	// A model's units are only appended to or replaced, so the same array has the same start.
	return len(known) == 0 || &known[0] == &m.Units[0] || slices.Equal(known, m.Units[:len(known)])
}

func (e *encoding) follow(ctx context.Context, m *model.Model) error {
	if err := e.note(e.encoder.RequireUnits(ctx, m.Units[len(e.model.Units):])); err != nil {
		return err
	}
	e.model = m.Snapshot()
	return nil
}

func (e *encoding) require(ctx context.Context, at source.Span, f term.Formula) error {
	return e.note(e.encoder.Require(ctx, at, f))
}

// note passes on an error of the encoder.
func (e *encoding) note(err error) error {
	e.spoilt = e.spoilt || err != nil
	return err
}

// projection splits the shown variables into the carriers of those that the
// clauses depend on, and the rest that have a choice.
func (e *encoding) projection() (carriers []sat.Var, free []term.Var) {
	for _, v := range e.model.Shown() {
		if carriers = e.encoder.Carriers(carriers, v); !e.encoder.Mentions(v) && e.model.Terms.Domain(v).Len() > 1 {
			free = append(free, v)
		}
	}
	return carriers, free
}

// solution reads a model of the clauses, and checks it against the formulas.
func (e *encoding) solution(holds func(sat.Lit) bool, extra term.Formula) (term.Assignment, error) {
	assignment := e.encoder.Decode(holds)
	return assignment, e.verify(assignment, extra)
}

func (e *encoding) verify(assignment term.Assignment, extra term.Formula) error {
	e.check.Reset(assignment)
	return model.Confirm(e.check, e.model.Units, extra)
}
