package main

import (
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/vehicles"
)

const crossingTime = 25 * time.Second

// Where the ferry lies, with its deck level with a quay and 5 cm from it.
var nearBerth, farBerth = geom.V(0, -1.25, nearQuay+20.05), geom.V(0, -1.25, farQuay-20.05)

// server is the game's rules: the vehicles of the job, the ferry's timetable, and what counts as a delivery.
type server struct {
	cars                        motorpool.Vehicles
	semi, trailer, cargo, ferry core.VehicleID
	sailing                     bool
	departure                   core.Time
}

func newServer(world *motorpool.World) *server {
	s := &server{cars: world.Vehicles()}
	s.semi = s.create(vehicles.Definition{Record: "semi", Position: geom.V(2, 0.65, 0), Mode: vehicles.ModeServer})
	s.trailer = s.create(vehicles.Definition{Record: "semitrailer", Position: geom.V(0, 1.45, -30), Settings: vehicles.Settings{FreeToHitch: true}})
	s.cargo = s.create(vehicles.Definition{Record: "car", Flags: vehicles.Locked})
	s.ferry = s.create(vehicles.Definition{Record: "ferry", Position: nearBerth, Mode: vehicles.ModeHost})
	bed := core.Some(geom.V(0, 0.77, -2))
	check(s.cars.Attach(s.cargo, vehicles.Attachment{Parent: s.trailer, Kind: physics.FixedJoint, Hitch: bed}))
	return s
}

// create makes a vehicle with the ready-made model that its record names.
func (s *server) create(d vehicles.Definition) core.VehicleID {
	d.Physics = must(physics.Compile(must(physics.Ready(d.Record))))
	return must(s.cars.Create(d))
}

func (s *server) castOff(now core.Time) { s.sailing, s.departure = true, now }

// sail moves the ferry, once a tick. Whatever stands on its deck is carried along.
func (s *server) sail(now core.Time) {
	if !s.sailing {
		return
	}
	placeAt := func(t core.Time) geom.Vec {
		return nearBerth.Lerp(farBerth, ease(min(t.Sub(s.departure).Seconds()/crossingTime.Seconds(), 1)))
	}
	here, next := placeAt(now), placeAt(now.Add(time.Millisecond))
	pose := geom.Pose{Position: here, Rotation: geom.Identity()}
	check(s.cars.Supply(s.ferry, authority.Motion{Pose: pose, Velocity: next.Sub(here).Scale(1000)}))
	s.sailing = now.Sub(s.departure) < crossingTime
}

func (s *server) delivered() bool {
	_, hitched := s.cars.Attachment(s.trailer)
	car, _ := s.cars.Get(s.cargo)
	settled := !hitched && car.Still()
	return settled && car.Position.Dist(depot) < 15 && car.Damage.Health == 1
}
