package replica_test

import (
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/vehicles"
)

// onTheRoad returns a scene whose car has physics, and whose driver has it at 25 m/s in a mode.
func onTheRoad(t *testing.T, mode vehicles.Mode) *scene {
	s := newScene(t, motorpooltest.Config{
		World:   motorpool.Config{Physics: motorpool.PhysicsConfig{Terrain: physics.Plane{Height: -0.65}}},
		Replica: replica.Config{Terrain: physics.Plane{Height: -0.65}},
		Link:    motorpooltest.Link{Latency: 80 * ms, Jitter: 10 * ms},
	})
	definition, _ := physics.Ready("car")
	model, err := physics.Compile(definition)
	s.is(nil, err)
	s.is(nil, s.World.Vehicles().SetPhysics(s.car, model))
	s.wait(time.Second)
	began := s.Clock.Now()
	s.driver.OnFrame = func() { // whichever of the two the mode calls for is taken
		_ = s.driver.Steer(s.car, drive.Input{Accelerate: 1}, false)
		_ = s.driver.Drive(s.car, authority.Motion{
			Pose:     geom.Pose{Position: geom.V(0, 0, 25*s.Clock.Now().Sub(began).Seconds()), Rotation: geom.Identity()},
			Velocity: geom.V(0, 0, 25), Drivetrain: authority.Drivetrain{Steering: 0.5},
		})
	}
	s.wait(time.Second)
	s.is(nil, s.World.Vehicles().SetMode(s.car, mode))
	s.wait(2 * time.Second)
	return s
}

func TestCarNeverSlidesBackForTheDriverWhoGivesItUp(t *testing.T) {
	exit := func(s *scene) error { return s.driver.Exit(s.car) }
	for name, c := range map[string]struct {
		mode   vehicles.Mode
		giveUp func(*scene) error
	}{
		"getting out of a leased car":    {vehicles.ModeClient, exit},
		"getting out of a predicted car": {vehicles.ModeServer, exit},
		"handing over to the server":     {vehicles.ModeClient, func(s *scene) error { return s.World.Vehicles().SetMode(s.car, vehicles.ModeServer) }},
	} {
		s := onTheRoad(t, c.mode)
		s.is(nil, c.giveUp(s))
		before, _ := s.driver.Drawn(s.car)
		for range 90 {
			s.Step()
			now, _ := s.driver.Drawn(s.car)
			s.within("the drawn speed after "+name, (now.Position.Z-before.Position.Z)/frame.Seconds(), 5, 50)
			before = now
		}
	}
}

func TestFrontWheelsOfALeasedCarFollowItsSteering(t *testing.T) {
	s := onTheRoad(t, vehicles.ModeClient)
	for _, c := range []*motorpooltest.Client{s.driver, s.viewer} {
		wheels := c.AppendWheels(nil, s.car)
		s.within("a front axle's turn to the right", wheels[0].Hub.Rotation.Rotate(geom.V(1, 0, 0)).Z, 0.2, 0.35)
		s.within("a rear axle's", wheels[3].Hub.Rotation.Rotate(geom.V(1, 0, 0)).Z, -1e-9, 1e-9)
	}
}
