package lsp

import (
	"crypto/sha256"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf16"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/repl/internal/console"
)

// lines turns offsets in bytes into the protocol's positions, which count UTF-16 units in a line, and back.
type lines struct {
	text   string
	starts []int
}

func linesOf(text string) lines {
	starts := []int{0}
	for line := range strings.Lines(text) {
		if strings.HasSuffix(line, "\n") {
			starts = append(starts, starts[len(starts)-1]+len(line))
		}
	}
	return lines{text, starts}
}

func (l lines) position(offset int) protocol.Position {
	next, _ := slices.BinarySearch(l.starts, offset+1)
	units := 0
	for _, r := range l.text[l.starts[next-1]:offset] {
		units += utf16.RuneLen(r)
	}
	return protocol.Position{Line: protocol.UInteger(next - 1), Character: protocol.UInteger(units)}
}

// offset takes a position past the end of a line, or of the text, for that end.
func (l lines) offset(position protocol.Position) int {
	if int(position.Line) >= len(l.starts) {
		return len(l.text)
	}
	start, units := l.starts[position.Line], int(position.Character)
	for at, r := range l.text[start:] {
		if units -= utf16.RuneLen(r); units < 0 || r == '\n' {
			return start + at
		}
	}
	return len(l.text)
}

func (l lines) rangeOf(span source.Span) protocol.Range {
	return protocol.Range{Start: l.position(int(span.Start)), End: l.position(int(span.End))}
}

// locate gives a place in any file.
func (s *server) locate(span source.Span) (protocol.Location, error) {
	path, err := span.File.Name, error(nil)
	if isStandard(span.File) {
		path, err = unpack(span.File)
	}
	return protocol.Location{URI: s.uriOf(path), Range: linesOf(span.File.Text).rangeOf(span)}, err
}

func isStandard(file *source.File) bool { return strings.HasPrefix(file.Name, "<") }

// unpack writes a standard module to the user's cache, since an editor can open only files.
func unpack(module *source.File) (path string, err error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	folder := filepath.Join(cache, "thus", fmt.Sprintf("%.6x", sha256.Sum256([]byte(module.Text))))
	path = filepath.Join(folder, strings.Trim(module.Name, "<>")+".thus")
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return "", err
	}
	if err := console.WriteFile(path, []byte(module.Text)); err != nil {
		return "", err
	}
	return path, os.Chmod(path, 0o444) // an edit there would change nothing
}

// pathOf gives the file that a URI names. A text that was never saved goes by its URI.
func pathOf(uri protocol.DocumentUri) string {
	parsed, err := url.Parse(uri)
	if err != nil || parsed.Scheme != "file" {
		return uri
	}
	if rest := strings.TrimPrefix(parsed.Path, "/"); filepath.VolumeName(rest) != "" { // "/C:/models"
		return filepath.Clean(rest)
	}
	return filepath.Clean(parsed.Path)
}

// uriOf keeps the editor's own spelling for a file that it has open.
func (s *server) uriOf(path string) protocol.DocumentUri {
	for uri, d := range s.documents {
		if d.file.Name == path {
			return uri
		}
	}
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}
