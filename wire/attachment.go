package wire

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/vehicles"
)

// Attachment says what a vehicle hangs from, or with no Parent that it was detached. The parent is
// in view by the end of the packet or, for a direct player, of the tick.
type Attachment struct {
	Vehicle core.VehicleID
	Initial bool            // it follows the vehicle's [Create], and is no live change
	Reason  vehicles.Reason // for a detachment
	vehicles.Attachment
}

// Kind returns 96.
func (*Attachment) Kind() Kind { return 96 }

func (m *Attachment) vehicle() core.VehicleID { return m.Vehicle }

func (m *Attachment) code(c coder) coder {
	a := &m.Attachment
	if c.reading {
		*a = vehicles.Attachment{}
	}
	hitch, coupler := a.Hitch.Or(geom.Vec{}), a.Coupler.Or(geom.Vec{})
	minAngle, hasMin := a.MinAngle.Get()
	maxAngle, hasMax := a.MaxAngle.Get()
	varint(&c, &m.Vehicle)
	u8(&c, &m.Reason)
	c.bits(&m.Initial, &a.PassThrough, &hasMin, &hasMax)
	varint(&c, &a.Parent)
	if a.Parent == 0 {
		return c
	}
	u8(&c, &a.Kind)
	// Nothing is rounded, as a prediction has to build the very joint that the server has.
	c.sparse64(&hitch.X, &hitch.Y, &hitch.Z, &coupler.X, &coupler.Y, &coupler.Z, &a.Length, &a.BreakForce)
	c.sparse64(&a.Rotation.X, &a.Rotation.Y, &a.Rotation.Z, &a.Rotation.W)
	c.sparse64(&a.Axis.X, &a.Axis.Y, &a.Axis.Z, &minAngle, &maxAngle)
	if c.reading {
		a.Hitch, a.Coupler = core.Some(hitch), core.Some(coupler)
		a.MinAngle, a.MaxAngle = optional(minAngle, hasMin), optional(maxAngle, hasMax)
	}
	return c
}

func (m *Attachment) validate() error { return m.Validate() }

func optional(value float64, given bool) core.Option[float64] {
	if given {
		return core.Some(value)
	}
	return core.Option[float64]{}
}

// sparse64 codes up to eight numbers as a byte with a bit for each that is not zero, and then those. It reads into zeros.
func (c *coder) sparse64(values ...*float64) {
	var present uint8
	for i, v := range values {
		if *v != 0 {
			present |= 1 << i
		}
	}
	u8(c, &present)
	for i, v := range values {
		if present>>i&1 != 0 {
			c.f64(v)
		}
	}
}
