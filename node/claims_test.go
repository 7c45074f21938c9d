package node_test

import (
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/node"
	"github.com/motorpool/motorpool/vehicles"
)

func TestANewNodeTakesItsShareAndNoOtherRegionMoves(t *testing.T) {
	r := newRig(t, 6, 2)
	before := r.Nodes()[0].Node.Regions()
	r.start(1)
	newcomer := r.Nodes()[2]
	for i, region := range newcomer.Node.Regions() {
		if region != before[i] && region.Owner != newcomer.Node.ID() {
			t.Errorf("%+v became %+v", before[i], region)
		}
	}
	claims := eventsOf[node.Claimed](newcomer)
	if len(claims) != 2 || slices.ContainsFunc(claims, func(c node.Claimed) bool { return c.Fresh || c.Recovered }) {
		t.Errorf("it claimed %+v", claims)
	}
}

func TestARegionIsFreshOnce(t *testing.T) {
	r := newRig(t, 1, 1)
	r.Run(time.Second)
	first := eventsOf[node.Claimed](r.runner(0))
	r.restart()
	got := slices.Concat(first, eventsOf[node.Claimed](r.runner(0)))
	want := []node.Claimed{{Region: "0/0/0", Fresh: true}, {Region: "0/0/0", Previous: first[0].Term, Recovered: true}}
	if diff := cmp.Diff(want, got, cmpopts.IgnoreFields(node.Claimed{}, "Term")); diff != "" {
		t.Error(diff)
	}
}

func TestAStoppedNodeLosesNothing(t *testing.T) {
	for name, nodes := range map[string]int{"to another node": 2, "as the last": 1} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, 2, nodes)
			id, n := r.park(0), r.runner(0)
			r.move(id, middle(0).Add(geom.V(5, 0, 0)))
			want := r.vehicle(id)
			n.Node.Stop()
			r.until("it stops", time.Second, n.Node.Stopped)
			r.Kill(n)
			r.start(2 - nodes)
			if got := r.vehicle(id); got.Position != want.Position || got.Revision != want.Revision || got.Epoch != want.Epoch {
				t.Errorf("got %+v, want %+v", got, want)
			}
		})
	}
}

func TestADeadNodesRegionRunsAgainAboveAllThatItIssued(t *testing.T) {
	r := newRig(t, 2, 2)
	id, n := r.park(1), r.runner(1)
	r.move(id, middle(1).Add(geom.V(5, 0, 0)))
	last, lostID := r.vehicle(id), r.create(n, vehicles.Definition{Position: middle(1)})
	r.Kill(n)
	r.until("the region runs", 3*time.Second, r.Settled)
	if got := r.vehicle(id); got.Position != middle(1) || got.Revision <= last.Revision || got.Epoch <= last.Epoch {
		t.Errorf("got %+v after %+v", got, last)
	}
	if next := r.park(1); next == lostID || next == id {
		t.Errorf("the id %d was issued again", next)
	}
}

func TestWithoutTheLogsNodesFreezeAndThenCarryOn(t *testing.T) {
	r := newRig(t, 2, 2)
	id, n := r.park(0), r.runner(0)
	regions := n.Node.Regions()
	n.NodeEvents()
	r.LogLink.Cut = true
	r.Run(time.Second + tick)
	wantRefusal(t, n.World.Vehicles().Remove(id), core.ErrFrozen, "")
	r.Run(10 * time.Second)
	r.LogLink.Cut = false
	r.until("all thaw", 3*time.Second, r.Settled)
	r.Run(3 * time.Second)
	if diff := cmp.Diff([]node.Event{node.Frozen{}, node.Thawed{}}, n.NodeEvents()) + cmp.Diff(regions, n.Node.Regions()); diff != "" {
		t.Error(diff)
	}
	r.ok(n.World.Vehicles().Remove(id))
}

func TestAPausedOwnerFindsItsRegionLostBeforeItActs(t *testing.T) {
	r := newRig(t, 2, 2)
	id, n := r.park(0), r.runner(0)
	n.Stalled = true
	r.until("another node has the vehicle", 3*time.Second, func() bool { return r.Owner(id) != nil })
	n.Stalled = false
	n.BeforeTick = func() {
		if n.World.Vehicles().Remove(id) == nil {
			t.Error("the former owner removed the vehicle")
		}
	}
	r.Step()
	if released := eventsOf[node.Released](n); !released[len(released)-1].Lost {
		t.Errorf("got %+v", released)
	}
}

