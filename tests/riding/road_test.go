// Package riding_test is about how assemblies and carried vehicles are sent and drawn.
package riding_test

import (
	"math"
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

// links go from a perfect one to the worst that has to work. Their latency is one way.
var links = map[string]motorpooltest.Link{
	"perfect": {},
	"usual":   {Latency: 50 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.02},
	"worst":   rig.BadLink,
}

// road is a rig with the steps that these scenarios share.
type road struct{ *rig.Rig }

func newRoad(t rig.Failer, link motorpooltest.Link) road {
	return road{rig.New(t, motorpooltest.Config{Link: link})}
}

func (r road) hosted(position geom.Vec) core.VehicleID {
	r.T.Helper()
	return r.Create(vehicles.Definition{Record: "hosted", Mode: vehicles.ModeHost, Position: position})
}

// attached adds a vehicle without a model to an assembly.
func (r road) attached(a vehicles.Attachment) core.VehicleID {
	r.T.Helper()
	id := r.Car(r.Get(a.Parent).Position.Add(rig.North(-20)))
	r.OK(r.Cars.Attach(id, a))
	return id
}

func cargoOn(parent core.VehicleID) vehicles.Attachment {
	return vehicles.Attachment{Parent: parent, Kind: physics.FixedJoint, Hitch: core.Some(geom.V(0, 1, -1))}
}

// play steps for a while, and calls each function after every step with the seconds since the start.
func (r road) play(length time.Duration, each ...func(seconds float64)) {
	for start := r.Clock.Now(); r.Clock.Now().Sub(start) < length; {
		r.Step()
		for _, f := range each {
			f(r.Clock.Now().Sub(start).Seconds())
		}
	}
}

// supply has the host move a vehicle along a route from now on, just before each of the world's turns.
func (r road) supply(id core.VehicleID, along rig.Route) func(float64) {
	start := r.Clock.Now()
	return func(float64) { r.OK(r.Cars.Supply(id, along(r.Clock.Now().Sub(start).Seconds()))) }
}

// circle is a level left turn from a point, at first along +Z.
func circle(from geom.Vec, radius, speed float64) rig.Route {
	return func(seconds float64) authority.Motion {
		angle := speed * seconds / radius
		pose := geom.Pose{Position: from.Add(geom.V(1-math.Cos(angle), 0, math.Sin(angle)).Scale(radius)), Rotation: geom.YUp.Heading(angle)}
		return authority.Motion{
			Pose: pose, Velocity: pose.Forward().Scale(speed), Spin: geom.V(0, speed/radius, 0),
			Drivetrain: authority.Drivetrain{Speed: speed, OnGround: true},
		}
	}
}

// slalom weaves along +Z at 20 m/s.
func slalom(seconds float64) authority.Motion {
	const speed, width, rate = 20, 4, 1.5
	sin, cos := math.Sincos(rate * seconds)
	velocity := geom.V(width*rate*sin, 0, speed)
	return authority.Motion{
		Pose:     geom.Pose{Position: geom.V(width*(1-cos), 0, speed*seconds), Rotation: geom.YUp.Heading(math.Atan2(velocity.X, speed))},
		Velocity: velocity, Spin: geom.V(0, speed*width*rate*rate*cos/velocity.Dot(velocity), 0),
	}
}

func drawn(c *motorpooltest.Client, id core.VehicleID) replica.Drawn {
	d, _ := c.Drawn(id)
	return d
}

// placeOn returns where a client draws one vehicle in another's frame.
func placeOn(c *motorpooltest.Client, id, base core.VehicleID) geom.Vec {
	return drawn(c, base).ToLocal(drawn(c, id).Position)
}

// drawnGap returns how far open a client draws a member's joint, in metres.
func drawnGap(c *motorpooltest.Client, id core.VehicleID) float64 {
	a, _ := c.Attachment(id)
	joint := a.Joint(id)
	distance := drawn(c, a.Parent).ToWorld(joint.AnchorA).Dist(drawn(c, id).ToWorld(joint.AnchorB))
	return max(distance-a.Length, 0)
}

// jolts finds the most, in metres, by which a drawn vehicle's travel in one frame differs from that in the frame before.
type jolts struct {
	client         *motorpooltest.Client
	id             core.VehicleID
	frames         int
	position, step geom.Vec
	worst          float64
}

func (j *jolts) see(float64) {
	position := drawn(j.client, j.id).Position
	step := position.Sub(j.position)
	j.frames++
	if j.frames > 2 {
		j.worst = max(j.worst, step.Dist(j.step))
	}
	j.position, j.step = position, step
}
