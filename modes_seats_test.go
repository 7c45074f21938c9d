package motorpool_test

import (
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/vehicles"
)

func ruledRig(t failer, rules vehicles.Rules) *rig {
	return newRig(t, motorpooltest.Config{Link: slowLink, World: motorpool.Config{Vehicles: rules}})
}

func (r *rig) whereIs(id core.PlayerID) motorpool.Player {
	r.t.Helper()
	player, joined := r.World.Players().Get(id)
	if !joined {
		r.t.Fatalf("player %d is not joined", id)
	}
	return player
}

// awaitLease runs until a client may drive a car.
func (r *rig) awaitLease(c *motorpooltest.Client, car core.VehicleID) {
	r.t.Helper()
	r.until("the lease", func() bool { v, _ := c.Vehicle(car); return v.Local })
}

// refusalsOf lets the answers to a client's requests arrive, and returns their codes.
func (r *rig) refusalsOf(c *motorpooltest.Client, requests ...error) (codes []core.Code) {
	r.t.Helper()
	for _, err := range requests {
		r.ok(err)
	}
	r.Run(time.Second)
	for _, refused := range motorpooltest.Only[replica.Refused](c.Events()) {
		codes = append(codes, refused.Code)
	}
	return codes
}

func TestOwnerSeatsAPlayerFromAnywhereAndEjects(t *testing.T) {
	r := ruledRig(t, vehicles.Rules{AllowSeat: func(core.PlayerID, occupancy.Place) bool { return false }})
	home, c := r.car(east(0)), r.client(1, east(0))
	car := r.create(vehicles.Definition{
		Record: "van", Bucket: 7, Position: east(9000), Flags: vehicles.Locked, SeatPoints: []vehicles.SeatPoints{{Exit: east(2)}},
	})
	r.ok(r.cars.Seat(car, 1, occupancy.Driver))
	r.awaitLease(c, car)
	r.settle()
	r.equal("sees the old bucket", false, c.Issued(home))

	r.ok(r.cars.Eject(car, 1))
	r.settle()
	r.equal("player", motorpool.Player{ID: 1, Bucket: 7, Position: east(9002)}, r.whereIs(1))
	r.equal("holder", core.PlayerID(0), r.get(car).Holder)
}

func TestForcedSeatRefusalsChangeNothing(t *testing.T) {
	r := newRig(t, motorpooltest.Config{World: motorpool.Config{Stats: motorpool.StatsConfig{Off: true}}})
	car, wreck := r.car(east(0)), r.create(vehicles.Definition{Record: "van", Health: core.Some(0.0)})
	r.driver(1, car)
	r.client(2, east(0))
	r.client(3, east(0))
	r.ok(r.World.Players().SetAlive(3, false))
	before, other := r.census(), r.World.Owner("other")
	r.refused(r.cars.Seat(car, 2, occupancy.Driver), core.ErrSeatTaken)
	r.refused(r.cars.Seat(car, 1, 200), core.ErrNoSuchSeat)
	r.refused(r.cars.Seat(wreck, 1, occupancy.Driver), core.ErrDestroyed)
	r.refused(r.cars.Seat(car, 3, occupancy.RearLeft), core.ErrDead)
	r.refused(r.cars.Seat(car, 9, occupancy.RearLeft), core.ErrUnknownPlayer)
	r.refused(r.cars.Seat(99, 1, occupancy.RearLeft), core.ErrUnknownVehicle)
	r.refused(r.cars.Eject(car, 2), core.ErrNotSeated)
	r.refused(r.cars.LockIn(wreck, 1, true), core.ErrNotSeated)
	_, assigning := other.AssignLease(wreck, 2)
	for _, err := range []error{
		other.Seat(car, 2, occupancy.RearLeft), other.Eject(car, 1), other.LockIn(car, 1, true), other.SetKey(car, 2, true),
		other.SetVisibility(car, 2, vehicles.Never), other.SetTimeToLive(car, 1), other.Configure(car, vehicles.Settings{}),
		other.RevokeLease(car), assigning,
	} {
		r.refused(err, core.ErrNotOwner)
	}
	r.equal("the world", before, r.census())
}

