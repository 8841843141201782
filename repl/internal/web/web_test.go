package web_test

import (
	"bufio"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/thus-lang/thus/repl/internal/web"
	"github.com/thus-lang/thus/repl/internal/web/webtest"
)

// The test binary stands in for an engine that can hang or die.
func TestMain(m *testing.M) { webtest.Main(m, engine) }

func engine() {
	for requests := bufio.NewScanner(os.Stdin); requests.Scan(); {
		switch requests.Text() {
		case `"hang"`:
			fmt.Println(`{"progress":{}}`)
			time.Sleep(time.Minute)
		case `"die"`:
			fmt.Fprintln(os.Stderr, "out of memory")
			os.Exit(3)
		}
		fmt.Println(`{"reply":{}}`)
	}
}

func serve(t *testing.T, file string) string {
	return webtest.Serve(t, fstest.MapFS{"index.html": {Data: []byte("page")}}, file)
}

// begin sends a request. Its headers come as names and values in turn.
func begin(t *testing.T, method, address, body string, headers ...string) *http.Response {
	t.Helper()
	request, err := http.NewRequest(method, address, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	return response
}

func expect(t *testing.T, response *http.Response, status int, part string) {
	t.Helper()
	defer func() { _ = response.Body.Close() }()
	if body, _ := io.ReadAll(response.Body); response.StatusCode != status || !strings.Contains(string(body), part) {
		t.Errorf("%s %s gave %d %q, want %d with %q", response.Request.Method, response.Request.URL.Path, response.StatusCode, body, status, part)
	}
}

func TestOnlyThePageItselfIsAnswered(t *testing.T) {
	file := filepath.Join(t.TempDir(), "model.thus")
	address := serve(t, file)
	parsed, err := url.Parse(address)
	if err != nil || parsed.Hostname() != "127.0.0.1" {
		t.Fatal(address, err)
	}
	origin := "http://" + parsed.Host
	for _, route := range []string{"GET ", "GET file", "PUT file", "POST call/a", "POST stop/a"} {
		method, path, _ := strings.Cut(route, " ")
		const body = `{"text": "find a"}`
		for _, response := range []*http.Response{
			begin(t, method, origin+"/"+path, body),
			begin(t, method, strings.ToLower(address)+path, body),
			begin(t, method, address+path, body, "Origin", "http://127.0.0.1:1"),
			begin(t, method, address+path, body, "Origin", "null"),
			begin(t, method, address+path, body, "Host", "elsewhere.invalid:"+parsed.Port()),
		} {
			expect(t, response, http.StatusForbidden, "whole address")
		}
	}
	if _, err := os.Stat(file); err == nil {
		t.Error("a refused request wrote the file")
	}
	expect(t, begin(t, "GET", address, ""), http.StatusOK, "page")
	expect(t, begin(t, "POST", address+"call/a", "{}", "Origin", origin), http.StatusOK, "reply")
}

func TestASaveNeverOverwritesWhatItHasNotSeen(t *testing.T) {
	file := filepath.Join(t.TempDir(), "model.thus")
	address := serve(t, file) + "file"
	expect(t, begin(t, "PUT", address, `{"text": "one\n"}`), http.StatusOK, "one")
	if err := os.WriteFile(file, []byte("two\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	expect(t, begin(t, "PUT", address, `{"text": "three\n", "base": "one\n"}`), http.StatusConflict, "two")
	expect(t, begin(t, "PUT", address, `{"text": "three\n", "base": "two\n"}`), http.StatusOK, "three")
	if saved, _ := os.ReadFile(file); string(saved) != "three\r\n" {
		t.Errorf("the file holds %q", saved)
	}
}

func TestTheWorkbenchOutlivesItsEngines(t *testing.T) {
	address := serve(t, "")
	hanging := begin(t, "POST", address+"call/a", `"hang"`)
	expect(t, begin(t, "POST", address+"call/b", "{}"), http.StatusOK, `{"reply":{}}`)
	expect(t, begin(t, "POST", address+"stop/a", ""), http.StatusOK, "")
	expect(t, hanging, http.StatusOK, `"stopped":true`)
	expect(t, begin(t, "POST", address+"call/a", `"die"`), http.StatusOK, "out of memory")
	for _, name := range "abcdefgha" {
		expect(t, begin(t, "POST", address+"call/"+string(name), "{}"), http.StatusOK, `{"reply":{}}`)
	}
}

func TestNoPathLeadsOutOfTheFolder(t *testing.T) {
	outside := filepath.Join(t.TempDir(), "outside.csv")
	folder := filepath.Join(filepath.Dir(outside), "models")
	for _, err := range []error{os.Mkdir(folder, 0o700), os.WriteFile(outside, nil, 0o600), os.WriteFile(filepath.Join(folder, "inside.csv"), nil, 0o600)} {
		if err != nil {
			t.Fatal(err)
		}
	}
	_ = os.Symlink(outside, filepath.Join(folder, "link.csv")) // not every system allows it
	root, err := os.OpenRoot(folder)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = root.Close() }()
	for path, mayRead := range map[string]bool{"inside.csv": true, "../outside.csv": false, outside: false, "link.csv": false} {
		if _, err := fs.ReadFile(web.Confined(root), path); (err == nil) != mayRead {
			t.Errorf("reading %s: %v", path, err)
		}
	}
}
