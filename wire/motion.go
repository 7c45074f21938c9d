package wire

import (
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
)

// Motion is one sample of one vehicle. From a client it is a lease holder's
// report. From a server it is a vehicle's final pose, or, for a direct player,
// any motion that is due; its tick is then on the server's clock.
type Motion struct {
	Vehicle core.VehicleID
	authority.Sample
}

// Kind returns [KindMotion].
func (*Motion) Kind() Kind { return KindMotion }

func (m *Motion) code(c coder) coder {
	varint(&c, &m.Vehicle)
	varint(&c, &m.Epoch)
	u32(&c, &m.Tick)
	c.motion(&m.Motion)
	return c
}

func (m *Motion) validate() error { return m.Validate() }

// rotationScale leaves room above 1, so that a quaternion a little too long is not wrapped.
const rotationScale = 32_000

// motion leaves out the groups that are all zero, so that a parked vehicle is short.
func (c *coder) motion(m *authority.Motion) {
	c.position(&m.Position)
	scaled16[int16](c, &m.Rotation.X, rotationScale)
	scaled16[int16](c, &m.Rotation.Y, rotationScale)
	scaled16[int16](c, &m.Rotation.Z, rotationScale)
	scaled16[int16](c, &m.Rotation.W, rotationScale)

	d := &m.Drivetrain
	var moves, runs bool
	if c.reading {
		m.Velocity, m.Spin, *d = geom.Vec{}, geom.Vec{}, authority.Drivetrain{}
	} else {
		moves = !m.Still()
		runs = *d != authority.Drivetrain{Burnout: d.Burnout, Reversing: d.Reversing, OnGround: d.OnGround, Horn: d.Horn}
	}
	c.bits(&d.Burnout, &d.Reversing, &d.OnGround, &d.Horn, &moves, &runs)
	if moves {
		c.vec32(&m.Velocity)
		c.vec32(&m.Spin)
	}
	if runs {
		c.drivetrain(d)
	}
}

func (c *coder) drivetrain(d *authority.Drivetrain) {
	scaled8[int8](c, &d.Steering, 100)
	scaled8[uint8](c, &d.Throttle, 200)
	scaled8[uint8](c, &d.Brake, 200)
	u8(c, &d.Gear)
	scaled16[uint16](c, &d.RPM, 1)
	scaled16[uint16](c, &d.MaxRPM, 1)
	phase := uint16(packPhase(d.WheelPhase, 16))
	if u16(c, &phase); c.reading {
		d.WheelPhase = unpackPhase(uint64(phase), 16)
	}
	c.f32(&d.Speed)
	c.f32(&d.LongitudinalLoad)
	c.f32(&d.LateralLoad)
}

// scaled8 codes a number as a whole count of 1/scale, in one byte.
func scaled8[T int8 | uint8](c *coder, v *float64, scale float64) {
	whole := T(nearest(*v * scale))
	if u8(c, &whole); c.reading {
		*v = float64(whole) / scale
	}
}

// scaled16 is scaled8 in two bytes.
func scaled16[T int16 | uint16](c *coder, v *float64, scale float64) {
	whole := T(nearest(*v * scale))
	if u16(c, &whole); c.reading {
		*v = float64(whole) / scale
	}
}
