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

// episode is all that plays one seed.
type episode struct {
	*run
	seed   uint64
	config motorpooltest.ClusterConfig
	ledger *ledger
	host   *host
	faults *faults
}

func newEpisode(seed uint64, total *tally, trace io.Writer) *episode {
	r := &run{random: rand.New(rand.NewPCG(seed, 2)), tally: total, trace: trace}
	corner := geom.V(mapRadius, 0, mapRadius)
	config := motorpooltest.ClusterConfig{
		Config: motorpooltest.Config{
			Seed: seed, Step: pick(r, tick, tick/2), Tick: tick, Link: motorpooltest.Link{Latency: 20 * time.Millisecond},
			World: motorpool.Config{Physics: motorpool.PhysicsConfig{Terrain: physics.Plane{}}},
		},
		Node: node.Config{Regions: node.Grid(0, corner.Neg(), corner, 2, pick(r, 1, 2, 3))},
	}
	books := newLedger(r)
	return &episode{r, seed, config, books, newHost(r, books), &faults{run: r, ledger: books}}
}

// play runs a calm start, some trouble, and a calm end in which all must agree.
func (e *episode) play(trouble func(*episode)) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case failure:
			err = cause.error
		default:
			panic(fmt.Sprintf("seed %d: %v", e.seed, cause))
		}
	}()
	e.begin()
	trouble(e)
	e.faults.mendLinks()
	e.await("the cluster to settle", 15*time.Second, e.Settled)
	e.host.rest()
	e.await("the cluster to settle again", 15*time.Second, e.Settled)
	e.ledger.checkAgreement()
	e.host.checkKeysAreFree()
	return nil
}

func (e *episode) begin() {
	e.Cluster = motorpooltest.NewCluster(e.config)
	e.OnStart = e.connect
	e.OnStep = func() {
		e.ok(e.Err())
		e.ledger.check()
	}
	for range pick(e.run, 2, 3, 3, 4) {
		e.start()
	}
	e.await("the start", 10*time.Second, e.Settled)
	e.host.populate()
}

func (e *episode) connect(n *motorpooltest.Node) {
	n.ServerClock.SetDrift((e.random.Float64() - 0.5) * 4e-4)
	n.Handle = func(call node.Call) ([]byte, error) {
		if call.Key != "" {
			return nil, e.host.createKeyed(n, call.Key)
		}
		return e.host.calls.handle(call)
	}
	n.Observe = func(event node.Event) { e.ledger.noteNodeEvent(n, event) }
	n.OnEvent = func(event core.Event) { e.faults.noteEvent(n, event) }
	n.BeforeTick = func() { e.host.tick(n) }
}

func (e *episode) strikeThrice() {
	e.faults.spoilLinks()
	for range 3 {
		e.faults.strike()
	}
}
