package drive

import (
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/internal/ease"
)

// Rocket flies nose first along its grid's +Y. Lift input moves its throttle,
// Accelerate tips the nose toward +Z, and Right toward -X.
type Rocket struct {
	Settings RocketSettings
	State    RocketState
}

// RocketState is what a [Rocket] carries from step to step. The zero value is parked with a full tank.
type RocketState struct {
	Throttle float64 // 0..1
	Burnt    float64 // 0..1 of the tank; set it to 0 to refuel. In a space it is the tank of any kind of vehicle
	Pitch    float64 // -1..1, toward +Z positive
	Yaw      float64 // -1..1, right positive
}

// Fuel returns the share of the tank that is left.
func (s RocketState) Fuel() float64 { return 1 - s.Burnt }

// Step implements [Controller].
func (r *Rocket) Step(body Body, in Input, dt float64) Output {
	in, ok := admit(in, dt)
	if !ok {
		return Output{}
	}
	s, state := &r.Settings, &r.State
	state.Throttle = openThrottle(state.Throttle, in.Lift, s.ThrottleRate, dt)
	state.Pitch = ease.Toward(state.Pitch, in.Accelerate, s.StickRate, dt)
	state.Yaw = ease.Toward(state.Yaw, in.Right, s.StickRate, dt)
	var power, steering float64
	if !in.Vacant {
		if !body.EngineOff {
			power = r.burn(dt)
		}
		steering = float64(s.SteerRate*power) + s.RCSRate
	}

	nose, left, speed := body.top(), body.left(), body.Velocity.Len()
	fins := float64(s.Stability * min(1, square(speed/s.FinSpeed)))
	stick := left.Scale(state.Pitch).Add(body.forward().Scale(state.Yaw))
	standing := limit(swing(nose, body.Up.Vec(), left), 1)
	wanted := stick.Scale(steering).
		Add(swing(nose, body.Velocity, left).Scale(fins)).
		Add(standing.Scale(min(s.Upright, steering) * centred(state.Pitch, state.Yaw)))
	return Output{
		Force: r.force(&body, power, dt),
		Spin:  body.blendSpin(wanted, s.AttitudeResponse*min(1, steering+fins), dt),
		Awake: power > 0 || in.Vacant && state.Throttle > 0,
	}
}

// burn drains the tank for one step, and returns the share of full thrust that it gave.
func (r *Rocket) burn(dt float64) float64 {
	state, burnTime := &r.State, r.Settings.BurnTime
	if burnTime == 0 {
		return state.Throttle
	}
	if state.Burnt >= 1 {
		return 0
	}
	state.Burnt = min(1, state.Burnt+state.Throttle*dt/burnTime)
	return state.Throttle
}

func (r *Rocket) force(body *Body, power, dt float64) geom.Vec {
	s := &r.Settings
	thrust := body.top().Scale(power * s.Thrust * standardGravity * body.Mass)
	return thrust.Add(body.drag(body.Velocity, body.Gravity*square(body.Velocity.Len()/s.TerminalSpeed), dt))
}

// Dashboard implements [Controller].
func (r *Rocket) Dashboard(body Body) Dashboard {
	return Dashboard{Kind: KindRocket, Speed: body.Velocity.Len(), Throttle: r.State.Throttle, Fuel: r.State.Fuel()}
}
