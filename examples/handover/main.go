// Handover drops a driver at 100 km/h. The server brings the car to rest, and another player drives it away.
package main

import (
	"fmt"
	"log"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/vehicles"
)

func main() {
	config := motorpooltest.Config{Link: motorpooltest.Link{Latency: 50 * time.Millisecond}}
	config.World.Physics.Terrain, config.Replica.Terrain = physics.Plane{}, physics.Plane{}
	sim := must(motorpooltest.New(config))
	cars, model := sim.World.Vehicles(), must(physics.Compile(must(physics.Ready("car"))))
	car := must(cars.Create(vehicles.Definition{Record: "sedan", Physics: model, Position: geom.V(0, 0.65, 0)}))
	after := func(d time.Duration, what string) {
		sim.Run(d)
		v, _ := cars.Get(car)
		fmt.Printf("%-24s %3.0f km/h, mode %v, holder %d, coasting %v\n", what, v.Velocity.Len()*3.6, v.Mode, v.Holder, v.Coasting)
	}

	ana, ben := must(sim.Join(1, motorpool.Spawn{})), must(sim.Join(2, motorpool.Spawn{}))
	check(cars.Seat(car, ana.ID, occupancy.Driver))
	ana.OnFrame = func() { // her game has physics of its own
		if v, _ := ana.Vehicle(car); v.Local {
			velocity := geom.V(0, 0, 100/3.6)
			v.Position = v.Position.AddScaled(velocity, 1.0/60)
			check(ana.Drive(car, authority.Motion{Pose: v.Pose, Velocity: velocity}))
		}
	}
	after(3*time.Second, "Ana drives:")
	check(sim.Leave(ana.ID))
	after(0, "She disconnects:")
	after(10*time.Second, "Ten seconds later:")

	check(cars.Seat(car, ben.ID, occupancy.Driver))
	after(time.Second, "Ben gets in:")
	check(cars.SetMode(car, vehicles.ModeServer))
	after(time.Second, "The server takes over:")
	check(ben.Steer(car, drive.Input{Accelerate: 1}, false))
	sim.Run(3 * time.Second)
	prediction, _ := ben.Prediction()
	drawn, _ := ben.Drawn(car)
	fmt.Printf("Ben is driving: %v, and his last correction was %.3f m\n", drawn.Velocity.Z > 5, prediction.Correction)
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
