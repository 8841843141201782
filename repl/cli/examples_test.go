package cli

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const root = "../.."

// runLine runs a command line in a folder, with the test binary as `thus`.
func runLine(t *testing.T, folder, line, input string) (string, error) {
	t.Helper()
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip(err)
	}
	command := exec.CommandContext(t.Context(), "sh", "-c", line)
	command.Dir, command.Stdin = folder, strings.NewReader(input)
	command.Env = append(os.Environ(), "GORACE=atexit_sleep_ms=0")
	output, err := command.CombinedOutput()
	return string(output), err
}

func TestEveryModelPasses(t *testing.T) {
	for _, folder := range []string{"examples", "repl/cli/testdata/acceptance"} {
		err := filepath.WalkDir(filepath.Join(root, folder), func(path string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case entry.Name() == "bench":
				return filepath.SkipDir
			case filepath.Ext(path) == ".thus" || filepath.Ext(path) == ".txt":
				name := strings.TrimPrefix(filepath.ToSlash(path), root+"/")
				t.Run(name, func(t *testing.T) {
					t.Parallel()
					if output, err := runLine(t, root, "thus test "+name, ""); err != nil {
						t.Errorf("%v\n%s", err, output)
					}
				})
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}

// fence is a fenced block of a Markdown page.
type fence struct{ kind, text string }

// TestExamplesInTheDocs runs the fenced blocks of the README and the manual:
//
//   - `thus` is a program that must work, and `thus continued` goes on from the last;
//   - `output` is what the program before it prints;
//   - `console` has commands after "$ ", what is typed after a prompt, and what is printed.
//
// In what is printed, a line of just "..." stands for any lines. Each page
// runs beside a copy of the examples, so it may write files.
func TestExamplesInTheDocs(t *testing.T) {
	for _, page := range pages() {
		var fences []fence
		for _, found := range regexp.MustCompile("(?ms)^```([^\n]*)\n(.*?)^```").FindAllStringSubmatch(readPage(t, page), -1) {
			fences = append(fences, fence{found[1], found[2]})
		}
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			checkFences(t, fences)
		})
	}
}

func TestLinksInTheDocs(t *testing.T) {
	for _, page := range pages() {
		for _, link := range regexp.MustCompile(`\]\(([^)#:]+)(?:#[^)]*)?\)`).FindAllStringSubmatch(readPage(t, page), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), link[1])); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}

func pages() []string {
	manual, _ := filepath.Glob(root + "/docs/*.md")
	return append(manual, root+"/README.md")
}

func readPage(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func checkFences(t *testing.T, fences []fence) {
	folder := t.TempDir()
	if err := os.CopyFS(filepath.Join(folder, "examples"), os.DirFS(root+"/examples")); err != nil {
		t.Fatal(err)
	}
	var program, printed, fresh string
	for _, f := range fences {
		switch f.kind {
		case "thus":
			program, printed = "", ""
			fallthrough
		case "thus continued":
			program += f.text
			output, err := runLine(t, folder, "thus -", program)
			if err != nil {
				t.Errorf("%v\n%s\nfrom:\n%s", err, output, f.text)
			}
			fresh, printed = strings.TrimLeft(strings.TrimPrefix(output, printed), "\n"), output
		case "output":
			checkPrinted(t, fresh, f.text)
		case "console":
			checkConsole(t, folder, f.text)
		}
	}
}

func checkConsole(t *testing.T, folder, text string) {
	prompted := regexp.MustCompile(`(?m)^(?:thus>|  \.\.\.) (.*\n)`)
	for _, example := range regexp.MustCompile(`(?m)^\$ `).Split(text, -1)[1:] {
		line, rest, _ := strings.Cut(example, "\n")
		typed := ""
		for _, found := range prompted.FindAllStringSubmatch(rest, -1) {
			typed += found[1]
		}
		// A command may fail, if its message is what the example shows.
		output, _ := runLine(t, folder, line, typed)
		checkPrinted(t, output, prompted.ReplaceAllString(rest, ""))
	}
}

// checkPrinted ignores empty lines, and the padding before a place at the right margin.
func checkPrinted(t *testing.T, got, shown string) {
	t.Helper()
	tidy := func(text string) string {
		text = regexp.MustCompile(`(?m) {2,}(\S+:\d+)$`).ReplaceAllString(text, "  $1")
		return regexp.MustCompile(`\n+`).ReplaceAllString("\n"+text+"\n", "\n")
	}
	pattern := regexp.MustCompile(`(?m)^ *\\\.\\\.\\\.\n`).ReplaceAllString(regexp.QuoteMeta(tidy(shown)), "(?:.*\n)*")
	if !regexp.MustCompile(`\A` + pattern + `\z`).MatchString(tidy(got)) {
		t.Errorf("the page shows:\n%s\nbut it prints:\n%s", shown, got)
	}
}
