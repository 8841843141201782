// Package workbench is the engine behind the workbench's page. The page sends it a Request as
// JSON and reads Messages back, whether it runs as a process of `thus web` or as WebAssembly.
package workbench

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"sync"
	"time"

	"github.com/thus-lang/thus/repl/internal/page"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/repl/internal/session"
)

// progressInterval is the least time between two messages of progress.
const progressInterval = 150 * time.Millisecond

// Engine answers one request at a time. It keeps the last one's session, which only saves time.
type Engine struct {
	// Options has the limits of every session, and the params of a model InFolder.
	Options session.Options
	// Folder is the home of such a model, if there is one.
	Folder fs.FS

	bench *bench

	sending  sync.Mutex // progress may come from another goroutine
	send     func([]byte)
	lastSent time.Time
}

// Answer reads a Request, and sends Messages until the Reply.
func (e *Engine) Answer(ctx context.Context, encoded []byte, send func(message []byte)) {
	e.send, e.lastSent = send, time.Now()
	var request Request
	var reply Reply
	err := json.Unmarshal(encoded, &request)
	if err == nil {
		err = e.guarded(ctx, request, &reply)
	}
	reply.fail(err, request.Model)
	e.post(Message{Reply: &reply})
}

// guarded keeps a fault in Thus from ending the engine.
func (e *Engine) guarded(ctx context.Context, request Request, reply *Reply) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			e.bench, err = nil, fmt.Errorf("internal error: %v\n  This is a bug in Thus, not in your model. Please report it, with the model", cause)
		}
	}()
	switch request.Method {
	case List:
		reply.Library, err = library()
	case Import:
		reply.Model, err = imported(request.Text)
	case Generate:
		reply.Model, err = e.generate(ctx, request)
	case Check:
		reply.Outline, err = e.check(ctx, request.Model)
	case Run:
		err = e.run(ctx, request.Model)
	default:
		err = e.onBench(ctx, request, reply)
	}
	return err
}

func (e *Engine) check(ctx context.Context, model Model) (*result.Outline, error) {
	file, err := model.file()
	if err != nil {
		return nil, err
	}
	s := session.New(e.optionsFor(model))
	if err := s.Check(ctx, file); err != nil {
		return nil, err
	}
	return new(s.Outline()), nil
}

// run always starts afresh, since a file that the model reads may have changed.
func (e *Engine) run(ctx context.Context, model Model) error {
	b := e.emptyBench(model)
	shown := e.newPage(b)
	defer shown.flush()
	e.bench = nil
	if err := b.run(ctx, shown); err != nil {
		return err
	}
	e.bench = b
	return nil
}

func (e *Engine) onBench(ctx context.Context, request Request, reply *Reply) error {
	b, err := e.benchFor(ctx, request)
	if err != nil {
		return err
	}
	switch request.Method {
	case Ask, Consult, Evaluate:
		reply.Record, err = e.ask(ctx, b, request)
	case Sheet:
		reply.Sheet = page.SheetOf(b.Sheet())
	case Position:
		reply.Sheet = page.SheetOf(&result.Sheet{Known: b.Known()})
	case Form:
		reply.Form, err = b.Form(ctx)
	case Look, Move, Advance, Advise, Justify:
		reply.Table, err = e.play(ctx, b, request)
	default:
		err = fmt.Errorf("there is no method %q", request.Method)
	}
	return err
}

func (e *Engine) ask(ctx context.Context, b *bench, request Request) (*result.Value, error) {
	output := result.Discard
	if request.Method != Evaluate {
		shown := e.newPage(b)
		defer shown.flush()
		output = shown
	}
	before := len(b.steps)
	if err := b.take(ctx, step{typedName, Asked{request.Text, request.About}, linesIn(request.History)}, output); err != nil {
		return nil, err
	}
	if request.Method == Ask {
		return nil, nil
	}
	defer b.rewind(before)
	return &result.Value{Value: b.It()}, nil
}

func (e *Engine) post(message Message) {
	encoded, err := json.Marshal(message)
	if err != nil {
		var failed Reply
		failed.fail(err, Model{})
		encoded, _ = json.Marshal(Message{Reply: &failed}) // it holds only texts
	}
	e.sending.Lock()
	defer e.sending.Unlock()
	e.send(encoded)
}

func (e *Engine) progress(task string, done, total int) {
	if time.Since(e.lastSent) > progressInterval {
		e.lastSent = time.Now()
		e.post(Message{Progress: &Progress{task, done, total}})
	}
}
