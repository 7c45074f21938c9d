package drive

import "github.com/motorpool/motorpool/geom"

// attitude is how a helicopter or a hover ship wants to sit in the air.
type attitude struct {
	pitch     float64 // rad, nose down
	bank      float64 // rad, to the right
	turnRate  float64 // rad/s, to the right
	levelRate float64 // 1/s
}

// spin returns the spin that would take the body there.
func (a attitude) spin(b *Body) geom.Vec {
	up, ahead := b.Up.Vec(), b.heading()
	lean := ahead.Scale(tan(a.pitch)).Add(ahead.Cross(up).Scale(tan(a.bank)))
	tilt := swing(b.top(), up.Add(lean), b.forward())
	return tilt.Scale(a.levelRate).Sub(up.Scale(a.turnRate))
}

// heading returns the level direction that the body faces, or zero when its nose is vertical.
func (b *Body) heading() geom.Vec { return b.level(b.forward()).Unit() }

func tan(angle float64) float64 {
	sin, cos := geom.Sincos(angle)
	return sin / cos
}
