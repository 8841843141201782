package page_test

import (
	"fmt"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/thus-lang/thus/repl/internal/page"
	"github.com/thus-lang/thus/repl/internal/result"
)

// chain has four steps, of which the second and third are routine.
const chain = `find lit(i: 1..6) says "lamp {i} is lit"
given lit(1)
clue "Two follows one": lit(1) => lit(2)
for i in 3..4 { rule "Lamp {i} follows the one before": lit(i - 1) => lit(i) }
clue "Five follows four": lit(4) => lit(5)
technique "next" cost 1 routine for i in 3..4 where known(lit(i - 1)) so lit(i)
view: [[lit(i) for i in 1..6]]
explain
`

func TestPageInBrowser(t *testing.T) {
	browser := startBrowser(t)
	pets, picnic := pageModel(t, "pets"), pageModel(t, "picnic")
	for _, test := range []struct {
		name, program string
		window        size
		check         func(tab)
	}{
		{"buttons, keys and slider", chain, desktop, checkStepping},
		{"marks", chain, desktop, checkMarks},
		{"asking a square", chain, desktop, checkAskingASquare},
		{"pencil marks", smallSudoku + "explain", desktop, checkPencilMarks},
		{"a chain and a pattern", ring + "hint\nhint \"fork\"", desktop, checkPatterns},
		{"nesting", picnic + "explain", desktop, checkNesting},
		{"Back and reload", chain, desktop, checkAddresses},
		{"an opened step on a phone", picnic + "explain", smallPhone, checkOpenedOnAPhone},
		{"what the page is about", introduced, desktop, checkIntroduction},
		{"one step opened", picnic + "explain\nwhy step 1", desktop, checkOneStepOpened},
		{"no solution", picnic + "given kite\nsolve\nexplain", desktop, checkNoSolution},
		{"a planner's pictures", paintShop, phone, checkPlannersPictures},
		{"hostile labels", hostileModel, phone, checkHostileLabels},
		{"phone in the dark", pets + "explain\nsolve\nprint [i for i in 1..99]", phone, checkPhoneInTheDark},
	} {
		t.Run(test.name, func(t *testing.T) { test.check(openTab(browser, t, pageOf(t, test.program), test.window)) })
	}
	t.Run("film", func(t *testing.T) { checkFilm(openTab(browser, t, pageOf(t, counting), desktop)) })
	t.Run("not proved, and no board", func(t *testing.T) {
		step := &result.Step{Number: "1", Uses: []result.Use{{Kind: "clue"}}, Findings: []result.Fact{{Words: "it is so"}}}
		hint := &result.Explanation{Verb: "hint", Steps: []*result.Step{step}, Method: result.Method{SeeksCheapest: true}}
		openTab(browser, t, pageWith(t, hint), desktop).expect(".card .notice", "not proved the simplest")
	})
}

func pageWith(t *testing.T, r result.Result) *page.Page {
	p := page.New("page")
	if err := p.Show(r); err != nil {
		t.Fatal(err)
	}
	return p
}

func checkStepping(b tab) {
	b.expect(".position", "Start")
	b.click(".next")
	b.expect(".position", "Step 1 of 4")
	b.press(kb.ArrowRight, kb.ArrowRight, kb.ArrowLeft)
	b.expect(".position", "Step 2 of 4")
	b.press(kb.End)
	b.expect(".position", "End")
	b.click(".first")
	b.click("input[type=range]")
	b.press(kb.Home, kb.ArrowRight)
	b.expect(".position", "Step 1 of 4")
	b.click(".skip input")
	b.click(".next")
	b.expect(".position", "Step 4 of 4")
	b.expect(".skipped", "After routine steps 2 to 3:")
	b.click(".outline li:nth-child(3) button")
	b.expect(".conclusion", "so lamp 4 is lit.")
	b.click(".clues button")
	b.expect(".position", "Step 1 of 4")
	b.expectPart(".sentence", "Difficulty")
}

// expectColumns checks where on the board some squares are, counted from 1.
func (b tab) expectColumns(selector, want string) {
	b.t.Helper()
	if got := b.evaluate(fmt.Sprintf(`[...document.querySelectorAll(".board " + %q)].map(e => e.closest("td").cellIndex + 1)`, selector)); got != want {
		b.t.Errorf("%s is in columns %q, want %q", selector, got, want)
	}
}

