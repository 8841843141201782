package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/mattn/go-runewidth"
)

// A table is rows of cells, the first row being the headings.
type table [][]string

func (t *table) add(cells ...string) { *t = append(*t, cells) }

// print aligns the first column to the left and the figures to the right.
func (t table) print() {
	widths := map[int]int{}
	for _, row := range t {
		for i, cell := range row {
			widths[i] = max(widths[i], runewidth.StringWidth(cell))
		}
	}
	for _, row := range t {
		line := runewidth.FillRight(row[0], widths[0])
		for i := 1; i < len(row); i++ {
			line += "  " + runewidth.FillLeft(row[i], widths[i])
		}
		fmt.Println(strings.TrimRight(line, " "))
	}
	fmt.Println()
}

func seconds(d time.Duration) string { return fmt.Sprintf("%.3f", d.Seconds()) }

func megabytes(bytes int64) string {
	if bytes == 0 {
		return "-"
	}
	return fmt.Sprintf("%.0f", float64(bytes)/(1<<20))
}

func ratio[T ~int64](ours, theirs T) string {
	if theirs == 0 {
		return "-"
	}
	return fmt.Sprintf("%.2f", float64(ours)/float64(theirs))
}
