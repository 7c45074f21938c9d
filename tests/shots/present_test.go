package shots_test

import (
	"math"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/people"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/shots"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

func (r *shootingRange) cast(from, to geom.Vec, radius float64) shots.Hit {
	return rig.Must(r.World.Trace(0, shots.Cast{Ray: towards(from, to), Radius: radius}))
}

func TestAPersonIsACapsuleWithAHead(t *testing.T) {
	for _, up := range []geom.Up{geom.YUp, geom.ZUp} {
		r := newRange(t, func(c *motorpooltest.Config) { c.World.Up, c.World.Shots.On, c.World.Physics.Terrain = up, false, nil })
		r.direct(target, geom.Vec{})
		body := up.Heading(1)
		for _, c := range []struct {
			stance       people.Stance
			y, z, radius float64
			want         stats.BodyPart
		}{
			{people.Standing, 1.76, 0, 0, stats.Head}, {people.Standing, 1.78, 0, 0, ""}, {people.Standing, 1.86, 0, 0.1, stats.Head},
			{people.Standing, 1.2, 0.24, 0, shots.Torso}, {people.Standing, 1.2, 0.26, 0, ""}, {people.Standing, 0.8, 0, 0, shots.Legs},
			{people.Crouching, 1.1, 0, 0, stats.Head}, {people.Crouching, 1.3, 0, 0, ""}, {people.Crouching, 0.7, 0, 0, shots.Torso},
			{people.Prone, 0.25, 0.8, 0, stats.Head}, {people.Prone, 0.2, 0.3, 0, shots.Torso}, {people.Prone, 0.2, -0.6, 0, shots.Legs},
			{people.Prone, 0.5, 0, 0, ""},
		} {
			r.OK(r.World.Players().SetPose(target, people.Pose{Heading: 1, Stance: c.stance}))
			if hit := r.cast(body.Rotate(geom.V(9, c.y, c.z)), body.Rotate(geom.V(0, c.y, c.z)), c.radius); hit.BodyPart != c.want {
				t.Errorf("up %v, %+v: hit %+v", up, c, hit)
			}
		}
	}
}

func TestOccupantsAreHitThroughWindowsAndNotThroughDoors(t *testing.T) {
	r := newRange(t, nil)
	car := r.hostCar(rig.Cruise(rideHeight, geom.Vec{}))
	r.direct(target, geom.Vec{})
	r.OK(r.Cars.Seat(car, target, 0))
	across := func(y, z float64) shots.Hit {
		return r.cast(geom.V(9, y, z).Add(rideHeight), geom.V(0, y, z).Add(rideHeight), 0)
	}
	hit := across(0.72, 0.2)
	r.Equal("at the head", []any{part{Player: target, BodyPart: stats.Head}, car, stats.LifeNumber(1)}, []any{partOf(hit), hit.Through, hit.Life})
	r.Within("the point", hit.Point.Dist(geom.V(0.53, 0.72, 0.2).Add(rideHeight)), 0, 1e-9)
	r.Equal("at the shoulder", inTheChest, partOf(across(0.45, 0.2)))
	r.Equal("at the hip", part{Vehicle: car, Cell: damage.Cell(0, 2, 0)}, partOf(across(0.2, 0.2)))
	r.Equal("at the empty back seat", part{Vehicle: car, Cell: damage.Cell(1, 1, 0)}, partOf(across(0.72, -0.7)))
	r.Equal("at a tyre", true, across(-0.5, 1.35).OnWheel)
	r.Equal("at the corner of the box around it", false, across(-0.6, 1.65).Found())
	own := rig.Must(r.World.Trace(0, shots.Cast{Ray: towards(geom.V(0, 1.35, 0.2), geom.V(9, 1.35, 0.2)), Shooter: target}))
	r.Equal("out of one's own car", shots.Hit{}, own)
}

// The index must find whatever the physics' own search does, however large or far.
func TestATraceFindsTheHullsThatThePhysicsDoes(t *testing.T) {
	point := func(t *rapid.T, size float64) geom.Vec {
		c := rapid.Float64Range(-size, size)
		return geom.V(c.Draw(t, "x"), c.Draw(t, "y")/8, c.Draw(t, "z"))
	}
	rapid.Check(t, func(t *rapid.T) {
		r := rig.Plain(t)
		var ids []core.VehicleID
		for range 8 {
			half := point(t, rapid.SampledFrom([]float64{3, 20, 200}).Draw(t, "size")).Abs().Add(geom.V(1, 1, 1))
			model := rig.Must(physics.Compile(physics.Definition{Body: physics.Body{Boxes: []physics.Part{{Min: half.Neg(), Max: half, Mass: 1000}}}}))
			ids = append(ids, r.Create(vehicles.Definition{Record: "box", Physics: model, Position: point(t, 900), Rotation: geom.Turn(point(t, 3))}))
		}
		for range 8 {
			id := rapid.SampledFrom(ids).Draw(t, "id")
			r.OK(r.Cars.Teleport(id, vehicles.Destination{Position: point(t, 900)}))
			origin := point(t, 900).Add(geom.V(0.01, 0, 0))
			cast := shots.Cast{Ray: towards(origin, r.Get(id).Position.Add(point(t, 9))), Radius: rapid.SampledFrom([]float64{0, 5}).Draw(t, "radius")}
			cast.Reach = rapid.Float64Range(0, 2000).Draw(t, "reach")
			want, err := r.World.Physics().Cast(0, physics.Cast{Ray: physics.Ray{Origin: origin, Direction: cast.Direction, Reach: cast.Reach}, Radius: cast.Radius})
			got, _ := r.World.Trace(0, cast)
			if err == nil && (want.Found() != got.Found() || math.Abs(want.Distance-got.Distance) > 1e-3) {
				t.Fatalf("the physics has %+v, and the trace %+v", want, got)
			}
		}
	})
}

func TestPastPosesOfVehiclesMembersAndPeople(t *testing.T) {
	for _, tick := range []time.Duration{time.Second / 20, time.Second / 128} {
		r := newRange(t, func(c *motorpooltest.Config) { c.Step, c.Tick = min(tick, time.Second/60), tick })
		r.direct(shooter, geom.Vec{})
		r.direct(target, geom.Vec{})
		route, start := circle(rideHeight, 40, 18), r.seconds()
		car, cargo := r.hostCar(route), r.Car(geom.Vec{})
		r.OK(r.Cars.Attach(cargo, vehicles.Attachment{Parent: car, Kind: physics.FixedJoint, Hitch: core.Some(geom.V(0, 3, -5))}))
		r.OK(r.Cars.Seat(car, target, 0))
		r.OK(r.World.Players().SetPose(shooter, people.Pose{Vehicle: car, Position: geom.V(0, 0.85, 0)}))
		r.run(4 * time.Second)
		for ago := 30 * ms; ago <= time.Second; ago += 97 * ms {
			at, want := r.World.Now().Add(-ago), route(r.seconds()-start-ago.Seconds())
			r.Within("the car's error", rig.Must(r.Cars.PoseAt(car, at)).Position.Dist(want.Position), 0, 0.01)
			r.Within("the cargo's", rig.Must(r.Cars.PoseAt(cargo, at)).Position.Dist(want.ToWorld(geom.V(0, 3, -5))), 0, 0.01)
			r.Within("the driver's", rig.Must(r.World.Players().PoseAt(target, at)).Position.Dist(want.ToWorld(geom.V(0.4, 0.2, 0.2))), 0, 0.01)
			r.Within("the roof rider's", rig.Must(r.World.Players().PoseAt(shooter, at)).Position.Dist(want.ToWorld(geom.V(0, 0.85, 0))), 0, 0.01)
		}
		then := r.World.Now().Add(-200 * ms)
		aim := rig.Must(r.Cars.PoseAt(cargo, then)).Position
		hit := rig.Must(r.World.As(target).Shoot(wire.Shot{Ray: towards(r.WhereIs(target).Position.Add(geom.V(0, 0.5, 0)), aim), Tick: then.Tick()}))
		r.Equal("a shot at where the cargo was", cargo, hit.Vehicle)
	}
}

func TestPastPosesAroundATeleportAndAStart(t *testing.T) {
	r := newRange(t, nil)
	car := r.Car(rig.East(1))
	r.direct(target, geom.Vec{})
	_, err := r.Cars.PoseAt(car, -1)
	r.Refused(err, core.ErrOutOfRange)
	r.run(5 * time.Second)
	r.OK(r.Cars.Teleport(car, vehicles.Destination{Position: rig.East(50), Bucket: core.Some[core.Bucket](2)}))
	r.jog(rig.North(5))
	r.run(300 * ms)
	now := r.World.Now()
	r.Equal("before", shots.Past{Pose: upright(rig.East(1))}, rig.Must(r.Cars.PoseAt(car, now.Add(-340*ms))))
	r.Equal("after", shots.Past{Bucket: 2, Pose: upright(rig.East(50))}, rig.Must(r.Cars.PoseAt(car, now.Add(-250*ms))))
	r.Equal("before setting off", geom.Vec{}, rig.Must(r.World.Players().PoseAt(target, now.Add(-500*ms))).Position)
	for _, at := range []core.Time{now.Add(ms), now.Add(-shots.MaxRewind - ms)} {
		_, err = r.Cars.PoseAt(car, at)
		r.Refused(err, core.ErrOutOfRange)
	}
	_, err = r.Cars.PoseAt(car+1, now)
	r.Refused(err, core.ErrUnknownVehicle)
	_, err = r.World.Trace(0, shots.Cast{Ray: towards(head, chest), Shooter: 9})
	r.Refused(err, core.ErrUnknownPlayer)
}

func TestKeepingPosesAllocatesNothing(t *testing.T) {
	clock := new(core.ManualClock)
	world := rig.Must(motorpool.New(motorpool.Config{Clock: clock, Shots: shots.Config{On: true}, Streaming: motorpool.Streaming{People: true}}))
	car := rig.Must(world.Vehicles().Create(vehicles.Definition{Record: "van", Mode: vehicles.ModeHost}))
	route := circle(geom.Vec{}, 40, 18)
	ticks := func() {
		for range 300 {
			clock.Advance(rig.TickTime)
			motion := route(time.Duration(clock.Now()).Seconds())
			err := world.Vehicles().Supply(car, motion)
			world.Tick()
			if hit, _ := world.Trace(0, shots.Cast{Ray: towards(head, motion.Position)}); err != nil || hit.Vehicle != car {
				t.Fatal(err, hit)
			}
		}
	}
	ticks()
	if allocations := testing.AllocsPerRun(1, ticks); allocations != 0 {
		t.Errorf("300 ticks allocated %v times", allocations)
	}
}
