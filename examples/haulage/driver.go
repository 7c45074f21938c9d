package main

import (
	"math"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/replica"
)

// driver stands in for a player at the wheel. It knows only what its replica draws, and sends only its controls.
type driver struct {
	*motorpooltest.Client
	semi  core.VehicleID
	mark  geom.Vec // to stop on
	speed float64  // m/s on the way there: negative in reverse, and 0 once there
}

func newDriver(client *motorpooltest.Client, semi core.VehicleID) *driver {
	d := &driver{Client: client, semi: semi}
	client.OnFrame = func() {
		if d.seated() {
			check(d.Steer(semi, d.controls(), false))
		}
	}
	return d
}

func (d *driver) driveTo(mark geom.Vec, speed float64) { d.mark, d.speed = mark, speed }

// backUnder reverses until the semi's hitch is at a trailer's coupler.
func (d *driver) backUnder(id core.VehicleID) {
	semi, _ := d.Vehicle(d.semi)
	trailer, _ := d.Vehicle(id)
	d.driveTo(drawn(d.Client, id).ToWorld(trailer.Physics.Coupler().Sub(semi.Physics.Hitch())), -2.5)
}

// controls steers at the mark, and brakes to a stop on it.
func (d *driver) controls() drive.Input {
	const braking = 1.0 // m/s²
	semi := drawn(d.Client, d.semi)
	mark, direction := semi.ToLocal(d.mark), math.Copysign(1, d.speed)
	toGo := direction * mark.Z
	if toGo < 0.1 {
		d.speed = 0
	}
	if d.speed == 0 {
		return drive.Input{Brake: 1, Jump: true}
	}
	tooSlow := min(math.Abs(d.speed), math.Sqrt(2*braking*toGo)) - direction*semi.Drivetrain.Speed
	// Steer clamps each control to its range. A vehicle's +X is its left.
	return drive.Input{Accelerate: direction * max(tooSlow, 0), Brake: -tooSlow, Right: -3 * mark.X / min(max(toGo, 3), 20)}
}

func (d *driver) seated() bool {
	place, _ := d.Place()
	return place.Vehicle == d.semi
}

func (d *driver) arrived() bool {
	return d.speed == 0 && math.Abs(drawn(d.Client, d.semi).Drivetrain.Speed) < 0.01
}

// drawn returns a vehicle as a player's screen shows it.
func drawn(screen *motorpooltest.Client, id core.VehicleID) replica.Drawn {
	vehicle, _ := screen.Drawn(id)
	return vehicle
}
