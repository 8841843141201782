package lsp

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sourcegraph/jsonrpc2"
	protocol "github.com/tliron/glsp/protocol_3_16"
)

// editor is a client with one file open, in a folder of its own.
type editor struct {
	*testing.T
	conn      *jsonrpc2.Conn
	folder    string
	uri, text string
	published chan []protocol.Diagnostic
}

func open(t *testing.T, text string, others map[string]string) *editor {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	e := &editor{T: t, folder: t.TempDir(), text: text, published: make(chan []protocol.Diagnostic, 8)}
	e.uri = new(server).uriOf(filepath.Join(e.folder, "my model.thus"))
	for name, text := range others {
		e.check(os.WriteFile(filepath.Join(e.folder, name), []byte(text), 0o644))
	}
	ours, theirs := net.Pipe()
	go func() { _ = Serve(theirs, theirs, "test") }()
	e.conn = jsonrpc2.NewConn(t.Context(), jsonrpc2.NewBufferedStream(ours, jsonrpc2.VSCodeObjectCodec{}),
		jsonrpc2.HandlerWithError(func(_ context.Context, _ *jsonrpc2.Conn, request *jsonrpc2.Request) (any, error) {
			var params protocol.PublishDiagnosticsParams
			err := json.Unmarshal(*request.Params, &params)
			e.published <- params.Diagnostics
			return nil, err
		}))
	t.Cleanup(func() { _ = e.conn.Close() })
	e.check(e.conn.Call(t.Context(), "initialize", protocol.InitializeParams{}, nil))
	e.check(e.conn.Notify(t.Context(), "textDocument/didOpen",
		protocol.DidOpenTextDocumentParams{TextDocument: protocol.TextDocumentItem{URI: e.uri, Text: text}}))
	return e
}

func (e *editor) check(err error) {
	e.Helper()
	if err != nil {
		e.Fatal(err)
	}
}

// ask sends a request about the place that `|` marks in a part of the text.
func (e *editor) ask(method, place, newName string, answer any) error {
	before, after, _ := strings.Cut(place, "|")
	params := protocol.RenameParams{NewName: newName}
	params.TextDocument.URI = e.uri
	params.Position = linesOf(e.text).position(strings.Index(e.text, before+after) + len(before))
	return e.conn.Call(e.Context(), "textDocument/"+method, params, answer)
}

func (e *editor) expectMistakes(want ...string) {
	e.Helper()
	var got []string
	for _, d := range <-e.published {
		got = append(got, fmt.Sprintf("%d:%d %s", d.Range.Start.Line, d.Range.Start.Character, d.Message))
	}
	if !slices.EqualFunc(got, want, strings.HasPrefix) {
		e.Errorf("mistakes are %q, want %q", got, want)
	}
}

func TestMistakes(t *testing.T) {
	open(t, "let a = 1 +* 2\r\nprint (\"😀é\", a, zed)\r\nlet b = @\r\nuse \"bad.thus\"\r\n", map[string]string{"bad.thus": "print nope"}).
		expectMistakes("0:11 expected", "2:8 the character", "1:17 no such name `zed`", "3:4 ")
}

func TestMistakesThatOnlyBuildingShows(t *testing.T) {
	e := open(t, "find p(1..3)\nrule p(4)\nsolve", nil)
	e.expectMistakes()
	e.expectMistakes("1:")
}

func TestHover(t *testing.T) {
	e := open(t, "use queens\n# How far apart.\ndef gap(a, b) = abs(a - b) # a rule\nrule \"a rule\": gap(queen(1), 2) > 0", nil)
	for place, want := range map[string]string{
		"g|ap(queen": "def gap(a, b)\n    How far apart.", "|abs": "abs(", "que|en(1)": "find queen(", "use q|ueens": "use queens(",
		"- |b": "def gap(a, b) = abs", "ru|le \"": "rule", "# a ru|le": "", "\"a ru|le": "",
	} {
		var hover struct{ Contents protocol.MarkupContent }
		e.check(e.ask("hover", place, "", &hover))
		if got := hover.Contents.Value; !strings.HasPrefix(got, want) || want == "" && got != "" {
			t.Errorf("at %s: %q, want %q", place, got, want)
		}
	}
}

