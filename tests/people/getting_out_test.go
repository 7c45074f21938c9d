package people_test

import (
	"testing"
	"time"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/people"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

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
