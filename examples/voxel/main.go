// Voxel is a block-world server with its own protocol: a direct player drives a
// block-built amphibious car over the host's blocks, at 20 ticks a second.
package main

import (
	"fmt"
	"log"
	"math"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

const alex core.PlayerID = 1

type server struct {
	clock core.ManualClock
	world *motorpool.World
	land  land
	car   core.VehicleID
	shown geom.Vec // where Alex's client was last told that the car is
}

func main() {
	s := new(server)
	terrain := must(physics.NewVoxels(1, s.land.cell))
	s.world = must(motorpool.New(motorpool.Config{Clock: &s.clock, Physics: motorpool.PhysicsConfig{Terrain: terrain}}))
	cars, blueprint := s.world.Vehicles(), amphibian()
	model := must(physics.Compile(blueprint))
	s.car = must(cars.Create(vehicles.Definition{Record: "duck", Mode: vehicles.ModeServer, Physics: model, Position: geom.V(0, 1, 0)}))
	check(s.world.JoinDirect(alex, motorpool.Spawn{}))
	check(s.world.As(alex).Enter(s.car, occupancy.Driver))
	parked, ahead := drive.Input{Jump: true}, drive.Input{Accelerate: 1}
	s.play(3, parked, "Parked")

	s.land.mined = true
	check(s.world.Physics().TerrainChanged(0, geom.Box{Min: geom.V(-10, -1, -10), Max: geom.V(10, 0, shore)}))
	s.play(3, parked, "The top layer is mined")
	s.play(2, ahead, "Driving")

	blueprint.Body.Blocks = append(blueprint.Body.Blocks, physics.Block{At: [3]int{0, 1, 0}, Mass: 20})
	check(cars.SetPhysics(s.car, must(physics.Compile(blueprint))))
	s.play(1, ahead, "A block is added")

	s.land.unloaded = true
	s.play(2, ahead, "The chunk is unloaded")
	s.land.unloaded = false
	s.play(10, ahead, "It is loaded again")
}

// play holds some keys for so many seconds, and says what Alex sees then.
func (s *server) play(seconds int, keys drive.Input, what string) {
	var before geom.Vec
	for range 20 * seconds {
		before = s.shown
		check(s.world.As(alex).Steer(s.car, keys, false))
		s.clock.Advance(time.Second / 20)
		s.world.Tick()
		for event := range s.world.Events() {
			if refused, ok := event.(core.Refused); ok {
				log.Print(refused)
			}
		}
		for update := range s.world.Updates() { // a real server would write these in its own protocol
			if motion, ok := update.Message.(*wire.Motion); ok {
				s.shown = motion.Position
			}
		}
	}
	place := "on land"
	if s.shown.Z > shore {
		place = "on the lake"
	}
	fmt.Printf("%s: %s at height %d, moving %v\n", what, place, int(math.Round(s.shown.Y)), s.shown.Dist(before) > 0.01)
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
