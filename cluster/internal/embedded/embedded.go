// Package embedded runs a NATS server with JetStream inside this process, on loopback.
package embedded

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"github.com/nats-io/nats-server/v2/server"
)

const startTimeout = time.Minute // which includes reading what is stored

// Server is a running server. Use [Start].
type Server struct {
	server *server.Server
	lock   *flock.Flock
}

// Start runs a server that stores in a folder. It sets the options' host, JetStream, and a sync after each write.
// The port 0 is one that the system picks.
func Start(folder string, options server.Options, log *slog.Logger) (*Server, error) {
	lock, err := lockFolder(folder)
	if err != nil {
		return nil, err
	}
	if options.Port == 0 {
		options.Port = server.RANDOM_PORT
	}
	options.Host = "127.0.0.1"
	options.JetStream = true
	options.StoreDir = folder
	options.SyncAlways = true
	options.NoSigs = true
	inner, err := server.NewServer(&options)
	if err != nil {
		return nil, errors.Join(err, lock.Unlock())
	}
	s := &Server{inner, lock}
	if err := s.start(log); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// lockFolder keeps a second server out, which NATS itself does not.
func lockFolder(folder string) (*flock.Flock, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(folder, "lock"))
	locked, err := lock.TryLock()
	if err == nil && !locked {
		err = fmt.Errorf("another node's server uses the folder %s: give this node that server's address, or another folder", folder)
	}
	return lock, err
}

func (s *Server) start(log *slog.Logger) error {
	ctx, fail := context.WithCancelCause(context.Background())
	defer fail(nil)
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	s.server.SetLogger(logger{log, fail}, false, false)
	s.server.Start()
	for ctx.Err() == nil {
		if s.server.ReadyForConnections(100 * time.Millisecond) {
			break
		}
	}
	return context.Cause(ctx)
}

// Addr returns the host:port for clients.
func (s *Server) Addr() string { return s.server.Addr().String() }

// RouteAddr returns the host:port for the other servers of its cluster, or "" if it has none.
func (s *Server) RouteAddr() string {
	if address := s.server.ClusterAddr(); address != nil {
		return address.String()
	}
	return ""
}

// Close stops the server, and waits until all is on the disk.
func (s *Server) Close() {
	s.server.Shutdown()
	s.server.WaitForShutdown()
	_ = s.lock.Unlock()
}

// logger passes the server's problems to a log. The server has no other way to tell why it cannot start.
type logger struct {
	log  *slog.Logger
	fail context.CancelCauseFunc
}

func (l logger) Fatalf(format string, v ...any)  { l.fail(fmt.Errorf(format, v...)) }
func (l logger) Errorf(format string, v ...any)  { l.write(slog.LevelError, format, v) }
func (l logger) Warnf(format string, v ...any)   { l.write(slog.LevelWarn, format, v) }
func (l logger) Noticef(format string, v ...any) { l.write(slog.LevelDebug, format, v) }
func (logger) Debugf(string, ...any)             {}
func (logger) Tracef(string, ...any)             {}

func (l logger) write(level slog.Level, format string, values []any) {
	l.log.Log(context.Background(), level, "the embedded NATS server reports", "text", fmt.Sprintf(format, values...))
}
