package bots

import (
	"cmp"
	"math/rand/v2"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/vehicles"
)

const (
	walkSpeed    = 5  // m/s
	acceleration = 5  // m/s²
	topSpeed     = 15 // m/s
	turnRadius   = 20 // m
)

type activity int

const (
	waiting activity = iota // for the server
	walking
	driving
)

// driver is a bot's game: it walks to its car, drives in a circle, crashes, gets out, and starts again.
type driver struct {
	view   *replica.Replica
	tally  *tally
	random *rand.Rand

	car      core.VehicleID
	doing    activity
	left     float64 // s of strolling, or of the trip
	position geom.Vec
	motion   authority.Motion
}

func (d *driver) handle(event core.Event) {
	switch e := event.(type) {
	case replica.Placed:
		d.doing, d.position, d.left = walking, e.Position, 1+d.random.Float64()
	case replica.AuthorityChanged:
		if e.Vehicle == d.car && e.Local {
			d.motion = authority.Motion{Pose: e.Pose}
			d.setOff()
		}
	case replica.SeatsChanged:
		if e.Vehicle != d.car {
			return
		}
		if car, _ := d.view.Vehicle(d.car); car.Mode == vehicles.ModeServer && car.Driver() == d.view.Self() && d.doing == waiting {
			d.setOff()
		}
	}
}

func (d *driver) setOff() {
	d.doing, d.left = driving, 3+7*d.random.Float64()
	d.tally.trips.Add(1)
}

// frame plays for some seconds. While parking, it ends its trip and starts no other.
func (d *driver) frame(seconds float64, parking bool) error {
	car, inView := d.view.Vehicle(d.car)
	if d.left -= seconds; parking {
		d.left = 0
	}
	switch {
	case !inView:
	case d.doing == walking && !parking:
		return d.walk(car.Position, seconds)
	case d.doing == driving && car.Mode == vehicles.ModeServer:
		return d.steer(&car)
	case d.doing == driving && d.left > 0:
		return d.drive(seconds)
	case d.doing == driving:
		return d.crash(&car)
	}
	return nil
}

// walk strolls away, and then to the car.
func (d *driver) walk(car geom.Vec, seconds float64) error {
	way := geom.V(car.X-d.position.X, car.Y-d.position.Y, 0)
	if d.left > 0 {
		way = geom.V(0, -1, 0)
	} else if way.Len() < 3 {
		d.doing = waiting
		return d.view.Enter(d.car, 0)
	}
	d.position = d.position.Add(way.Scale(walkSpeed * seconds / way.Len()))
	return d.view.Walk(d.position)
}

func (d *driver) drive(seconds float64) error {
	m := &d.motion
	speed := min(m.Drivetrain.Speed+acceleration*seconds, topSpeed)
	yaw := geom.ZUp.Yaw(m.Rotation) + speed/turnRadius*seconds
	sin, cos := geom.Sincos(yaw)
	m.Rotation, m.Velocity, m.Spin = geom.ZUp.Heading(yaw), geom.V(-sin, cos, 0).Scale(speed), geom.V(0, 0, speed/turnRadius)
	m.Position = m.Position.Add(m.Velocity.Scale(seconds))
	m.Drivetrain = authority.Drivetrain{Steering: -0.3, Throttle: 0.6, RPM: 900 + 200*speed, MaxRPM: 6500, Speed: speed, Gear: 2, OnGround: true}
	return cmp.Or(d.view.Drive(d.car, *m), d.view.ReportElectrics(d.car, vehicles.EngineOn))
}

// crash stops dead, and leaves the car fit for another trip.
func (d *driver) crash(car *replica.Vehicle) error {
	observed := car.Damage
	dent := &observed.Body[d.random.IntN(len(observed.Body))]
	observed.Health, *dent = min(observed.Health, max(observed.Health-0.05, 0.2)), min(*dent+0.2, 1)
	d.doing = waiting
	d.tally.crashes.Add(1)
	return cmp.Or(d.view.Drive(d.car, authority.Motion{Pose: d.motion.Pose}), d.view.ObserveDamage(d.car, observed), d.view.Exit(d.car))
}

// steer drives a car that the server simulates, and gets out once it has stopped.
func (d *driver) steer(car *replica.Vehicle) error {
	switch {
	case d.left > 0:
		return d.view.Steer(d.car, drive.Input{Accelerate: 0.3, Right: -0.6}, false)
	case car.Velocity.Len() > 1:
		return d.view.Steer(d.car, drive.Input{Jump: true}, false)
	}
	d.doing = waiting
	return d.view.Exit(d.car)
}
