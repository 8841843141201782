package workbench

import (
	"bufio"
	"context"
	"io"
	"time"
)

// StopLine is the line that stops the request before it.
const StopLine = "stop\n"

// Serve answers each line of in, with a line of out for each message, until in ends.
// A request may take as long as limit, unless that is 0.
func (e *Engine) Serve(in io.Reader, out io.Writer, limit time.Duration) {
	lines := bufio.NewReader(in)
	stop, idle := context.CancelFunc(func() {}), make(chan struct{}, 1)
	defer func() { stop() }()
	for idle <- (struct{}{}); ; {
		line, err := lines.ReadBytes('\n')
		if err != nil {
			return
		}
		if string(line) == StopLine {
			stop()
			continue
		}
		<-idle
		ctx, cancel := within(limit)
		stop = cancel
		go func() {
			defer func() { cancel(); idle <- struct{}{} }()
			// If no one reads, in ends too.
			e.Answer(ctx, line, func(message []byte) { _, _ = out.Write(append(message, '\n')) })
		}()
	}
}

func within(limit time.Duration) (context.Context, context.CancelFunc) {
	if limit > 0 {
		return context.WithTimeout(context.Background(), limit)
	}
	return context.WithCancel(context.Background())
}