func checkMarks(b tab) {
	b.press(kb.End, kb.ArrowLeft)
	b.expect(".card .cited .text", "Five follows four")
	b.expect(".clues .cited", "Five follows four")
	b.expectColumns(".cited", "4,5")
	b.expectColumns(".used", "4")
	b.expectColumns(".derived", "5")
	b.expectTrue(`new Set([".used", ".derived"].map(role => getComputedStyle(document.querySelector("td" + role), "::after").borderTopStyle)).size == 2`)
	b.expect(".card .reference", "") // to bookkeeping
	b.press(kb.ArrowLeft)
	b.expectColumns(".yes", "1,2,3,4")
}

func checkAskingASquare(b tab) {
	b.click(".board td:nth-child(4)")
	b.expect(".why > p", "lamp 4 is lit: settled in step 3")
	b.expect(".why .support .number", "1|2")
	b.expect(".card .cited .text", "Next: Lamp 4 follows the one before")
	b.click(".board td:nth-child(6)")
	b.expectPart(".why", "do not settle")
	b.do(chromedp.Focus(chromedp.CSS(`.board td[tabindex="0"]`)))
	b.press(kb.Enter)
	b.expect(".why > p", "lamp 1 is lit: that was given. model.thus:2")
	b.expect(".position", "Step 3 of 4")
	b.press(kb.ArrowRight, kb.Enter)
	b.expect(".why > p", "lamp 2 is lit: settled in step 1")
	b.press(kb.Escape)
	b.expectTrue(`document.querySelector(".why").hidden`)
}

func checkPencilMarks(b tab) {
	b.expect(".board .given", "1|2|3|4")
	b.click(".outline button")
	b.expectTrue(`[...document.querySelectorAll("td.derived")].map(td => td.querySelectorAll(".pencil :not(.out)").length).every(n => n == 3)`)
	b.expectPart(".pencil .out.derived", b.texts("td.used"))
	b.press(kb.End)
	b.expect(".board tr:first-child td", "1|2|4|3")
}

// ring has a chain of two arrows, from the first square to the third.
const ring = `find x(1..3): 1..3
rule "One leads to two": x(1) = 1 => x(2) = 2
rule "Two leads to three": x(2) = 2 => x(3) = 3
rule "Not both": not (x(1) = 1 and x(3) = 3)
technique "fork" cost 500 where len(options(x(2))) = 3 so x(1) != 1 says "it goes round"
view: [[x(i) for i in 1..3]]
`

func checkPatterns(b tab) {
	b.expectPart("section:first-child .card .reason", "Chain: suppose that x(1) = 1.")
	b.expectTrue(`document.querySelectorAll("section:first-child .arrows").length == 2`)
	b.expect("section:first-child .pencil .pattern", "2|3")
	b.expect("section:last-child .card .reason .text", "Fork: it goes round,")
}

func checkNesting(b tab) {
	b.click(".next")
	b.click(".opener")
	b.expect(".card .claim.supposed", "To show that there is no picnic, suppose that there is a picnic.")
	b.expect("td.supposed", "true")
	b.press(kb.ArrowRight, kb.ArrowRight)
	b.expect("td.tentative", "false|false|true")
	b.press(kb.ArrowRight)
	b.expect(".card .contradiction", "which cannot be.")
	b.press(kb.ArrowRight)
	b.expectPart(".card .claim.derived", "That shows what step 1 says")
	b.press(kb.ArrowLeft)
	b.click(".card .reference")
	b.expect(".card .present h3", "Step 1.1cost 101")
	b.press(kb.Escape)
	b.expect(".card .inner, td.tentative", "")
	b.expect(".board td", "||false|")
	b.press("o")
	b.expect(".outline .number", "1|1.1|1.2|1.3|2")
}

func checkOneStepOpened(b tab) {
	b.expect(".card .inner .number", "1.1|1.2|1.3")
	b.expect("section:last-child .board td", "||false|")
}

func checkNoSolution(b tab) {
	b.expect("h2", "solve|explain")
	b.expectPart(".sentence.bad", "no solution")
	b.click(".last")
	b.expect(".card .contradiction", "which cannot be.")
}

