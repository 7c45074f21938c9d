package main

import (
	"fmt"
	"io"
	"math/rand/v2"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
)

const (
	tick      = time.Second / 30
	mapRadius = 150 // m
)

// run is one seed's cluster.
type run struct {
	*motorpooltest.Cluster
	random *rand.Rand
	tally  *tally
	trace  io.Writer
}

// failure ends a run, as a panic.
type failure struct{ error }

func (r *run) failf(format string, args ...any) {
	panic(failure{fmt.Errorf("at %v: %w", r.Clock.Now(), fmt.Errorf(format, args...))})
}

func (r *run) ok(err error) {
	if err != nil {
		r.failf("%w", err)
	}
}

func (r *run) logf(format string, args ...any) {
	if r.trace != io.Discard {
		fmt.Fprintf(r.trace, "%8.3f %s\n", time.Duration(r.Clock.Now()).Seconds(), fmt.Sprintf(format, args...))
	}
}

func (r *run) since(t core.Time) time.Duration { return r.Clock.Now().Sub(t) }

func (r *run) await(what string, limit time.Duration, done func() bool) {
	if !r.RunUntil(limit, done) {
		r.failf("waited %v for %s", limit, what)
	}
}

func (r *run) upTo(most time.Duration) time.Duration {
	return time.Duration(r.random.Int64N(int64(most)))
}

func pick[T any](r *run, items ...T) T { return items[r.random.IntN(len(items))] }

func (r *run) somewhere() geom.Vec {
	return geom.V(2*r.random.Float64()-1, 0, 2*r.random.Float64()-1).Scale(mapRadius)
}

func (r *run) start() {
	_, err := r.Start()
	r.ok(err)
}

// isActing reports whether a node may change what it owns.
func isActing(n *motorpooltest.Node) bool {
	metrics := n.Node.Metrics()
	return !n.Stalled && n.Node.Ready() && !metrics.Frozen && !metrics.Retired
}
