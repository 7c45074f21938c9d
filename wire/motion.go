package wire

import (
	"cmp"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/quantise"
	"github.com/motorpool/motorpool/vehicles"
)

// Motion is one sample of one vehicle. From a client it is a lease holder's
// report. From a server it is a vehicle's final pose, or, for a direct player,
// any motion that is due; its tick is then on the server's clock.
type Motion struct {
	Vehicle core.VehicleID
	authority.Sample
	// Relative is the same instant in the frame of the vehicle's carrier or, from a server, of its parent.
	Relative vehicles.Relative
}

// Kind returns 128.
func (*Motion) Kind() Kind { return 128 }

func (m *Motion) vehicle() core.VehicleID { return m.Vehicle }

func (m *Motion) code(c coder) coder {
	varint(&c, &m.Vehicle)
	varint(&c, &m.Epoch)
	u32(&c, &m.Tick)
	isRelative := m.Relative.To != 0
	c.flaggedMotion(&m.Motion, &isRelative)
	if isRelative {
		c.relative(&m.Relative)
	} else if c.reading {
		m.Relative = vehicles.Relative{}
	}
	return c
}

func (m *Motion) validate() error { return cmp.Or(m.Validate(), m.Relative.Validate()) }

// rotationScale leaves room above 1, so that a quaternion a little too long is not wrapped.
const rotationScale = 32_000

// motion leaves out the groups that are all zero, so that a parked vehicle is short.
func (c *coder) motion(m *authority.Motion) { c.flaggedMotion(m, new(bool)) }

// flaggedMotion is motion with one more flag among its bits.
func (c *coder) flaggedMotion(m *authority.Motion, flag *bool) {
	c.position(&m.Position)
	scaled16[int16](c, rotationScale, &m.Rotation.X, &m.Rotation.Y, &m.Rotation.Z, &m.Rotation.W)

	d := &m.Drivetrain
	var moving, hasDrivetrain bool
	if c.reading {
		m.Velocity, m.Spin = geom.Vec{}, geom.Vec{}
		*d = authority.Drivetrain{}
	} else {
		moving = !m.Still()
		hasDrivetrain = *d != authority.Drivetrain{Burnout: d.Burnout, Reversing: d.Reversing, OnGround: d.OnGround, Horn: d.Horn}
	}
	c.bits(&d.Burnout, &d.Reversing, &d.OnGround, &d.Horn, &moving, &hasDrivetrain, flag)
	if moving {
		c.f32(&m.Velocity.X, &m.Velocity.Y, &m.Velocity.Z, &m.Spin.X, &m.Spin.Y, &m.Spin.Z)
	}
	if hasDrivetrain {
		c.drivetrain(d)
	}
}

func (c *coder) drivetrain(d *authority.Drivetrain) {
	scaled8[int8](c, 100, &d.Steering)
	scaled8[uint8](c, 200, &d.Throttle, &d.Brake)
	u8(c, &d.Gear)
	scaled16[uint16](c, 1, &d.RPM, &d.MaxRPM)
	var phase uint16
	if !c.reading {
		phase = uint16(quantise.PackPhase(d.WheelPhase, 16))
	}
	u16(c, &phase)
	if c.reading {
		d.WheelPhase = quantise.UnpackPhase(uint64(phase), 16)
	}
	c.f32(&d.Speed, &d.LongitudinalLoad, &d.LateralLoad)
}
