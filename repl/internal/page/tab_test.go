package page_test

import (
	"context"
	"fmt"
	"iter"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/thus-lang/thus/repl/internal/page"
)

// startBrowser starts headless Chromium. Outside CI, the test is skipped without it.
func startBrowser(t *testing.T) context.Context {
	path, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("CI") == "true" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip("chromium is not on PATH")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	ctx, cancel := context.WithTimeout(context.Background(), 9*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	return ctx
}

type size struct{ width, height int64 }

var desktop, phone, smallPhone = size{1200, 900}, size{340, 900}, size{390, 720}

// tab is a page in the browser. Anything that it writes to the console fails the test.
type tab struct {
	t   *testing.T
	ctx context.Context
}

func openTab(browser context.Context, t *testing.T, p *page.Page, window size) tab {
	path := filepath.Join(t.TempDir(), "page.html")
	if err := os.WriteFile(path, []byte(htmlOf(t, p)), 0o600); err != nil {
		t.Fatal(err)
	}
	return openAt(browser, t, (&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String(), window)
}

func openAt(browser context.Context, t *testing.T, address string, window size) tab {
	b := tab{t, browser}
	console := chromedp.Console(browser)
	t.Cleanup(func() { b.expectSilence(console) })
	b.do(chromedp.EmulateViewport(window.width, window.height), chromedp.Navigate(address))
	return b
}

func (b tab) expectSilence(console iter.Seq2[chromedp.ConsoleMessage, error]) {
	const last = "end of test"
	b.do(chromedp.Evaluate[chromedp.Void](fmt.Sprintf("console.log(%q)", last)))
	for message, err := range console {
		if err != nil {
			b.t.Fatal(err)
		}
		if message.Text == last {
			return
		}
		b.t.Errorf("on the console: %v", message)
	}
}

func (b tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, actions...); err != nil {
		b.t.Fatal(err)
	}
}

func (b tab) evaluate(expression string) string {
	b.t.Helper()
	r, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	if err != nil {
		b.t.Fatal(err)
	}
	return r
}

// texts joins the texts of all that a selector matches with "|".
func (b tab) texts(selector string) string {
	b.t.Helper()
	return b.evaluate(fmt.Sprintf(`[...document.querySelectorAll(%q)].map(e => e.textContent).join("|")`, selector))
}

func (b tab) click(selector string) {
	b.t.Helper()
	// The click itself would wait for ever.
	if b.evaluate(fmt.Sprintf("document.querySelector(%q)?.checkVisibility()", selector)) != "true" {
		b.t.Fatalf("there is no %s to click", selector)
	}
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

func (b tab) press(keys ...string) {
	b.t.Helper()
	b.do(chromedp.KeyEvent(strings.Join(keys, "")))
}

func (b tab) expect(selector, want string) {
	b.t.Helper()
	if got := b.texts(selector); got != want {
		b.t.Errorf("%s reads %q, want %q", selector, got, want)
	}
}

func (b tab) expectPart(selector, want string) {
	b.t.Helper()
	if got := b.texts(selector); !strings.Contains(got, want) {
		b.t.Errorf("%s reads %q, without %q", selector, got, want)
	}
}

func (b tab) expectTrue(expression string) {
	b.t.Helper()
	if got := b.evaluate(expression); got != "true" {
		b.t.Errorf("%s is %s", expression, got)
	}
}

// await waits until an expression is true.
func (b tab) await(expression string) {
	b.t.Helper()
	for start := time.Now(); b.evaluate("Boolean("+expression+")") != "true"; time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > 2*time.Minute {
			b.t.Fatalf("%s is never true of a page that reads %q", expression, b.texts("body > :not(script)"))
		}
	}
}

func (b tab) reload() {
	b.t.Helper()
	b.do(chromedp.Reload())
}

func (b tab) back() {
	b.t.Helper()
	b.evaluate(`window.wentBack = false, addEventListener("popstate", () => { window.wentBack = true }), history.back()`)
	b.await("window.wentBack")
}

// expectInSight checks that the top and the bottom of some elements are in the window, with nothing over them.
func (b tab) expectInSight(selectors ...string) {
	b.t.Helper()
	for _, selector := range selectors {
		b.expectTrue(fmt.Sprintf(`[document.querySelector(%q)].every(e => { const { x, width, top, bottom } = e.getBoundingClientRect();
			return [top + 3, bottom - 3].every(y => e.contains(document.elementFromPoint(x + width / 2, y))) })`, selector))
	}
}
