package replica_test

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/vehicles"
)

// circling is 20 m/s round a circle of 40 m, from the origin.
func circling(up geom.Up) func(float64) authority.Motion {
	return func(seconds float64) authority.Motion {
		const speed, radius = 20, 40
		start, turn := geom.Pose{Rotation: up.Heading(0)}, geom.Pose{Rotation: up.Heading(speed * seconds / radius)}
		turn.Position = start.ToWorld(geom.V(radius, 0, 0)).Sub(turn.ToWorld(geom.V(radius, 0, 0)))
		return authority.Motion{Pose: turn, Velocity: turn.Forward().Scale(speed), Spin: up.Vec().Scale(1.0 * speed / radius)}
	}
}

func TestRemoteCarIsDrawnOnItsPathEitherWayUp(t *testing.T) {
	for _, up := range []geom.Up{geom.YUp, geom.ZUp} {
		s := newScene(t, motorpooltest.Config{Link: rough, World: motorpool.Config{Up: up}})
		path, centre := circling(up), up.Heading(0).Rotate(geom.V(40, 0, 0))
		s.within("the parked car's tilt", s.drawn().Rotation.AngleTo(up.Heading(0)), 0, 1e-3)
		s.drive(path)
		s.wait(2 * time.Second)
		s.watch(15*time.Second, func(before, now replica.Drawn) { // more than a lap, so the quaternion changes sign
			s.within("the distance from the centre", now.Position.Dist(centre), 39.95, 40.05)
			s.within("the error in rotation, as a length at the centre", now.ToWorld(geom.V(40, 0, 0)).Dist(centre), 0, 0.5)
			s.within("the tilt", now.Rotation.Rotate(geom.V(0, 1, 0)).Dist(up.Vec()), 0, 0.01)
			s.within("the drawn speed", now.Position.Dist(before.Position)/frame.Seconds(), 17, 23)
		})
	}
}

func TestDrawnPositionIsTheTrueOneAtTheDrawnTime(t *testing.T) {
	s, path := over(t, motorpooltest.Link{Latency: 6 * frame}), circling(geom.YUp)
	began := s.Clock.Now().Add(6 * frame) // samples are dated by their arrival
	s.drive(path)
	s.wait(time.Second)
	s.watch(3*time.Second, func(_, now replica.Drawn) {
		s.within("the error", now.Position.Dist(path(now.At.Sub(began).Seconds()).Position), 0, 0.1)
	})
}

func TestDelayAdaptsToJitterWithinItsBounds(t *testing.T) {
	s := over(t, motorpooltest.Link{})
	s.drive(circling(geom.YUp))
	// A better estimate of the server's clock adds to the delay until the drawn time has caught up.
	bounded := func(_, _ replica.Drawn) { s.within("the delay", s.delay(), 74, 195) }
	s.wait(time.Second)
	s.watch(10*time.Second, bounded)
	s.within("the delay on a perfect link", s.delay(), 74, 80)

	s.viewer.Down.Link = motorpooltest.Link{Latency: 200 * ms, Jitter: 200 * ms, Loss: 0.1}
	s.watch(10*time.Second, bounded)
	s.within("the delay with jitter", s.delay(), 130, 185)

	s.viewer.Down.Link = motorpooltest.Link{}
	s.watch(15*time.Second, bounded)
	s.within("the delay after it", s.delay(), 74, 80)
}

func TestExtrapolationStopsAtItsLimitAndTheGapIsBlended(t *testing.T) {
	s := over(t, motorpooltest.Link{})
	s.drive(straight)
	s.wait(time.Second)
	s.viewer.Down.Cut = true
	newest := s.seenBy(s.viewer).Position.Z
	s.watch(600*ms, func(before, now replica.Drawn) { s.within("the step", now.Position.Z-before.Position.Z, 0, 0.4) })
	s.within("the distance past the newest sample", s.drawn().Position.Z-newest, 20*0.179, 20*0.181)
	s.same(geom.Vec{}, s.drawn().Velocity)

	s.viewer.Down.Cut = false
	s.watch(2*time.Second, func(before, now replica.Drawn) { s.within("the step", now.Position.Z-before.Position.Z, 0, 1.5) })
	s.within("the distance behind the server", s.truth(s.car).Position.Z-s.drawn().Position.Z, 0, 20*0.2)
}

func TestDeadStopIsNotDrawnInsideTheWall(t *testing.T) {
	s := over(t, slow)
	s.drive(func(seconds float64) authority.Motion {
		if seconds < 1 {
			return straight(seconds)
		}
		return authority.Motion{Pose: straight(1).Pose}
	})
	s.watch(4*time.Second, func(_, now replica.Drawn) { s.within("the position", now.Position.Z, 0, 20.01) })
	s.same(geom.V(0, 0, 20), s.drawn().Position)
}

