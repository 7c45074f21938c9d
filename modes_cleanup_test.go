package motorpool_test

import (
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/vehicles"
)

// goesAfter checks that a car is removed this long from now, give or take streaming's lag.
func (r *rig) goesAfter(car core.VehicleID, wait time.Duration, reason vehicles.Reason) vehicles.Removed {
	r.t.Helper()
	const slack = 300 * ms
	r.Run(wait - slack)
	r.get(car)
	r.Run(2 * slack)
	for _, removed := range motorpooltest.Only[vehicles.Removed](r.drain()) {
		if removed.Vehicle == car {
			r.equal("reason", reason, removed.Reason)
			return removed
		}
	}
	r.t.Fatalf("vehicle %d is still there", car)
	return vehicles.Removed{}
}

func (r *rig) abandonable(after time.Duration) core.VehicleID {
	return r.create(vehicles.Definition{Record: "van", Settings: vehicles.Settings{AbandonAfter: after}})
}

func TestVehiclesExpireInTheirOwnTimeInPlainView(t *testing.T) {
	r := plainRig(t)
	c := r.client(1, east(0))
	timed := vehicles.Definition{Record: "van", TimeToLive: 3 * time.Second}
	spared, extended, car := r.create(timed), r.create(timed), r.create(timed)
	r.ok(r.cars.SetTimeToLive(spared, 0))
	r.ok(r.cars.SetTimeToLive(extended, 5300*ms))
	r.refused(r.cars.SetTimeToLive(car, -1), core.ErrOutOfRange)
	r.goesAfter(car, 3*time.Second, vehicles.ReasonExpired)
	r.goesAfter(extended, 2*time.Second, vehicles.ReasonExpired)
	r.settle()
	r.equal("the viewer is told", []replica.Removed{{Vehicle: car, Reason: vehicles.ReasonExpired}, {Vehicle: extended, Reason: vehicles.ReasonExpired}},
		motorpooltest.Only[replica.Removed](c.Events()))
}

func TestOccupiedOrHeldVehicleIsNeverCleanedUp(t *testing.T) {
	r := ruledRig(t, vehicles.Rules{SeatGrace: 3 * time.Second})
	car := r.abandonable(time.Second)
	c := r.driver(1, car)
	r.ok(r.cars.SetTimeToLive(car, time.Second))
	r.Run(3 * time.Second)
	r.refusalsOf(c, c.Enter(car, occupancy.RearLeft))
	r.ok(r.Leave(1))
	r.goesAfter(car, 3*time.Second, vehicles.ReasonExpired)
}

func TestVehicleIsAbandonedOnceItsLastViewerHasGone(t *testing.T) {
	for name, lookAway := range map[string]func(*rig, core.VehicleID) error{
		"by walking off": func(r *rig, _ core.VehicleID) error { return r.World.Players().Move(1, east(500)) },
		"by leaving":     func(r *rig, _ core.VehicleID) error { return r.Leave(1) },
		"to a bucket":    func(r *rig, _ core.VehicleID) error { return r.World.Players().SetBucket(1, 7) },
		"by hiding":      func(r *rig, car core.VehicleID) error { return r.cars.SetVisibility(car, 1, vehicles.Never) },
		"by its radius": func(r *rig, car core.VehicleID) error {
			return r.cars.Configure(car, vehicles.Settings{AbandonAfter: 2 * time.Second, StreamRadius: 50})
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := plainRig(t)
			car := r.abandonable(2 * time.Second)
			r.client(1, east(300))
			r.client(2, east(300))
			r.ok(r.Leave(2))
			r.Run(3 * time.Second)
			r.ok(lookAway(r, car))
			r.goesAfter(car, 2*time.Second, vehicles.ReasonAbandoned)
		})
	}
}

func TestAGlanceRestartsTheWaitForAbandonment(t *testing.T) {
	r := plainRig(t)
	car := r.abandonable(2 * time.Second)
	r.Run(1500 * ms)
	r.client(1, east(0))
	r.ok(r.World.Players().Teleport(1, motorpool.Spawn{Position: east(5000)}))
	r.goesAfter(car, 2*time.Second, vehicles.ReasonAbandoned)
}

func TestWaitForAbandonmentStartsWhenItIsSet(t *testing.T) {
	r := plainRig(t)
	car := r.car(east(0))
	r.Run(5 * time.Second)
	r.ok(r.cars.Configure(car, vehicles.Settings{AbandonAfter: 2 * time.Second}))
	r.goesAfter(car, 2*time.Second, vehicles.ReasonAbandoned)
}

func TestExpiredVehicleCanBeMadeAgainFromItsLastState(t *testing.T) {
	r := plainRig(t)
	car := r.create(vehicles.Definition{Record: "van", StableKey: "rental", TimeToLive: time.Second})
	again := r.create(r.goesAfter(car, time.Second, vehicles.ReasonExpired).Last.Definition)
	r.Run(2 * time.Second)
	r.equal("key", "rental", r.get(again).StableKey)
}

func TestSamplesInFlightWhenAnOwnerClosesBlameNobody(t *testing.T) {
	r := ruledRig(t, vehicles.Rules{})
	match := r.World.Owner("match")
	car := assured(match.Create(vehicles.Definition{Record: "racer"}))
	c := r.driver(1, car)
	r.steer(c, car, cruise(east(0), east(30)))
	r.Run(time.Second)
	c.OnFrame = nil
	r.ok(match.Close())
	r.equal("the client is told", []core.Code(nil), r.refusalsOf(c))
	r.equal("the host is told", []core.Refused(nil), r.refusals())
}
