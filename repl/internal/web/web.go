// Package web serves the workbench to one person on this machine.
//
// It runs no model itself. Requests go to engines, which are processes of their own, so that
// one which will not stop, or which runs out of memory, can be ended while the workbench goes on.
package web

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"hash/crc32"
	"io/fs"
	"net"
	"net/http"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/thus-lang/thus/lang/source"
)

const (
	// Ports are taken from below those that systems hand out to clients.
	firstPort, ports = 20_000, 10_000
	portTries        = 50
	// largestRequest leaves room for the largest model, escaped as JSON.
	largestRequest = 2 * source.MaxFileSize
)

// Config says what to serve.
type Config struct {
	// File is the model to open, if any. It need not exist yet.
	File string
	// Port is where to listen. With 0, the same File gets the same port whenever that is
	// free, since a browser keeps unsaved text under the address that it was typed at.
	Port int
	// Page holds the page's files.
	Page fs.FS
	// Engine makes a process that runs workbench.Engine.Serve on its standard input and output.
	Engine func() *exec.Cmd
}

// Server is a workbench that is listening.
type Server struct {
	listener net.Listener
	secret   string
	routes   *http.ServeMux
	file     *file
	engines  *engines
}

// Listen opens a port on the loopback interface.
func Listen(config Config) (s *Server, err error) {
	s = &Server{secret: rand.Text(), routes: http.NewServeMux(), engines: &engines{command: config.Engine}}
	if config.File != "" {
		if config.File, err = filepath.Abs(config.File); err != nil {
			return nil, err
		}
		s.file = &file{path: config.File}
		s.routes.HandleFunc("GET /file", s.file.get)
		s.routes.HandleFunc("PUT /file", s.file.put)
	}
	s.routes.HandleFunc("GET /workspace.json", s.describe)
	s.routes.HandleFunc("POST /call/{engine}", s.engines.call)
	s.routes.HandleFunc("POST /stop/{engine}", s.engines.stop)
	s.routes.Handle("GET /", http.FileServerFS(config.Page))

	port, tries := config.Port, 1
	if port == 0 {
		port, tries = firstPort+int(crc32.ChecksumIEEE([]byte(config.File))%ports), portTries
	}
	for i := range tries {
		if s.listener, err = net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port+i))); err == nil {
			return s, nil
		}
	}
	return nil, err
}

// URL is the workbench's address, with its secret.
func (s *Server) URL() string { return "http://" + s.listener.Addr().String() + "/" + s.secret + "/" }

// Serve answers requests until ctx ends.
func (s *Server) Serve(ctx context.Context) error {
	defer s.engines.close()
	server := &http.Server{Handler: http.HandlerFunc(s.admit), ReadHeaderTimeout: time.Minute}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(s.listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// admit passes on a request only if it has the secret, was meant for this server, and comes from no other page.
func (s *Server) admit(w http.ResponseWriter, r *http.Request) {
	for name, text := range map[string]string{
		"Cache-Control": "no-store", "Referrer-Policy": "same-origin", "X-Content-Type-Options": "nosniff",
		"Content-Security-Policy": "frame-ancestors 'none'", "Cross-Origin-Resource-Policy": "same-origin",
	} {
		w.Header().Set(name, text)
	}
	address, origin := s.listener.Addr().String(), r.Header.Get("Origin")
	secret, _, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	switch {
	case r.Host != address && r.Host != strings.Replace(address, "127.0.0.1", "localhost", 1),
		origin != "" && origin != "http://"+r.Host,
		subtle.ConstantTimeCompare([]byte(secret), []byte(s.secret)) != 1:
		http.Error(w, "Open the whole address that `thus web` printed.", http.StatusForbidden)
	case r.URL.Path == "/"+secret:
		http.Redirect(w, r, r.URL.Path+"/", http.StatusFound)
	default:
		http.MaxBytesHandler(http.StripPrefix("/"+secret, s.routes), largestRequest).ServeHTTP(w, r)
	}
}

// workspace tells the page where it is. The static site has a file of the same name.
type workspace struct {
	Served bool   `json:"served"`
	Path   string `json:"path,omitempty"`
	Name   string `json:"name,omitempty"`
}

func (s *Server) describe(w http.ResponseWriter, _ *http.Request) {
	described := workspace{Served: true}
	if s.file != nil {
		described.Path, described.Name = s.file.path, filepath.Base(s.file.path)
	}
	writeJSON(w, http.StatusOK, described)
}

func writeJSON[T workspace | content](w http.ResponseWriter, status int, body T) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // it fails only if the page has gone
}
