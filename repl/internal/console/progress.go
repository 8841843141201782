package console

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
)

// progress is a bar on the last line of a terminal.
type progress struct {
	enabled bool

	mutex      sync.Mutex
	task       string
	done       int
	began      time.Time // of the task
	drawn      time.Time
	bar        *progressbar.ProgressBar
	isOnScreen bool
}

// Progress shows how far a task has come, once it has taken a while. A total of 0 is not known.
func (c *Console) Progress(task string, done, total int) {
	p := c.progress
	if !p.enabled {
		return
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	now := time.Now()
	if task != p.task || done < p.done {
		p.erase()
		p.task, p.began, p.bar = task, now, nil
	}
	p.done = done
	if now.Sub(p.began) >= barDelay && now.Sub(p.drawn) >= redrawInterval {
		p.drawn = now
		p.draw(done, total)
	}
}

// idle takes the bar away, and forgets its task.
func (p *progress) idle() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.erase()
	p.task = ""
}

func (p *progress) draw(done, total int) {
	if total <= done { // a spinner; a full bar would count as finished for good
		total = -1
	}
	if p.bar == nil || p.bar.GetMax() != total && total > 0 {
		p.bar = progressbar.NewOptions(total,
			progressbar.OptionSetWriter(io.Discard), // so that erase knows all that is on the screen
			progressbar.OptionSetDescription(p.task),
			progressbar.OptionSetWidth(20),
			progressbar.OptionShowCount(),
			progressbar.OptionSetPredictTime(false),
			progressbar.OptionSetElapsedTime(false),
			progressbar.OptionSetSpinnerChangeInterval(0))
	}
	_ = p.bar.Set(done)
	fmt.Fprint(os.Stderr, p.bar.String(), eraseRest)
	p.isOnScreen = true
}

const eraseRest = "\x1b[K"

func (p *progress) erase() {
	if p.isOnScreen {
		fmt.Fprint(os.Stderr, "\r", eraseRest)
		p.isOnScreen = false
	}
}

// barEraser is a stream that shares the screen with a bar.
type barEraser struct {
	bar    *progress
	stream io.Writer
}

func (b barEraser) Write(text []byte) (int, error) {
	b.bar.mutex.Lock()
	b.bar.erase()
	b.bar.mutex.Unlock()
	return b.stream.Write(text)
}
