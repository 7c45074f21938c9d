package wire

import (
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/vehicles"
)

// VehicleChange is a message from the server about a vehicle that is in view.
type VehicleChange interface {
	Message
	About() core.VehicleID
}

// Trim replaces a vehicle's flags, colours and openings.
type Trim struct {
	Vehicle  core.VehicleID
	Revision core.Revision
	vehicles.Trim
}

// Kind returns [KindTrim].
func (*Trim) Kind() Kind { return KindTrim }

// About returns the vehicle.
func (m *Trim) About() core.VehicleID { return m.Vehicle }

func (m *Trim) code(c coder) coder {
	varint(&c, &m.Vehicle)
	varint(&c, &m.Revision)
	c.trim(&m.Trim)
	return c
}

func (m *Trim) validate() error { return m.Validate() }

func (c *coder) trim(t *vehicles.Trim) {
	varint(c, &t.Flags)
	for _, color := range [...]*vehicles.Color{&t.Primary, &t.Secondary} {
		u8(c, &color.R)
		u8(c, &color.G)
		u8(c, &color.B)
	}
	u8(c, &t.Doors)
	u8(c, &t.Windows)
	varint(c, &t.ElectricsStamp)
}

// Damage replaces a vehicle's damage.
type Damage struct {
	Vehicle  core.VehicleID
	Revision core.Revision
	Stamp    damage.Stamp
	State    damage.State
}

// Kind returns [KindDamage].
func (*Damage) Kind() Kind { return KindDamage }

// About returns the vehicle.
func (m *Damage) About() core.VehicleID { return m.Vehicle }

func (m *Damage) code(c coder) coder {
	varint(&c, &m.Vehicle)
	varint(&c, &m.Revision)
	c.damage(&m.Stamp, &m.State)
	return c
}

func (m *Damage) validate() error { return m.State.Validate() }

// Explosion says that a vehicle blew up before the viewer's eyes.
type Explosion struct{ Vehicle core.VehicleID }

// Kind returns [KindExplosion].
func (*Explosion) Kind() Kind { return KindExplosion }

// About returns the vehicle.
func (m *Explosion) About() core.VehicleID { return m.Vehicle }

func (m *Explosion) code(c coder) coder {
	varint(&c, &m.Vehicle)
	return c
}

// Authority begins a new epoch, at the server's pose.
type Authority struct {
	Vehicle core.VehicleID
	Holder  core.PlayerID // or 0
	Reason  vehicles.Reason
	Snap    bool // the vehicle was teleported: draw nothing in between
	Handle  Handle
	authority.Sample
}

// Kind returns [KindAuthority].
func (*Authority) Kind() Kind { return KindAuthority }

// About returns the vehicle.
func (m *Authority) About() core.VehicleID { return m.Vehicle }

func (m *Authority) code(c coder) coder {
	varint(&c, &m.Vehicle)
	u8(&c, &m.Reason)
	c.bits(&m.Snap)
	varint(&c, &m.Holder)
	varint(&c, &m.Epoch)
	u32(&c, &m.Handle)
	u32(&c, &m.Tick)
	c.motion(&m.Motion)
	return c
}

func (m *Authority) validate() error { return m.Validate() }
