package drive

import "github.com/motorpool/motorpool/physics/internal/ease"

const hoverFullBankShare = 0.5 // of top speed

// Hover is a ship that cancels gravity and goes where it is told. It leans only for looks.
type Hover struct {
	Settings HoverSettings
	State    HoverState
}

// HoverState is what a [Hover] carries from step to step. The zero value is at rest.
type HoverState struct {
	Turn float64 // -1..1, right positive
}

// Step implements [Controller].
func (h *Hover) Step(body Body, in Input, dt float64) Output {
	in, ok := admit(in, dt)
	if !ok {
		return Output{}
	}
	s, state := &h.Settings, &h.State
	state.Turn = ease.Toward(state.Turn, in.Right, s.TurnInputRate, dt)
	if body.EngineOff {
		return Output{}
	}
	if in.Vacant {
		if !s.ParkWhenEmpty {
			return Output{}
		}
		in.Lift = 0
	}

	speed := in.Accelerate * s.TopSpeed
	if speed < 0 {
		speed *= s.ReverseSpeed
	}
	up := body.Up.Vec()
	velocity := body.heading().Scale(speed).Add(up.Scale(in.Lift * s.ClimbSpeed))
	acceleration := limit(velocity.Sub(body.Velocity).Scale(closes(s.Grip, dt)/dt), s.Acceleration)
	wanted := attitude{
		pitch:     float64(in.Accelerate * s.PitchAngle),
		bank:      float64(state.Turn * s.BankAngle * unit(body.groundSpeed()/(hoverFullBankShare*s.TopSpeed))),
		turnRate:  state.Turn * s.YawRate,
		levelRate: s.LevelRate,
	}
	return Output{
		Force: acceleration.Add(up.Scale(body.Gravity)).Scale(body.Mass),
		Spin:  body.blendSpin(wanted.spin(&body), s.AttitudeResponse, dt),
		Awake: in.Accelerate != 0 || in.Lift != 0 || state.Turn != 0,
	}
}

// Dashboard implements [Controller].
func (h *Hover) Dashboard(body Body) Dashboard {
	return Dashboard{Kind: KindHover, Speed: body.groundSpeed(), Climb: body.climb()}
}
