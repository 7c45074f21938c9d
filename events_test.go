package motorpool_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

func TestFullQueueRefusesChangesButNoRemoval(t *testing.T) {
	r := limitedRig(t, motorpool.Limits{MaxEvents: 20})
	car, spare := r.car(east(0)), r.car(east(0))
	garage := r.World.Owner("garage")
	_, err := garage.Create(vehicles.Definition{Record: "van"})
	r.ok(err)
	r.bareDriver(1, car)
	r.bare(2, motorpool.Spawn{})
	r.drain()
	for range 20 {
		r.repaint(spare)
	}

	before := r.census()
	_, err = garage.Create(vehicles.Definition{Record: "van"})
	r.refused(err, core.ErrEventsFull)
	r.refused(r.cars.SetFlags(car, vehicles.Locked), core.ErrEventsFull)
	r.refused(r.cars.Teleport(car, vehicles.Destination{}), core.ErrEventsFull)
	r.refused(r.World.Join(3, motorpool.Spawn{}), core.ErrEventsFull)
	r.refused(r.World.As(2).Enter(spare, occupancy.Driver), core.ErrEventsFull)
	r.equal("state", before, r.census())

	r.ok(r.World.As(1).Exit(car))
	r.ok(r.cars.Remove(car))
	r.ok(garage.Close())
	r.ok(r.World.Leave(1))
	events := r.drain()
	r.equal("removals", 2, len(motorpooltest.Only[vehicles.Removed](events)))
	r.equal("updates", 20+1, len(motorpooltest.Only[vehicles.Updated](events)))
	r.ok(r.World.Join(3, motorpool.Spawn{}))
}

func TestPlayersCannotGrowAQueueThatIsNotDrained(t *testing.T) {
	r := limitedRig(t, motorpool.Limits{MaxEvents: 20, WalkSpeed: 5})
	car := r.car(east(0))
	r.bareDriver(1, car)
	for range 500 {
		r.ok(r.say(1, append(r.harmfulMessages(car), seatOf(car, occupancy.Driver), &wire.LeaseRequest{Vehicle: car})...))
		r.tick(tickTime)
	}
	if waiting := len(r.drain()); waiting < 20 || waiting > 50 {
		t.Errorf("%d events are waiting, with a limit of 20", waiting)
	}
}

func TestInsideAVetoReadsWorkAndChangesAreRefused(t *testing.T) {
	var r *rig
	var car core.VehicleID
	calls := 0
	veto := func() bool {
		calls++
		before, world := r.census(), r.World
		_, created := r.cars.Create(vehicles.Definition{Record: "van"})
		for _, err := range []error{
			created, r.cars.Remove(car), r.cars.SetFlags(car, vehicles.Locked), r.cars.Repair(car, damage.ScopeFull),
			world.Owner("garage").Close(), world.Join(2, motorpool.Spawn{}), world.Leave(1), world.Pause(1),
			world.Send(1, core.Reliable, nil), world.As(1).Exit(car), r.say(1, seatOf(car, occupancy.RearLeft)),
			world.Players().Move(1, east(1)), world.Players().Teleport(1, motorpool.Spawn{}), world.Players().SetBucket(1, 1),
		} {
			r.refused(err, core.ErrInCallback)
		}
		world.Tick()
		r.equal("events", []core.Event{}, slices.Collect(world.Events()))
		r.equal("state", before, r.census())
		r.equal("vehicles read", 1, len(before.Vehicles))
		return false
	}
	r = newRig(t, motorpooltest.Config{World: motorpool.Config{Vehicles: vehicles.Rules{
		AllowSeat:   func(core.PlayerID, occupancy.Place) bool { return veto() },
		AllowDamage: func(core.PlayerID, core.VehicleID, damage.State) bool { return veto() },
	}}})
	car = r.car(east(0))
	r.bare(1, motorpool.Spawn{})
	r.tick(tickTime)
	before := r.census()

	r.ok(r.say(1, seatOf(car, occupancy.Driver), &wire.DamageReport{Vehicle: car}))
	r.equal("calls", 2, calls)
	r.equal("answers", []core.Code{core.ErrVetoed, core.ErrVetoed}, answerCodes(r.tick(tickTime)[1]))
	r.equal("state", before, r.census())
}

func TestWorldWorksAfterAVetoPanics(t *testing.T) {
	r := newRig(t, motorpooltest.Config{World: motorpool.Config{Vehicles: vehicles.Rules{
		AllowSeat: func(_ core.PlayerID, place occupancy.Place) bool { return []bool{true}[place.Seat] },
	}}})
	car := r.car(east(0))
	r.bare(1, motorpool.Spawn{})
	func() {
		defer func() { r.equal("panicked", true, recover() != nil) }()
		r.ok(r.say(1, seatOf(car, occupancy.RearLeft)))
	}()
	r.ok(r.say(1, seatOf(car, occupancy.Driver)))
	r.equal("occupants", []occupancy.Occupant{{Player: 1}}, r.get(car).Occupants)
}

func TestWhatAHandlerRaisesJoinsTheSameLoop(t *testing.T) {
	r := plainRig(t)
	first, second := r.car(east(0)), r.car(east(0))
	var got []core.Event
	for event := range r.World.Events() {
		got = append(got, event)
		if created, ok := event.(vehicles.Created); ok {
			r.ok(r.cars.Remove(created.Vehicle))
		}
	}
	r.equal("events", []core.Event{
		vehicles.Created{Vehicle: first, Record: "sedan"}, vehicles.Created{Vehicle: second, Record: "sedan"},
		vehicles.Removed{Vehicle: first, Reason: vehicles.ReasonRemoved}, vehicles.Removed{Vehicle: second, Reason: vehicles.ReasonRemoved},
	}, got)
}

func TestPlayerMayLeaveWhilePacketsAreDrained(t *testing.T) {
	r := plainRig(t)
	for player := range core.PlayerID(3) {
		r.bare(player+1, motorpool.Spawn{})
	}
	r.World.Tick()
	var served []core.PlayerID
	for packet := range r.World.Packets() {
		if served = append(served, packet.To); packet.To == 1 {
			r.ok(errors.Join(r.World.Leave(1), r.World.Leave(2), r.World.Join(2, motorpool.Spawn{})))
		}
	}
	r.equal("served", []core.PlayerID{1, 3}, served)
}
