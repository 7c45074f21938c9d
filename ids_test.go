package motorpool_test

import (
	"math"
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

func TestRequestsForARemovedVehicleMissItsSuccessor(t *testing.T) {
	r, old := drivenCar(t)
	late := r.harmfulMessages(old)
	r.ok(r.cars.Remove(old))
	sameTick := r.car(east(0))
	sent := r.tick(tickTime)[2]
	r.equal("removed", []*wire.Remove{{Vehicle: old, Reason: vehicles.ReasonRemoved}}, sentOf[*wire.Remove](sent))
	r.equal("created", []core.VehicleID{sameTick}, createdIDs(sent))
	nextTick := r.car(east(0)) // takes over the old one's storage
	r.ok(r.say(1, seatOf(nextTick, occupancy.Driver), &wire.LeaseRequest{Vehicle: nextTick}))
	r.tick(tickTime)

	before := r.census()
	r.ok(r.say(1, late...))
	r.equal("state", before, r.census())
	if old == sameTick || old == nextTick {
		t.Errorf("id %d was reused", old)
	}
}

func TestLateMotionOfARemovedVehicleDoesNotMoveItsSuccessor(t *testing.T) {
	r := plainRig(t)
	old := r.car(east(0))
	driver, viewer := r.driver(1, old), r.client(2, east(0))
	r.steer(driver, old, cruise(east(0), east(20)))
	viewer.Down.Latency = time.Second
	r.Run(500 * ms)

	driver.OnFrame, viewer.Down.Latency = nil, 0
	r.ok(r.cars.Remove(old))
	r.Run(tickTime)
	successor := r.car(east(-30))
	r.until("the successor", func() bool { return viewer.Issued(successor) })
	for range 90 {
		r.Step()
		if drawn, _ := viewer.Drawn(successor); drawn.Position != east(-30) {
			t.Fatalf("the successor is drawn at %v", drawn.Position)
		}
	}
	r.settle()
}

func TestSecondJoinLeavesTheFirstAlone(t *testing.T) {
	r := plainRig(t)
	r.driver(1, r.car(east(0)))
	before := r.census()
	r.drain()
	elsewhere := motorpool.Spawn{Bucket: 2, Position: east(5000)}
	r.refused(r.World.Join(1, elsewhere), core.ErrAlreadyJoined)
	r.refused(r.World.JoinDirect(1, elsewhere), core.ErrAlreadyJoined)
	r.settle()
	r.equal("state", before, r.census())
	r.equal("events", []core.Event{}, r.drain())
}

func TestRejoiningInOneTickStartsAfresh(t *testing.T) {
	r := plainRig(t)
	car := r.car(east(0))
	r.driver(1, car)
	viewer := r.client(2, east(0))
	r.ok(r.World.Send(1, core.Reliable, []byte("for the old connection")))
	r.ok(r.Leave(1))
	again := r.client(1, east(0))
	r.settle()
	r.equal("messages", []replica.Custom{}, motorpooltest.Only[replica.Custom](again.Events()))
	r.equal("players in view", []core.PlayerID{1, 2}, viewer.Players())
	r.equal("viewers", []core.PlayerID{1, 2}, r.cars.Viewers(car))
}

func TestJoinRefusals(t *testing.T) {
	r := limitedRig(t, motorpool.Limits{MaxPlayers: 1})
	r.refused(r.World.Join(0, motorpool.Spawn{}), core.ErrOutOfRange)
	r.refused(r.World.Join(1, motorpool.Spawn{Position: east(math.NaN())}), core.ErrNotFinite)
	r.equal("the largest id", core.PlayerID(math.MaxUint64), r.client(math.MaxUint64, east(0)).Self())
	r.refused(r.World.Join(2, motorpool.Spawn{}), core.ErrLimit)
	r.equal("players", 1, r.World.Players().Count())
}

func TestOwnerChangesOnlyItsOwnAndTakesThemAlong(t *testing.T) {
	r := plainRig(t)
	garage := r.World.Owner("garage")
	owned, err := garage.Create(vehicles.Definition{Record: "sedan"})
	r.ok(err)
	other := r.car(east(0))
	driver := r.driver(1, owned)
	r.refused(garage.Remove(other), core.ErrNotOwner)
	r.ok(garage.Close())
	r.settle()
	r.equal("removed", []replica.Removed{{Vehicle: owned, Reason: vehicles.ReasonOwnerClosed}}, motorpooltest.Only[replica.Removed](driver.Events()))
}
