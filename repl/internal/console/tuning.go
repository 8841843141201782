package console

import "time"

const (
	barDelay        = 400 * time.Millisecond // work that ends sooner shows no progress bar
	redrawInterval  = 80 * time.Millisecond  // often enough for the bar to look smooth
	outputAfterStop = 1 << 20                // bytes, which is room for the best answer so far
	pageHead        = 1 << 16                // bytes, which hold a page's styles and heading
)
