// Package replication is the suite that sends a city's traffic to its drivers.
package replication

import (
	"time"

	"github.com/motorpool/motorpool/bench/internal/city"
	"github.com/motorpool/motorpool/bench/internal/runner"
	"github.com/motorpool/motorpool/core"
)

const (
	warmupTicks = 5 * city.TickRate // lets the band between the two streaming radii fill
	timedTicks  = 2 * city.TickRate
	steadyTicks = 30 * city.TickRate // enough for a 99th percentile

	// interestTicks is how often a peer revisits what a viewer sees: 5 Hz, a sixth of the viewers on each tick.
	interestTicks = city.TickRate / 5
	// watched is how many viewers, from 0, have their packets decoded and checked.
	watched = 8

	tickUnit       = "ns/tick"
	bytesUnit      = "B/viewer/s"
	spreadUnit     = "p99/median"
	allocationUnit = "allocs/tick"
)

// server is an implementation that runs in this process.
type server interface {
	// receive takes every driver's motion for a tick. It is not timed, and frame lasts until the next call.
	receive(tick int, frame []city.Motion) error
	// tick is timed. It hands each packet to send, which keeps none of the bytes.
	tick(send func(packet))
	// client returns the far end of a viewer's connection. It is called before the first tick.
	client(viewer int) client
}

type client interface {
	receive(p packet) error
	view() view
}

type packet struct {
	viewer  int
	channel core.Channel
	data    []byte
}

// network counts every packet, and keeps those of the watched viewers.
type network struct {
	bytes   int
	held    []packet
	storage []byte
	clients []client
}

func (n *network) send(p packet) {
	n.bytes += len(p.data)
	if p.viewer < watched {
		n.storage = append(n.storage, p.data...)
		p.data = n.storage[len(n.storage)-len(p.data):]
		n.held = append(n.held, p)
	}
}

func (n *network) deliver() error {
	for _, p := range n.held {
		if err := n.clients[p.viewer].receive(p); err != nil {
			return err
		}
	}
	n.held, n.storage = n.held[:0], n.storage[:0]
	return nil
}

// measure runs a scene through a server, and times so many ticks after the warm-up.
// Its clients must end within tolerance, in metres, of the truth.
func measure(scene *city.Scene, s server, ticks int, tolerance float64) (runner.Result, error) {
	net := network{held: make([]packet, 0, 1<<10), storage: make([]byte, 0, 1<<20)} // so that only the server allocates
	for viewer := range watched {
		net.clients = append(net.clients, s.client(viewer))
	}
	send := net.send
	times := make([]time.Duration, 0, warmupTicks+ticks)
	var allocations uint64
	var frame []city.Motion
	for tick := range warmupTicks + ticks {
		if tick == warmupTicks {
			net.bytes, times, allocations = 0, times[:0], 0
		}
		frame = scene.Frame(tick, frame)
		if err := s.receive(tick, frame); err != nil {
			return runner.Result{}, err
		}
		before := runner.Allocations()
		elapsed := runner.Time(func() { s.tick(send) })
		allocations += runner.Allocations() - before
		times = append(times, elapsed)
		if err := net.deliver(); err != nil {
			return runner.Result{}, err
		}
	}
	var views []view
	for _, c := range net.clients {
		views = append(views, c.view())
	}
	result := tickResult(scene, times, net.bytes)
	result.Metrics = append(result.Metrics, runner.Metric{Value: float64(allocations) / float64(ticks), Unit: allocationUnit})
	return result, checkViews(scene, views, warmupTicks+ticks-1, tolerance)
}

func tickResult(scene *city.Scene, times []time.Duration, bytes int) runner.Result {
	var total time.Duration
	for _, t := range times {
		total += t
	}
	ticks := float64(len(times))
	result := runner.Result{Iterations: len(times), Metrics: []runner.Metric{
		{Value: float64(total) / ticks, Unit: tickUnit},
		{Value: float64(bytes) / float64(scene.Drivers) / ticks * city.TickRate, Unit: bytesUnit},
	}}
	if len(times) >= steadyTicks {
		result.Metrics = append(result.Metrics, runner.Metric{Value: runner.Percentile(times, 99) / runner.Percentile(times, 50), Unit: spreadUnit})
	}
	return result
}
