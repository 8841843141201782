package session_test

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/repl/internal/render"
	"github.com/thus-lang/thus/repl/internal/session"
)

func addPrograms(f *testing.F) {
	lists, _ := filepath.Glob("testdata/*.txt")
	programs, _ := filepath.Glob("../../cli/testdata/acceptance/*/*.thus")
	for _, path := range append(lists, programs...) {
		text, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		if filepath.Ext(path) == ".thus" {
			f.Add(string(text))
		}
		for line := range strings.Lines(string(text)) {
			if program, _, ok := strings.Cut(line, " ==> "); ok {
				f.Add(program)
			}
		}
	}
}

// Whatever a program is, it runs, is refused with a position, or is stopped.
func FuzzRun(f *testing.F) {
	addPrograms(f)
	f.Fuzz(func(t *testing.T, program string) {
		file, err := source.Read("testdata/fuzz.thus", strings.NewReader(program))
		if err != nil {
			return
		}
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		defer cancel()
		s := session.New(session.Options{Output: render.NewText(io.Discard, render.TextOptions{}), MaxGround: 200_000})
		if err = s.Run(ctx, file); err == nil {
			err = s.Finish(ctx)
		}
		if _, refused := errors.AsType[*source.Error](err); err != nil && (err.Error() == "" || !refused && !errors.Is(err, context.DeadlineExceeded)) {
			t.Errorf("%q: %v", program, err)
		}
	})
}
