package session_test

import (
	"strings"
	"testing"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/render"
	"github.com/thus-lang/thus/repl/internal/session"
)

// tester runs programs and keeps what they print.
type tester struct {
	*session.Session
	t       *testing.T
	printed *strings.Builder
	history []string
}

func newSession(t *testing.T, options session.Options) *tester {
	printed := &strings.Builder{}
	options.Output = render.NewText(printed, render.TextOptions{})
	return &tester{Session: session.New(options), t: t, printed: printed}
}

// try runs a program, and gives what it printed.
func (s *tester) try(program string) (string, error) {
	s.printed.Reset()
	s.history = append(s.history, program)
	err := s.Run(s.t.Context(), source.NewFile("test.thus", program))
	return strings.TrimSuffix(s.printed.String(), "\n"), err
}

// run is try for a program that must work.
func (s *tester) run(program string) string {
	s.t.Helper()
	printed, err := s.try(program)
	if err != nil {
		s.t.Fatalf("%v\n\nin:\n%s", err, strings.Join(s.history, "\n"))
	}
	return printed
}

// field runs a query, and gives a field of its record.
func (s *tester) field(query, name string) value.Value {
	s.t.Helper()
	s.run(query)
	return fieldOf(s.It(), name)
}

func fieldOf(record value.Value, name string) value.Value {
	v, _ := record.(*value.Map).Get(value.Text(name))
	return v
}

// want checks a field of a query's record, in source syntax.
func (s *tester) want(query, name, want string) {
	s.t.Helper()
	if got := s.field(query, name).String(); got != want {
		s.t.Fatalf("%s: %s is %s, want %s\n\nin:\n%s", query, name, got, want, strings.Join(s.history, "\n"))
	}
}
