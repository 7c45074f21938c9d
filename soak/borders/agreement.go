package main

import (
	"math"
	"reflect"
	"slices"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/vehicles"
)

const (
	maxSkew   = time.Millisecond
	viewRange = 350 // m
)

// checkAgreement runs when all is calm and at rest.
func (l *ledger) checkAgreement() {
	for _, id := range l.ids {
		owner, a := l.Owner(id), l.vehicles[id]
		if owner == nil && a.safe && !a.removed {
			l.failf("vehicle %d is lost", id)
		}
		for _, n := range l.Nodes() {
			l.checkCopy(n, owner, id)
		}
	}
	if len(ownersOf(hopper, l.Nodes())) != 1 {
		l.failf("player %d is lost", hopper)
	}
	for _, n := range l.Nodes() {
		skew := n.World.Now().Sub(l.Nodes()[0].World.Now()).Abs()
		if skew > maxSkew {
			l.failf("the clock of node %d is off by %v", n.Node.ID(), skew)
		}
		for _, client := range n.Clients() {
			if owners := len(ownersOf(client.ID, l.Nodes())); owners != 1 {
				l.failf("player %d has %d owners", client.ID, owners)
			}
			l.ok(motorpooltest.Compare(n.World, client.Replica))
			l.tally.counts["clients compared"]++
		}
	}
}

// checkCopy requires a node to have a vehicle as its owner does, or to have no player near it.
func (l *ledger) checkCopy(n, owner *motorpooltest.Node, id core.VehicleID) {
	got, has := n.World.Vehicles().Get(id)
	if owner == nil {
		if has {
			l.failf("node %d has a guest of vehicle %d, which is gone", n.Node.ID(), id)
		}
		return
	}
	want, _ := owner.World.Vehicles().Get(id)
	if _, runner := owner.Node.Owner(want.Bucket, want.Position); runner != owner.Node.ID() && isFarFromBorders(&want) {
		l.failf("vehicle %d at %v has stayed with node %d", id, want.Position, owner.Node.ID())
	}
	if has && !isSame(got, want) {
		l.failf("node %d has\n%+v, and the owner\n%+v", n.Node.ID(), got, want)
	}
	for _, client := range n.Clients() {
		if p, _ := n.World.Players().Get(client.ID); !has && p.Bucket == want.Bucket && p.Position.Dist(want.Position) < viewRange {
			l.failf("node %d lacks vehicle %d, which is near player %d", n.Node.ID(), id, p.ID)
		}
	}
}

func isFarFromBorders(v *vehicles.Vehicle) bool {
	return v.Bucket != 0 || v.Position.Len() > 3*mapRadius && min(v.Position.Abs().X, v.Position.Abs().Z) > mapRadius
}

func isSame(guest, owned vehicles.Vehicle) bool {
	if guest.Position.Dist(owned.Position) > 0.01 || (guest.Physics == nil) != (owned.Physics == nil) || !guest.Props.Equal(owned.Props) {
		return false
	}
	if math.Abs(guest.Fuel-owned.Fuel) <= 0.01 { // a guest has it as viewers do
		guest.Fuel = owned.Fuel
	}
	guest.Guest, guest.Motion, guest.Physics, guest.Props = false, owned.Motion, owned.Physics, owned.Props
	return slices.Equal(guest.Occupants, owned.Occupants) && reflect.DeepEqual(withoutOccupants(guest), withoutOccupants(owned))
}

func withoutOccupants(v vehicles.Vehicle) vehicles.Vehicle {
	v.Occupants = nil
	return v
}
