package main

import (
	"fmt"
	"io"
	"math/rand/v2"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/node"
	"github.com/motorpool/motorpool/physics"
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

func (r *run) between(least, most time.Duration) time.Duration {
	return least + time.Duration(r.random.Int64N(int64(most-least)))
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
	return !n.Stalled && n.Node.Ready() && !n.Node.Metrics().Frozen
}

func newRun(seed uint64, total *tally, trace io.Writer) *run {
	r := &run{random: rand.New(rand.NewPCG(seed, 2)), tally: total, trace: trace}
	corner := geom.V(mapRadius, 0, mapRadius)
	r.Cluster = motorpooltest.NewCluster(motorpooltest.ClusterConfig{
		Config: motorpooltest.Config{
			Seed: seed, Step: pick(r, tick, tick/2), Tick: tick, Link: motorpooltest.Link{Latency: 20 * time.Millisecond},
			World: motorpool.Config{Physics: motorpool.PhysicsConfig{Terrain: physics.Plane{}}},
		},
		Node: node.Config{Regions: node.Grid(0, corner.Neg(), corner, 2, pick(r, 1, 2, 3))},
	})
	return r
}

// play runs one seed: a calm start, some faults, and a calm end in which all must agree.
func play(seed uint64, total *tally, trace io.Writer) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case failure:
			err = cause.error
		default:
			panic(fmt.Sprintf("seed %d: %v", seed, cause))
		}
	}()
	r := newRun(seed, total, trace)
	books := newLedger(r)
	host, faults := newHost(r, books), &faults{run: r, ledger: books}
	r.OnStart = func(n *motorpooltest.Node) {
		n.ServerClock.SetDrift((r.random.Float64() - 0.5) * 4e-4)
		n.Handle = books.noteCall
		n.Observe = func(event node.Event) { books.noteNodeEvent(n, event) }
		n.OnEvent = func(event core.Event) { faults.noteEvent(n, event) }
		n.BeforeTick = func() { host.tick(n) }
	}
	r.OnStep = func() {
		r.ok(r.Err())
		books.check()
	}
	for range pick(r, 2, 3, 3, 4) {
		r.start()
	}
	r.await("the start", 10*time.Second, r.Settled)
	host.populate()
	faults.spoilLinks()
	for range 3 {
		faults.strike()
	}
	faults.mendLinks()
	r.await("the cluster to settle", 15*time.Second, r.Settled)
	host.rest()
	r.await("the cluster to settle again", 15*time.Second, r.Settled)
	books.checkAgreement()
	return nil
}
