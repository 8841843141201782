package result

import (
	"slices"

	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/prose"
)

// Excerpt keeps the first items of a long run, an even sample of the rest, and the last.
type Excerpt[T any] struct {
	first, sample []T
	last          T
	count, stride int
}

const excerptStart, excerptSample = 20, 20

// Add takes the next item.
func (e *Excerpt[T]) Add(item T) {
	e.count++
	e.last, e.stride = item, max(e.stride, 1)
	switch later := e.count - excerptStart; {
	case later <= 0:
		e.first = append(e.first, item)
	case later%e.stride == 0:
		e.sample = append(e.sample, item)
	}
	if len(e.sample) == excerptSample {
		for i := range excerptSample / 2 {
			e.sample[i] = e.sample[2*i+1]
		}
		e.sample, e.stride = e.sample[:excerptSample/2], 2*e.stride
	}
}

// Tabulate adds the kept items to a working, with a note if there were more.
func (e *Excerpt[T]) Tabulate(w *Working, headings []string, row func(T) []string) {
	items := slices.Concat(e.first, e.sample)
	if e.stride > 1 && (e.count-excerptStart)%e.stride != 0 {
		items = append(items, e.last)
	}
	var rows [][]string
	for i, item := range items {
		if i == excerptStart && e.stride > 1 {
			rows = append(rows, []string{"⋮"})
		}
		rows = append(rows, row(item))
	}
	if len(rows) > 0 {
		w.HeadedTable(headings, rows)
	}
	if e.stride > 1 {
		w.NoteCut("Of " + value.Plural(e.count, "line") + ", one in " + prose.Whole(e.stride) + " is shown after the first " + prose.Whole(excerptStart) + ".")
	}
}
