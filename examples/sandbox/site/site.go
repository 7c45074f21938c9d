// Package site serves the sandbox to a browser, on loopback: the page, its wasm and the way to the host's WebSocket.
package site

import (
	"embed"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"time"

	"github.com/motorpool/motorpool/examples/sandbox/server"
)

//go:embed page
var page embed.FS

// Site is a web server in front of a host. Use [Listen].
type Site struct {
	URL string
	web *http.Server
}

// Listen serves on a port, or with 0 on any that is free.
func Listen(port int, host *server.Host, wasm Wasm) (*Site, error) {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: port})
	if err != nil {
		return nil, err
	}
	handler := guard(listener.Addr().(*net.TCPAddr).Port, routes(host, wasm))
	web := &http.Server{Handler: handler, ReadHeaderTimeout: time.Minute, IdleTimeout: time.Minute}
	go func() { _ = web.Serve(listener) }() // until Close
	return &Site{URL: fmt.Sprintf("http://%s", listener.Addr()), web: web}, nil
}

// Close frees the port. The host ends its own connections.
func (s *Site) Close() error { return s.web.Close() }

func routes(host *server.Host, wasm Wasm) http.Handler {
	scene, _ := json.Marshal(host.Scene) // its numbers are finite
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) { http.ServeFileFS(w, r, page, "page/index.html") })
	mux.Handle("GET /page/", http.FileServerFS(page))
	mux.Handle("GET /client.wasm", content("application/wasm", wasm.Program))
	mux.Handle("GET /wasm_exec.js", content("text/javascript", wasm.Loader))
	mux.Handle("GET /scene", content("application/json", scene))
	mux.Handle("GET /token", content("text/plain", []byte(host.Token)))
	// Through here the game needs no second port, and is behind the same guard.
	mux.Handle("GET /play", httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: host.Addr().String()}))
	return mux
}

func content(mediaType string, body []byte) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", mediaType)
		_, _ = w.Write(body) // an error means that the tab has closed
	}
}
