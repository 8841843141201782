package console

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAPanicIsReportedAsABug(t *testing.T) {
	t.Setenv("THUS_DEBUG", "")
	var shown strings.Builder
	out := New()
	out.Stderr = &shown
	status := out.Report(Guard(func() error { panic("out of step") }))
	if text := shown.String(); status != Bug || !strings.Contains(text, "out of step") || strings.Count(text, "\n") > 3 {
		t.Errorf("status %d after %s", status, text)
	}
}

func TestWriteFileKeepsLinksAndPermissions(t *testing.T) {
	folder := t.TempDir()
	file, link := filepath.Join(folder, "file"), filepath.Join(folder, "link")
	if err := os.WriteFile(file, []byte("old"), 0o750); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(file, link); err != nil {
		t.Skip(err)
	}
	before, _ := os.Stat(file)
	if err := WriteFile(link, []byte("new")); err != nil {
		t.Fatal(err)
	}
	after, _ := os.Stat(file)
	content, _ := os.ReadFile(file)
	entries, _ := os.ReadDir(folder)
	if string(content) != "new" || after.Mode() != before.Mode() || len(entries) != 2 {
		t.Errorf("%q with mode %v, among %v", content, after.Mode(), entries)
	}
}

func TestAFloodEndsAfterCtrlC(t *testing.T) {
	var screen strings.Builder
	c := New()
	c.cutoff.stream = &screen
	ctx, cancel := context.WithCancel(t.Context())
	err := c.CutOffAfterStop(ctx, func() error {
		cancel()
		for range 10_000 {
			fmt.Fprintln(c.Stdout, strings.Repeat("x", 999))
		}
		return nil
	})
	fmt.Fprint(c.Stdout, "next")
	if !errors.Is(err, context.Canceled) || screen.Len() > 2<<20 || !strings.HasSuffix(screen.String(), "x\n...\nnext") {
		t.Errorf("got %v after %d bytes", err, screen.Len())
	}
}

func TestUsersTextCannotSteerATerminal(t *testing.T) {
	var terminal strings.Builder
	s := &screen{terminal: &terminal}
	for _, b := range []byte(ownEscape + "[1mé\x1b[31m\u009b2J\r\a\t\n") {
		if _, err := s.Write([]byte{b}); err != nil {
			t.Fatal(err)
		}
	}
	if want := "\x1b[1mé" + `\u001b[31m\u009b2J\u000d\u0007` + "\t\n"; terminal.String() != want {
		t.Errorf("got %q, want %q", terminal.String(), want)
	}
}
