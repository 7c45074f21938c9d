package tuning_test

import (
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

var handbrake = drive.Input{Jump: true}

func takeInput(r *rig.Rig, id core.VehicleID) drive.Input {
	in, _, err := r.Cars.TakeInput(id)
	r.OK(err)
	return in
}

func TestTheHostReadsAWireDriversInputAndEachGearPressOnce(t *testing.T) {
	rig.OverLinks(t, "input", func(r *rig.Rig) {
		tram := r.Create(vehicles.Definition{Record: "tram", Mode: vehicles.ModeHost, Flags: vehicles.LightsOn})
		r.Equal("without a driver", drive.EmptySeat(), takeInput(r, tram))
		c := r.Pilot(tram)
		var last drive.Input
		var horn bool
		presses := 0
		r.OnTick = func() {
			last, horn, _ = r.Cars.TakeInput(tram)
			presses += last.Shift
		}
		for range 20 {
			r.OK(c.Steer(tram, drive.Input{Accelerate: 0.5, Right: -0.25, Shift: 1}, true))
			r.Run(200 * time.Millisecond)
		}
		r.Run(time.Second)
		r.Equal("the input", []any{drive.Input{Accelerate: 0.5, Right: -0.25}, true, 20}, []any{last, horn, presses})

		motion := rig.Moving(geom.Vec{}, rig.North(4))
		motion.Drivetrain.RPM = 900
		r.OK(r.Cars.Supply(tram, motion))
		r.Run(time.Second)
		dashboard, _ := c.Dashboard()
		r.Equal("the dashboard", drive.Dashboard{Speed: 4, RPM: 900, Fuel: 1}, dashboard)

		r.OK(r.Cars.Eject(tram, 1))
		r.Run(2 * time.Second)
		r.Equal("once the driver has left", []any{drive.EmptySeat(), false, vehicles.LightsOn}, []any{last, horn, r.Get(tram).Flags})
		r.Equal("refusals", []core.Refused(nil), r.Refusals())
	})
}

func TestOnlyADirectDriverSteersAndSilenceBrakes(t *testing.T) {
	r := rig.Plain(t)
	tram, car := r.Create(vehicles.Definition{Record: "tram", Mode: vehicles.ModeHost}), r.Car(rig.East(9))
	for seat, player := range []core.PlayerID{1, 2} {
		r.OK(r.World.JoinDirect(player, motorpool.Spawn{}))
		r.OK(r.Cars.Seat(tram, player, occupancy.Seat(seat)))
	}
	r.Equal("before any input", handbrake, takeInput(r, tram))
	r.OK(r.World.As(1).Steer(tram, drive.Input{Accelerate: 2, Shift: -1}, false))
	r.Refused(r.World.As(2).Steer(tram, drive.Input{Right: 1}, false), core.ErrNotDriver)
	r.Equal("the input", []drive.Input{{Accelerate: 1, Shift: -1}, {Accelerate: 1}}, []drive.Input{takeInput(r, tram), takeInput(r, tram)})
	r.Run(time.Second)
	r.Equal("after a silence", handbrake, takeInput(r, tram))

	r.OK(r.World.As(1).Steer(tram, rig.FlatOut, false))
	r.OK(r.Cars.Seat(car, 1, occupancy.Driver))
	r.OK(r.Cars.Seat(tram, 2, occupancy.Driver))
	r.Equal("for the next driver", handbrake, takeInput(r, tram))
	r.Refused(r.World.As(1).Steer(tram, rig.FlatOut, false), core.ErrStaleEpoch)

	_, _, err := r.Cars.TakeInput(car)
	r.Refused(err, core.ErrWrongMode)
	_, _, err = r.World.Owner("other").TakeInput(tram)
	r.Refused(err, core.ErrNotOwner)
}

func TestADriverSteersOnBetweenTheHostsPhysicsAndTheServers(t *testing.T) {
	r := rig.WithPhysics(t, rig.Tarmac, rig.SlowLink)
	car := r.ServerCar(geom.Vec{})
	c := r.Pilot(car)
	c.OnFrame = func() { r.OK(c.Steer(car, rig.FlatOut, false)) }
	r.Run(time.Second)
	for _, mode := range []vehicles.Mode{vehicles.ModeHost, vehicles.ModeServer} {
		r.OK(r.Cars.SetMode(car, mode))
		r.Run(2 * time.Second)
		_, predicts := c.Prediction()
		r.Equal("whether it is predicted", mode == vehicles.ModeServer, predicts)
		if mode == vehicles.ModeHost {
			r.Equal("the input", rig.FlatOut, takeInput(r, car))
		}
	}
	r.Within("the throttle", r.Get(car).Drivetrain.Throttle, 1, 1)
	r.Equal("refusals", []core.Refused(nil), r.Refusals())
}
