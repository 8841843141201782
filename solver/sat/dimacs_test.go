package sat

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func rewritten(t *testing.T, d *DIMACS) string {
	t.Helper()
	var text strings.Builder
	if err := WriteDIMACS(&text, d.Vars, &d.CNF, d.Names); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestDIMACSAsPeopleSaveIt(t *testing.T) {
	const clean = "p cnf 3 2\n1 -2 0\n2 3 0\n"
	for name, text := range map[string]string{
		"clean":           clean,
		"SATLIB trailer":  "c made by hand\nc\np cnf 3  2 \n 1 -2 0\n2 3 0\n%\n0\n\n",
		"Windows":         "\uFEFFp cnf 3 2\r\n1 -2 0\r\n2 3 0\r\n",
		"old Macintosh":   "c note\rp cnf 3 2\r1 -2 0\r2 3 0\r",
		"across lines":    "p cnf 3 2\n1\nc between\n-2\n0 2 3\n\n0",
		"odd spaces":      "p\tcnf 3 2\n1\u00a0-2\t0\n+2 003 0",
		"no header":       "1 -2 0\n2 3 0\n",
		"closing comment": "p cnf 3 2\n1 -2 0 c first\n2 3 0\nc 99 is no variable\n",
	} {
		d, err := ParseDIMACS(text)
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := rewritten(t, d); got != clean {
			t.Errorf("%s: read as %q", name, got)
		}
	}
}

func TestDIMACSKeepsNamesAndPlaces(t *testing.T) {
	const text = "c 2  pit(1, 2) \r\nc about 2\np cnf 4 3\n 1\n-2 0  0 2 0"
	d, err := ParseDIMACS(text)
	if err != nil {
		t.Fatal(err)
	}
	var clauses []string
	for _, span := range d.Spans {
		clauses = append(clauses, text[span.Start:span.End])
	}
	if diff := cmp.Diff([]string{"1\n-2 0", "0", "2 0"}, clauses); diff != "" {
		t.Error(diff)
	}
	d.Names[0] = "two\nlines"
	if diff := cmp.Diff("c 1 two\\nlines\nc 2 pit(1, 2)\np cnf 4 3\n1 -2 0\n0\n2 0\n", rewritten(t, d)); diff != "" {
		t.Error(diff)
	}
}

func TestDIMACSMistakes(t *testing.T) {
	for _, c := range []struct{ text, at, cause string }{
		{"c nothing\n", "", "no formula"},
		{"p cnf 2 1\n1 x2 0", "x2", "whole number"},
		{"1, 2 0", "1,", "whole number"},
		{"p cnf 2 1\n1 -3 0", "-3", "count of variables is 2"},
		{"p cnf 2 2\n1 0", "p cnf 2 2", "file has 1"},
		{"p cnf 2 2\n1 0\n-1", "-1", "no closing 0, so the file may be cut short"},
		{"p cnf 2 1\n1 0 2 0", "p cnf 2 1", "file has 2"},
		{"p wcnf 2 1\n1 0", "p wcnf 2 1", "must read"},
		{"p cnf -2 1\n1 0", "p cnf -2 1", "must read"},
		{"1 0\np cnf 1 1", "p cnf 1 1", "before the clauses"},
		{"p cnf 99999999999999999999 1", "p cnf 99999999999999999999 1", "limit"},
		{"p cnf 1 99999999999", "p cnf 1 99999999999", "more clauses"},
		{"1 -99999999999999999999 0", "-99999999999999999999", "limit"},
	} {
		_, err := ParseDIMACS(c.text)
		mistake, ok := errors.AsType[*DIMACSError](err)
		if !ok || c.text[mistake.Start:mistake.End] != c.at || !strings.Contains(mistake.Message, c.cause) ||
			mistake.OverLimit != (c.cause == "limit") {
			t.Errorf("%q: got %#v, want %q at %q", c.text, err, c.cause, c.at)
		}
	}
}

func FuzzDIMACS(f *testing.F) {
	f.Add("c 1 rain\np cnf 2 2\n1 -2 0\n2 0\n%\n0\n")
	f.Add("\uFEFF1 2\r\n0 -0 \xff")
	f.Fuzz(func(t *testing.T, text string) {
		d, err := ParseDIMACS(text)
		if err != nil {
			if at, ok := errors.AsType[*DIMACSError](err); !ok || at.Start < 0 || at.Start > at.End || at.End > len(text) {
				t.Fatalf("%#v has no place in the text", err)
			}
			return
		}
		if len(d.Spans) != d.CNF.Len() || d.CNF.Vars() > d.Vars {
			t.Fatalf("%+v does not fit together", d)
		}
		written := rewritten(t, d)
		if again, err := ParseDIMACS(written); err != nil || rewritten(t, again) != written {
			t.Fatalf("%q does not read back: %v", written, err)
		}
	})
}

func TestShownVariables(t *testing.T) {
	var written strings.Builder
	if err := WriteShown(&written, []Var{0, 2}); err != nil {
		t.Fatal(err)
	}
	for comments, want := range map[string][]Var{
		written.String():           {0, 2},
		"c ind 3 0\nc ind 2 3 0\n": {1, 2},
		"c p show 0\n":             {},
		"c indices start at 0\n":   nil,
	} {
		d, err := ParseDIMACS(comments + "p cnf 3 1\n1 2 3 0\n")
		if err != nil || !slices.Equal(d.Shown, want) || (d.Shown == nil) != (want == nil) {
			t.Errorf("%q: got %v, %v", comments, d, err)
		}
	}
}
