package tuning_test

import (
	"math"
	"testing"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

// drawnRun follows a car as one client draws it, from when it appears at x = 100.
type drawnRun struct {
	arrived     bool
	x           float64 // m
	firstSpeed  float64 // m/s
	leastSpeed  float64 // m/s, by its positions
	seenOutside bool
}

func (d *drawnRun) see(c *motorpooltest.Client, car core.VehicleID) {
	drawn, _ := c.Drawn(car)
	switch x := drawn.Position.X; {
	case x < 99.99:
		d.seenOutside = d.seenOutside || d.arrived || x > 5
	case !d.arrived:
		*d = drawnRun{arrived: true, x: x, firstSpeed: drawn.Velocity.X, leastSpeed: drawn.Velocity.X, seenOutside: d.seenOutside}
	default:
		d.leastSpeed = min(d.leastSpeed, (x-d.x)*60)
		d.x = x
	}
}

func TestATeleportKeepsTheVelocityForTheDriverAndForViewers(t *testing.T) {
	for _, mode := range []vehicles.Mode{vehicles.ModeClient, vehicles.ModeServer, vehicles.ModeHost} {
		t.Run(mode.String(), func(t *testing.T) {
			link := motorpooltest.Link{Latency: 50 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.02}
			r := rig.WithPhysics(t, rig.Tarmac, link)
			definition := r.ReadyMade("car", mode, geom.Vec{})
			definition.Settings.Referee = true
			car := r.Create(definition)
			driver, viewer := r.Client(1, geom.Vec{}), r.Client(2, rig.East(80))
			r.OK(r.Cars.Seat(car, 1, 0))
			in := drive.Input{Accelerate: 0.6}
			r.Play(driver, car, rig.Tarmac, &in)
			if mode == vehicles.ModeHost {
				r.OK(r.Cars.Supply(car, rig.Moving(definition.Position, rig.North(20))))
			}
			step := func() {
				if v := r.Get(car); mode == vehicles.ModeHost {
					v.Position = v.Position.AddScaled(v.Velocity, 1.0/60)
					r.OK(r.Cars.Supply(car, v.Motion))
				}
				r.Step()
			}
			for range 6 * 60 {
				step()
			}
			speed := r.SpeedOf(car)
			r.Within("the speed before", speed, 12, 40)
			r.Drain()
			driver.Events()

			to := geom.V(100, r.Get(car).Position.Y, 0)
			r.OK(r.Cars.Teleport(car, vehicles.Destination{Position: to, Rotation: geom.YUp.Heading(math.Pi / 2), KeepVelocity: true}))
			var runs [2]drawnRun
			for range 2 * 60 {
				step()
				runs[0].see(driver, car)
				runs[1].see(viewer, car)
			}
			r.Equal("why epochs began", []vehicles.Reason{vehicles.ReasonTeleport}, rig.EpochReasons(r.Drain()))
			r.Within("the share of the distance at that speed", (r.Get(car).Position.X-100)/(2*speed), 0.9, 1.3)
			told := motorpooltest.Only[replica.AuthorityChanged](driver.Events())
			r.Equal("what the driver was told", []bool{true, mode == vehicles.ModeClient}, []bool{told[0].Snap, told[0].Local})
			for _, run := range runs {
				r.Within("the share of the speed first drawn", run.firstSpeed/speed, 0.95, 1.1)
				r.Within("the least share drawn", run.leastSpeed/speed, 0.4, 1.1)
				r.Equal("drawn short of the destination", false, run.seenOutside)
			}
		})
	}
}

func TestAnEmptyVehicleThatArrivesInMotionCoastsIfItCan(t *testing.T) {
	r := rig.WithPhysics(t, rig.Tarmac, rig.SlowLink)
	definition := r.ReadyMade("car", vehicles.ModeClient, geom.Vec{})
	modelled, plain := r.Create(definition), r.Car(rig.East(20))
	r.Client(1, geom.Vec{})
	r.OK(r.Cars.Teleport(modelled, vehicles.Destination{Position: definition.Position, Velocity: rig.North(15)}))
	r.OK(r.Cars.Teleport(plain, vehicles.Destination{Position: rig.East(30), Velocity: rig.North(15)}))
	r.AwaitRest(modelled)
	r.Within("how far the one with a model rolled", r.Get(modelled).Position.Z, 10, 60)
	r.Equal("the other", rig.Standing(rig.East(30)), r.Get(plain).Motion)
	r.Settle()
}

func TestABadVelocityRefusesTheTeleport(t *testing.T) {
	r := rig.Plain(t)
	car := r.Car(geom.Vec{})
	before := r.Get(car)
	r.Refused(r.Cars.Teleport(car, vehicles.Destination{Position: rig.East(1), Velocity: rig.East(math.NaN())}), core.ErrNotFinite)
	r.Refused(r.Cars.Teleport(car, vehicles.Destination{Position: rig.East(1), Spin: rig.East(251)}), core.ErrOutOfRange)
	r.Refused(r.Cars.Teleport(car, vehicles.Destination{Velocity: rig.East(1), KeepVelocity: true}), core.ErrInvalid)
	r.Equal("the car", before, r.Get(car))
}
