package physics

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/car"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/physics/internal/collide"
	"github.com/motorpool/motorpool/physics/internal/rigid"
)

const (
	restSpeed   = 0.03 // m/s, and rad/s, under which a body counts as still
	restSteps   = StepRate / 2
	contactSkin = 0.02 // m within which shapes count as touching
)

// body is a vehicle in a space. The fields up to craft make up its [State].
type body struct {
	rigid.Body // its Center follows from the pose; its InvInertia is set only when needed
	pose       geom.Pose
	input      drive.Input
	wheels     car.Controller
	wrecked    bool
	obstacle   bool
	placed     bool
	asleep     bool
	rested     uint8
	craft      craftState

	id       core.VehicleID
	model    *Model    // that it steps on: the original of given, with its tuning
	given    *Model    // by the host, with the ids of its cargo
	axes     geom.Mat3 // the pose's rotation
	slot     int32     // in Space.bodies and the grid
	listed   bool      // it is in one of the roster's lists
	jolt     jolt
	anchored bool   // see [Space.SetAnchored]
	mark     uint64 // see Space.marks
	filter   CollisionFilter
	joints   []*joint // by id
	memory   memory
	// support is what it stood on in its last step, or nil; see [Space.Support].
	support *body

	// For the step in progress.
	searched uint64        // the last step in which it looked for other bodies
	roused   bool          // it was asleep when the step began, and has not yet looked
	frozen   bool          // it needs terrain that is not loaded
	inHold   bool          // another body keeps the water from it
	working  bool          // a drive keeps it awake
	swept    collide.Mover // the box around its hull
	reach    extent        // its model's, along the world's axes
	ground   []collide.Touch
	island   islandNode
}

type craftState struct {
	boat       drive.BoatState
	helicopter drive.HelicopterState
	plane      drive.PlaneState
	rocket     drive.RocketState
	hover      drive.HoverState
}

func (b *body) motion() Motion { return Motion{b.pose, b.Velocity, b.Spin} }

func (b *body) setMotion(m Motion) {
	b.pose, b.Velocity, b.Spin, b.axes = m.Pose, m.Velocity, m.Spin, m.Pose.Rotation.Mat3()
	b.Center = b.toWorld(b.model.center)
}

func (b *body) save(s *State) {
	wheels, c := s.Car, &b.craft
	wheels.CopyFrom(&b.wheels.State)
	*s = State{
		Motion: b.motion(), Input: b.input,
		Car: wheels, Boat: c.boat, Helicopter: c.helicopter, Plane: c.plane, Rocket: c.rocket, Hover: c.hover,
		Wrecked: b.wrecked, Obstacle: b.obstacle, Placed: b.placed, Asleep: b.asleep, Rested: b.rested,
	}
}

func (b *body) load(s *State) {
	b.setMotion(s.Motion)
	b.wheels.State.CopyFrom(&s.Car)
	b.input, b.craft = s.Input, craftState{s.Boat, s.Helicopter, s.Plane, s.Rocket, s.Hover}
	b.wrecked, b.obstacle, b.placed, b.asleep, b.rested = s.Wrecked, s.Obstacle, s.Placed, s.Asleep, s.Rested
}

func (b *body) toWorld(local geom.Vec) geom.Vec { return b.pose.Position.Add(b.axes.Apply(local)) }

// box returns where a box of the grid is in the world.
func (b *body) box(e *extent) collide.Box {
	return collide.Box{Center: b.pose.Position.Add(b.axes.Apply(e.center)), Half: e.half, Axes: &b.axes}
}

// bounds returns the box along the world's axes around a box of the grid.
func (b *body) bounds(e *extent) geom.Box {
	return geom.BoxAround(b.pose.Position.Add(b.axes.Apply(e.center)), b.axes.Reach(e.half))
}

// boundsInGrid returns the box along a grid's axes around a box of the world.
func boundsInGrid(world geom.Box, origin geom.Vec, axes *geom.Mat3) geom.Box {
	toGrid := axes.Transpose()
	return geom.BoxAround(toGrid.Apply(world.Center().Sub(origin)), toGrid.Reach(world.Half()))
}

// slack returns how far, in a step, a point of the hull may stray from the path of the centre.
func (b *body) slack() float64 { return contactSkin + float64(b.Spin.Len()*b.model.radius*StepSeconds) }

// sweep works out how the hull will move in this step, at its present velocity and spin.
func (b *body) sweep() {
	m, whole := &b.swept, &b.model.hull.whole
	m.Center, m.Half, m.Axes = b.pose.Position.Add(b.axes.Apply(whole.center)), whole.half, &b.axes
	m.Travel, m.Slack = b.Velocity.Scale(StepSeconds), b.slack()
	b.reach.center, b.reach.half = b.toWorld(b.model.reach.center), b.axes.Reach(b.model.reach.half)
}

// fixed reports whether contacts cannot move the body.
func (b *body) fixed() bool { return b.obstacle || b.frozen }

// weigh readies the body for impulses.
func (b *body) weigh() {
	if b.fixed() {
		b.InvMass, b.InvInertia = 0, geom.Mat3{}
		return
	}
	axes, own := &b.axes, &b.model.invInertia
	b.InvMass = 1 / b.model.mass
	b.InvInertia.X = axes.Apply(own.Apply(geom.V(axes.X.X, axes.Y.X, axes.Z.X)))
	b.InvInertia.Y = axes.Apply(own.Apply(geom.V(axes.X.Y, axes.Y.Y, axes.Z.Y)))
	b.InvInertia.Z = axes.Apply(own.Apply(geom.V(axes.X.Z, axes.Y.Z, axes.Z.Z)))
}

// restrain holds the velocity and spin within their bounds.
func (b *body) restrain() {
	if size := b.Velocity.Dot(b.Velocity); size > MaxSpeed*MaxSpeed {
		b.Velocity = b.Velocity.Unit().Scale(0.999 * MaxSpeed)
	}
	if size := b.Spin.Dot(b.Spin); size > MaxSpin*MaxSpin {
		b.Spin = b.Spin.Unit().Scale(0.999 * MaxSpin)
	}
}

// atMost shortens a vector that is longer than limit.
func atMost(v geom.Vec, limit float64) geom.Vec {
	if v.Dot(v) > limit*limit {
		return v.Unit().Scale(limit)
	}
	return v
}

// move takes the body through one step at its velocity and spin, and counts how long it has been still.
func (b *body) move() {
	b.restrain()
	velocity, spin := b.Velocity, b.Spin
	if b.Nudge != (rigid.Motion{}) {
		velocity, spin = velocity.Add(atMost(b.Nudge.Velocity, rigid.MaxNudge)), spin.Add(atMost(b.Nudge.Spin, MaxSpin))
		b.Nudge = rigid.Motion{}
	}
	before := b.axes.Apply(b.model.center)
	b.pose.Rotation = rigid.Turn(b.pose.Rotation, spin, StepSeconds)
	b.axes = b.pose.Rotation.Mat3()
	after := b.axes.Apply(b.model.center)
	b.pose.Position = b.pose.Position.Add(before.Sub(after).AddScaled(velocity, StepSeconds))
	if !b.pose.Position.Within(MaxCoordinate) {
		b.pose.Position = geom.Box{}.Grow(MaxCoordinate).Nearest(b.pose.Position)
	}
	b.Center = b.pose.Position.Add(after)

	switch {
	case b.working || b.obstacle || velocity.Dot(velocity) > restSpeed*restSpeed || spin.Dot(spin) > restSpeed*restSpeed:
		b.rested = 0
	case b.rested < restSteps:
		b.rested++
	}
}
