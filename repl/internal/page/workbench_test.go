package page_test

import (
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/thus-lang/thus/repl/internal/page"
	"github.com/thus-lang/thus/repl/internal/web/webtest"
	"github.com/thus-lang/thus/repl/internal/workbench"
)

func TestMain(m *testing.M) {
	webtest.Main(m, func() { (&workbench.Engine{Folder: os.DirFS(".")}).Serve(os.Stdin, os.Stdout, 0) })
}

func TestTheWorkbenchLinksEveryStyleSheet(t *testing.T) {
	index, err := fs.ReadFile(page.Files(), "index.html")
	if err != nil {
		t.Fatal(err)
	}
	for _, pattern := range []string{"*.css", "*/*.css"} {
		sheets, _ := fs.Glob(page.Files(), pattern)
		for _, sheet := range sheets {
			if !strings.Contains(string(index), `href="`+sheet+`"`) {
				t.Errorf("%s is not linked", sheet)
			}
		}
	}
}

// visit is a tab with the workbench in it.
type visit struct{ tab }

// TestWorkbench goes once through each screen. If THUS_SITE names a folder that .ci/site
// has built, it does so for that site as well as for the server, and at both sizes.
func TestWorkbench(t *testing.T) {
	browser := startBrowser(t)
	file := filepath.Join(t.TempDir(), "model.thus")
	hosts, sizes := map[string]string{"server": webtest.Serve(t, page.Files(), file)}, []size{smallPhone}
	if site := os.Getenv("THUS_SITE"); site != "" {
		static := httptest.NewServer(http.FileServer(http.Dir(site)))
		defer static.Close()
		hosts["site"], sizes = static.URL+"/", append(sizes, desktop)
	}
	for host, address := range hosts {
		for _, window := range sizes {
			t.Run(fmt.Sprint(host, " ", window.width), func(t *testing.T) {
				v := visit{openAt(browser, t, address, window)}
				v.settle()
				v.evaluate("localStorage.clear(), sessionStorage.clear()")
				for _, check := range []func(){v.writes, v.asks, v.shares, v.solvesByHand, v.drawsALoop, v.playsAGame, v.configures, v.plansARota} {
					check()
					v.expectTrue(fitsTheWindow)
				}
				if window == desktop {
					v.recursesDeeply()
					v.pastes()
					v.readsAPickedFile()
					v.sweepsAnArea()
					v.generates()
				}
			})
		}
	}
	t.Run("the file", func(t *testing.T) { visit{openAt(browser, t, hosts["server"], desktop)}.keepsBothSidesOfAClash(file) })
}

// settle waits until no engine is at work.
func (v visit) settle() {
	v.t.Helper()
	v.await(`document.querySelector("main") && !document.querySelector('[aria-busy="true"], .waiting')`)
}

func (v visit) click(selector string) {
	v.t.Helper()
	v.tab.click(selector)
	v.settle()
}

func (v visit) press(keys ...string) {
	v.t.Helper()
	v.tab.press(keys...)
	v.settle()
}

func (v visit) open(title string) {
	v.t.Helper()
	v.click(".home")
	v.click(fmt.Sprintf("[data-title=%q]", title))
}

func (v visit) reload() {
	v.t.Helper()
	v.tab.reload()
	v.settle()
}

func (v visit) writes() {
	v.open("+ New model")
	v.expectPart(".copy .keyword", "find")
	v.evaluate(`document.querySelector("textarea").select()`)
	v.press(`find p, q`, kb.Enter, `clue "<b>A</b>": p or q`, kb.Enter, `clue "B": p or not qq`)
	v.expect(".copy .wrong", "qq")
	v.expectPart(".verdict", "Line 3: no such name qq")
	v.reload()
	v.expect(".copy .wrong", "qq")
	v.click("button.mistake")
	v.press(kb.Delete)
	v.expectPart(".verdict", "No mistakes")
}

func (v visit) asks() {
	v.click(".run")
	v.expect(".question", "solve")
	v.click(".prompt textarea")
	v.tab.press("while true {}; print 1", kb.Enter)
	v.await(`document.querySelector(".stop").checkVisibility()`)
	v.click(".stop")
	v.expect(".stopped", "Stopped.")
	v.click(".prompt textarea")
	v.press("why p", kb.Enter)
	v.expectPart(".card", "<b>A</b>")
	v.click(".opener")
	v.click(".next")
	v.expectInSight(".in-force", ".conclusion", ".board td.supposed")
	v.reload()
	v.expectPart(".present h3", "Step 1.1")
	v.expectInSight(".in-force", ".conclusion")
	v.click(".leave")
	v.expect(".opener", "Open this step")
	v.click(".prompt textarea")
	v.press("given not q", kb.Enter, "count solutions", kb.Enter)
	v.expectPart(".changes", "Added since the last answer: not q")
	v.expectPart(".answers > :last-child", "1 solution")
}

