package workbench

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"path"

	"github.com/thus-lang/thus/examples"
	"github.com/thus-lang/thus/repl/internal/session"
)

func (e *Engine) optionsFor(model Model) session.Options {
	options, readable := e.Options, modelFiles{picked: model.Files}
	if model.Home == InFolder && e.Folder != nil {
		readable.home = e.Folder
	} else if options.Set, options.Data = nil, nil; model.Home == InGallery {
		readable.home = examples.Files
	}
	options.Progress, options.WriteFile, options.Files = e.progress, nil, readable
	return options
}

// modelFiles is all that a model can read. One that was typed, pasted or sent in a link has no home.
type modelFiles struct {
	picked []File
	home   fs.FS
}

func (m modelFiles) Open(name string) (fs.File, error) {
	for _, file := range m.picked {
		if file.Name == path.Base(name) {
			return pickedFile{io.NopCloser(bytes.NewReader(file.Content))}, nil
		}
	}
	if m.home == nil {
		return nil, errors.New("this model has no folder; pick the file with Add data, or save the model and open it with `thus web FILE`")
	}
	return m.home.Open(name)
}

type pickedFile struct{ io.ReadCloser }

func (pickedFile) Stat() (fs.FileInfo, error) { return nil, errors.ErrUnsupported }
