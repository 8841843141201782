package data

import (
	"errors"
	"strings"
	"testing"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/value"
)

type reader func(*source.File) (value.Value, error)

// outcome is what read makes of text: JSON, or the first line of an error.
func outcome(t *testing.T, read reader, text string) string {
	t.Helper()
	v, err := read(source.NewFile("f", text))
	if err != nil {
		first, _, _ := strings.Cut(err.Error(), "\n")
		return first
	}
	written, err := ToJSON(v)
	if err != nil {
		t.Fatal(err)
	}
	return string(written)
}

// check takes pairs of an input and the start of its outcome.
func check(t *testing.T, read reader, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		if got := outcome(t, read, c[0]); !strings.HasPrefix(got, c[1]) {
			t.Errorf("%.80q\n got %s\nwant %s", c[0], got, c[1])
		}
	}
}

func TestJSON(t *testing.T) {
	check(t, JSON, [][2]string{
		{` {"z": 1, "a": [true, null, 2.0, -1e3], "m": {}} `, `{"z":1,"a":[true,null,2.0,-1000.0],"m":{}}`},
		{`[9007199254740993, 123456789012345678901234567890]`, `[9007199254740993,123456789012345678901234567890]`},
		{`"\u00e9\"<\\"`, `"é\"<\\"`},
		{`7`, `7`},
		{"", "f:1:1: the JSON ends here"},
		{"[1,\n 2\n", "f:2:3: the JSON ends here"},
		{"[1,\n]", "f:2:1: this is not valid JSON: no comma"},
		{`{a: 1}`, "f:1:2: this is not valid JSON: texts and keys"},
		{"{}\n{}", "f:2:1: this is not valid JSON: a second value"},
		{"[1,\u00a02]", "f:1:4: this is not valid JSON: this is a no-break"},
		{`{"a": 1, "a": 2}`, `f:1:10: the key "a" is in this object twice`},
		{`1e999`, "f:1:1: overflow"},
		{strings.Repeat("[", 1_000_000), "f:1:10001: this JSON is nested too deeply"},
		{strings.Repeat("[", 2000) + strings.Repeat("]", 2000), "f:1:1002: this JSON is nested too deeply"},
	})
	check(t, JSONLines, [][2]string{
		{"{\"a\": 1}\n\n2\n[3]", `[{"a":1},2,[3]]`},
		{"1\n[2 3]\n", "f:2:4: this is not valid JSON"},
	})
}

func TestToJSON(t *testing.T) {
	red := &value.Member{Name: "red", Type: &value.Type{Name: "Colour"}}
	entries := value.NewMap()
	entries.Put(value.Tuple{value.Int(1), value.Text("a")}, value.NewSet(red))
	entries.Put(red, value.Tuple{value.Text("<b>&")})
	got, err := ToJSON(entries)
	if want := `{"(1, \"a\")":["red"],"red":["<b>&"]}`; err != nil || string(got) != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}

	vast, _ := value.NewRange(1, 1e12)
	_, err = ToJSON(vast)
	if refusal, ok := errors.AsType[*source.Error](err); !ok || refusal.Fault != source.OverLimit {
		t.Errorf("a vast range gave %v", err)
	}
}

// Any text gives a value that can be written and read again, or an error that can be shown.
func FuzzReaders(f *testing.F) {
	for _, seed := range []string{`{"a": [1, 2.5, "\n"]}`, "T x\n\na;b\n1,5;\"x\"\n", "sep=,\n,a\n1,2"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, read := range []reader{JSON, JSONLines, csvWith("")} {
			got := outcome(t, read, strings.ToValidUTF8(text, ""))
			if !strings.HasPrefix(got, "f:") && outcome(t, JSON, got) != got {
				t.Errorf("%s does not read back", got)
			}
		}
	})
}

func BenchmarkCSV(b *testing.B) {
	file := source.NewFile("edges", "from,to,km\n"+strings.Repeat("n1234,98765,12.5\n", 100_000))
	b.SetBytes(int64(len(file.Text)))
	for b.Loop() {
		if _, err := CSV(file, nil); err != nil {
			b.Fatal(err)
		}
	}
}

func TestJSONNamesWhatOtherProgramsWrite(t *testing.T) {
	check(t, JSONLines, [][2]string{
		{"[\n{}\n]", "f:1:1: a .jsonl file has one whole value on each line"},
		{"[NaN]", "f:1:2: this is not valid JSON: JSON has no NaN"},
		{"```json\n{}\n```", "f:1:1: this is not valid JSON: delete the Markdown fence"},
	})
}
