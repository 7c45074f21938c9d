package cars

import (
	"fmt"
	"math"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/car"
	"github.com/motorpool/motorpool/physics/drive"
)

// fleet is the kind of vehicle that fills one of our scenes.
type fleet struct {
	ready    string      // the name of a ready-made vehicle, or "" for the car that the peers drive
	ground   terrain     // for a ready-made one
	input    drive.Input // the scene adds the steering
	altitude float64     // m above a car's start
	speed    float64     // m/s at the start
}

var (
	fullThrottle = drive.Input{Accelerate: 1}
	peerCars     = fleet{input: fullThrottle}
	otherDrives  = []fleet{
		{ready: "motorcycle", input: fullThrottle},
		{ready: "boat", ground: sea, input: fullThrottle, altitude: -dropHeight},
		{ready: "helicopter", input: fullThrottle, altitude: 100},
		{ready: "plane", input: drive.Input{Lift: 1}, altitude: 100, speed: 30},
		{ready: "rocket", input: drive.Input{Lift: 1}, altitude: 100},
		{ready: "hover", input: fullThrottle, altitude: 100},
	}
)

func (f fleet) definition() (physics.Definition, error) {
	if f.ready != "" {
		return physics.Ready(f.ready)
	}
	s := car.DefaultSettings()
	s.WheelRadius, s.WheelWidth, s.MaxSteerAngle = 0.3, 0.1, math.Pi/6
	s.SuspensionMin, s.SuspensionMax, s.SuspensionFrequency = 0.3, 0.5, 1.5
	s.EngineTorque, s.ShiftTime = 500/1.5, 0.5
	front, rear := car.NewWheel(geom.V(0.9, -0.18, 1.4), true), car.NewWheel(geom.V(0.9, -0.18, -1.4), false)
	rear.DriveShare = 0
	s.Wheels = append(car.Axle(front, 0), car.Axle(rear, 0)...)
	// Half of the 1,500 kg hangs under the box, which puts the centre of mass 0.2 m low.
	return physics.Definition{Car: &s, Body: physics.Body{
		Boxes:   []physics.Part{{Min: geom.V(-0.9, -0.2, -2), Max: geom.V(0.9, 0.2, 2), Mass: 750}},
		Ballast: []physics.Part{{Min: geom.V(-0.9, -0.45, -2), Max: geom.V(0.9, -0.35, 2), Mass: 750}},
	}}, nil
}

func (f fleet) check(s scene, ends []geom.Vec) error {
	if f.altitude == 0 {
		return s.checkCars(ends)
	}
	// Without its drive, a boat would stay where it was and an aircraft would fall.
	for i, end := range ends {
		ends[i].Y -= f.altitude
		if ends[i].Y < -30 {
			return fmt.Errorf("%s %d fell to %.0f m", f.ready, i, end.Y)
		}
	}
	return s.checkTravel(ends, 20)
}
