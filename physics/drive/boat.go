package drive

import (
	"math"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/internal/ease"
)

const (
	wetSpan  = 0.5 // m over which a part goes from dry to wet
	hullDrag = 0.5 // 1/s along the keel, with the throttle closed
)

// Boat pushes a floating body with a propeller, a rudder and a keel. Each acts
// at its own point, as far as that point is under water.
type Boat struct {
	Settings BoatSettings
	State    BoatState
}

// BoatState is what a [Boat] carries from step to step. The zero value is at rest.
type BoatState struct {
	Throttle float64 // -1..1, ahead positive
	Rudder   float64 // -1..1, right positive
}

// boatPart is a propeller, rudder or keel, placed in the world.
type boatPart struct {
	arm geom.Vec // m from the centre of mass
	wet float64  // 0..1
}

// Step implements [Controller].
func (b *Boat) Step(body Body, in Input, dt float64) Output {
	in, ok := admit(in, dt)
	if !ok {
		return Output{}
	}
	s, state := &b.Settings, &b.State
	state.Throttle = ease.Toward(state.Throttle, in.Accelerate, s.ThrottleRate, dt)
	if body.EngineOff {
		state.Throttle = 0
	}
	state.Rudder = ease.Sprung(state.Rudder, in.Right, s.RudderRate, s.RudderReturnRate, dt)
	out := Output{Awake: state.Throttle != 0}
	if body.Water == nil {
		return out
	}

	propeller, rudder, keel := body.part(s.Propeller), body.part(s.Rudder), body.part(s.Keel)
	forward, left, top := body.forward(), body.left(), body.top()
	speed := body.Velocity.Dot(forward)

	// The stern goes left to turn the bow right.
	sin, cos := geom.Sincos(float64(state.Rudder * s.OutboardAngle))
	out.push(propeller, forward.Scale(cos).Add(left.Scale(sin)).Scale(b.thrust(speed)*body.tonnes()))
	wash := float64(s.PropWash * max(state.Throttle, 0) * propeller.wet)
	flow := signedUnit(speed/s.RudderSpeed + wash)
	out.push(rudder, left.Scale(state.Rudder*flow*s.RudderForce*body.tonnes()))

	slip := body.Velocity.Add(body.Spin.Cross(keel.arm)).Dot(left)
	out.push(keel, left.Scale(-slip*min(s.KeelDrag*body.tonnes(), body.sideMass(s.Keel)/dt)))
	coasting := min(hullDrag*(1-math.Abs(state.Throttle)), 1/dt)
	if s.MaxCoastDrag > 0 {
		coasting = min(coasting, s.MaxCoastDrag/math.Abs(speed))
	}
	out.Force = out.Force.Sub(forward.Scale(speed * coasting * keel.wet * body.Mass))
	out.Spin = top.Scale(-body.Spin.Dot(top) * closes(s.YawDamping*keel.wet, dt))
	return out
}

// thrust returns the propeller's push in N/t, at a speed along the keel. Past top speed it
// drags: at full throttle, nothing else would slow an amphibian that drove in fast.
func (b *Boat) thrust(speed float64) float64 {
	s, throttle := &b.Settings, b.State.Throttle
	if throttle >= 0 {
		return s.Thrust * throttle * signedUnit(1-speed/s.TopSpeed)
	}
	return s.Thrust * throttle * max(-1, s.ReverseShare+min(speed, 0)/s.TopSpeed)
}

// Dashboard implements [Controller].
func (b *Boat) Dashboard(body Body) Dashboard {
	return Dashboard{Kind: KindBoat, Speed: body.groundSpeed(), RPM: math.Abs(b.State.Throttle) * b.Settings.MaxRPM}
}

func (b *Body) part(point geom.Vec) boatPart {
	return boatPart{
		arm: b.Pose.Rotation.Rotate(point.Sub(b.Center)),
		wet: unit(float64(b.Water.Depth(b.Pose.ToWorld(point))/wetSpan) + 0.5),
	}
}

// sideMass returns the mass, in kg, that a sideways push at a point of the grid meets.
func (b *Body) sideMass(point geom.Vec) float64 {
	arm, yield := point.Sub(b.Center), 1/b.Mass
	if b.Inertia.Y > 0 && b.Inertia.Z > 0 {
		yield += square(arm.Z)/b.Inertia.Y + square(arm.Y)/b.Inertia.Z
	}
	return 1 / yield
}

// push adds the force that a part would give if it were wholly wet.
func (o *Output) push(part boatPart, force geom.Vec) {
	force = force.Scale(part.wet)
	o.Force = o.Force.Add(force)
	o.Torque = o.Torque.Add(part.arm.Cross(force))
}
