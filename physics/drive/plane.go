package drive

import (
	"math"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/internal/ease"
)

const (
	stalledLift   = 0.3 // the least lift coefficient past the stall
	minStallSpeed = 1   // m/s, below which no stall is reported
)

// Plane flies on wings. Lift input moves its throttle, Accelerate pushes the
// nose down, and Right rolls with some rudder.
type Plane struct {
	Settings PlaneSettings
	State    PlaneState
}

// PlaneState is what a [Plane] carries from step to step. The zero value is parked.
type PlaneState struct {
	Throttle float64 // 0..1
	Pitch    float64 // -1..1, nose down positive
	Roll     float64 // -1..1, right positive
	Running  bool    // the engine, which needs a driver
}

// Step implements [Controller].
func (p *Plane) Step(body Body, in Input, dt float64) Output {
	in, ok := admit(in, dt)
	if !ok {
		return Output{}
	}
	s, state := &p.Settings, &p.State
	state.Running = !in.Vacant && !body.EngineOff
	state.Throttle = openThrottle(state.Throttle, in.Lift, s.ThrottleRate, dt)
	if body.EngineOff {
		state.Throttle = 0
	}
	state.Pitch = ease.Toward(state.Pitch, in.Accelerate, s.StickRate, dt)
	state.Roll = ease.Toward(state.Roll, in.Right, s.StickRate, dt)

	force := p.airForce(&body, dt)
	if state.Running {
		force = force.Add(body.forward().Scale(s.Thrust * state.Throttle * body.tonnes()))
	}
	authority := min(1, square(body.Velocity.Len()/s.ControlSpeed))
	return Output{
		Force: force,
		Spin:  body.blendSpin(p.wantedSpin(&body), s.AttitudeResponse*authority, dt),
		Awake: state.Throttle > 0,
	}
}

// airForce returns lift and drag.
func (p *Plane) airForce(body *Body, dt float64) geom.Vec {
	s, left := &p.Settings, body.left()
	// Flow along the span lifts nothing.
	flow := across(body.Velocity, left)
	c := p.liftCoefficient(body)
	load := max(-s.MaxLoad, min(square(flow.Len()/s.StallSpeed)*c, s.MaxLoad))
	lift := flow.Cross(left).Unit().Scale(load * body.Gravity * body.Mass)

	parasitic := float64(s.Thrust / 1000 * square(body.Velocity.Len()/s.TopSpeed))
	induced := float64(math.Abs(load*c) * body.Gravity * s.InducedDrag)
	slip := body.Velocity.Sub(flow)
	return lift.Add(body.drag(body.Velocity, parasitic+induced, dt)).Add(body.drag(slip, s.SideDrag/1000*slip.Len(), dt))
}

// wingAngle returns the angle at which the air meets the wing.
func (p *Plane) wingAngle(body *Body) float64 {
	return geom.Atan2(-body.Velocity.Dot(body.top()), body.Velocity.Dot(body.forward())) + p.Settings.Incidence
}

// liftCoefficient is 1 at the stall angle, and falls past it as fast as it rose.
func (p *Plane) liftCoefficient(body *Body) float64 {
	if body.Velocity.Dot(body.forward()) <= 0 {
		return 0
	}
	c := p.wingAngle(body) / p.Settings.StallAngle
	if math.Abs(c) <= 1 {
		return c
	}
	return math.Copysign(max(2-math.Abs(c), stalledLift), c)
}

// wantedSpin sums the controls, the tail's pull into the flow, and the levelling of the wings.
func (p *Plane) wantedSpin(body *Body) geom.Vec {
	s, state := &p.Settings, &p.State
	left, top, forward := body.left(), body.top(), body.forward()
	up := body.Up.Vec()
	// Levelling fades as the nose nears the vertical, where no bank is level.
	bank := geom.Atan2(left.Dot(up), top.Dot(up)) * across(up, forward).Len()
	roll := float64(state.Roll*s.RollRate) - float64(bank*s.RollLevel*centred(state.Pitch, state.Roll))
	controls := left.Scale(state.Pitch * s.PitchRate).Add(forward.Scale(roll)).Sub(top.Scale(state.Roll * s.YawRate))
	return controls.Add(swing(forward, body.Velocity, left).Scale(s.Stability))
}

// Dashboard implements [Controller].
func (p *Plane) Dashboard(body Body) Dashboard {
	s := &p.Settings
	d := Dashboard{Kind: KindPlane, Speed: body.Velocity.Len(), Climb: body.climb(), Throttle: p.State.Throttle}
	d.Stalled = d.Speed > minStallSpeed && math.Abs(p.wingAngle(&body)) > s.StallAngle
	if p.State.Running {
		d.RPM = s.IdleRPM + float64(d.Throttle*(s.MaxRPM-s.IdleRPM))
	}
	return d
}
