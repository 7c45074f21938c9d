package drive

import (
	"math"

	"github.com/motorpool/motorpool/physics/internal/ease"
)

const (
	minUprightness = 0.3  // below this, tilting buys no more lift
	fullBankShare  = 0.3  // of top speed
	landingLift    = 0.25 // a lighter touch could pass for a landing in mid-air
	landingSpeed   = 0.25 // m/s, up or down
	landingTime    = 0.5  // s
)

// Helicopter holds a rate of climb with its rotor, and moves by tilting it.
type Helicopter struct {
	Settings HelicopterSettings
	State    HelicopterState
}

// HelicopterState is what a [Helicopter] carries from step to step. The zero
// value is parked. To start one in the air, set Rotor to 1 and Airborne.
type HelicopterState struct {
	Rotor    float64 // 0..1 of full speed
	Tilt     float64 // -1..1, nose down positive
	Turn     float64 // -1..1, right positive
	Settled  float64 // s for which it has been asked to descend, and could not
	Airborne bool
}

// Step implements [Controller].
func (h *Helicopter) Step(body Body, in Input, dt float64) Output {
	in, ok := admit(in, dt)
	if !ok {
		return Output{}
	}
	s, state := &h.Settings, &h.State
	state.Tilt = ease.Toward(state.Tilt, in.Accelerate, s.TiltInputRate, dt)
	state.Turn = ease.Toward(state.Turn, in.Right, s.TurnInputRate, dt)
	powered := !body.EngineOff && (!in.Vacant || state.Airborne)
	if powered {
		state.Rotor = ease.Toward(state.Rotor, 1, s.SpinUpRate, dt)
	} else {
		state.Rotor = ease.Toward(state.Rotor, 0, s.SpinDownRate, dt)
	}
	h.takeOffOrLand(body.climb(), in.Lift, dt)
	state.Airborne = state.Airborne && !body.EngineOff
	if !state.Airborne {
		// Asleep, the rotor would stick at part speed.
		return Output{Awake: state.Rotor > 0 && (state.Rotor < 1 || in.Vacant)}
	}

	level := body.level(body.Velocity)
	pace := level.Len() / s.TopSpeed
	drag := body.drag(level, body.Gravity*tan(s.MaxTilt)*square(pace), dt)
	wanted := attitude{
		pitch:     float64(state.Tilt * s.MaxTilt),
		bank:      float64(state.Turn * s.BankAngle * unit(pace/fullBankShare)),
		turnRate:  state.Turn * s.YawRate,
		levelRate: s.LevelRate,
	}
	return Output{
		Force: body.top().Scale(h.lift(&body, in.Lift) * body.Mass).Add(drag),
		Spin:  body.blendSpin(wanted.spin(&body), s.AttitudeResponse*state.Rotor, dt),
		Awake: true,
	}
}

func (h *Helicopter) takeOffOrLand(climb, lift, dt float64) {
	state := &h.State
	if lift > 0 && h.maxLoad() > 1 {
		state.Airborne = true
	}
	if !state.Airborne || lift > -landingLift || math.Abs(climb) > landingSpeed {
		state.Settled = 0
		return
	}
	state.Settled += dt
	state.Airborne = state.Settled < landingTime
}

// maxLoad returns how many times its weight the rotor can lift now.
func (h *Helicopter) maxLoad() float64 { return h.Settings.MaxLift * square(h.State.Rotor) }

// lift returns the rotor's pull in m/s².
func (h *Helicopter) lift(body *Body, asked float64) float64 {
	s := &h.Settings
	fullRate := s.ClimbSpeed
	if asked < 0 {
		fullRate = s.DescendSpeed
	}
	vertical := body.Gravity + float64((float64(asked*fullRate)-body.climb())*s.ClimbResponse)
	uprightness := max(body.top().Dot(body.Up.Vec()), minUprightness)
	return max(0, min(vertical/uprightness, h.maxLoad()*body.Gravity))
}

// Dashboard implements [Controller].
func (h *Helicopter) Dashboard(body Body) Dashboard {
	return Dashboard{Kind: KindHelicopter, Speed: body.groundSpeed(), Climb: body.climb(), RPM: h.State.Rotor * h.Settings.MaxRPM}
}
