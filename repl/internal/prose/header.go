package prose

import (
	"strings"
	"unicode"
)

// longestTitle tells a title from a sentence that runs on into the next line.
const longestTitle = 60

// Header is the comment that a model starts with.
type Header struct {
	// Title is its first line, if that is short and is no part of a sentence.
	Title string
	// Paragraphs are each on one line.
	Paragraphs []string
	// Example has the lines that are indented.
	Example string
}

// HeaderOf reads the header of a model's text.
func HeaderOf(text string) (h Header) {
	var running strings.Builder
	for line := range strings.Lines(text) {
		comment, isComment := strings.CutPrefix(line, "#")
		if !isComment {
			break
		}
		if code, isCode := strings.CutPrefix(comment, "     "); isCode {
			h.Example += code
		} else if !strings.HasPrefix(comment, "!") {
			running.WriteString(strings.TrimSpace(comment) + "\n")
		}
	}
	words := running.String()
	if first, rest, _ := strings.Cut(words, "\n"); len(first) <= longestTitle && Ended(first) != first && strings.IndexFunc(rest, unicode.IsLower) != 0 {
		h.Title, words = first, rest
	}
	for paragraph := range strings.SplitSeq(words, "\n\n") {
		if fields := strings.Fields(paragraph); len(fields) > 0 {
			h.Paragraphs = append(h.Paragraphs, strings.Join(fields, " "))
		}
	}
	return h
}
