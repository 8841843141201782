package report

import (
	"bufio"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"
)

// strip lays frames side by side under their captions, in as many rows as the screen needs.
func (p *printer) strip(frames []Frame) (lines []string) {
	const gap = 3
	panels, width := make([][]string, len(frames)), 0
	for i, frame := range frames {
		var text strings.Builder
		panel := &printer{out: bufio.NewWriter(&text), screen: p.screen}
		panel.pictures(frame.Pictures)
		_ = panel.flush() // a Builder takes all
		panels[i] = append([]string{printable(frame.Caption)}, strings.Split(strings.TrimSuffix(text.String(), "\n"), "\n")...)
		width = max(width, slices.Max(mapped(panels[i], runewidth.StringWidth))+gap)
	}
	for row := range slices.Chunk(panels, max((p.width()+gap)/width, 1)) {
		if lines != nil {
			lines = append(lines, "")
		}
		for i := range slices.Max(mapped(row, func(panel []string) int { return len(panel) })) {
			cells := mapped(row, func(panel []string) string {
				if i >= len(panel) {
					return strings.Repeat(" ", width)
				}
				return runewidth.FillRight(panel[i], width)
			})
			lines = append(lines, strings.TrimRight(strings.Join(cells, ""), " "))
		}
	}
	return lines
}

func (p *printer) writeStrip(lines []string) {
	for _, line := range lines {
		p.line(line)
	}
}
