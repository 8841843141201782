package shell

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/repl/internal/manual"
)

// complete answers Tab: it gives what may stand between head and tail. The cursor counts characters.
func (sh *shell) complete(line string, cursor int) (head string, choices []string, tail string) {
	before, tail := string([]rune(line)[:cursor]), string([]rune(line)[cursor:])
	if strings.TrimSpace(before) == "" && sh.choices == nil {
		return before, []string{indentation}, tail
	}
	word, candidates := sh.candidates(before)
	for _, candidate := range candidates {
		if strings.HasPrefix(candidate, word) {
			choices = append(choices, candidate)
		}
	}
	slices.Sort(choices)
	return before[:len(before)-len(word)], slices.Compact(choices), tail
}

// candidates gives the word that text ends in, and all that could stand in its place.
func (sh *shell) candidates(text string) (word string, candidates []string) {
	if sh.choices != nil {
		return text, sh.choices
	}
	if typed, isCommand := strings.CutPrefix(strings.TrimLeft(text, " "), ":"); isCommand {
		name, argument, hasArgument := strings.Cut(typed, " ")
		if !hasArgument {
			for _, c := range commands() {
				if c.about != "" {
					candidates = append(candidates, c.name)
				}
			}
			return name, candidates
		}
		if c, _ := findCommand(name); c.argument == aFile {
			argument = strings.TrimLeft(argument, " ")
			return argument, pathsNear(argument)
		}
	}
	if _, path, ok := strings.Cut(text, `use "`); ok && !strings.Contains(path, `"`) {
		return path, pathsNear(path)
	}
	return lastWord(text), slices.Concat(sh.session.Names(), syntax.ReservedWords(), manual.Standard().Topics(), clauseWords)
}

var clauseWords = []string{"says", "using", "after", "cost", "solutions", "states", "paths", "depth"}

// lastWord takes in the dots of `module.name`, but not those of a range.
func lastWord(text string) string {
	start := len(text)
	for start > 0 && !strings.HasSuffix(text[:start], "..") {
		r, size := utf8.DecodeLastRuneInString(text[:start])
		if r != '_' && r != '.' && !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) {
			break
		}
		start -= size
	}
	return text[start:]
}

// pathsNear lists the folder in which a half-typed path would be.
func pathsNear(typed string) (paths []string) {
	folder, base := filepath.Split(typed)
	entries, _ := os.ReadDir(typedPath(folder + "."))
	for _, entry := range entries {
		switch name := entry.Name(); {
		case name[0] == '.' && base == "":
		case entry.IsDir():
			paths = append(paths, folder+name+"/")
		default:
			paths = append(paths, folder+name)
		}
	}
	return paths
}
