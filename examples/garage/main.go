// Garage is a game mode with owned cars: plates, fuel, keys, storage, a pound,
// and a restart. The mode is garage.go and books.go. This file plays it, with
// clients that are joined in memory.
package main

import (
	"fmt"
	"log"
	"maps"
	"slices"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/vehicles"
)

const keeper, friend core.PlayerID = 1, 2

func main() {
	s := start(nil)
	s.join(keeper)
	guest := s.join(friend)
	s.try("Player 1 buys a coupe", s.buy(keeper, "coupe", "KV 204", geom.V(8, 0, 0)))
	s.try("and a van", s.buy(keeper, "van", "LD 517", geom.Vec{}))
	s.try("and a truck, far out of town", s.buy(keeper, "truck", "TR 900", geom.V(3000, 0, 0)))
	s.try("Player 2 tries the coupe", s.enter(friend, "KV 204"))
	s.try("Player 1 lends the key", s.lend(keeper, friend, "KV 204"))
	s.try("Player 2 tries again", s.enter(friend, "KV 204"))
	s.joyride(guest)
	s.try("Player 2 stores the van", s.store(friend, "LD 517"))
	s.try("Player 1 stores the van", s.store(keeper, "LD 517"))
	s.Run(impoundAfter)
	s.list("Ten minutes later:")

	file, err := s.save()
	check(err)
	s = start(file)
	s.list("After a restart:")
	s.join(keeper)
	s.join(friend)
	s.try("Player 1 fetches the truck", s.fetch(keeper, "TR 900", false))
	s.try("and pays the fine", s.fetch(keeper, "TR 900", true))
	s.try("Player 1 fetches the van", s.fetch(keeper, "LD 517", false))
	s.try("Player 2 tries the coupe", s.enter(friend, "KV 204"))
	s.try("Player 1 tries it", s.enter(keeper, "KV 204"))
	s.try("and then the truck", s.enter(keeper, "TR 900"))
	s.list("In the end:")
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// server is one run of the game.
type server struct {
	*motorpooltest.Sim
	*garage
}

func start(file []byte) server {
	sim, err := motorpooltest.New(motorpooltest.Config{})
	check(err)
	g, err := open(sim.World, file)
	check(err)
	sim.OnEvent = func(event core.Event) { check(g.handle(event)) }
	return server{sim, g}
}

func (s server) join(player core.PlayerID) *motorpooltest.Client {
	client, err := s.Join(player, motorpool.Spawn{})
	check(err)
	s.Run(time.Second)
	return client
}

func (s server) try(what string, err error) {
	if s.Run(time.Second); err != nil {
		fmt.Printf("%s: %v\n", what, err)
	} else {
		fmt.Printf("%s: done\n", what)
	}
}

// enter puts a player beside a car, and asks for its wheel.
func (s server) enter(player core.PlayerID, plate string) error {
	id, _ := s.World.Vehicles().Find(plate)
	car, _ := s.World.Vehicles().Get(id)
	check(s.World.Players().Teleport(player, motorpool.Spawn{Position: car.Position}))
	return s.World.As(player).Enter(id, occupancy.Driver)
}

// joyride is a client's game: it drives for three seconds, hits a wall and gets out.
func (s server) joyride(c *motorpooltest.Client) {
	seat, _ := c.Place()
	car, _ := c.Vehicle(seat.Vehicle)
	check(c.ReportElectrics(car.ID, vehicles.EngineOn))
	for range 3 {
		for range 60 {
			car.Position.Z += 0.25
			check(c.Drive(car.ID, authority.Motion{Pose: car.Pose, Velocity: geom.V(0, 0, 15)}))
			s.Step()
		}
		check(s.burnFuel())
	}
	check(c.ObserveDamage(car.ID, car.Damage.With(damage.Harm{Health: 0.2, Cells: damage.Front, Depth: 0.5})))
	s.Run(time.Second / 5)
	s.try("Player 2 drives into a wall and gets out", c.Exit(car.ID))
	car, _ = c.Vehicle(car.ID)
	for prop := range car.Props.All() {
		fmt.Printf("  player 2 sees %s %s\n", prop.Key, prop.Value)
	}
}

func (s server) list(title string) {
	fmt.Println(title)
	for car := range s.World.Vehicles().All() {
		litres, _ := car.Props.Get("fuel")
		fmt.Printf("  %s, a %s at x=%.0f z=%.0f: %s litres, health %v, deepest dent %v\n",
			car.StableKey, car.Record, car.Position.X, car.Position.Z, litres, car.Damage.Health, slices.Max(car.Damage.Body[:]))
	}
	for _, plate := range slices.Sorted(maps.Keys(s.shelf)) {
		fmt.Printf("  %s, on the shelf, impounded: %v\n", plate, s.shelf[plate].Impounded)
	}
}