func (v visit) shares() {
	v.click("[data-view=write]")
	v.evaluate(`document.querySelector("textarea").select()`)
	v.press(`use "testdata/pets.thus"`)
	v.click(".share")
	v.await(`document.querySelector(".shared input")`)
	link := v.evaluate(`document.querySelector(".shared input").value`)
	if strings.Count(link, "/") > len("///") {
		v.t.Errorf("the link %s gives the secret away", link)
	}
	v.evaluate("localStorage.clear()")
	_, hash, _ := strings.Cut(link, "#")
	v.evaluate(fmt.Sprintf("location.hash = %q", hash))
	v.await(`location.hash.includes("view=write") && !document.querySelector(".shared input")`)
	v.settle()
	v.expectPart(".verdict", "this model has no folder")
}

// drawsALoop enters a line, which is a figure and not a square.
func (v visit) drawsALoop() {
	const lines = `document.querySelectorAll(".table .layer path").length`
	v.write(`use masyu(pearls = ["b..", "...", "..b"])`)
	v.expectPart(".verdict", "No mistakes")
	v.click(`[data-view="play"]`)
	v.expectTrue(lines + " === 0")
	v.click(".handle")
	v.expectTrue(lines + " === 1")
	v.click(".handle")
	v.expectTrue(lines + ` === 0 && document.querySelectorAll(".handle.absent").length === 1`)
}

func (v visit) solvesByHand() {
	const second, third = ".table tbody tr:first-child td:nth-of-type(2)", ".table tbody tr:first-child td:nth-of-type(3)"
	v.click(".home")
	v.click(`.shelf:last-child [data-title="Sudoku"]`)
	v.click(second)
	v.press("3", kb.ArrowRight, "p34p")
	v.expect(third+" .pencil :not(.out)", "3|4")
	v.click(".check")
	v.expect("td.wrong", "3")
	v.click(".why-wrong")
	v.expectPart(".reason-view", "r1c2 is 3")
	v.back()
	v.click(".undo")
	v.click(".undo")
	v.click(".undo")
	v.expect(second, "")
	v.click(".key:nth-child(4)")
	v.reload()
	v.expect(third, "4")
	for range 11 {
		v.click(".hint")
		v.expectPart(".advice", "Look at")
		v.click(".hint")
		v.click(".hint")
		v.expectPart(".reason-view .conclusion", " is ")
		v.click(".take")
		if os.Getenv("THUS_SITE") == "" || v.texts(".solved") != "" {
			break
		}
	}
	v.click(".check")
	v.expectPart(".advice", "✓")
}

func (v visit) playsAGame() {
	v.open("Tictactoe")
	v.click(".board tr:first-child td:first-child")
	v.expect(".board td", "X|·|·|·|O|·|·|·|·")
	v.click(".why-move")
	v.expectPart(".reason-view", "mark(5)")
	v.click(".back")
	v.do(chromedp.Focus(chromedp.CSS(".move")))
	v.press(kb.Enter)
	v.expect(".board tr:first-child td", "X|X|O")
	v.click(".undo")
	v.expect(".board tr:first-child td", "X|·|·")
}

func (v visit) configures() {
	option := func(unknown string, place int) string {
		return fmt.Sprintf("[data-unknown=%s] .option:nth-child(%d)", unknown, place)
	}
	v.open("Bike")
	v.click(option("frame", 3))
	v.expect("[data-unknown=rack] .option", "✕ yes|⇒ no")
	v.click(option("rack", 2))
	v.expectPart(".panel .card", "A carbon frame takes no rack")
	v.press(kb.Escape)
	v.click(option("riding", 2))
	v.expect(".offer li", "frame: carbon")
	v.click(".give-up")
	v.expect("[data-unknown=rack] .option", "⇒ yes|✕ no")
	v.click(".complete")
	v.expectPart(".panel", "480")
	v.click(".accept")
	v.expectPart(".summary", "0 open")
}

// offer takes up the last offer whose label starts so.
func (v visit) offer(label string) {
	v.t.Helper()
	v.evaluate(fmt.Sprintf(`[...document.querySelectorAll(".offers button")].findLast(b => b.textContent.startsWith(%q)).click()`, label))
	v.settle()
}

