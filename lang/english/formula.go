package english

import (
	"fmt"
	"slices"
	"strings"
)

// A formula is Thus source: a text with no connective, or a connective and its parts.
type formula struct {
	text     string
	compares bool      // the text is a comparison, which reads better in brackets after `not`
	about    []*entity // what the text links or compares
	word     string
	parts    []formula
}

func atom(format string, args ...any) formula { return formula{text: fmt.Sprintf(format, args...)} }

func comparison(format string, args ...any) formula {
	return formula{text: fmt.Sprintf(format, args...), compares: true}
}

// of notes the entities that a formula's comparisons and links are about.
func (f formula) of(entities ...*entity) formula {
	if f.about == nil {
		f.about = entities
	}
	return f.withParts(func(part formula) formula { return part.of(entities...) })
}

func (f formula) withParts(change func(formula) formula) formula {
	f.parts = slices.Clone(f.parts)
	for i, part := range f.parts {
		f.parts[i] = change(part)
	}
	return f
}

func (f formula) isAbout(entities []*entity) bool {
	if f.word == "" {
		return slices.ContainsFunc(f.about, func(e *entity) bool { return slices.Contains(entities, e) })
	}
	return slices.ContainsFunc(f.parts, func(part formula) bool { return part.isAbout(entities) })
}

// denying gives the formula with the opposite of what it says about some entities. "Or" becomes "nor", as after "not".
func (f formula) denying(entities []*entity) formula {
	chooses := f.word != "and" && f.word != "=>" && !slices.ContainsFunc(f.parts, func(part formula) bool { return part.word != "" || !part.isAbout(entities) })
	if f.isAbout(entities) && chooses {
		return not(f)
	}
	return f.withParts(func(part formula) formula { return part.denying(entities) })
}

func all(parts ...formula) formula  { return connect("and", parts) }
func some(parts ...formula) formula { return connect("or", parts) }

func implies(condition, consequence formula) formula {
	return formula{word: "=>", parts: []formula{condition, consequence}}
}

func exactlyOne(parts ...formula) formula {
	if len(parts) <= 2 {
		return connect("xor", parts)
	}
	return formula{word: "count", parts: parts}
}

func not(f formula) formula {
	if f.word == "not" {
		return f.parts[0]
	}
	return formula{word: "not", parts: []formula{f}}
}

func connect(word string, parts []formula) formula {
	var flat []formula
	for _, part := range parts {
		pieces := []formula{part}
		if part.word == word && word != "xor" {
			pieces = part.parts
		}
		for _, piece := range pieces {
			if word == "xor" || !slices.ContainsFunc(flat, func(f formula) bool { return f.String() == piece.String() }) {
				flat = append(flat, piece)
			}
		}
	}
	if len(flat) == 1 {
		return flat[0]
	}
	return formula{word: word, parts: flat}
}

func (f formula) String() string { return f.join(" ") }

// lines is the formula, broken before its outermost connectives if it is long.
func (f formula) lines() string {
	if text := f.String(); len(text) <= lineWidth {
		return text
	}
	return f.join("\n")
}

func (f formula) join(space string) string {
	if f.word == "" {
		return f.text
	}
	texts := make([]string, len(f.parts))
	for i, part := range f.parts {
		if texts[i] = part.String(); part.word != "" && part.word != "not" || part.compares && f.word == "not" {
			texts[i] = "(" + texts[i] + ")"
		}
	}
	switch f.word {
	case "not":
		return "not " + texts[0]
	case "count":
		return "count([" + strings.Join(texts, ", ") + "]) = 1"
	}
	return strings.Join(texts, space+f.word+" ")
}