func TestHandOffIsDrawnAsOnePath(t *testing.T) {
	for seed := range uint64(10) {
		s := newScene(t, motorpooltest.Config{Link: rough, Seed: seed})
		next := s.arrive(3)
		s.is(nil, next.Enter(s.car, occupancy.FrontPassenger))
		s.wait(time.Second)
		s.drive(straight)
		s.wait(time.Second)
		s.viewer.Down.Jitter = 90 * ms // the first driver's samples arrive among the second's

		s.driver.OnFrame = nil
		s.is(nil, s.driver.Exit(s.car))
		next.OnEvent = func(event core.Event) {
			if e, ok := event.(replica.AuthorityChanged); ok && e.Holder == 0 {
				s.is(nil, next.Enter(s.car, occupancy.Driver))
			} else if ok && e.Local {
				s.driver = next
				s.drive(func(seconds float64) authority.Motion { // off at a right angle
					return authority.Motion{Pose: geom.Pose{Position: e.Pose.Position.Add(geom.V(10*seconds, 0, 0)), Rotation: e.Pose.Rotation}, Velocity: geom.V(10, 0, 0)}
				})
			}
		}
		s.watch(4*time.Second, func(before, now replica.Drawn) {
			s.within("the step", now.Position.Dist(before.Position), 0, 0.8)
			s.within("the step along the second path", now.Position.X-before.Position.X, -0.02, 0.8)
		})
		s.within("the way along the second path", s.drawn().Position.X, 15, 40)
		s.within("the distance from it", math.Abs(s.drawn().Position.Z-s.truth(s.car).Position.Z), 0, 0.02)
	}
}

func TestTeleportSnapsWithNothingInBetween(t *testing.T) {
	for seed := range uint64(5) {
		s := newScene(t, motorpooltest.Config{Link: awful, Seed: seed})
		s.drive(straight)
		s.wait(time.Second)
		s.driver.OnFrame = nil
		there := geom.V(40, 0, 0)
		s.is(nil, s.World.Vehicles().Teleport(s.car, vehicles.Destination{Position: there}))
		s.watch(4*time.Second, func(before, now replica.Drawn) {
			if now.Position != there && (math.Abs(now.Position.X) > 0.01 || before.Position == there) {
				t.Fatalf("the car is drawn at %v after %v", now.Position, before.Position)
			}
		})
		s.same(there, s.drawn().Position)
		change := heard[replica.AuthorityChanged](s.viewer)[0]
		s.same([]any{true, vehicles.ReasonTeleport, there}, []any{change.Snap, change.Reason, change.Pose.Position})
	}
}

func TestMovingListsOnlyRemoteCarsThatMove(t *testing.T) {
	s := over(t, slow)
	s.park(geom.V(5, 0, 0))
	listed := func(c *motorpooltest.Client) []core.VehicleID {
		return slices.Sorted(maps.Keys(maps.Collect(c.Moving())))
	}
	s.drive(straight)
	s.wait(time.Second)
	s.same([]core.VehicleID{s.car}, listed(s.viewer))
	s.same([]core.VehicleID{}, listed(s.driver))

	s.drive(func(float64) authority.Motion { return authority.Motion{Pose: straight(1).Pose} })
	s.wait(4 * time.Second)
	s.same([]core.VehicleID{}, listed(s.viewer))
}

func TestCarParkedForWeeksIsDrawnWhenItSetsOff(t *testing.T) {
	const wrap = 1 << 32 * ms
	for _, parked := range []time.Duration{wrap / 3, wrap/2 + time.Hour, wrap - 10*time.Minute, wrap + time.Minute} {
		s := over(t, motorpooltest.Link{})
		s.is(nil, errors.Join(s.Leave(1), s.Leave(2)))
		s.Clock.Advance(parked)
		s.driver, s.viewer = s.arrive(1), s.arrive(2)
		s.is(nil, s.driver.Enter(s.car, occupancy.Driver))
		s.wait(time.Second)
		s.drive(straight)
		s.wait(2 * time.Second)
		s.within(fmt.Sprint("the position after ", parked), s.drawn().Position.Z, 36, 40)
	}
}

func TestViewerWhoWaitedForWeeksStillDrawsSmoothly(t *testing.T) {
	for _, idle := range []time.Duration{time.Hour, 30 * 24 * time.Hour} {
		s := over(t, motorpooltest.Link{})
		s.Clock.Advance(idle)
		s.wait(time.Second)
		s.drive(straight)
		s.wait(2 * time.Second)
		s.within(fmt.Sprint("the position after ", idle), s.drawn().Position.Z, 36, 40)
	}
}
