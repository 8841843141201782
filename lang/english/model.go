package english

import (
	"fmt"
	"slices"
	"strings"
)

// lineWidth is where the model's lines are broken, when they can be.
const lineWidth = 96

// A writer writes a puzzle's model. The formatter then indents it.
type writer struct {
	strings.Builder
	*grid
	uses usage
}

func writeDeclarations(g *grid, clues []clue) string {
	w := &writer{grid: g}
	for _, c := range clues {
		w.uses.row = w.uses.row || c.uses.row || c.reason != "" && g.categories[0].implied
		w.uses.different = w.uses.different || c.uses.different
		w.uses.measures = append(w.uses.measures, c.uses.measures...)
	}
	w.types(g.wording(clues))
	w.definitions()
	return w.String()
}

func writeModel(story []string, declarations string, clues []clue) string {
	w := &writer{}
	for _, paragraph := range story {
		w.comment(paragraph)
	}
	w.WriteString("\n" + declarations)
	for _, c := range clues {
		w.clue(c)
	}
	return strings.TrimLeft(w.String(), "\n")
}

func (w *writer) comment(paragraph string) {
	line := "#"
	for word := range strings.FieldsSeq(paragraph) {
		if len(line)+len(word) >= lineWidth && line != "#" {
			w.WriteString(line + "\n")
			line = "#"
		}
		line += " " + word
	}
	w.WriteString(line + "\n")
}

func (w *writer) types(wording map[*category][]string) {
	var names []string
	var forms strings.Builder
	for _, c := range w.categories {
		switch {
		case c.implied && !w.uses.row && len(w.categories) > 2:
			continue
		case c.implied && c.scale.reversed:
			fmt.Fprintf(w, "type %s = 1..%d # from right to left\n", c.name, w.size)
		case c.implied:
			fmt.Fprintf(w, "type %s = 1..%d\n", c.name, w.size)
		default:
			fmt.Fprintf(w, "type %s = %s\n", c.name, braces(c.entities, func(e *entity) string { return e.literal }))
		}
		names = append(names, c.name)
		switch texts := wording[c]; len(texts) {
		case 0:
		case 1:
			fmt.Fprintf(&forms, "%s: %s,\n", asText(c.name), asText(texts[0]))
		default:
			quoted := make([]string, len(texts))
			for i, text := range texts {
				quoted[i] = asText(text)
			}
			fmt.Fprintf(&forms, "%s: [%s],\n", asText(c.name), strings.Join(quoted, ", "))
		}
	}
	settings := "categories = [" + strings.Join(names, ", ") + "]"
	if forms.Len() > 0 {
		fmt.Fprintf(w, "\n# How explanations speak of each category.\nlet wording = {\n%s}\n", &forms)
		settings += ", wording = wording"
	}
	fmt.Fprintf(w, "\nuse logic_grid(%s)\n\n", settings)
}

// braces writes a set or a map, on several lines if it is long.
func braces(entities []*entity, write func(*entity) string) string {
	const room = lineWidth - 24 // for what stands on the same line
	var lines []string
	for _, e := range entities {
		if item, last := write(e), len(lines)-1; last >= 0 && len(lines[last])+len(item) < room {
			lines[last] += ", " + item
		} else {
			lines = append(lines, item)
		}
	}
	if len(lines) == 1 {
		return "{" + lines[0] + "}"
	}
	return "{\n" + strings.Join(lines, ",\n") + ",\n}"
}

func (w *writer) definitions() {
	for _, c := range w.scales {
		for _, m := range []measure{{c, false}, {c, true}} {
			if slices.Contains(w.uses.measures, m) {
				w.measure(m)
			}
		}
	}
	if w.uses.different {
		fmt.Fprintf(w, "def %s(xs) = forall i, j in 1..len(xs) where i < j: not linked(xs[i], xs[j])\n", w.differentName)
	}
	w.WriteString("\n")
}

func (w *writer) measure(m measure) {
	body := fmt.Sprintf("of(%s, x)", m.name)
	if m.ranked || !m.isNumbers() {
		body = braces(m.entities, func(e *entity) string { return fmt.Sprintf("%s: %d", e.literal, m.of(e)) }) + "[" + body + "]"
	}
	switch {
	case m.ranked:
	case m.precision() > 1:
		w.comment(fmt.Sprintf("Times %.0f, to make whole numbers.", m.precision()))
	case m.scale.kind == clock:
		w.comment("In minutes.")
	case m.scale.kind == calendar:
		w.comment("In days.")
	}
	fmt.Fprintf(w, "def %s(x) = %s\n", w.measureNames[m], body)
}

func (w *writer) clue(c clue) {
	body := c.formula.lines()
	if c.reason != "" {
		w.comment("TODO: write this clue's formula in the place of `fail`.")
		body = fmt.Sprintf("fail(%s)", asText("this clue was not read: "+string(c.reason)))
	}
	for _, g := range c.guesses {
		w.comment(fmt.Sprintf("%s is not a known word here, and was taken to deny nothing.", g.word))
	}
	fmt.Fprintf(w, "clue %s:\n%s\n", asText(c.label()), body)
}
