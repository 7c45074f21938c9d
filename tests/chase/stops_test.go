package chase_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/tests/internal/rig"
)

// braking is a lane in which the car brakes to a stop from an instant on, at so many m/s².
func braking(left, speed, from, rate float64) rig.Route {
	return func(seconds float64) authority.Motion {
		braked := min(max(seconds-from, 0), speed/rate)
		m := lane(left, 0, speed, 0)(min(seconds, from) + braked)
		m.Position.Z -= rate * braked * braked / 2
		m.Velocity.Z = max(speed-rate*braked, 0)
		return m
	}
}

// travel returns how far north the other car was drawn at most, and how far it went back from there.
func travel(views []view) (farthest, back float64) {
	farthest = math.Inf(-1)
	for _, v := range views {
		farthest = max(farthest, v.other.Position.Z)
		back = max(back, farthest-v.other.Position.Z)
	}
	return farthest, back
}

func TestANeighbourThatBrakesStopsWithoutWobbling(t *testing.T) {
	t.Parallel()
	for i, who := range [][2]mover{{holder, bareHolder}, {predictor, holder}, {holder, bot}, {predictor, predictor}, {holder, bareHost}} {
		for _, speed := range []float64{6, 35} {
			t.Run(fmt.Sprint(who, speed), func(t *testing.T) {
				for seed := range *seeds {
					r := newRoad(t, rig.Tarmac, rig.Tarmac, seed<<8+uint64(i))
					own, other := r.add(who[0], usualLink, braking(0, speed, 8, 8)), r.add(who[1], usualLink, braking(6, speed, 8, 8))
					r.run(8 * time.Second)
					own.in, other.in = &drive.Input{Brake: 1}, &drive.Input{Brake: 1}
					views, _ := r.watch(8*time.Second, own, other)
					truth := r.Get(other.id)
					_, back := travel(views)
					lowest, tilt := math.Inf(1), 0.0
					for _, v := range views {
						lowest = min(lowest, v.other.Position.Y)
						tilt = max(tilt, v.other.Rotation.AngleTo(truth.Rotation))
					}
					t.Logf("back %.3f m, sunk %.3f m, turned %.3f rad", back, truth.Position.Y-lowest, tilt)
					r.Within("how far it went back", back, 0, 0.1)
					r.Within("how far it sank", truth.Position.Y-lowest, 0, 0.05)
					r.Within("how far it turned", tilt, 0, 0.06)
					r.Within("the error at rest", views[len(views)-1].other.Position.Dist(truth.Position), 0, 0.01)
				}
			})
		}
	}
}

func TestANeighbourThatCrashesIsNotDrawnThroughTheWall(t *testing.T) {
	t.Parallel()
	const wallAt = 300 // m north
	wall := rig.Must(physics.NewBoxes(physics.Solid{Box: geom.Box{Min: geom.V(3, 0, wallAt), Max: geom.V(30, 4, wallAt+0.2)}}))
	terrain := physics.Union(rig.Tarmac, wall)
	for i, who := range [][2]mover{{holder, holder}, {holder, bareHolder}, {predictor, bot}, {predictor, predictor}, {predictor, host}} {
		for _, link := range []motorpooltest.Link{usualLink, slowLink} {
			t.Run(fmt.Sprint(who, link.Latency), func(t *testing.T) {
				for seed := range *seeds {
					r := newRoad(t, terrain, terrain, seed<<8+uint64(i))
					route := lane(8, 0, 35, 0)
					if who[1] != bot && who[1] != predictor {
						route = braking(8, 35, (wallAt-carLength/2)/35, 1e6)
					}
					own, other := r.add(who[0], link, lane(0, -10, 35, 0)), r.add(who[1], link, route)
					if who[0] == holder && link == usualLink { // a game with physics of its own
						engine := rig.Must(physics.NewSpace(physics.Config{Terrain: terrain}))
						own.client.SetTerrain(nil)
						own.client.CastWith(func(c physics.Cast) physics.Hit { return rig.Must(engine.Cast(c)) })
					}
					r.run(7 * time.Second)
					ofOwn, ofOther := r.watch(4*time.Second, own, other)
					farthest, _ := travel(ofOwn)
					for _, v := range ofOther {
						farthest = max(farthest, v.own.Position.Z)
					}
					t.Logf("its nose is %.2f m in the wall", farthest+carLength/2-wallAt)
					r.Within("how far its nose gets into the wall", farthest+carLength/2-wallAt, -0.5, 0.25)
				}
			})
		}
	}
}

func TestANeighbourThatLandsIsNotDrawnUnderTheGround(t *testing.T) {
	const takeOff, climb = 6, 8 // s, m/s
	jump := func(seconds float64) authority.Motion {
		m, flown := lane(6, 0, 30, 0)(seconds), seconds-takeOff
		if height := climb*flown - physics.StandardGravity*flown*flown/2; height > 0 {
			m.Position.Y += height
			m.Velocity.Y = climb - physics.StandardGravity*flown
			m.Drivetrain.OnGround = false
		}
		return m
	}
	for name, terrain := range map[string]physics.Terrain{"with terrain": rig.Tarmac, "without": nil} {
		for _, who := range []mover{holder, bareHolder} {
			t.Run(fmt.Sprint(name, " ", who), func(t *testing.T) {
				r := newRoad(t, rig.Tarmac, terrain, 1)
				own, other := r.add(holder, usualLink, lane(0, 0, 30, 0)), r.add(who, usualLink, jump)
				r.run(5 * time.Second)
				views, _ := r.watch(4*time.Second, own, other)
				lowest, highest := math.Inf(1), 0.0
				for _, v := range views {
					lowest, highest = min(lowest, v.other.Position.Y), max(highest, v.other.Position.Y)
				}
				t.Logf("%.2f to %.2f", lowest, highest)
				r.Within("the lowest", lowest, rideHeight-0.05, rideHeight+0.01)
				r.Within("the top of its jump", highest-rideHeight, 3.1, 3.5)
			})
		}
	}
}