func TestALogStaysShortAndComplete(t *testing.T) {
	r := newRig(t, 1, 1)
	parked, busy := r.park(0), r.park(0)
	for i := range 60 {
		r.move(busy, geom.V(float64(i), 0, 0))
		r.Run(time.Second)
		if length := len(r.Cluster.Log("region-0")); length > 40 {
			t.Fatalf("the log has %d entries", length)
		}
	}
	r.restart()
	if r.vehicle(parked).Position != middle(0) || r.vehicle(busy).Position.X != 59 {
		t.Errorf("recovered %+v and %+v", r.vehicle(parked), r.vehicle(busy))
	}
}

func TestTenThousandVehiclesOutliveTheirNodeInEntriesUnderAMegabyte(t *testing.T) {
	r := newRig(t, 2, 2)
	n := r.runner(0)
	for i := range 10_000 {
		r.create(n, vehicles.Definition{Position: geom.V(float64(i%100)*10, 0, float64(i/100)*10)})
	}
	r.Run(time.Second)
	for _, entry := range r.Cluster.Log("region-0") {
		if len(entry.Data) > 1<<20 {
			t.Errorf("an entry has %d bytes", len(entry.Data))
		}
	}
	r.Kill(n)
	r.until("the region runs", 3*time.Second, r.Settled)
	if got := len(slices.Collect(r.runner(0).World.Vehicles().Owned())); got != 10_000 {
		t.Errorf("%d are left", got)
	}
}

func TestClocksAgreeWithinAMillisecondAndNeverRunBack(t *testing.T) {
	r := newRig(t, 3, 3)
	for i, n := range r.Nodes() {
		n.ServerClock.SetDrift(float64(i-1) * 2e-4)
	}
	latest := map[*motorpooltest.Node]core.Time{}
	r.OnStep = func() {
		for _, n := range r.Nodes() {
			if n.World.Now() < latest[n] {
				t.Fatalf("the clock of node %d ran back", n.Node.ID())
			}
			latest[n] = n.World.Now()
		}
	}
	for len(r.Nodes()) > 1 {
		r.Run(20 * time.Second)
		oldest := r.Nodes()[0]
		for _, n := range r.Nodes() {
			if skew := latest[n].Sub(latest[oldest]).Abs(); skew > time.Millisecond {
				t.Errorf("node %d is off by %v", n.Node.ID(), skew)
			}
		}
		r.Kill(oldest)
	}
	before := r.Nodes()[0].World.Now()
	r.restart()
	if now := r.runner(0).World.Now(); now < before {
		t.Errorf("after a restart it is %v, and before it was %v", now, before)
	}
}

func TestNoRegionMovesWhenNodesThawOneAfterAnother(t *testing.T) {
	r := newRig(t, 6, 3)
	r.LogLink.Jitter = 50 * time.Millisecond
	before := r.Nodes()[0].Node.Regions()
	for i := range 10 {
		r.LogLink.Cut = true
		r.Run(2*time.Second + time.Duration(i)*3*tick)
		r.LogLink.Cut = false
		r.Run(3 * time.Second)
	}
	if diff := cmp.Diff(before, r.Nodes()[0].Node.Regions()); diff != "" {
		t.Error(diff)
	}
}

func TestAStoppingNodeLosesNothingThatItAccepts(t *testing.T) {
	for nodes := 1; nodes <= 2; nodes++ {
		r := newRig(t, 2, nodes)
		n, made := r.runner(0), 0
		n.Node.Stop()
		for !n.Node.Stopped() {
			for region := range 2 {
				if _, err := n.World.Vehicles().Create(vehicles.Definition{Record: "car", Position: middle(region)}); err == nil {
					made++
				} else {
					wantRefusal(t, err, core.ErrFrozen, "")
				}
			}
			r.Step()
		}
		r.Kill(n)
		r.start(1)
		r.Run(time.Second)
		if kept := len(r.owned()); made == 0 || kept != made {
			t.Errorf("%d nodes: %d vehicles were made, and %d are left", nodes, made, kept)
		}
	}
}
