package physics

import (
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/car"
	"github.com/motorpool/motorpool/physics/internal/rigid"
)

// burden is how far resting on other bodies, or under them, changed a body's motion
// in one step. Its tyres allow for as much in the next, or a loaded car would creep.
type burden struct {
	rigid.Motion
	step uint64
}

// from returns the change if it is that step's.
func (b *burden) from(step uint64) rigid.Motion {
	if b.step != step {
		return rigid.Motion{}
	}
	return b.Motion
}

// startBurdens notes each body's motion before its contacts are solved.
func startBurdens(members []*body) {
	for _, b := range members {
		b.island.burden.Motion = b.Motion
	}
}

// finishBurdens turns what startBurdens noted into this step's change.
func finishBurdens(members []*body, step uint64) {
	for _, b := range members {
		load := &b.island.burden
		load.Velocity, load.Spin, load.step = b.Velocity.Sub(load.Velocity), b.Spin.Sub(load.Spin), step
	}
}

// standsFreely reports whether only its tyres and springs turn a wheeled body. A rider's
// lean and the limit on tilt must not allow for a burden, or they would wrestle with it.
func (b *body) standsFreely(up geom.Vec) bool {
	const margin = 0.1 // rad
	settings := b.model.definition.Car
	_, least := geom.Sincos(max(settings.MaxTilt-margin, 0))
	return settings.Kind == car.Car && b.axes.Y.Dot(up) > least
}
