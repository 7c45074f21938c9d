package main

import (
	"fmt"
	"slices"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/vehicles"
)

// crossingSteps is how far into a crossing a fault may come.
const crossingSteps = 10

// faults strikes nodes, the network and the logs.
type faults struct {
	*run
	ledger   *ledger
	crossing *crossing // the latest that began
}

type crossing struct {
	vehicle core.VehicleID
	source  *motorpooltest.Node
	adopted bool
}

func (f *faults) noteEvent(n *motorpooltest.Node, event core.Event) {
	switch event := event.(type) {
	case vehicles.PropChanged: // in every tick
	case vehicles.Removed:
		f.logf("node %d: %T %d, %s", n.Node.ID(), event, event.Vehicle, event.Reason)
	default:
		f.logf("node %d: %T %+v", n.Node.ID(), event, event)
	}
	switch event := event.(type) {
	case vehicles.Departed:
		if f.crossing == nil {
			f.crossing = &crossing{vehicle: event.Vehicle, source: n}
		}
	case vehicles.Arrived:
		if f.crossing != nil && f.crossing.vehicle == event.Vehicle {
			f.crossing.adopted = true
		}
	}
}

// spoilLinks makes the links slow enough for each part of a crossing to last a step or more.
func (f *faults) spoilLinks() {
	latency := f.upTo(40 * time.Millisecond)
	f.Network = motorpooltest.Link{Latency: latency, Jitter: latency, Loss: pick(f.run, 0, 0.02, 0.15), Duplicate: pick(f.run, 0, 0.05)}
	latency = f.upTo(40 * time.Millisecond)
	f.LogLink = motorpooltest.Link{Latency: latency, Jitter: latency / 2, Loss: pick(f.run, 0, 0, 0.01)}
	f.logf("network %+v, logs %+v", f.Network, f.LogLink)
}

func (f *faults) mendLinks() {
	f.Network = motorpooltest.Link{Latency: 300 * time.Microsecond, Jitter: 200 * time.Microsecond}
	f.LogLink = f.Network
}

// strike waits for a crossing, and some steps into it has something fail at one end.
func (f *faults) strike() {
	f.Run(f.upTo(time.Second))
	f.crossing = nil
	victim, when := pick(f.run, f.Nodes()...), "outside a crossing"
	if f.RunUntil(2*time.Second, func() bool { return f.crossing != nil }) {
		victim, when = f.awaitStep(f.crossing)
	}
	kind := pick(f.run, "kill", "kill", "kill", "pause", "pause", "pause", "cut", "cut", "stop", "outage of the logs", "outage of the network", "restart of all")
	f.logf("FAULT: %s, node %d, %s", kind, victim.Node.ID(), when)
	f.tally.counts["fault: "+kind]++
	f.tally.counts["fault: "+kind+", "+when]++
	length := f.upTo(4 * time.Second)
	switch kind {
	case "kill":
		f.kill(victim)
	case "pause":
		f.toggle(&victim.Stalled, length)
	case "cut":
		f.toggle(&victim.Cut, length)
	case "stop":
		f.stop(victim)
	case "outage of the logs":
		f.toggle(&f.LogLink.Cut, length)
	case "outage of the network":
		f.toggle(&f.Network.Cut, length)
	default:
		f.restartAll()
	}
}

func (f *faults) awaitStep(c *crossing) (victim *motorpooltest.Node, when string) {
	victim, end := c.source, "source"
	v, _ := c.source.World.Vehicles().Get(c.vehicle)
	_, owner := c.source.Node.Owner(v.Bucket, v.Position)
	for _, n := range f.Nodes() {
		if n.Node.ID() == owner && n != c.source && pick(f.run, true, false) {
			victim, end = n, "destination"
			break
		}
	}
	steps := f.random.IntN(crossingSteps)
	for range steps {
		f.Step()
	}
	f.tally.counts[fmt.Sprintf("struck at step %d of a crossing", steps)]++
	if c.adopted {
		return victim, "the " + end + " after the adoption"
	}
	return victim, "the " + end + " before the adoption"
}

func (f *faults) toggle(fault *bool, length time.Duration) {
	*fault = true
	f.Run(length)
	*fault = false
}

// kill also times the recovery, if nothing else is wrong.
func (f *faults) kill(victim *motorpooltest.Node) {
	timed := f.Settled() && f.LogLink.Loss == 0
	f.ledger.noteEnd(victim)
	f.Kill(victim)
	early := pick(f.run, true, false) || len(f.Nodes()) == 1
	if early {
		f.start()
	}
	if timed {
		began := f.Clock.Now()
		f.await("the regions to run again", 5*time.Second, f.ledger.allRegionsRun)
		f.tally.noteWorst("time until a dead node's regions run", f.since(began))
		f.tally.counts["timed recoveries"]++
	} else {
		f.Run(f.upTo(4 * time.Second))
	}
	if !early {
		f.start()
	}
}

func (f *faults) stop(victim *motorpooltest.Node) {
	victim.Node.Stop()
	f.await("a node to stop", 20*time.Second, victim.Node.Stopped)
	f.Step()
	f.ledger.noteEnd(victim)
	f.Kill(victim)
	f.start()
}

func (f *faults) restartAll() {
	nodes := f.Nodes()
	for _, n := range nodes {
		f.ledger.noteEnd(n)
		f.Kill(n)
	}
	for range nodes {
		f.start()
	}
	f.await("a new node", 20*time.Second, func() bool { return slices.ContainsFunc(f.Nodes(), isActing) })
}
