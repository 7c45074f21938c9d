package main

import (
	"embed"
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/motorpool/motorpool/core"
)

const (
	maxBody  = 1024             // bytes in a command
	patience = 30 * time.Second // with a connection that has stalled
)

//go:embed page
var page embed.FS

// server joins the game to the browser. A world is for one goroutine at a time, hence the lock.
type server struct {
	mu   sync.Mutex
	game *game
}

// keepTime steps the game in real time, for ever. It does not make up for a long stall.
func (s *server) keepTime() {
	for due := time.Now(); ; due = due.Add(frameTime) {
		if time.Sleep(time.Until(due)); time.Since(due) > time.Second/4 {
			due = time.Now()
		}
		s.mu.Lock()
		if err := s.game.step(); err != nil {
			log.Print(err)
		}
		s.mu.Unlock()
	}
}

func (s *server) handler(port int) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) { http.ServeFileFS(w, r, page, "page/index.html") })
	mux.Handle("GET /page/", http.FileServerFS(page))
	mux.HandleFunc("GET /scene", s.serveScene)
	mux.HandleFunc("GET /frames", s.serveFrames)
	mux.HandleFunc("POST /players/{id}", s.serveCommand)
	return guard(port, mux)
}

func (s *server) serveScene(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(s.game.scene()) // which never changes; an error means that the tab has closed
}

// serveFrames is one player's life: it joins, is sent frames as server-sent events, and leaves with its tab.
func (s *server) serveFrames(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	p, err := s.game.join()
	s.mu.Unlock()
	if err != nil {
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
		return
	}
	defer func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.game.leave(p)
	}()
	w.Header().Set("Content-Type", "text/event-stream")
	for control := http.NewResponseController(w); err == nil; err = control.Flush() {
		select {
		case <-r.Context().Done():
			return
		case f := <-p.frames:
			data, _ := json.Marshal(f) // the library hands out only finite numbers
			_ = control.SetWriteDeadline(time.Now().Add(patience))
			fmt.Fprintf(w, "data: %s\n\n", data)
		}
	}
}

func (s *server) serveCommand(w http.ResponseWriter, r *http.Request) {
	_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(patience))
	decoder := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxBody))
	decoder.DisallowUnknownFields()
	var c command
	id, err := strconv.ParseUint(r.PathValue("id"), 10, 64)
	if err == nil {
		err = decoder.Decode(&c)
	}
	if err == nil {
		s.mu.Lock()
		err = s.game.obey(core.PlayerID(id), c)
		s.mu.Unlock()
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
	}
}
