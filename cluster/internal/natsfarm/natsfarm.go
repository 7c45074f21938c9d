// Package natsfarm runs a NATS cluster on loopback, with each server in a process that can be killed and started again.
package natsfarm

import (
	"fmt"
	"log/slog"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/motorpool/motorpool/cluster/internal/child"
	"github.com/motorpool/motorpool/cluster/internal/embedded"
	"github.com/motorpool/motorpool/cluster/internal/proxy"
)

type settings struct {
	Name, Folder string
	Advertise    string   // the host:port at which the other servers reach this one
	Routes       []string // the URLs of all servers, or none for a lone one
}

// addresses are where a running server listens.
type addresses struct{ Clients, Routes string }

var role = child.Role[settings, struct{}, addresses]{Name: "nats", Run: serve}

// Main returns at once, unless this process was started as a server. A program that uses a [Farm] calls it first.
func Main() { role.Main() }

func serve(s settings, _ <-chan struct{}, report func(addresses)) error {
	options := server.Options{ServerName: s.Name}
	if len(s.Routes) > 0 {
		options.Cluster = server.ClusterOpts{Name: "farm", Host: "127.0.0.1", Port: server.RANDOM_PORT, Advertise: s.Advertise, NoAdvertise: true}
		options.Routes = server.RoutesFromStr(strings.Join(s.Routes, ","))
	}
	running, err := embedded.Start(s.Folder, options, slog.New(slog.DiscardHandler))
	if err != nil {
		return err
	}
	report(addresses{running.Addr(), running.RouteAddr()})
	select {}
}

// Server is one server of a farm.
type Server struct {
	settings  settings
	process   *child.Process[struct{}]
	addresses atomic.Pointer[addresses]
	routes    *proxy.Proxy // which keeps its address when the server starts again
}

// Farm is a NATS cluster, or a lone server. Use [Start].
type Farm []*Server

// Start starts some servers, which store under a folder.
func Start(folder string, count int) (Farm, error) {
	var farm Farm
	var routes []string
	for i := range count {
		s, err := newServer(folder, "nats-"+strconv.Itoa(i+1))
		if err != nil {
			farm.Close()
			return nil, err
		}
		farm = append(farm, s)
		routes = append(routes, "nats://"+s.routes.Addr())
	}
	for _, s := range farm {
		if count > 1 {
			s.settings.Routes = routes
		}
		if err := s.Start(); err != nil {
			farm.Close()
			return nil, err
		}
	}
	return farm, nil
}

func newServer(folder, name string) (*Server, error) {
	s := new(Server)
	s.addresses.Store(new(addresses))
	routes, err := proxy.Listen(func() string { return s.addresses.Load().Routes })
	if err != nil {
		return nil, err
	}
	s.routes = routes
	s.settings = settings{Name: name, Folder: filepath.Join(folder, name), Advertise: routes.Addr()}
	return s, nil
}

// Close kills every server.
func (f Farm) Close() {
	for _, s := range f {
		s.Kill()
		s.routes.Close()
	}
}

// URL returns the servers' addresses, which hold until one starts again.
func (f Farm) URL() string { return urlOf(f) }

// Name returns the server's name in NATS.
func (s *Server) Name() string { return s.settings.Name }

// Addr returns the host:port for clients, which changes with each start, or "" while the server is down.
func (s *Server) Addr() string { return s.addresses.Load().Clients }

// ID returns the id of the server's process.
func (s *Server) ID() int { return s.process.ID() }

// Start starts a server that has been killed, on what it had stored.
func (s *Server) Start() error {
	listening := make(chan addresses, 1)
	process, err := role.Start(s.settings, func(at addresses) { listening <- at })
	if err != nil {
		return err
	}
	s.process = process
	select {
	case at := <-listening:
		s.addresses.Store(&at)
		return nil
	case <-process.Ended():
		return fmt.Errorf("%s did not start: %w", s.Name(), process.Wait())
	}
}

// Kill ends the server with SIGKILL.
func (s *Server) Kill() {
	s.addresses.Store(new(addresses))
	if s.process != nil {
		s.process.Kill()
	}
}
