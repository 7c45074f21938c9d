package wire

import (
	"cmp"
	"slices"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/vehicles"
)

// Create streams a vehicle in. It is initial state, to apply without
// animation; every other message about a vehicle is a live change.
type Create struct {
	vehicles.State
	Handle Handle
	Tick   core.Tick   // of the motion, on the server's clock
	Model  ModelNumber // in place of Physics, for a wire player
}

// Kind returns [KindCreate].
func (*Create) Kind() Kind { return KindCreate }

func (m *Create) code(c coder) coder {
	varint(&c, &m.ID)
	text(&c, &m.Record)
	text(&c, &m.Appearance)
	varint(&c, &m.Revision)
	c.trim(&m.Trim)
	c.damage(&m.DamageStamp, &m.Damage)
	varint(&c, &m.Seats)
	c.occupants(&m.Occupants)
	varint(&c, &m.Holder)
	varint(&c, &m.Epoch)
	u32(&c, &m.Handle)
	u32(&c, &m.Tick)
	c.motion(&m.Motion)
	c.bag(&m.Props)
	u8(&c, &m.Mode)
	varint(&c, &m.Model)
	return c
}

func (m *Create) validate() error {
	return cmp.Or(
		vehicles.CheckNames(m.Record, m.Appearance), m.Trim.Validate(), m.Damage.Validate(), m.Motion.Validate(),
		core.CheckRange("seats", float64(m.Seats), 1, occupancy.MaxSeats), checkOccupants(m.Occupants, m.Seats),
		core.CheckRange("id", float64(m.ID), 1, float64(vehicles.MaxID)), vehicles.CheckSimulation(m.Mode, m.Model != 0),
	)
}

// Remove takes a vehicle out of the client's view, for good or until the next [Create].
type Remove struct {
	Vehicle core.VehicleID
	Reason  vehicles.Reason
}

// Kind returns [KindRemove].
func (*Remove) Kind() Kind { return KindRemove }

func (m *Remove) code(c coder) coder {
	varint(&c, &m.Vehicle)
	u8(&c, &m.Reason)
	return c
}

// Trim replaces a vehicle's flags, colours and openings.
type Trim struct {
	Vehicle  core.VehicleID
	Revision core.Revision
	vehicles.Trim
}

// Kind returns [KindTrim].
func (*Trim) Kind() Kind { return KindTrim }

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

func (m *Explosion) code(c coder) coder {
	varint(&c, &m.Vehicle)
	return c
}

// Seats replaces a vehicle's occupants.
type Seats struct {
	Vehicle   core.VehicleID
	Revision  core.Revision
	Occupants []occupancy.Occupant // in seat order
}

// Kind returns [KindSeats].
func (*Seats) Kind() Kind { return KindSeats }

func (m *Seats) code(c coder) coder {
	varint(&c, &m.Vehicle)
	varint(&c, &m.Revision)
	c.occupants(&m.Occupants)
	return c
}

func (m *Seats) validate() error { return checkOccupants(m.Occupants, occupancy.MaxSeats) }

func (c *coder) occupants(list *[]occupancy.Occupant) {
	resize(c, list, occupancy.MaxSeats)
	for i := range *list {
		u8(c, &(*list)[i].Seat)
		varint(c, &(*list)[i].Player)
	}
}

func checkOccupants(list []occupancy.Occupant, seats int) error {
	for i, o := range list {
		twice := slices.ContainsFunc(list[:i], func(other occupancy.Occupant) bool { return other.Player == o.Player })
		if o.Player == 0 || twice || int(o.Seat) >= seats || i > 0 && o.Seat <= list[i-1].Seat {
			return core.ErrInvalid.Because("occupant %d is nobody or is there twice, or its seat is out of order or range", i)
		}
	}
	return nil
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

// VehicleChange is a message from the server about a vehicle that is in view.
type VehicleChange interface {
	Message
	About() core.VehicleID
}

// About returns the vehicle.
func (m *Remove) About() core.VehicleID { return m.Vehicle }

// About returns the vehicle.
func (m *Trim) About() core.VehicleID { return m.Vehicle }

// About returns the vehicle.
func (m *Damage) About() core.VehicleID { return m.Vehicle }

// About returns the vehicle.
func (m *Explosion) About() core.VehicleID { return m.Vehicle }

// About returns the vehicle.
func (m *Seats) About() core.VehicleID { return m.Vehicle }

// About returns the vehicle.
func (m *Authority) About() core.VehicleID { return m.Vehicle }

// About returns the vehicle.
func (m *Motion) About() core.VehicleID { return m.Vehicle }
