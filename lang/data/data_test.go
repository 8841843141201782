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

func TestCSVAsPeopleSaveIt(t *testing.T) {
	const want = `[{"name":"Ada, A","hours":7.5,"senior":true},{"name":"Bé","hours":1200,"senior":null}]`
	for _, text := range []string{
		"name,hours,senior\n\"Ada, A\",7.5,true\nBé,1200,\n",
		"name;hours;senior\nAda, A;7,5;TRUE\nBé;1.200;",
		"name\thours\tsenior\nAda, A\t7.5\tTrue\nBé\t1,200\tN/A\n",
		"sep=|\nname|hours|senior\nAda, A|7.5|true\nBé|1 200|\n",
		" name , hours\u00a0, senior\n\n \"Ada, A\", 7.5 ,true\n,,\nBé,1200,\n,,\n",
		",name,,hours,senior,\n,\"Ada, A\",,7.5,true,\n,Bé,,1200,,\n",
		"Rota for March,,\n,,\nname,hours,senior\n\"Ada, A\",7.5,true\nBé,1200,\n",
		"Rota, March\nDraft\nname;hours;senior\nAda, A;7,5;true\nBé;1200;\n",
	} {
		check(t, CSV, [][2]string{{text, want}})
	}
}

func TestCSVColumns(t *testing.T) {
	check(t, CSV, [][2]string{
		{"a,b\n", `[]`},
		{"zip\n01234\n99999", `[{"zip":"01234"},{"zip":"99999"}]`},
		{"a,b\n1,NA\nx,y", `[{"a":"1","b":"NA"},{"a":"x","b":"y"}]`},
		{"a,b\n−3,1e3\n+4,.5", `[{"a":-3,"b":1000.0},{"a":4,"b":0.5}]`},
		{"a,b,c\n(3),１２,(1)\n4,5-,(2)", `[{"a":-3,"b":12,"c":"(1)"},{"a":4,"b":-5,"c":"(2)"}]`},
		{"a,b\nx,1\ny,2\nTotal Energies,9", `[{"a":"x","b":1},`},
		{"a,b\n1.250,inf", `[{"a":1.25,"b":"inf"}]`},
		{"a;b\n1,250;0,5", `[{"a":1.25,"b":0.5}]`},
		{"who,can\nAda,x;y\nBen,y;z", `[{"who":"Ada","can":"x;y"},`},
		{",A,B\nA,0,1", `[{"":"A","A":0,"B":1}]`},
		{"a,b\n\"x\ny\",2024-01-02", `[{"a":"x\ny","b":"2024-01-02"}]`},
	})
}

func TestCSVRefusesToGuess(t *testing.T) {
	check(t, CSV, [][2]string{
		{"\n,,\n", "f:1:1: this file is empty"},
		{"1,2\n3,4", "f:1:1: this line holds data"},
		{"a,a\n1,2", `f:1:1: two columns are named "a"`},
		{"a,b\n1,2\n3", "f:3:1: this row has only 1 of the 2 cells"},
		{"a,b\n1,2,5", "f:2:1: this row has a cell in a column that line 1 does not name"},
		{"Ward 7;Jan;;\nName;Mo;Tu;We\nA;L;;", "f:1:1: this line names fewer columns than line 2 fills; if it is a title"},
		{"a,b\n1,2\na,b", "f:3:1: this row repeats the header"},
		{"a,b\n,kg\nx,1\ny,2", "f:2:1: this row seems to hold units"},
		{"a,b\nx,1\ny,2\nTotal,3", "f:4:1: this row holds the totals"},
		{"a,b\nx,1\ny,#REF!\nz,3", "f:3:1: `#REF!` is a spreadsheet's error"},
		{"price\n1,5\n2,5", "f:1:1: this line has one cell"},
		{"a;b\nx;1,234", "f:2:1: `1,234` could be 1234 or 1.234"},
		{"a,b\nx,\"1,2\"", "f:2:1: `1,2` could be a number with a decimal comma, or a list"},
		{"a;b\nx;1.5\ny;1,5", "f:3:1: `1,5` has a decimal comma, but"},
		{"a,b\n\"x,1\ny,2", "f:2:1: a quoted cell in this row is never closed"},
		{"a,b\n5\" disk,1", "f:2:1: a cell that holds a quote"},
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
		for _, read := range []reader{JSON, JSONLines, CSV} {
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
		if _, err := CSV(file); err != nil {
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
