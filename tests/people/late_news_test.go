package people_test

import (
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/people"
	"github.com/motorpool/motorpool/shots"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

func TestAViewerWhoJumpsWithAPersonIsToldAll(t *testing.T) {
	for name, to := range map[string]motorpool.Spawn{"far away": {Position: rig.East(3000)}, "in another bucket": {Bucket: 1}} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, motorpooltest.Link{}, 1)
			s.OK(s.World.JoinUnconnected(guard, motorpool.Spawn{Position: rig.North(5)}))
			c := s.Client(viewer, geom.Vec{})
			s.OK(s.players.SetViewpoint(viewer, motorpool.Viewpoint{Player: guard}))
			s.Run(time.Second)
			s.OK(s.players.Teleport(guard, to))
			s.OK(s.World.Stats().Kill(guard, stats.Death{}))
			s.Run(time.Second)
			s.Equal("where the guard is drawn", to.Position, s.drawn(c, guard).Position)
			s.OK(s.Compare())
		})
	}
}

func TestAViewpointInAnotherBucketNoticesWhatApproaches(t *testing.T) {
	s := newScene(t, motorpooltest.Link{}, 1)
	c := s.Client(viewer, geom.Vec{})
	s.OK(s.players.SetViewpoint(viewer, motorpool.Viewpoint{Bucket: 1}))
	train := s.ferry(func(seconds float64) geom.Pose {
		return geom.Pose{Position: rig.North(400 - 30*seconds), Rotation: geom.Identity()}
	})
	s.OK(s.Cars.SetBucket(train, 1))
	for step := range 3 * 60 {
		s.OK(s.players.Move(viewer, rig.East(float64(step)/60))) // the own body moves, and is near but for the bucket
		s.Step()
	}
	s.Equal("the train is in view", true, c.Issued(train))
}

func TestAPoseDoesNotOutliveItsCarriersTeleport(t *testing.T) {
	s := newScene(t, motorpooltest.Link{}, 1)
	deck := s.Car(rig.East(10))
	s.OK(s.World.JoinUnconnected(guard, motorpool.Spawn{}))
	s.OK(s.players.SetPose(guard, people.Pose{Vehicle: deck, Position: geom.V(0, 1, 0)}))
	s.OK(s.Cars.Teleport(deck, vehicles.Destination{Position: rig.East(900)}))
	pose, _ := s.players.LocalPose(guard)
	s.Equal("the pose", people.Pose{Position: geom.V(10, 1, 0)}, pose)
}

func TestARideInAnOutageIsNoJump(t *testing.T) {
	s := newScene(t, motorpooltest.Link{Latency: 20 * time.Millisecond}, 1)
	c := s.Client(walker, geom.Vec{})
	s.Run(time.Second)
	ferry := s.ferry(func(seconds float64) geom.Pose {
		return geom.Pose{Position: rig.North(20 * seconds), Rotation: geom.Identity()}
	})
	s.Run(200 * time.Millisecond)
	pose := people.Pose{Vehicle: ferry}
	c.OnFrame = func() { s.OK(c.SetPose(pose)) }
	c.Up.Cut = true
	for range 90 {
		pose.Bits++ // so that it never comes to rest, which is sent reliably
		s.Step()
	}
	deck, _ := c.Drawn(ferry)
	pose = people.Pose{Position: deck.Position}
	s.Step()
	c.Up.Cut = false
	s.Run(2 * time.Second)
	for _, refusal := range s.Refusals() {
		s.Equal("a refusal", core.ErrTooFar, refusal.Code)
	}
}

func TestADriverWithoutAClientIsGivenNoLease(t *testing.T) {
	s := newScene(t, motorpooltest.Link{}, 1)
	bus := s.Car(geom.Vec{})
	s.OK(s.World.JoinUnconnected(guard, motorpool.Spawn{}))
	s.OK(s.Cars.Seat(bus, guard, occupancy.Driver))
	s.OK(s.Cars.Teleport(bus, vehicles.Destination{Velocity: rig.North(10)}))
	s.Equal("the holder", core.PlayerID(0), s.Get(bus).Holder)
	s.Equal("the velocity", geom.Vec{}, s.Get(bus).Velocity)
}

func TestAShotAtTheLastTickMissesALifeThatBeganAfterIt(t *testing.T) {
	s := newScene(t, motorpooltest.Link{}, 1, func(c *motorpool.Config) { c.Shots.On = true })
	s.OK(s.World.JoinDirect(walker, motorpool.Spawn{}))
	s.OK(s.World.JoinUnconnected(guard, motorpool.Spawn{Position: rig.North(10)}))
	s.Run(time.Second)
	s.TickAlone()
	shot := wire.Shot{Ray: shots.Ray{Origin: geom.V(0, 1.2, 0), Direction: rig.North(1), Reach: 50}, Tick: s.World.Now().Tick()}
	s.Equal("who is hit before", guard, rig.Must(s.World.As(walker).Shoot(shot)).Player)
	s.OK(s.World.Stats().Respawn(guard, stats.Placement{Position: rig.North(10)}, stats.Revival{}))
	s.Equal("who is hit afterwards", core.PlayerID(0), rig.Must(s.World.As(walker).Shoot(shot)).Player)
}

func TestAShotThroughACorpseMissesALifeThatTheShooterHasNotHeardOf(t *testing.T) {
	s := newScene(t, motorpooltest.Link{}, 1, func(c *motorpool.Config) { c.Shots.On = true })
	c := s.Client(viewer, geom.Vec{})
	s.OK(s.World.JoinUnconnected(guard, motorpool.Spawn{Position: rig.North(10)}))
	s.OK(s.World.Stats().Kill(guard, stats.Death{}))
	s.Run(time.Second)
	c.Down.Cut = true
	s.OK(s.World.Stats().Revive(guard, stats.Revival{}))
	s.Run(time.Second)
	rig.Must(c.Shoot(shots.Ray{Origin: geom.V(0, 1.2, 0), Direction: rig.North(1), Reach: 50}, "rifle"))
	s.Run(time.Second)
	fired := motorpooltest.Only[shots.Fired](s.Drain())
	s.Equal("the shots", 1, len(fired))
	s.Equal("who is hit", core.PlayerID(0), fired[0].Hit.Player)
}
