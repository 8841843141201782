package web

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/thus-lang/thus/repl/internal/workbench"
)

const (
	// mostEngines is how many are kept when they have nothing to do. A page uses up to three.
	mostEngines = 6
	// grace is how long an engine that was told to stop has, to send the best that it had found.
	grace = 400 * time.Millisecond
)

// engines has an engine for each name that a page has used lately, the latest last.
type engines struct {
	command func() *exec.Cmd

	mutex sync.Mutex
	all   []*engine
}

// engine is a process that is started when it is needed, and again after it has ended.
type engine struct {
	name string
	// calls counts those that are running or waiting, and cancel stops the one that runs. The mutex of engines guards both.
	calls  int
	cancel context.CancelFunc

	turn    sync.Mutex // guards the rest
	process *exec.Cmd
	in      io.Writer
	out     *bufio.Reader
	log     bytes.Buffer
}

func (es *engines) locked(work func()) {
	es.mutex.Lock()
	defer es.mutex.Unlock()
	work()
}

// acquire finds or adds an engine, and ends those that have been idle longest.
func (es *engines) acquire(name string) (e *engine) {
	es.locked(func() {
		e = &engine{name: name}
		if i := slices.IndexFunc(es.all, func(other *engine) bool { return other.name == name }); i >= 0 {
			e = es.all[i]
		}
		e.calls++
		spare := len(es.all) - mostEngines
		es.all = append(slices.DeleteFunc(es.all, func(other *engine) bool {
			if spare < 0 || other.calls > 0 {
				return other == e
			}
			spare--
			other.end()
			return true
		}), e)
	})
	return e
}

func (es *engines) call(w http.ResponseWriter, r *http.Request) {
	var request bytes.Buffer
	body, err := io.ReadAll(r.Body)
	if err = cmp.Or(err, json.Compact(&request, body)); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	e := es.acquire(r.PathValue("engine"))
	defer es.locked(func() { e.calls-- })
	e.turn.Lock()
	defer e.turn.Unlock()
	es.locked(func() { e.cancel = cancel })

	w.Header().Set("Content-Type", "application/x-ndjson")
	if err = e.start(es.command); err == nil {
		err = e.relay(ctx, append(request.Bytes(), '\n'), w)
	}
	if err != nil {
		_ = json.NewEncoder(w).Encode(workbench.Message{Reply: e.lastWords(ctx, err)}) // the page may have gone
	}
}

func (es *engines) stop(_ http.ResponseWriter, r *http.Request) {
	es.locked(func() {
		for _, e := range es.all {
			if e.name == r.PathValue("engine") && e.cancel != nil {
				e.cancel()
			}
		}
	})
}

// close is for when the server has closed, which stops every call.
func (es *engines) close() {
	var all []*engine
	es.locked(func() { all, es.all = es.all, nil })
	for _, e := range all {
		e.turn.Lock()
		e.end()
		e.turn.Unlock()
	}
}

func (e *engine) start(command func() *exec.Cmd) error {
	if e.process != nil {
		return nil
	}
	e.log.Reset()
	process := command()
	process.Stderr = &e.log
	in, inErr := process.StdinPipe()
	out, outErr := process.StdoutPipe()
	if err := cmp.Or(inErr, outErr, process.Start()); err != nil {
		return err
	}
	e.process, e.in, e.out = process, in, bufio.NewReader(out)
	return nil
}

// relay passes a request in and its messages out. Once ctx ends, the engine has a moment to reply before it is ended.
func (e *engine) relay(ctx context.Context, request []byte, w http.ResponseWriter) error {
	if _, err := e.in.Write(request); err != nil {
		return err
	}
	replied, watched := make(chan struct{}), make(chan struct{})
	defer func() { close(replied); <-watched }()
	go func() {
		defer close(watched)
		select {
		case <-replied:
			return
		case <-ctx.Done():
			_, _ = io.WriteString(e.in, workbench.StopLine) // it may have ended already
		}
		select {
		case <-replied:
		case <-time.After(grace):
			_ = e.process.Process.Kill()
		}
	}()
	for {
		message, err := e.out.ReadBytes('\n')
		if err != nil {
			return err
		}
		// Even if the page has gone, the engine has to be read up to its reply.
		_, _ = w.Write(message)
		if bytes.HasPrefix(message, []byte(`{"reply":`)) {
			return nil
		}
		_ = http.NewResponseController(w).Flush()
	}
}

// lastWords ends an engine that has failed, and makes the reply that it owed.
func (e *engine) lastWords(ctx context.Context, cause error) *workbench.Reply {
	if e.end(); ctx.Err() != nil {
		return &workbench.Reply{Stopped: true}
	}
	said, _, _ := strings.Cut(e.log.String(), "\n")
	text := "the engine had to end: " + cmp.Or(said, cause.Error())
	return &workbench.Reply{Mistakes: []workbench.Mistake{{Message: text, Text: text}}}
}

func (e *engine) end() {
	if e.process != nil {
		_ = e.process.Process.Kill() // it may have ended already
		_ = e.process.Wait()
		e.process = nil
	}
}
