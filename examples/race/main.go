// Race is a game mode that runs two heats on one track at once, with a
// driverless pace car and drivers who drop out. The mode is race.go. This file
// plays it, with clients on links that are slow and lose packets.
package main

import (
	"fmt"
	"log"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/vehicles"
)

const frame = time.Second / 60

func main() {
	sim := must(motorpooltest.New(motorpooltest.Config{
		World: motorpool.Config{Vehicles: vehicles.Rules{SeatGrace: 10 * time.Second}},
		Link:  motorpooltest.Link{Latency: 40 * time.Millisecond, Loss: 0.05},
		Step:  frame,
	}))
	first := connect(sim, 1, style{speed: 40})
	connect(sim, 2, style{speed: 30, eager: true})
	connect(sim, 3, style{speed: 35})
	connect(sim, 4, style{speed: 45})
	paceModel := must(physics.Compile(must(physics.Ready("car"))))
	races := []*race{newRace(sim, 1), newRace(sim, 2)}
	check(races[0].lineUp(paceModel, []core.PlayerID{1, 2}))
	check(races[1].lineUp(paceModel, []core.PlayerID{3, 4}))
	run := func(d time.Duration) {
		for range d / frame {
			sim.Step()
			check(races[0].tick())
			check(races[1].tick())
		}
	}

	run(time.Second)
	fmt.Println("Player 1 sees players", first.Players(), "and tries to get out.")
	seat, _ := first.Place()
	check(first.Exit(seat.Vehicle))
	run(10 * time.Second)
	fmt.Println("Players 1 and 4 lose their connections.")
	check(sim.Leave(1))
	check(sim.Leave(4))
	run(2 * time.Second)
	fmt.Println("Player 1 reconnects.")
	first = connect(sim, 1, style{speed: 40})
	run(20 * time.Second)
	check(sim.Compare())
	fmt.Println("Player 1 sees players", first.Players(), "and the world has", sim.World.Vehicles().Count(), "vehicles.")
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func newRace(sim *motorpooltest.Sim, bucket core.Bucket) *race {
	return &race{world: sim.World, bucket: bucket, announce: func(format string, args ...any) {
		fmt.Printf("  race %d: %s\n", bucket, fmt.Sprintf(format, args...))
	}}
}

// style is how a client drives.
type style struct {
	speed float64 // m/s
	eager bool    // it ignores the pace car until it is sent back
}

// connect joins a client whose game drives straight ahead whenever it has the lease.
func connect(sim *motorpooltest.Sim, player core.PlayerID, s style) *motorpooltest.Client {
	c := must(sim.Join(player, motorpool.Spawn{}))
	c.OnEvent = func(event core.Event) {
		switch e := event.(type) {
		case replica.Refused:
			fmt.Printf("  player %d is told: %v\n", player, e.Code)
		case replica.AuthorityChanged:
			s.eager = s.eager && !e.Snap
		}
	}
	c.OnFrame = func() {
		seat, _ := c.Place()
		if car, _ := c.Vehicle(seat.Vehicle); car.Local {
			velocity := geom.V(0, 0, s.speedAt(c, car.Position))
			car.Position = car.Position.Add(velocity.Scale(frame.Seconds()))
			_ = c.Drive(car.ID, authority.Motion{Pose: car.Pose, Velocity: velocity}) // refused while an exit awaits its answer
		}
	}
	return c
}

func (s style) speedAt(c *motorpooltest.Client, position geom.Vec) float64 {
	const gap = 10 // m
	for other := range c.Vehicles() {
		if other.Record == "pace car" && !s.eager {
			return max(0, min(other.Position.Z-gap-position.Z, s.speed))
		}
	}
	return s.speed
}
