package motorpool_test

import (
	"fmt"
	"testing"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

func TestTwoPlayersAskForOneSeatInOneTick(t *testing.T) {
	r := plainRig(t)
	car := r.car(east(0))
	first, second := r.client(1, east(0)), r.client(2, east(0))
	r.ok(first.Enter(car, occupancy.Driver))
	r.ok(second.Enter(car, occupancy.Driver))
	r.settle()
	r.equal("occupants", []occupancy.Occupant{{Player: 1}}, r.get(car).Occupants)
	r.equal("the first's refusals", []replica.Refused{}, motorpooltest.Only[replica.Refused](first.Events()))
	r.equal("the second's refusals", []replica.Refused{{Request: core.RequestEnter, Code: core.ErrSeatTaken, Vehicle: car}},
		motorpooltest.Only[replica.Refused](second.Events()))
}

func TestRefusedMoveKeepsTheOldSeatAndLease(t *testing.T) {
	for name, c := range map[string]struct {
		target vehicles.Definition
		seat   occupancy.Seat
		want   core.Code
	}{
		"one past the last seat": {vehicles.Definition{Seats: 2}, 2, core.ErrNoSuchSeat},
		"seat 255":               {vehicles.Definition{Seats: 32}, 255, core.ErrNoSuchSeat},
		"locked":                 {vehicles.Definition{Flags: vehicles.Locked}, 0, core.ErrLocked},
		"wrecked":                {vehicles.Definition{Health: core.Some(0.0)}, 0, core.ErrDestroyed},
		"out of reach":           {vehicles.Definition{Position: east(15.1)}, 0, core.ErrTooFar},
		"seat out of reach":      {vehicles.Definition{SeatPoints: []vehicles.SeatPoints{{Seat: east(20)}}}, 0, core.ErrTooFar},
	} {
		t.Run(name, func(t *testing.T) {
			r := plainRig(t)
			c.target.Record = "van"
			car, target := r.car(east(0)), r.create(c.target)
			driver := r.driver(1, car)
			before := r.census()
			r.ok(driver.Enter(target, c.seat))
			r.settle()
			r.equal("state", before, r.census())
			r.equal("refusals", []replica.Refused{{Request: core.RequestEnter, Code: c.want, Vehicle: target}},
				motorpooltest.Only[replica.Refused](driver.Events()))
		})
	}
}

func TestOccupiedCarStreamsInWithItsOccupants(t *testing.T) {
	r := plainRig(t)
	car := r.car(east(0))
	r.bareDriver(1, car)
	r.bare(2, motorpool.Spawn{Position: east(1000)})
	r.bare(3, motorpool.Spawn{})
	r.tick(tickTime)

	r.ok(r.say(3, seatOf(car, occupancy.RearLeft)))
	r.ok(r.World.Players().Move(2, east(100)))
	sent := r.tick(tickTime)[2]
	r.equal("created", []core.VehicleID{car}, createdIDs(sent))
	r.equal("occupants", []occupancy.Occupant{{Player: 1}, {Player: 3, Seat: occupancy.RearLeft}}, sentOf[*wire.Create](sent)[0].Occupants)
	r.equal("live changes", []wire.VehicleChange{}, sentOf[wire.VehicleChange](sent))
}

func TestHandlerReseatsAndRemovesDuringSeatEvents(t *testing.T) {
	r := plainRig(t)
	car := r.car(east(0))
	c := r.client(1, east(0))
	var story []string
	r.OnEvent = func(event core.Event) {
		switch e := event.(type) {
		case vehicles.Removed:
			story = append(story, "removed")
		case vehicles.OccupancyChanged:
			story = append(story, fmt.Sprint(e.Seat, " ", e.Seated, " ", e.Reason))
			if e.Seated && e.Seat == occupancy.Driver {
				r.ok(r.World.As(1).Enter(car, occupancy.RearLeft))
			} else if e.Seated {
				r.ok(r.cars.Remove(car))
			}
		}
	}
	r.ok(c.Enter(car, occupancy.Driver))
	r.settle()
	r.equal("events", []string{
		"seat_front_left true request", "seat_front_left false seat_change",
		"seat_back_left true request", "seat_back_left false removed", "removed",
	}, story)
	_, seated := r.cars.PlaceOf(1)
	r.equal("seated", false, seated)
}

func TestDriverMovesStraightToAnotherCar(t *testing.T) {
	r := newRig(t, motorpooltest.Config{Link: slowLink})
	first, second := r.car(east(0)), r.car(east(5))
	driver := r.driver(1, first)
	r.ok(driver.Drive(first, standing(east(2))))
	r.takeWheel(driver, second)
	r.settle()
	left := r.get(first)
	r.equal("occupants", []occupancy.Occupant{}, left.Occupants)
	r.equal("holder", core.PlayerID(0), left.Holder)
	r.equal("position", east(2), left.Position)
	r.driver(2, first)
	r.equal("refusals", []core.Refused{}, r.refusals())
}

func TestEveryWayOutOfASeatFreesItAndTheLease(t *testing.T) {
	for want, leave := range map[vehicles.Reason]func(*rig, core.VehicleID) error{
		vehicles.ReasonExit:       func(r *rig, car core.VehicleID) error { return r.World.As(1).Exit(car) },
		vehicles.ReasonDisconnect: func(r *rig, _ core.VehicleID) error { return r.Leave(1) },
		vehicles.ReasonMoved:      func(r *rig, _ core.VehicleID) error { return r.World.Players().SetBucket(1, 7) },
		vehicles.ReasonDestroyed:  func(r *rig, car core.VehicleID) error { return r.cars.Harm(car, damage.Harm{Health: 1}) },
		vehicles.ReasonRemoved:    func(r *rig, car core.VehicleID) error { return r.cars.Remove(car) },
	} {
		t.Run(want.String(), func(t *testing.T) {
			r := plainRig(t)
			car := r.create(vehicles.Definition{Record: "kart", SeatPoints: []vehicles.SeatPoints{{Exit: east(2)}}})
			r.driver(1, car)
			r.client(2, east(0))
			r.drain()
			r.ok(leave(r, car))
			r.settle()
			r.equal("epochs", []vehicles.Reason{want}, epochReasons(r.drain()))
			if player, joined := r.World.Players().Get(1); joined {
				r.equal("place", occupancy.Place{}, player.Place)
				r.equal("position", east(2), player.Position)
			}
		})
	}
}

func TestMovingAVehicleCarriesItsOccupants(t *testing.T) {
	r := plainRig(t)
	car, behind := r.car(east(0)), r.car(east(5))
	ahead := r.create(vehicles.Definition{Record: "sedan", Bucket: 3, Position: east(9000)})
	driver := r.driver(1, car)
	driver.Events()
	r.ok(r.cars.Teleport(car, vehicles.Destination{Position: east(9010), Bucket: core.Some[core.Bucket](3)}))
	r.settle()

	player, _ := r.World.Players().Get(1)
	r.equal("player", []any{core.Bucket(3), east(9010), car}, []any{player.Bucket, player.Position, player.Place.Vehicle})
	r.equal("removed", []replica.Removed{{Vehicle: behind, Reason: vehicles.ReasonStreamedOut}}, motorpooltest.Only[replica.Removed](driver.Events()))
	r.equal("sees the car ahead", true, driver.Issued(ahead))
}
