package motorpool_test

import (
	"testing"
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/vehicles"
)

// towing is player 1 at the wheel of a truck, with the lease of the load behind it too.
type towing struct {
	*rig
	tower       *motorpooltest.Client
	truck, load core.VehicleID
}

func newTowing(t failer) towing {
	r := ruledRig(t, vehicles.Rules{})
	tw := towing{rig: r, truck: r.car(east(0)), load: r.car(east(-6))}
	tw.tower = r.driver(1, tw.truck)
	r.ok(tw.assign(tw.load, 1))
	r.awaitLease(tw.tower, tw.load)
	r.drain()
	return tw
}

func (tw towing) assign(car core.VehicleID, player core.PlayerID) error {
	_, err := tw.cars.AssignLease(car, player)
	return err
}

func TestTruckTowsSeveralLoadsAsOthersWatch(t *testing.T) {
	tw := newTowing(t)
	second, watcher := tw.car(east(-12)), tw.client(2, east(100))
	tw.ok(tw.assign(second, 1))
	tw.awaitLease(tw.tower, second)
	start, train := tw.Clock.Now(), []core.VehicleID{tw.truck, tw.load, second}
	tw.tower.OnFrame = func() {
		seconds := tw.Clock.Now().Sub(start).Seconds()
		for i, car := range train {
			tw.ok(tw.tower.Drive(car, standing(east(20*min(seconds, 5)-6*float64(i)))))
		}
	}
	tw.Run(5 * time.Second)
	tw.settle()
	for i, car := range train {
		seen, _ := watcher.Vehicle(car)
		tw.equal("towed by player 1", true, seen.Holder == 1 && seen.Position.Dist(east(100-6*float64(i))) < 0.02)
	}
}

func TestAssignedLeaseEnds(t *testing.T) {
	for name, c := range map[string]struct {
		end    func(towing)
		reason vehicles.Reason
	}{
		"when the truck drives off":     {func(tw towing) { tw.steer(tw.tower, tw.truck, cruise(geom.Vec{}, east(30))) }, vehicles.ReasonStrayed},
		"when the truck is put far off": {func(tw towing) { tw.ok(tw.cars.Teleport(tw.truck, vehicles.Destination{Position: east(45)})) }, vehicles.ReasonStrayed},
		"in another bucket":             {func(tw towing) { tw.ok(tw.cars.SetBucket(tw.truck, 7)) }, vehicles.ReasonStrayed},
		"when the holder leaves":        {func(tw towing) { tw.ok(tw.Leave(1)) }, vehicles.ReasonDisconnect},
		"when it is revoked":            {func(tw towing) { tw.ok(tw.cars.RevokeLease(tw.load)) }, vehicles.ReasonOwner},
		"in a wreck":                    {func(tw towing) { tw.ok(tw.cars.SetFlags(tw.load, vehicles.Destroyed)) }, vehicles.ReasonDestroyed},
		"when the load is removed":      {func(tw towing) { tw.ok(tw.cars.Remove(tw.load)) }, vehicles.ReasonRemoved},
	} {
		t.Run(name, func(t *testing.T) {
			tw := newTowing(t)
			tw.Run(time.Second)
			c.end(tw)
			tw.Run(2 * time.Second)
			var reasons []vehicles.Reason
			for _, e := range motorpooltest.Only[vehicles.AuthorityChanged](tw.drain()) {
				if e.Vehicle == tw.load && e.Holder == 0 {
					reasons = append(reasons, e.Reason)
				}
			}
			tw.equal("reasons", []vehicles.Reason{c.reason}, reasons)
			tw.ok(tw.Err())
		})
	}
}

func TestDriverTakesAnAssignedLeaseBack(t *testing.T) {
	tw := newTowing(t)
	tw.driver(2, tw.load)
	tw.settle()
	tw.equal("holders", []core.PlayerID{1, 2}, []core.PlayerID{tw.get(tw.truck).Holder, tw.get(tw.load).Holder})
	tw.refused(tw.tower.Drive(tw.load, standing(east(0))), core.ErrNotHolder)
}

func TestHolderWhoClimbsIntoTheLoadDrivesIt(t *testing.T) {
	tw := newTowing(t)
	tw.ok(tw.tower.Enter(tw.load, occupancy.Driver))
	tw.settle()
	tw.equal("holders", []core.PlayerID{0, 1}, []core.PlayerID{tw.get(tw.truck).Holder, tw.get(tw.load).Holder})
}

func TestAssignedLeaseIsRefused(t *testing.T) {
	tw := newTowing(t)
	hidden, far, elsewhere := tw.car(east(1)), tw.car(east(51)), tw.create(vehicles.Definition{Record: "van", Bucket: 7})
	more := []core.VehicleID{tw.car(east(2)), tw.car(east(3)), tw.car(east(4)), tw.car(east(5))}
	tw.ok(tw.cars.SetVisibility(hidden, 1, vehicles.Never))
	tw.client(2, east(0))
	tw.refused(tw.assign(tw.truck, 2), core.ErrOccupied)
	tw.refused(tw.assign(hidden, 1), core.ErrNotViewer)
	tw.refused(tw.assign(far, 1), core.ErrTooFar)
	tw.refused(tw.assign(elsewhere, 1), core.ErrWrongBucket)
	for _, car := range more[:3] {
		tw.ok(tw.assign(car, 1))
	}
	tw.refused(tw.assign(more[3], 1), core.ErrLimit)
	tw.ok(tw.assign(tw.load, 2)) // which frees one of player 1's
	tw.ok(tw.assign(more[3], 1))
	tw.settle()
}

func TestTowedVehicleTakesNoSampleFromAnotherBucket(t *testing.T) {
	tw := newTowing(t)
	sample := authority.Sample{Epoch: tw.get(tw.load).Epoch, Tick: tw.Clock.Now().Tick(), Motion: standing(east(-5))}
	tw.ok(tw.cars.SetBucket(tw.load, 7))
	tw.equal("refused", true, tw.World.As(1).Move(tw.load, sample) != nil)
	tw.equal("position", east(-6), tw.get(tw.load).Position)
}
