package cluster

import (
	"sync"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/motorpool/motorpool/node"
)

// metrics gives Prometheus the figures of the last tick, on any goroutine.
type metrics struct {
	registry  *prometheus.Registry
	crossings prometheus.Histogram

	mutex  sync.Mutex
	latest figures
}

type figures struct {
	node.Metrics
	traffic
}

func newMetrics() *metrics {
	m := &metrics{registry: prometheus.NewRegistry()}
	factory := promauto.With(prometheus.WrapRegistererWithPrefix("motorpool_cluster_", m.registry))
	gauge := func(name, help string, pick func(figures) float64) {
		factory.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 { return pick(m.read()) })
	}
	counter := func(name, help string, pick func(figures) uint64) {
		factory.NewCounterFunc(prometheus.CounterOpts{Name: name, Help: help}, func() float64 { return float64(pick(m.read())) })
	}
	gauge("nodes", "Live nodes, as this one sees it.", func(f figures) float64 { return float64(f.Nodes) })
	gauge("regions", "Regions that this node owns.", func(f figures) float64 { return float64(f.Regions) })
	gauge("guests", "Copies of vehicles and people that other nodes own.", func(f figures) float64 { return float64(f.Guests) })
	gauge("frozen", "1 while this node cannot renew its claims.", func(f figures) float64 {
		if f.Frozen {
			return 1
		}
		return 0
	})
	gauge("lag_seconds", "The age of the latest news from another node.", func(f figures) float64 { return f.Lag.Seconds() })
	gauge("append_seconds", "How long the latest write to JetStream took.", func(f figures) float64 { return f.Append.Seconds() })
	gauge("clock_error_seconds", "How far this node's clock is from the cluster's.", func(f figures) float64 { return f.ClockError.Seconds() })
	counter("crossings_out_total", "Crossings that left this node.", func(f figures) uint64 { return f.CrossingsOut })
	counter("crossings_in_total", "Crossings that this node adopted.", func(f figures) uint64 { return f.CrossingsIn })
	counter("recoveries_total", "Regions taken over from a node that failed.", func(f figures) uint64 { return f.Recoveries })
	counter("checkpoints_total", "Checkpoints that were stored.", func(f figures) uint64 { return f.Checkpoints })
	counter("resends_total", "Feeds sent again after a gap.", func(f figures) uint64 { return f.Resends })
	counter("appends_total", "Writes to the regions' logs.", func(f figures) uint64 { return f.appends })
	counter("appended_bytes_total", "Bytes of those writes.", func(f figures) uint64 { return f.appended })
	counter("sent_bytes_total", "Bytes of messages for other nodes.", func(f figures) uint64 { return f.sent })
	counter("received_bytes_total", "Bytes of messages from other nodes.", func(f figures) uint64 { return f.received })
	counter("dropped_messages_total", "Messages that found a full queue or no connection.", func(f figures) uint64 { return f.dropped })
	m.crossings = factory.NewHistogram(prometheus.HistogramOpts{
		Name: "crossing_seconds", Help: "How long crossings to this node took.", Buckets: prometheus.ExponentialBuckets(0.002, 2, 12),
	})
	return m
}

func (m *metrics) read() figures {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return m.latest
}

func (m *metrics) update(protocol node.Metrics, messages traffic) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.latest = figures{protocol, messages}
}

func (m *metrics) observe(event node.Event) {
	if crossed, is := event.(node.Crossed); is {
		m.crossings.Observe(crossed.Took.Seconds())
	}
}
