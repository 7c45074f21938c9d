package car_test

import (
	"fmt"
	"log"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/car"
	"github.com/motorpool/motorpool/physics/drive"
)

// The loop's last four lines stand in for the host's own physics engine.
func ExampleController() {
	settings := car.DefaultSettings()
	settings.Wheels = append(
		car.Axle(car.NewWheel(geom.V(0.9, 0, 1.4), true), 0),
		car.Axle(car.NewWheel(geom.V(0.9, 0, -1.4), false), 0)...,
	)
	chassis := car.Chassis{Mass: 1200, Inertia: geom.Diagonal(geom.V(1700, 2000, 450))}
	rig, err := car.NewRig(settings, chassis)
	if err != nil {
		log.Fatal(err)
	}
	controller := car.NewController(rig)

	// A real host sweeps each of rig.Probes() through its world, every step.
	level := car.Ground{Normal: geom.V(0, 1, 0), Grip: 1}
	grounds := []car.Ground{level, level, level, level}

	const dt = 1.0 / 60
	body := drive.Body{Pose: geom.Pose{Position: geom.V(0, 0.9, 0), Rotation: geom.Identity()}, Gravity: 9.81}
	for range 300 {
		out := controller.Step(&body, drive.Input{Accelerate: 1}, grounds, dt)
		body.Velocity = body.Velocity.AddScaled(out.Force, dt/chassis.Mass).AddScaled(body.Up.Vec(), -body.Gravity*dt)
		body.Spin = body.Spin.Add(out.Spin)
		body.Pose.Position = body.Pose.Position.AddScaled(body.Velocity, dt)
		body.Pose.Rotation = geom.Turn(body.Spin.Scale(dt)).Mul(body.Pose.Rotation)
	}
	fmt.Println(controller.Dashboard(&body))
	// Output: 98 km/h | D 2 | 3262 rpm
}
