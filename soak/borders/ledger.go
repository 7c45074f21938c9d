package main

import (
	"slices"
	"strconv"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/node"
	"github.com/motorpool/motorpool/vehicles"
)

const (
	// countKey is a prop that each vehicle's owner raises by one in each tick, so that what a failure loses can be read off.
	countKey = "count"
	// safeAfter is how long a node must go on acting for a change to be sure to last.
	safeAfter = time.Second + 2*tick
)

func countOf(v *vehicles.Vehicle) int {
	prop, _ := v.Props.Get(countKey)
	count, _ := strconv.Atoi(prop) // 0 before the first
	return count
}

// ledger follows who owns what, and fails the run when a promise is broken.
type ledger struct {
	*run
	ids      []core.VehicleID
	vehicles map[core.VehicleID]*account
	attached map[core.VehicleID]core.VehicleID // for good, to a parent
	regions  map[*motorpooltest.Node]map[string]bool
	terms    map[string]node.Sequence
	setbacks int // recoveries so far
	stays    map[*motorpooltest.Client]*stay
}

// account is what is known of one vehicle.
type account struct {
	last    vehicles.Vehicle    // as its latest owner had it
	keeper  *motorpooltest.Node // that has had it, or has been without it since its removal, with no failure
	since   core.Time           // from when
	removed bool                // in what the keeper has
	safe    bool                // its existence, or its removal, must last
}

func newLedger(r *run) *ledger {
	return &ledger{
		run: r, vehicles: map[core.VehicleID]*account{}, attached: map[core.VehicleID]core.VehicleID{},
		regions: map[*motorpooltest.Node]map[string]bool{}, terms: map[string]node.Sequence{}, stays: map[*motorpooltest.Client]*stay{},
	}
}

func (l *ledger) noteCreation(id core.VehicleID) {
	if l.vehicles[id] != nil {
		l.failf("the id %d was issued twice", id)
	}
	l.ids = append(l.ids, id)
	l.vehicles[id] = new(account)
}

func (l *ledger) noteRemoval(n *motorpooltest.Node, id core.VehicleID) {
	a := l.vehicles[id]
	a.keeper, a.since, a.removed, a.safe = n, l.Clock.Now(), true, false
}

// noteEnd takes a node that is killed, or has lost or released a region.
func (l *ledger) noteEnd(n *motorpooltest.Node) {
	for _, a := range l.vehicles {
		if a.keeper == n {
			a.keeper = nil
		}
	}
}

func (l *ledger) noteNodeEvent(n *motorpooltest.Node, event node.Event) {
	l.logf("node %d: %T %+v", n.Node.ID(), event, event)
	switch event := event.(type) {
	case node.Claimed:
		if event.Term <= l.terms[event.Region] || event.Previous < l.terms[event.Region] {
			l.failf("%+v follows the term %d", event, l.terms[event.Region])
		}
		if l.regions[n] == nil {
			l.regions[n] = map[string]bool{}
		}
		l.terms[event.Region], l.regions[n][event.Region] = event.Term, true
		if event.Recovered {
			l.setbacks++
			l.tally.counts["recoveries of regions"]++
		}
	case node.Released:
		delete(l.regions[n], event.Region)
		l.noteEnd(n)
	case node.Crossed:
		l.tally.counts["crossings"]++
	}
}

func (l *ledger) acting() []*motorpooltest.Node {
	return slices.DeleteFunc(l.Nodes(), func(n *motorpooltest.Node) bool { return n.Stalled || n.Node.Metrics().Frozen })
}

// runningRegions counts the regions that a node acts on, and allows no two for one.
func (l *ledger) runningRegions(acting []*motorpooltest.Node) int {
	owners := map[string]node.ID{}
	for _, n := range acting {
		for region := range l.regions[n] {
			if owners[region] != 0 {
				l.failf("nodes %d and %d both run the region %s", owners[region], n.Node.ID(), region)
			}
			owners[region] = n.Node.ID()
		}
	}
	return len(owners)
}

func (l *ledger) allRegionsRun() bool { return l.runningRegions(l.acting()) == len(l.terms) }

// checkUniqueness allows no vehicle, key or unconnected player twice, and returns the vehicles' owners.
func (l *ledger) checkUniqueness(acting []*motorpooltest.Node) map[core.VehicleID]node.ID {
	owners, keys := map[core.VehicleID]node.ID{}, map[string]core.VehicleID{}
	for _, n := range acting {
		for v := range n.World.Vehicles().Owned() {
			if owners[v.ID] != 0 {
				l.failf("nodes %d and %d both own vehicle %d", owners[v.ID], n.Node.ID(), v.ID)
			}
			if v.StableKey != "" && keys[v.StableKey] != 0 {
				l.failf("vehicles %d and %d both have the key %q", keys[v.StableKey], v.ID, v.StableKey)
			}
			owners[v.ID], keys[v.StableKey] = n.Node.ID(), v.ID
		}
	}
	if count := len(ownersOf(hopper, acting)); count > 1 {
		l.failf("player %d has %d owners", hopper, count)
	}
	return owners
}

// check runs after each step.
func (l *ledger) check() {
	acting := l.acting()
	l.runningRegions(acting)
	owners := l.checkUniqueness(acting)
	for _, n := range acting {
		for v := range n.World.Vehicles().Owned() {
			l.checkVehicle(n, &v)
		}
	}
	l.followStays(acting)
	for id, a := range l.vehicles {
		if !a.removed && a.keeper != nil && owners[id] != a.keeper.Node.ID() {
			a.keeper = nil
		}
		a.safe = a.safe || slices.Contains(acting, a.keeper) && l.since(a.since) >= safeAfter
	}
}

func (l *ledger) checkVehicle(owner *motorpooltest.Node, v *vehicles.Vehicle) {
	a := l.vehicles[v.ID]
	if a.removed && a.safe {
		l.failf("vehicle %d is back, long after its removal", v.ID)
	}
	if a.keeper != owner || a.removed {
		a.keeper, a.since, a.removed = owner, l.Clock.Now(), false
	}
	if v.Revision < a.last.Revision || v.Epoch < a.last.Epoch {
		l.failf("vehicle %d went from revision %d and epoch %d to %d and %d", v.ID, a.last.Revision, a.last.Epoch, v.Revision, v.Epoch)
	}
	if lost := time.Duration(countOf(&a.last)-countOf(v)) * tick; lost > 0 {
		if lost > time.Second+tick || l.setbacks == 0 {
			l.failf("vehicle %d has lost %v, after %d recoveries", v.ID, lost, l.setbacks)
		}
		l.tally.noteWorst("play that was lost", lost)
	}
	if parent, must := l.attached[v.ID]; must {
		if attachment, _ := owner.World.Vehicles().Attachment(v.ID); attachment.Parent != parent {
			l.failf("vehicle %d has come off %d", v.ID, parent)
		}
	}
	a.last = *v
}
