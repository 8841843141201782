package web

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"net/http"
	"os"
	"strings"
	"sync"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/repl/internal/console"
)

// file is the one file that the workbench may write.
type file struct {
	path   string
	saving sync.Mutex
}

// content is a file's text. To save it, the page adds the text that it last saw there.
type content struct {
	Text string `json:"text"`
	Base string `json:"base,omitempty"`
}

// read takes a file that does not exist as empty.
func (f *file) read() (string, error) {
	if _, err := os.Stat(f.path); errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	opened, err := source.Open(f.path)
	if err != nil {
		return "", err
	}
	return opened.Text, nil
}

func (f *file) get(w http.ResponseWriter, _ *http.Request) {
	text, err := f.read()
	if err != nil {
		http.Error(w, err.Error(), http.StatusUnprocessableEntity)
		return
	}
	writeJSON(w, http.StatusOK, content{Text: text})
}

// put saves the page's text, unless someone else has changed the file. Either way it gives what the file now holds.
func (f *file) put(w http.ResponseWriter, r *http.Request) {
	var wanted content
	if err := json.NewDecoder(r.Body).Decode(&wanted); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	f.saving.Lock()
	defer f.saving.Unlock()
	text, err := f.read()
	if err == nil && text != wanted.Base {
		writeJSON(w, http.StatusConflict, content{Text: text})
		return
	}
	if err == nil {
		err = console.WriteFile(f.path, []byte(f.withItsLineEnds(wanted.Text)))
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusUnprocessableEntity)
		return
	}
	f.get(w, r)
}

func (f *file) withItsLineEnds(text string) string {
	if old, _ := os.ReadFile(f.path); bytes.Contains(old, []byte("\r\n")) {
		return strings.ReplaceAll(text, "\n", "\r\n")
	}
	return text
}

// Confined is the files under a folder. No path and no link leads out of it.
func Confined(folder *os.Root) fs.FS { return confined{folder.FS()} }

type confined struct{ fs.FS }

func (c confined) Open(path string) (fs.File, error) {
	if !fs.ValidPath(path) {
		return nil, errors.New("the workbench reads only under the folder of the file that it was given")
	}
	return c.FS.Open(path)
}