func (v visit) ask(text string) {
	v.t.Helper()
	v.click(".prompt textarea")
	v.evaluate(fmt.Sprintf(`document.querySelector(".prompt textarea").value = %q`, text))
	v.press(kb.Enter)
}

func (v visit) plansARota() {
	const last = ".answers > :last-child "
	v.open("Ward")
	v.offer("Show why")
	v.expect(last+".chart-heading", "Needed: 21|At most: 20")
	v.offer("Show what to change")
	v.offer("Apply repair 1")
	v.ask("solve")
	v.expectPart(last+".changes", "(eased by 1)")
	v.offer("Why is this the best?")
	v.ask(`what if duty("Dev", Sat) = off`)
	v.expectPart(last+"td.differs", "nightoff")
	v.offer("Adopt this")
	v.expectPart(last+".changes", "Dev")
	v.click(".take-back")
	v.offer("Show its steps")
	v.expectPart(last+".card", "Sat needs one by night")
	v.ask(`write [{"a": "=1"}] to "out/week.csv"`)
	v.expect(".download", "Download week.csv")
}

func (v visit) write(model string) {
	v.t.Helper()
	v.open("+ New model")
	v.evaluate(`document.querySelector("textarea").select()`)
	v.press(model)
}

func (v visit) readsAPickedFile() {
	v.write(`print read_csv("data/staff.csv")[1].name`)
	v.expectPart(".verdict", "Add data")
	v.evaluate(`[document.querySelector("[type=file]")].forEach((input) => {
		const picked = new DataTransfer();
		picked.items.add(new File(["name\r\nZoë\r\n"], "staff.csv"));
		Object.assign(input, { files: picked.files }).dispatchEvent(new Event("change")) })`)
	v.await(`document.querySelector(".picked-file")`)
	v.click(".run")
	v.expect(".answers pre", "Zoë")
}

func (v visit) sweepsAnArea() {
	v.write(`use shikaku(clues = "4.2 ...")`)
	v.click(`[data-view="play"]`)
	v.evaluate(`[["pointerdown", 4], ["pointermove", 0], ["pointerup", 0]].forEach(([type, n]) => {
		const cell = document.querySelectorAll(".board td")[n], { x, y } = cell.getBoundingClientRect();
		cell.dispatchEvent(new PointerEvent(type, { bubbles: true, clientX: x + 9, clientY: y + 9 })) })`)
	v.settle()
	v.expectTrue(`document.querySelectorAll(".board td")[4].dataset.edges == "bottom right"`)
}

// A browser's own stack holds only a few hundred calls.
func (v visit) recursesDeeply() {
	v.click("[data-view=ask]")
	v.click(".prompt textarea")
	v.press("def down(n) = if n = 0 then 0 else 1 + down(n - 1); print down(9000)", kb.Enter)
	v.expect(".answers pre", "9000")
	v.press("print down(-1)", kb.Enter)
	v.expectPart(".mistake", "the recursion does not end")
}

func (v visit) pastes() {
	for text, shown := range map[string]string{
		"https://puzz.link/p?sudoku/4/4/1k2h3l4":                  "Sudoku",
		"People: Ann, Bob\rPets: cat, dog\r\r1. Ann has the cat.": "Ann has the cat",
	} {
		v.click(".home")
		v.click(".paste textarea")
		v.press(text)
		v.click(".paste button")
		v.expectPart(".puzzle .side", shown)
	}
}

func (v visit) generates() {
	v.click(".home")
	v.click(".generate")
	v.expectPart(".document", "easy_sudoku")
	v.click(".check")
	v.expectPart(".advice", "No mistakes so far")
}

func (v visit) keepsBothSidesOfAClash(file string) {
	change := func(text string) {
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			v.t.Fatal(err)
		}
	}
	v.settle()
	change("find a\n")
	v.await(`document.querySelector("textarea").value == "find a\n"`)
	v.click("textarea")
	v.press("find mine")
	change("find theirs\n")
	v.await(`document.querySelector(".keep-mine")`)
	v.click(".keep-mine")
	v.click(".save")
	v.await(`document.querySelector(".save").textContent == "Saved"`)
	if saved, _ := os.ReadFile(file); string(saved) != "find a\nfind mine" {
		v.t.Errorf("the file holds %q", saved)
	}
	v.open("model (from the file).thus")
	v.expectTrue(`document.querySelector("textarea").value == "find theirs\n"`)
}