func TestDefinitionInAStandardModule(t *testing.T) {
	e := open(t, "use queens(n = 4)\nask queen(1) = 2", nil)
	for place, want := range map[string]string{"|queen(1)": "queen(", "(|n": "n = "} {
		var found []protocol.Location
		e.check(e.ask("definition", place, "", &found))
		text, err := os.ReadFile(pathOf(found[0].URI))
		e.check(err)
		if there := string(text[linesOf(string(text)).offset(found[0].Range.Start):]); !strings.HasPrefix(there, want) {
			t.Errorf("%s leads to %.20q", place, there)
		}
	}
}

func TestCompletion(t *testing.T) {
	e := open(t, "use queens as q\ntype Colour = {red}\nlet a = Colour.\nlet b = 1;\nprint q.\nlet c = 1;\nrule forall row in 1..3: ro +\nuse su", nil)
	for place, want := range map[string][2]string{
		"Colour.|": {"red", "abs"}, "q.|": {"queen", "red"}, ": ro|": {"row", "queen"}, "use su|": {"sudoku", "sum"}, "b = |1": {"Colour", "row"},
	} {
		var items []struct{ Label string }
		e.check(e.ask("completion", place, "", &items))
		offered := func(label string) bool { return slices.Contains(items, struct{ Label string }{label}) }
		if !offered(want[0]) || offered(want[1]) {
			t.Errorf("at %s: want %s and not %s in %v", place, want[0], want[1], items)
		}
	}
}

func TestRename(t *testing.T) {
	e := open(t, "use \"lib.thus\"(size = 2)\nuse queens\ntype A = {x}; type B = {x, y}\nprint (\"{size}\", queen, x = y)\nprint [size + i + j for i in 1..2 where exists j in 1..i: j > i] ; let j = 0",
		map[string]string{"lib.thus": "param size = 1\nlet area = size * size", "other.thus": "use \"lib.thus\"\nprint size", "apart.thus": "let size = 3"})
	var edit protocol.WorkspaceEdit
	e.check(e.ask("rename", "{si|ze}", "width", &edit))
	counts := map[string]int{}
	for uri, edits := range edit.Changes {
		counts[filepath.Base(pathOf(uri))] = len(edits)
	}
	if got := fmt.Sprint(counts); got != "map[lib.thus:3 my model.thus:3 other.thus:1]" {
		t.Errorf("edits: %s", got)
	}
	for _, refused := range [][3]string{
		{"{si|ze}", "area", "already declared"}, {"{si|ze}", "i", "would change"}, {"for |i", "j", "would change"}, {"{si|ze}", "for", "cannot be a name"},
		{"|queen,", "q", "belongs to <queens>"}, {"A = {|x", "z", "would change"}, {"|x = y", "z", "several types"}, {"|print (", "p", "only a name"},
	} {
		if err := e.ask("rename", refused[0], refused[1], &edit); err == nil || !strings.Contains(err.Error(), refused[2]) {
			t.Errorf("%s to %s: %v, want %q", refused[0], refused[1], err, refused[2])
		}
	}
}

func TestSymbols(t *testing.T) {
	e := open(t, "type C = {red}\nfind p(c: C)\nfor c in C { rule \"R\": p(c) }\nproblem P { var n: 0..3 = 0\naction up { n := n + 1 }\ngoal n = 3 }", nil)
	var symbols []protocol.DocumentSymbol
	e.check(e.ask("documentSymbol", "|", "", &symbols))
	var names []string
	for _, symbol := range slices.Concat(symbols, symbols[len(symbols)-1].Children) {
		names = append(names, symbol.Name)
	}
	if got := strings.Join(names, " "); got != `C red p "R" P n up` {
		t.Errorf("symbols: %s", got)
	}
}
