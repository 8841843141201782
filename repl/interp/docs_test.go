package interp_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// The guide's program is built in a module of its own, where nothing internal can be reached.
// A workspace joins the two, so that nothing is fetched or compiled again.
func TestTheGuideRunsOutsideTheModule(t *testing.T) {
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	read := func(name string) string {
		text, err := os.ReadFile(filepath.Join(root, name))
		if err != nil {
			t.Fatal(err)
		}
		return strings.ReplaceAll(string(text), "\r\n", "\n")
	}
	fenced := func(kind string) string {
		return regexp.MustCompile("(?ms)^```" + kind + "\n(.*?)^```").FindStringSubmatch(read("docs/embedding.md"))[1]
	}
	version := regexp.MustCompile(`(?m)^go .*\n`).FindString(read("go.mod"))
	folder := t.TempDir()
	for name, text := range map[string]string{
		"main.go": fenced("go"),
		"go.mod":  "module guide\n" + version,
		"go.work": version + fmt.Sprintf("use .\nuse %q\n", root),
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	run := exec.CommandContext(t.Context(), "go", "run", ".")
	run.Dir, run.Env = folder, append(os.Environ(), "GOPROXY=off", "GOWORK="+filepath.Join(folder, "go.work"))
	if printed, err := run.CombinedOutput(); err != nil || string(printed) != fenced("text") {
		t.Errorf("the guide's program gives the error %v, and prints:\n%s", err, printed)
	}
}
