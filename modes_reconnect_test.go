package motorpool_test

import (
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/vehicles"
)

const seatGrace = 10 * time.Second

// droppedDriver returns a car whose driver, player 1, was locked in and has just dropped.
func droppedDriver(t failer, grace time.Duration) (*rig, core.VehicleID) {
	r := ruledRig(t, vehicles.Rules{SeatGrace: grace})
	car := r.car(east(0))
	r.driver(1, car)
	r.ok(r.cars.LockIn(car, 1, true))
	r.ok(r.Leave(1))
	return r, car
}

func TestDroppedDriverComesBackToTheHeldSeat(t *testing.T) {
	r, car := droppedDriver(t, seatGrace)
	r.equal("holder", core.PlayerID(0), r.get(car).Holder)
	rival := r.client(2, east(0))
	r.equal("the rival's try", []core.Code{core.ErrSeatTaken}, r.refusalsOf(rival, rival.Enter(car, occupancy.Driver)))
	r.ok(r.cars.Teleport(car, vehicles.Destination{Position: east(2000), Bucket: core.Some[core.Bucket](3)}))
	r.ok(r.cars.SetFlags(car, vehicles.Locked))

	back := r.client(1, east(-5000))
	r.awaitLease(back, car)
	r.settle()
	r.equal("player", motorpool.Player{ID: 1, Bucket: 3, Position: east(2000), Place: occupancy.Place{Vehicle: car}}, r.whereIs(1))
	r.equal("still locked in", []core.Code{core.ErrLockedIn}, r.refusalsOf(back, back.Exit(car)))
}

func TestRejoinInTheSameTickKeepsTheSeat(t *testing.T) {
	r, car := droppedDriver(t, seatGrace)
	r.awaitLease(r.client(1, east(-5000)), car)
	r.settle()
}

func TestHeldSeatIsLost(t *testing.T) {
	for name, lose := range map[string]func(*rig, core.VehicleID){
		"after the grace":        func(r *rig, _ core.VehicleID) { r.Run(seatGrace + tickTime) },
		"after it, with no tick": func(r *rig, _ core.VehicleID) { r.Clock.Advance(seatGrace) },
		"with the vehicle":       func(r *rig, car core.VehicleID) { r.ok(r.cars.Remove(car)); r.Run(time.Second); r.car(east(0)) },
		"in a wreck":             func(r *rig, car core.VehicleID) { r.ok(r.cars.SetFlags(car, vehicles.Destroyed)) },
		"to the owner's choice":  func(r *rig, car core.VehicleID) { r.client(2, east(0)); r.ok(r.cars.Seat(car, 2, occupancy.Driver)) },
	} {
		t.Run(name, func(t *testing.T) {
			r, car := droppedDriver(t, seatGrace)
			lose(r, car)
			r.client(1, east(50))
			r.settle()
			r.equal("player", motorpool.Player{ID: 1, Position: east(50)}, r.whereIs(1))
		})
	}
}

func TestSeatIsNotHeldByDefault(t *testing.T) {
	r, car := droppedDriver(t, 0)
	r.client(1, east(50))
	r.equal("seat", occupancy.Place{}, r.whereIs(1).Place)
	next := r.driver(2, car)
	r.equal("the next driver's exit", 0, len(r.refusalsOf(next, next.Exit(car))))
}

func TestSecondDropGetsAWholeGrace(t *testing.T) {
	r, car := droppedDriver(t, seatGrace)
	r.Run(seatGrace / 2)
	r.client(1, east(0))
	r.ok(r.Leave(1))
	r.Run(seatGrace - time.Second)
	r.client(1, east(0))
	r.equal("seat", occupancy.Place{Vehicle: car}, r.whereIs(1).Place)
}

func TestEjectingADroppedPlayerGivesUpTheHeldSeat(t *testing.T) {
	r, car := droppedDriver(t, seatGrace)
	held, _ := r.cars.HeldSeat(1)
	r.equal("held", occupancy.Place{Vehicle: car}, held)
	r.ok(r.cars.Eject(car, 1))
	r.client(1, east(50))
	r.equal("seat", occupancy.Place{}, r.whereIs(1).Place)
}
