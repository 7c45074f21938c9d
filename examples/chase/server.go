package main

import (
	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/shots"
	"github.com/motorpool/motorpool/vehicles"
)

// server is the game's rules: who plays which part, and what shots and impacts do.
type server struct {
	cars        motorpool.Vehicles
	patrol, van core.VehicleID
	arrestedBy  core.PlayerID
	crashed     bool
}

// newServer starts the round. Call it before the tick after the joins, and nobody ever learns of the spectator.
func newServer(world *motorpool.World) *server {
	s := &server{cars: world.Vehicles()}
	car, van := must(physics.Ready("car")), must(physics.Ready("car"))
	cabin := &van.Body.Boxes[1]
	cabin.Min.Z, cabin.Max.Y = -2.1, 1.5 // a taller one, back to the bumper
	s.patrol, s.van = s.create("patrol", car, 0), s.create("van", van, 30)

	check(s.cars.Seat(s.patrol, anaID, occupancy.Driver))
	check(s.cars.Seat(s.patrol, benID, occupancy.FrontPassenger))
	check(s.cars.Seat(s.van, calID, occupancy.Driver))
	check(world.Players().Hide(deeID))
	check(world.Players().SetViewpoint(deeID, motorpool.Viewpoint{Player: calID}))
	return s
}

func (s *server) create(record string, shape physics.Definition, z float64) core.VehicleID {
	model := must(physics.Compile(shape))
	position := geom.V(0, model.SpawnHeight(), z)
	return must(s.cars.Create(vehicles.Definition{Record: record, Physics: model, Mode: vehicles.ModeServer, Position: position}))
}

func (s *server) handle(event core.Event) {
	switch e := event.(type) {
	case shots.Fired: // the world has traced it through what the shooter saw, and leaves its effect to the game
		if e.Hit.OnWheel {
			check(s.cars.Harm(e.Hit.Vehicle, damage.Harm{Tires: 1 << e.Hit.Wheel}))
		}
	case vehicles.Impact: // the world hurts the person by itself, and credits the driver
		if e.Person == calID {
			s.arrestedBy = e.Driver
		} else {
			s.crashed = true
		}
	}
}
