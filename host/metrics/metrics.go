// Package metrics counts what a server does, for Prometheus and for the log.
package metrics

import (
	"cmp"
	"errors"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/internal/playerid"
	"github.com/motorpool/motorpool/host/transport"
)

// Metrics holds one server's figures. Any goroutine may use it. Use [New].
type Metrics struct {
	// Registry has them all. A host may add its own, or gather it into another.
	Registry *prometheus.Registry

	tick                             prometheus.Histogram
	overruns, saveFailures           prometheus.Counter
	received, sent                   prometheus.Counter
	players, vehicles                prometheus.Gauge
	refusals, turnedAway, departures *prometheus.CounterVec

	peds int // that resources have in the world
}

// New returns metrics that stand at zero.
func New() *Metrics {
	registry := prometheus.NewRegistry()
	factory := promauto.With(prometheus.WrapRegistererWithPrefix("motorpool_", registry))
	counter := func(name, help string) prometheus.Counter {
		return factory.NewCounter(prometheus.CounterOpts{Name: name, Help: help})
	}
	labelled := func(name, help string, labels ...string) *prometheus.CounterVec {
		return factory.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	return &Metrics{
		Registry: registry,
		tick: factory.NewHistogram(prometheus.HistogramOpts{
			Name: "tick_seconds", Help: "How long ticks took.", Buckets: prometheus.ExponentialBuckets(0.00025, 2, 12),
		}),
		overruns:     counter("tick_overruns_total", "Ticks that took longer than the time between ticks."),
		saveFailures: counter("save_failures_total", "Writes to the store that failed."),
		received:     counter("received_bytes_total", "Bytes of packets from clients."),
		sent:         counter("sent_bytes_total", "Bytes of packets for clients."),
		players:      factory.NewGauge(prometheus.GaugeOpts{Name: "players", Help: "Players in the world, without resources' peds."}),
		vehicles:     factory.NewGauge(prometheus.GaugeOpts{Name: "vehicles", Help: "Vehicles in the world."}),
		refusals:     labelled("refusals_total", "Requests of players that were turned down.", "request", "code"),
		turnedAway:   labelled("refused_connections_total", "Connections that did not get in.", "code"),
		departures:   labelled("departures_total", "Connections of players that ended.", "code"),
	}
}

// Handler serves the metrics in Prometheus's format, to anybody who can reach it.
func (m *Metrics) Handler() http.Handler {
	return promhttp.HandlerFor(m.Registry, promhttp.HandlerOpts{MaxRequestsInFlight: 4})
}

// Tick records a tick. Call it on the world's goroutine.
func (m *Metrics) Tick(world *motorpool.World, took time.Duration, overrun bool) {
	if m.tick.Observe(took.Seconds()); overrun {
		m.overruns.Inc()
	}
	m.players.Set(float64(world.Players().Count() - m.peds))
	m.vehicles.Set(float64(world.Vehicles().Count()))
}

// Handle takes each of the world's events, and counts the refusals.
func (m *Metrics) Handle(event core.Event) {
	switch e := event.(type) {
	case core.Refused:
		m.refusals.WithLabelValues(string(e.Request), string(e.Code)).Add(float64(e.Count))
	case core.PlayerJoined:
		if playerid.IsPed(e.Player) {
			m.peds++
		}
	case core.PlayerLeft:
		if playerid.IsPed(e.Player) {
			m.peds--
		}
	}
}

// Traffic adds bytes of packets.
func (m *Metrics) Traffic(received, sent int) {
	m.received.Add(float64(received))
	m.sent.Add(float64(sent))
}

// TurnedAway counts a connection that did not get in.
func (m *Metrics) TurnedAway(cause error) { m.turnedAway.WithLabelValues(label(cause)).Inc() }

// Departed counts a player's connection that ended.
func (m *Metrics) Departed(cause error) { m.departures.WithLabelValues(label(cause)).Inc() }

// SaveFailed counts a write that failed.
func (m *Metrics) SaveFailed() { m.saveFailures.Inc() }

// label leaves out a code that a peer chose, or peers could add series without end.
func label(cause error) string {
	if errors.As(cause, new(transport.ClosedError)) {
		return string(transport.ErrClosed)
	}
	return string(cmp.Or(core.CodeOf(cause), "network"))
}