const fitsTheWindow = `document.documentElement.scrollWidth <= document.documentElement.clientWidth`

func checkHostileLabels(b tab) {
	b.press(kb.End)
	b.evaluate(`document.querySelector(".outline button").click()`)
	for _, selector := range []string{"header", "pre", "figcaption", "th", "td", ".note", ".clues", ".card .cited", ".conclusion", ".outline"} {
		b.expectPart(selector, hostile)
	}
	b.expectTrue(`window.broken === undefined && document.querySelector("main :is(img, script)") === null`)
	b.expectTrue(fitsTheWindow)
}

func checkPhoneInTheDark(b tab) {
	dark := emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: "dark"}}}
	if _, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, dark); err != nil {
		b.t.Fatal(err)
	}
	b.click(".next")
	b.expectTrue(fitsTheWindow)
	b.expectTrue(`[...document.querySelectorAll(".compact")].every(grid => grid.scrollWidth <= grid.clientWidth)`)
	b.expectTrue(`getComputedStyle(document.body).backgroundColor.match(/\d+/g).every(level => level < 64)`)
	b.expectPart(".still td", "Ann|newt|1")
}

// counting is a plan through three states.
const counting = `problem Counting {
  var n: 1..3 = 1
  action count when n < 3 { n := n + 1 }
  goal n = 3
  view: [["n", n]]
}
plan Counting
`

func checkFilm(b tab) {
	b.expect(".film td", "n|1")
	b.click(".next")
	b.press(kb.ArrowRight, kb.ArrowRight)
	b.expect(".caption", "2 of 2 2. count")
	b.expect(".film .derived", "3")
}

func checkAddresses(b tab) {
	b.click(".next")
	b.click(".board td:nth-child(4)")
	b.click(".outline li:nth-child(2) button")
	b.expect(".position", "Step 2 of 4")
	b.back()
	b.reload()
	b.expect(".position", "Step 3 of 4")
	b.expectPart(".why", "lamp 4 is lit")
	b.back()
	b.expect(".position", "Step 1 of 4")
}

func checkOpenedOnAPhone(b tab) {
	b.click(".next")
	b.click(".opener")
	for range 3 {
		b.click(".next")
		b.expectInSight(".board", ".next", ".in-force", ".conclusion")
	}
	b.click(".next")
	b.expect(".present h3", "The end of step 1")
	b.expect(".board td", "||false|")
	b.click(".return")
	b.expect(".opener", "Open this step")
}

const introduced = `# A small one
#
# Fill it in.
` + smallSudoku + `hint
given digit(1, 2) = 2
why  digit(1, 3) = 4
`

func checkIntroduction(b tab) {
	b.expect("h1", "A small one")
	b.expectPart(".about", "Fill it in.")
	b.expectPart(".rules", "each row, column and box")
	b.expect(".question", "hint|why  digit(1, 3) = 4")
	b.expect(".changes", "Added since the last answer: r1c2 is 2")
	b.expect("section:last-child .label", "1|2|3|4|1|2|3|4")
}

var paintShop = fmt.Sprintf(`let bad = %q
find start(j: 1..3): 0..100 says "{bad} {j} starts at {it}"
find shade: {bad, "red"}
rule "One at a time": no_overlap((start(j), 6) for j in 1..3)
view: [{"row": "shop", "from": start(j), "to": start(j) + 6, "show": j} for j in 1..3]
wish shade = bad
for j in 1..3 { wish start(j) = 0 }
minimize sum(j * start(j) for j in 1..3)
what if shade = "red" and start(3) = 30
why optimum
for j in 1..3 { clue "Due": start(j) + 6 <= 17 }
explain
`, hostile)

func checkPlannersPictures(b tab) {
	b.expectPart("td.differs del", hostile)
	b.expectPart(".chart-bar.moved", "3")
	b.expectTrue(`document.querySelector(".chart-bar.former") !== null`)
	b.expectPart(".unopened", "why clash 1")
	b.click("section:last-child .last")
	b.expectPart("section:last-child .chart-heading", hostile)
	b.expect("section:last-child .chart-caption", "room for 17|1 too much")
	b.expectTrue(`window.broken === undefined && document.querySelector("main :is(img, script, .offers button)") === null`)
	b.expectTrue(fitsTheWindow)
}
