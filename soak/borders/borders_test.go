package main

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/node"
	"github.com/motorpool/motorpool/vehicles"
)

func TestEveryPromiseHoldsUnderEveryFault(t *testing.T) {
	var out strings.Builder
	total, failed := soak(options{seed: 1, seeds: 60}, &out)
	if failed > 0 || !strings.HasSuffix(out.String(), "borders: 60 seeds from 1, 0 failed\n") {
		t.Errorf("%s\nreplay: go run ./soak/borders -seed N -trace", &out)
	}
	topics := []string{
		"fault: cut", "fault: stop", "fault: restart of all", "fault: outage of the logs", "fault: outage of the network",
		"timed recoveries", "clients compared", "keys granted", "keys refused", "calls that were answered: true",
	}
	for step := range crossingSteps {
		topics = append(topics, fmt.Sprintf("struck at step %d of a crossing", step))
	}
	for _, victim := range []string{"kill, the source", "kill, the destination", "pause, the source", "pause, the destination"} {
		topics = append(topics, "fault: "+victim+" before the adoption", "fault: "+victim+" after the adoption")
	}
	for _, topic := range topics {
		if total.counts[topic] == 0 {
			t.Errorf("%q never came up", topic)
		}
	}
}

func TestASeedReplaysTheSameStory(t *testing.T) {
	story := func(seed uint64) string {
		var out strings.Builder
		soak(options{seed: seed, seeds: 1, trace: true}, &out)
		return out.String()
	}
	if first := story(7); first != story(7) || first == story(8) {
		t.Error("seeds 7, 7 and 8 should give two stories")
	}
}

// parkedOwner waits until a parked vehicle has been with one node for long enough to last.
func (e *episode) parkedOwner() (*motorpooltest.Node, core.VehicleID) {
	id := e.host.create(e.Nodes()[0], vehicles.Definition{Position: e.somewhere()})
	e.Run(2 * safeAfter)
	return e.Owner(id), id
}

// outliveClaim cuts a node off, and slows its clock so that it goes on acting.
func (e *episode) outliveClaim(n *motorpooltest.Node) {
	n.ServerClock.SetDrift(-0.9)
	e.faults.toggle(&n.Cut, 4*time.Second)
}

func TestABrokenPromiseIsReported(t *testing.T) {
	for _, c := range []struct {
		want     string
		hold     time.Duration
		sabotage func(e *episode, owner *motorpooltest.Node, id core.VehicleID)
	}{
		{"both run the region", 0, func(e *episode, owner *motorpooltest.Node, _ core.VehicleID) { e.outliveClaim(owner) }},
		{"both own vehicle", 0, func(e *episode, owner *motorpooltest.Node, _ core.VehicleID) {
			clear(e.ledger.regions[owner])
			e.outliveClaim(owner)
		}},
		{"is lost", 0, func(e *episode, owner *motorpooltest.Node, id core.VehicleID) {
			e.ok(owner.World.Vehicles().Remove(id))
		}},
		{"player 3 is lost", 0, func(e *episode, _ *motorpooltest.Node, _ core.VehicleID) {
			e.await("an owner", time.Second, func() bool { return len(ownersOf(hopper, e.Nodes())) == 1 })
			e.ok(ownersOf(hopper, e.Nodes())[0].World.Leave(hopper))
		}},
		{"is back", 0, func(e *episode, _ *motorpooltest.Node, id core.VehicleID) { e.ledger.vehicles[id].removed = true }},
		{"has come off", 0, func(e *episode, _ *motorpooltest.Node, id core.VehicleID) { e.ledger.attached[id] = e.host.leased }},
		{"went from revision", 0, func(e *episode, _ *motorpooltest.Node, id core.VehicleID) {
			e.ledger.vehicles[id].last.Revision += 1000
		}},
		{"has lost", 2 * time.Second, func(e *episode, owner *motorpooltest.Node, _ core.VehicleID) {
			e.faults.toggle(&owner.Cut, 8*time.Second)
		}},
		{"for the regions to run again", 3 * time.Second, func(e *episode, owner *motorpooltest.Node, _ core.VehicleID) {
			e.faults.kill(owner)
		}},
		{"has run twice", 0, func(e *episode, owner *motorpooltest.Node, id core.VehicleID) {
			e.host.calls.call(owner, id)
			_, _ = owner.Handle(node.Call{Data: fmt.Append(nil, len(e.host.calls.runs)-1)})
		}},
		{"is in use: true", 0, func(e *episode, _ *motorpooltest.Node, _ core.VehicleID) {
			e.Run(5 * time.Second)
			e.host.playing = false
			for _, n := range e.Nodes() {
				n.Handle = func(node.Call) ([]byte, error) { return nil, nil }
			}
		}},
	} {
		t.Run(c.want, func(t *testing.T) {
			e := newEpisode(3, newTally(), io.Discard)
			e.config.Node.Hold = c.hold
			err := e.play(func(e *episode) {
				owner, id := e.parkedOwner()
				c.sabotage(e, owner, id)
			})
			if err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v", err)
			}
		})
	}
}