func TestLockedInDriverCannotLeaveAndDrivesOn(t *testing.T) {
	r := ruledRig(t, vehicles.Rules{})
	car, other := r.car(east(0)), r.car(east(3))
	c := r.driver(1, car)
	r.ok(r.cars.LockIn(car, 1, true))
	r.equal("refusals", []core.Code{core.ErrLockedIn, core.ErrLockedIn, core.ErrLockedIn},
		r.refusalsOf(c, c.Exit(car), c.Enter(car, occupancy.RearLeft), c.Enter(other, occupancy.Driver)))
	r.equal("reads as locked in", true, r.cars.LockedIn(1))
	epoch := r.get(car).Epoch
	r.steer(c, car, cruise(geom.Vec{}, east(10)))
	r.Run(3 * time.Second)
	r.equal("drove on", true, r.get(car).Position.X > 25 && r.get(car).Epoch == epoch)

	c.OnFrame = nil
	r.ok(r.cars.LockIn(car, 1, false))
	r.equal("refusals once freed", 0, len(r.refusalsOf(c, c.Exit(car))))
	r.equal("seat", occupancy.Place{}, r.whereIs(1).Place)
}

func TestLockInEndsWithTheSeat(t *testing.T) {
	r := ruledRig(t, vehicles.Rules{})
	car := r.car(east(0))
	c := r.driver(1, car)
	r.ok(r.cars.LockIn(car, 1, true))
	r.ok(r.cars.Seat(car, 1, occupancy.RearLeft))
	r.equal("refusals", 0, len(r.refusalsOf(c, c.Enter(car, occupancy.Driver), c.Exit(car))))
	r.equal("seat", occupancy.Place{}, r.whereIs(1).Place)
}

func TestKeyOpensOneLockForOnePlayerUntilTheyLeave(t *testing.T) {
	r := ruledRig(t, vehicles.Rules{})
	locked := vehicles.Definition{Record: "van", Flags: vehicles.Locked}
	car, other := r.create(locked), r.create(locked)
	holder, stranger := r.client(1, east(0)), r.client(2, east(0))
	trunk := vehicles.Opening{Door: vehicles.Trunk, Open: true}
	tries := func(c *motorpooltest.Client, id core.VehicleID) []core.Code {
		return r.refusalsOf(c, c.ReportOpening(id, trunk), c.Enter(id, occupancy.RearLeft), c.Exit(id))
	}
	shutOut := []core.Code{core.ErrLocked, core.ErrLocked, core.ErrNotSeated}

	r.ok(r.cars.SetKey(car, 1, true))
	r.equal("with the key", 0, len(tries(holder, car)))
	r.equal("doors", vehicles.Trunk, r.get(car).Doors)
	r.equal("another car", shutOut, tries(holder, other))
	r.equal("another player", shutOut, tries(stranger, car))
	r.ok(r.cars.SetKey(car, 1, false))
	r.equal("after it is taken back", shutOut, tries(holder, car))

	r.ok(r.cars.SetKey(car, 1, true))
	r.ok(r.cars.SetKey(other, 1, true))
	r.ok(r.cars.Remove(other))
	r.ok(r.Leave(1))
	r.refused(r.cars.SetKey(car, 1, true), core.ErrUnknownPlayer)
	r.equal("after rejoining", shutOut, tries(r.client(1, east(0)), car))
}

func TestKeptElectricsOutlastTheLeaseAndARestart(t *testing.T) {
	const on = vehicles.EngineOn | vehicles.SirenOn
	for keep, want := range map[bool]vehicles.Flags{true: on, false: 0} {
		r := ruledRig(t, vehicles.Rules{})
		car := r.create(vehicles.Definition{Record: "police", Settings: vehicles.Settings{KeepElectrics: keep}})
		c := r.driver(1, car)
		r.refusalsOf(c, c.ReportElectrics(car, on))
		r.equal("while driven", on, r.get(car).Flags)
		r.equal("saved", want, r.World.Snapshot().Vehicles[0].Flags)
		r.ok(c.Exit(car))
		r.settle()
		r.equal("parked", want, r.get(car).Flags)
	}
}
