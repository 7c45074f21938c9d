package people_test

import (
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/people"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

func TestSomeoneWhoGetsOutOverADeckGoesWithIt(t *testing.T) {
	for name, test := range map[string]struct {
		carAt  geom.Vec // on the ferry
		atHelm bool
		aboard bool
	}{
		"from a car":                {carAt: geom.V(0, 1.9, 8), aboard: true},
		"from the helm":             {carAt: geom.V(0, 1.9, 8), atHelm: true, aboard: true},
		"from a car, over the side": {carAt: geom.V(5.5, 1.9, 19)},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, usualLink, 1)
			ferry, car := s.Create(s.ReadyMade("ferry", vehicles.ModeHost, geom.Vec{})), s.Create(s.ReadyMade("car", vehicles.ModeHost, geom.Vec{}))
			route, start := rig.Cruise(geom.Vec{}, rig.North(15)), s.Clock.Now()
			s.Client(viewer, geom.Vec{}).OnFrame = func() { s.OK(s.Cars.Supply(ferry, route(s.since(start)))) }
			s.OK(s.Cars.SupplyOn(car, ferry, rig.Standing(test.carAt)))
			s.OK(s.World.JoinUnconnected(walker, motorpool.Spawn{}))
			from, offset := car, test.carAt
			if test.atHelm {
				from, offset = ferry, geom.Vec{}
			}
			s.OK(s.Cars.Seat(from, walker, 0))
			s.Run(time.Second)
			s.OK(s.Cars.Supply(ferry, route(s.since(start)+0.01))) // between two ticks
			s.OK(s.World.As(walker).Exit(from))
			s.Run(time.Second)
			pose, _ := s.players.LocalPose(walker)
			if !test.aboard {
				s.Equal("what they stand on", core.VehicleID(0), pose.Vehicle)
				return
			}
			s.Equal("what they stand on", ferry, pose.Vehicle)
			s.atMost("their distance from the door", pose.Position.Dist(s.Get(from).Physics.Seats()[0].Exit.Add(offset)), 0.001)
		})
	}
}

func TestTheLocalPlayerGlidesIntoASeatFromWhereTheGameHadThem(t *testing.T) {
	s := newScene(t, usualLink, 1)
	car := s.Create(s.ReadyMade("car", vehicles.ModeHost, rig.East(10)))
	w := s.Client(walker, geom.Vec{})
	pose := people.Pose{Velocity: rig.East(5)}
	w.OnFrame = func() {
		if _, seated := w.Place(); !seated {
			pose.Position.X += 5.0 / 60
			s.OK(w.SetPose(pose))
		}
	}
	s.Run(time.Second)
	s.OK(w.Enter(car, 1))
	for range 60 {
		before := s.drawn(w, walker).Position
		s.Step()
		s.atMost("a step back", before.X-s.drawn(w, walker).Position.X, 0.001)
	}
	s.Equal("the stance", people.Seated, s.drawn(w, walker).Stance)
}
