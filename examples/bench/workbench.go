package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/chromedp/chromedp"
)

// A host runs the workbench's engine, in a process with others under it.
type host struct {
	name    string
	process int
	// exchange sends a request as the page does, and gives the last message.
	exchange func(request []byte) ([]byte, error)
}

func runWorkbench(ctx context.Context, b *bench) error {
	yardstick, err := b.Yardstick(ctx)
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	results := table{{"clicks", "how many", "median, ms", "95th percentile, ms", "in yardsticks"}}
	for _, start := range []func(context.Context) (*host, error){b.serveWorkbench, b.serveSite} {
		h, err := start(ctx)
		if err != nil {
			return err
		}
		for _, use := range []struct {
			name string
			run  func(*clicker) error
		}{{"expert sudoku", b.playSudokus}, {"configurator", configure}} {
			c := &clicker{host: h, times: map[string][]time.Duration{}}
			if err := use.run(c); err != nil {
				return fmt.Errorf("%s, %s: %w", h.name, use.name, err)
			}
			for _, kind := range c.kinds {
				times := slices.Sorted(slices.Values(c.times[kind]))
				high := times[(len(times)*95+99)/100-1]
				results.add(h.name+", "+use.name+": "+kind, strconv.Itoa(len(times)),
					fmt.Sprint(medianOf(times).Milliseconds()), fmt.Sprint(high.Milliseconds()), fmt.Sprintf("%.3f", high.Seconds()/yardstick.Seconds()))
			}
		}
	}
	results.print()
	return nil
}

func (b *bench) serveWorkbench(ctx context.Context) (*host, error) {
	thus, err := b.Thus(ctx)
	if err != nil {
		return nil, err
	}
	server := exec.CommandContext(ctx, thus, "web")
	printed, err := server.StdoutPipe()
	if err = errors.Join(err, server.Start()); err != nil {
		return nil, err
	}
	address, err := bufio.NewReader(printed).ReadString('\n')
	return &host{"server", server.Process.Pid, func(request []byte) ([]byte, error) {
		response, err := http.Post(strings.TrimSpace(address)+"call/bench", "application/json", bytes.NewReader(request))
		if err != nil {
			return nil, err
		}
		defer func() { _ = response.Body.Close() }()
		messages, err := io.ReadAll(response.Body)
		return messages[bytes.LastIndexByte(bytes.TrimSpace(messages), '\n')+1:], err
	}}, err
}

// inWorker sends a request through the page's own transport.
const inWorker = `(async (request) => {
	const { loadEngine, workerTransport } = await import("./workbench/wasm.js");
	globalThis.transport ??= workerTransport(await loadEngine(() => {}));
	let last;
	await transport.exchange(request, (message) => { last = message });
	return JSON.stringify(last);
})(%s)`

// serveSite builds the static site, says how large it is, and opens it in Chromium.
func (b *bench) serveSite(ctx context.Context) (*host, error) {
	site := filepath.Join(b.scratch, "site")
	if said, err := exec.CommandContext(ctx, ".ci/site", site).CombinedOutput(); err != nil {
		return nil, fmt.Errorf(".ci/site, which is looked for under the working directory: %w\n%s", err, said)
	}
	packed, err := exec.CommandContext(ctx, "tar", "-czf", "-", "-C", site, ".").Output()
	if err != nil {
		return nil, err
	}
	fmt.Printf("The static site is %.2f MB compressed.\n\n", float64(len(packed))/1e6)
	files := httptest.NewServer(http.FileServer(http.Dir(site)))
	context.AfterFunc(ctx, files.Close)

	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath("chromium"), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	browser, _ := chromedp.NewExecAllocator(ctx, options...) // both end with ctx
	browser, _ = chromedp.NewContext(browser)
	if err := chromedp.Do(browser, chromedp.Navigate(files.URL+"/workspace.json")); err != nil {
		return nil, err
	}
	return &host{"WebAssembly", chromedp.FromContext(browser).Browser.Process().Pid, func(request []byte) ([]byte, error) {
		last, err := chromedp.Run(browser, chromedp.Evaluate[string](fmt.Sprintf(inWorker, request), chromedp.EvalAwaitPromise))
		return []byte(last), err
	}}, nil
}

// clicker times clicks, each of which may take several requests.
type clicker struct {
	*host
	model string
	err   error // the first, after which nothing more is sent
	kinds []string
	times map[string][]time.Duration
}

type reply struct {
	Mistakes []struct{ Text string }
	Record   struct {
		Steps   []struct{ Derives []string }
		Drop    []struct{ Text string }
		Choices []struct {
			Unknown, State string
			Values         []string
		}
	}
}

func (c *clicker) send(method, text string, entries []string) reply {
	var last struct{ Reply reply }
	if c.err != nil {
		return last.Reply
	}
	request, err := json.Marshal(struct {
		Method, Text string
		Model        map[string]string
		Entries      []string
	}{method, text, map[string]string{"name": "model.thus", "text": c.model}, entries})
	message, exchangeErr := c.exchange(request)
	if c.err = errors.Join(err, exchangeErr, json.Unmarshal(message, &last)); len(last.Reply.Mistakes) > 0 {
		c.err = errors.New(last.Reply.Mistakes[0].Text)
	}
	return last.Reply
}

func (c *clicker) click(kind string, requests func()) {
	before := cpuUnder(c.process)
	requests()
	took := cpuUnder(c.process) - before
	for _, kind := range []string{"all", kind} {
		if c.times[kind] == nil {
			c.kinds = append(c.kinds, kind)
		}
		c.times[kind] = append(c.times[kind], took)
	}
}

// cpuUnder adds up the CPU time of a process and all under it where Linux tells that, and elsewhere reads the clock.
func cpuUnder(process int) (used time.Duration) {
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*", process))
	if len(threads) == 0 {
		return time.Duration(time.Now().UnixNano())
	}
	numbersIn := func(thread, file string) (numbers []int) {
		text, _ := os.ReadFile(filepath.Join(thread, file)) // the thread may have ended
		for field := range strings.FieldsSeq(string(text)) {
			number, _ := strconv.Atoi(field)
			numbers = append(numbers, number)
		}
		return numbers
	}
	for _, thread := range threads {
		if schedule := numbersIn(thread, "schedstat"); len(schedule) > 0 {
			used += time.Duration(schedule[0])
		}
		for _, child := range numbersIn(thread, "children") {
			used += cpuUnder(child)
		}
	}
	return used
}
