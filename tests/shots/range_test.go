package shots_test

import (
	"math"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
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

const shooter, target core.PlayerID = 1, 2

// Heights on a standing person, in metres.
var head, chest, knee = geom.V(0, 1.64, 0), geom.V(0, 1.2, 0), geom.V(0, 0.5, 0)

// shootingRange is a world with shots and people on.
type shootingRange struct {
	*rig.Rig
	everyStep []func(seconds float64)
	towing    core.VehicleID // which may be drawn in front of the target
}

func newRange(t rig.Failer, edit func(*motorpooltest.Config)) *shootingRange {
	config := rig.GroundedConfig()
	config.World.Shots.On, config.World.Streaming.People, config.World.Limits.WalkSpeed = true, true, 10
	config.Replica.Terrain = rig.Tarmac
	if edit != nil {
		edit(&config)
	}
	return &shootingRange{Rig: rig.New(t, config)}
}

func (r *shootingRange) seconds() float64 { return time.Duration(r.Clock.Now()).Seconds() }

// run steps for a while, and has the host move its things before each step.
func (r *shootingRange) run(length time.Duration) {
	for end := r.Clock.Now().Add(length); r.Clock.Now() < end; r.Step() {
		for _, move := range r.everyStep {
			move(r.seconds())
		}
	}
}

// direct joins a direct player, who is in view of the others when it returns.
func (r *shootingRange) direct(id core.PlayerID, position geom.Vec) {
	r.OK(r.World.JoinDirect(id, motorpool.Spawn{Position: position}))
	r.run(500 * time.Millisecond)
}

// hostCar adds a ready-made car that the host moves along a route from now on.
func (r *shootingRange) hostCar(route rig.Route) core.VehicleID {
	id, start := r.Create(r.ReadyMade("car", vehicles.ModeHost, route(0).Position)), r.seconds()
	r.OK(r.Cars.Teleport(id, vehicles.Destination{Position: route(0).Position, Rotation: route(0).Rotation}))
	r.everyStep = append(r.everyStep, func(seconds float64) { r.OK(r.Cars.Supply(id, route(seconds-start))) })
	return id
}

// jog has the host move the target in a straight line from now on.
func (r *shootingRange) jog(velocity geom.Vec) {
	from, start := r.WhereIs(target).Position, r.seconds()
	r.everyStep = append(r.everyStep, func(seconds float64) {
		r.OK(r.World.Players().SetPose(target, people.Pose{Position: from.AddScaled(velocity, seconds-start), Velocity: velocity}))
	})
}

// rideHeight is that of the ready-made car's origin.
var rideHeight = geom.V(0, 0.63, 0)

// circle is a route around a centre, at a speed in m/s.
func circle(centre geom.Vec, radius, speed float64) rig.Route {
	return func(seconds float64) authority.Motion {
		angle := seconds * speed / radius
		rotation := geom.YUp.Heading(angle)
		return authority.Motion{
			Pose:     geom.Pose{Position: centre.Add(rotation.Rotate(geom.V(-radius, 0, 0))), Rotation: rotation},
			Velocity: rotation.Rotate(geom.V(0, 0, speed)), Spin: geom.V(0, speed/radius, 0),
		}
	}
}

func towards(origin, point geom.Vec) shots.Ray {
	return shots.Ray{Origin: origin, Direction: point.Sub(origin), Reach: 400}
}

// shoot has the direct shooter fire from the head at a point, at what was drawn some time ago.
func (r *shootingRange) shoot(at geom.Vec, ago time.Duration, drawn ...wire.Drawn) part {
	r.T.Helper()
	hit, err := r.World.As(shooter).Shoot(wire.Shot{Ray: towards(r.WhereIs(shooter).Position.Add(head), at), Tick: r.ago(ago), Drawn: drawn})
	r.OK(err)
	return partOf(hit)
}

func (r *shootingRange) ago(d time.Duration) core.Tick { return r.World.Now().Add(-d).Tick() }

// part is what a hit is on. The ground behind a miss counts as nothing.
type part struct {
	Player      core.PlayerID
	BodyPart    stats.BodyPart
	Vehicle     core.VehicleID
	Cell, Wheel int // the wheel's index plus 1
	Wall        bool
}

func partOf(hit shots.Hit) part {
	p := part{Player: hit.Player, BodyPart: hit.BodyPart, Vehicle: hit.Vehicle, Cell: hit.Cell, Wall: hit.Terrain && math.Abs(hit.Normal.Y) < 0.5}
	if hit.OnWheel {
		p.Cell, p.Wheel = 0, hit.Wheel+1
	}
	return p
}

func upright(position geom.Vec) geom.Pose {
	return geom.Pose{Position: position, Rotation: geom.Identity()}
}

// wall returns the ground with a box on it.
func wall(low, high geom.Vec) physics.Terrain {
	return physics.Union(rig.Tarmac, rig.Must(physics.NewBoxes(physics.Solid{Box: geom.Box{Min: low, Max: high}})))
}
