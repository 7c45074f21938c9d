// Package dedicated joins the parts of the host kit into the server that `motorpool serve` runs.
package dedicated

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/hub"
	"github.com/motorpool/motorpool/host/internal/bots"
	"github.com/motorpool/motorpool/host/internal/settings"
	"github.com/motorpool/motorpool/host/metrics"
	"github.com/motorpool/motorpool/host/runner"
	"github.com/motorpool/motorpool/host/script"
	"github.com/motorpool/motorpool/host/store"
	"github.com/motorpool/motorpool/host/terrain"
	"github.com/motorpool/motorpool/host/transport"
)

// Config has the flags and the settings of `motorpool serve`. An empty file name means none.
type Config struct {
	settings.Tables

	Listen, Metrics             string
	Origins                     []string
	Certificate, CertificateKey string
	TokenKey                    string

	Resources, Data, Access string
	Terrain                 string
	TerrainOptions          terrain.Options
	SeaLevel                core.Option[float64]
	Rate                    float64

	Console io.Reader
	Output  io.Writer // for scripts and the console's answers
	Log     *slog.Logger
}

type server struct {
	Config
	metrics *metrics.Metrics
	world   *motorpool.World
	store   *store.Store // or nil
	hub     *hub.Hub
	engine  *script.Engine
	depot   *bots.Depot
	loop    *runner.Runner
	closers []func() error // to run last first
	jobs    sync.WaitGroup // of the commands that read the store off the tick
	quit    context.CancelFunc

	connections     map[core.PlayerID]*transport.Conn
	started         time.Time
	ticks, overruns int
	slowest         time.Duration
}

// Serve runs a server until ctx ends or it is told to quit, and then saves everything.
func Serve(ctx context.Context, config Config) (err error) {
	ctx, quit := context.WithCancel(ctx)
	defer quit()
	s := &server{Config: config, metrics: metrics.New(), quit: quit, connections: map[core.PlayerID]*transport.Conn{}, started: time.Now()}
	printed := startOutput(config.Output, config.Log)
	defer printed.close()
	s.Output = &quoter{out: printed}
	defer func() {
		for i := len(s.closers) - 1; i >= 0; i-- {
			err = errors.Join(err, s.closers[i]())
		}
	}()
	if err := s.makeWorld(); err != nil {
		return err
	}
	s.loop, err = runner.New(s.world, runner.Config{Rate: s.Rate, Before: s.before, Send: s.send, OnEvent: s.handle, After: s.after, OnTick: s.measure})
	if err != nil {
		return err
	}
	gate, address, err := s.listen(ctx)
	if err != nil {
		return err
	}
	s.hub = hub.New(s.world, gate.Arrivals(), hub.Config{OnJoin: s.join, OnLeave: s.leave, OnTraffic: s.metrics.Traffic})
	s.closers = append(s.closers, func() error {
		s.hub.Close() // again, for those who arrive while the server saves
		return nil
	})
	for _, start := range []func() error{s.serveMetrics, s.openStore, s.startScripts} {
		if err := start(); err != nil {
			return err
		}
	}
	s.Log.Info("listening for QUIC, WebTransport and WebSocket", "address", address, "tls", s.Certificate != "", "tokens", s.TokenKey != "")
	go s.readConsole(ctx)
	err = s.loop.Run(ctx)
	s.stop()
	return err
}

func (s *server) openStore() (err error) {
	if s.Data == "" {
		s.Log.Info("nothing will be saved; -data names a file for that")
		return nil
	}
	s.store, err = store.Open(s.Data, s.world, store.Config{OnError: func(err error) {
		s.metrics.SaveFailed()
		s.Log.Error("saving failed, and will be tried again", "error", err)
	}})
	if err == nil {
		s.closers = append(s.closers, s.closeStore)
	}
	return err
}

// closeStore saves before it waits for a backup, which may outlast a supervisor's patience.
func (s *server) closeStore() error {
	s.store.View()
	s.jobs.Wait()
	return s.store.Close()
}

func (s *server) startScripts() (err error) {
	config := script.Config{
		Runtime: script.Runtime{Limits: s.Scripts, Output: s.Output, Logger: s.Log}, Dir: s.Resources, AccessFile: s.Access, Subject: s.hub.Subject,
		Commands: slices.Concat(s.moderationCommands(), s.recordCommands()),
	}
	if s.store != nil {
		config.Storage = s.store
	}
	if s.engine, err = script.New(s.world, config); err != nil {
		return err
	}
	s.closers = append(s.closers, s.engine.Close)
	switch err = s.engine.StartAll(); {
	case errors.Is(err, script.ErrUnavailable) && s.Resources == "":
		s.Log.Warn("running without the vehicle commands", "error", err)
	case err != nil && len(s.engine.Resources()) == 0:
		return err
	case err != nil:
		s.Log.Error("not every resource started", "error", err)
	}
	return nil
}
