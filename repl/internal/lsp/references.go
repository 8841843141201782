package lsp

import (
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
)

// mentions is where one file declares or uses a name.
type mentions struct {
	*analysis
	found []*syntax.Name
}

func (s *server) references(_ *glsp.Context, params *protocol.ReferenceParams) (locations []protocol.Location, err error) {
	d, offset, err := s.at(params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	for _, declared := range declarations(d.nameAt(offset)) {
		for _, file := range mentionsOf(declared, s.filesThatMayUse(d, declared)) {
			for _, name := range file.found {
				if params.Context.IncludeDeclaration || name.Binding.Name != name {
					locations = append(locations, protocol.Location{URI: s.uriOf(file.file.Name), Range: file.lines.rangeOf(name.Span)})
				}
			}
		}
	}
	return locations, nil
}

// filesThatMayUse gives the open documents and, for a name that other files can reach, the models of the project.
func (s *server) filesThatMayUse(d *document, declared *syntax.Name) overlay {
	files := s.files()
	if declared.Binding.Local {
		return files
	}
	add := func(path string) {
		if _, open := files[path]; !open {
			if text, err := readAsEditor(path); err == nil && strings.Contains(text, declared.Source()) {
				files[path] = text
			}
		}
	}
	add(declared.File.Name)
	folder := filepath.Dir(d.file.Name)
	beside, _ := fs.Glob(os.DirFS(folder), "*.thus") // the pattern is sound
	for _, name := range beside {
		add(filepath.Join(folder, name))
	}
	_ = filepath.WalkDir(s.root, func(path string, entry fs.DirEntry, err error) error { // what cannot be read cannot be edited either
		switch {
		case err != nil, path != s.root && entry.IsDir() && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case filepath.Ext(path) == ".thus":
			add(path)
		}
		return nil
	})
	return files
}

// readAsEditor leaves accents as they are, so that positions are the editor's.
func readAsEditor(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	text, err := io.ReadAll(io.LimitReader(source.Decode(file), source.MaxFileSize))
	return lineEnds.Replace(string(text)), err
}

func mentionsOf(declared *syntax.Name, files overlay) (all []mentions) {
	wanted := identify(declared)
	for _, path := range slices.Sorted(maps.Keys(files)) {
		file := mentions{analysis: analyse(path, files)}
		for _, name := range file.names {
			if name.Text == declared.Text && slices.ContainsFunc(declarations(name), func(d *syntax.Name) bool { return identify(d) == wanted }) {
				file.found = append(file.found, name)
			}
		}
		if file.found != nil {
			all = append(all, file)
		}
	}
	return all
}

// identity tells a declaration in any reading of its file, also after a name has changed its length.
type identity struct {
	path        string
	line, words int // that come before it on that line
}

func identify(declared *syntax.Name) identity {
	before := declared.File.Text[:declared.Start]
	line, _ := declared.LineColumn()
	return identity{declared.File.Name, line, len(wordsIn(before[strings.LastIndexByte(before, '\n')+1:]))}
}
