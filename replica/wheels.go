package replica

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/car"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// Wheel is one wheel to draw.
type Wheel struct {
	Hub    geom.Pose // in the vehicle's frame; the axle is its X
	Radius float64   // m
}

type wheel struct {
	car.Probe
	drawn, target wire.Wheel
}

// AppendWheels appends the wheels of a vehicle that has physics, as of the last
// tick. Their suspension works while the server simulates the vehicle and it is near.
func (r *Replica) AppendWheels(wheels []Wheel, id core.VehicleID) []Wheel {
	v := r.vehicles[id]
	if v == nil {
		return wheels
	}
	roll := geom.AxisAngle(geom.V(1, 0, 0), v.animation.drawn.Drivetrain.WheelPhase)
	for _, w := range v.wheels {
		if v.Holder != 0 || v.Mode == vehicles.ModeHost { // nobody sends its wheels
			w.drawn.Steer = -v.animation.drawn.Drivetrain.Steering * w.Lock
		}
		hub := geom.Pose{Position: w.Mount.Sub(geom.V(0, w.drawn.Length, 0)), Rotation: geom.YUp.Heading(w.drawn.Steer).Mul(roll)}
		wheels = append(wheels, Wheel{hub, w.Radius})
	}
	return wheels
}

// fit gives a vehicle a model, with its wheels as they hang on a level road.
func (v *vehicle) fit(model *physics.Model) {
	const sag = 0.1 // m, of a usual suspension
	if v.Physics, v.wheels = model, v.wheels[:0]; model == nil {
		return
	}
	for _, probe := range model.Wheels() {
		rest := wire.Wheel{Length: max(probe.Reach-sag, 0)}
		v.wheels = append(v.wheels, wheel{probe, rest, rest})
	}
}

func (v *vehicle) applyWheels(m *wire.Wheels) {
	for i := range min(len(m.Wheels), len(v.wheels)) {
		if v.wheels[i].target = m.Wheels[i]; !v.animation.listed {
			v.wheels[i].drawn = m.Wheels[i]
		}
	}
}

// moveWheels takes each wheel a share of the way to where it should be.
func (r *Replica) moveWheels(v *vehicle, share float64) {
	if r.predicts(v) {
		share = 1
		for i, w := range r.prediction.after.State.Car.Wheels[:min(len(v.wheels), len(r.prediction.after.State.Car.Wheels))] {
			v.wheels[i].target = wire.Wheel{Length: w.Length, Steer: w.Steer}
		}
	}
	for i := range v.wheels {
		w := &v.wheels[i]
		w.drawn.Length += (w.target.Length - w.drawn.Length) * share
		w.drawn.Steer += (w.target.Steer - w.drawn.Steer) * share
	}
}

func (r *Replica) wheelRadius(v *vehicle) float64 {
	if len(v.wheels) > 0 {
		return v.wheels[0].Radius
	}
	return r.config.WheelRadius
}
