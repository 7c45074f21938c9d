package wire

import (
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/vehicles"
)

// VehicleChange is a message from the server about a vehicle that is in view.
type VehicleChange interface {
	Message
	vehicle() core.VehicleID
}

// VehicleOf returns the vehicle that a change is about.
func VehicleOf(change VehicleChange) core.VehicleID { return change.vehicle() }

// Trim replaces a vehicle's flags, colours, openings and collision filter.
type Trim struct {
	Vehicle  core.VehicleID
	Revision core.Revision
	vehicles.Trim
}

// Kind returns 68.
func (*Trim) Kind() Kind { return 68 }

func (m *Trim) vehicle() core.VehicleID { return m.Vehicle }

func (m *Trim) code(c coder) coder {
	varint(&c, &m.Vehicle)
	varint(&c, &m.Revision)
	c.trim(&m.Trim)
	return c
}

func (m *Trim) validate() error { return m.Validate() }

// hasFilter is the bit of a trim's flags which says that a collision filter ends it.
const hasFilter vehicles.Flags = 1 << 15

func (c *coder) trim(t *vehicles.Trim) {
	flags := t.Flags
	if t.Collision != (physics.CollisionFilter{}) {
		flags |= hasFilter
	}
	varint(c, &flags)
	if c.reading {
		t.Flags = flags &^ hasFilter
		t.Collision = physics.CollisionFilter{}
	}
	for _, color := range [...]*vehicles.Color{&t.Primary, &t.Secondary} {
		u8(c, &color.R)
		u8(c, &color.G)
		u8(c, &color.B)
	}
	u8(c, &t.Doors)
	u8(c, &t.Windows)
	varint(c, &t.ElectricsStamp)
	if flags.Has(hasFilter) {
		u8(c, &t.Collision.Group)
		u32(c, &t.Collision.Ignores)
	}
}

// Damage replaces a vehicle's damage.
type Damage struct {
	Vehicle  core.VehicleID
	Revision core.Revision
	Stamp    damage.Stamp
	State    damage.State
}

// Kind returns 69.
func (*Damage) Kind() Kind { return 69 }

func (m *Damage) vehicle() core.VehicleID { return m.Vehicle }

func (m *Damage) code(c coder) coder {
	varint(&c, &m.Vehicle)
	varint(&c, &m.Revision)
	c.lastDamage(&m.Stamp, &m.State)
	return c
}

func (m *Damage) validate() error { return m.State.Validate() }

// Explosion says that a vehicle in view blew up.
type Explosion struct{ Vehicle core.VehicleID }

// Kind returns 70.
func (*Explosion) Kind() Kind { return 70 }

func (m *Explosion) vehicle() core.VehicleID { return m.Vehicle }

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

// Kind returns 72.
func (*Authority) Kind() Kind { return 72 }

func (m *Authority) vehicle() core.VehicleID { return m.Vehicle }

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
