package wire

import (
	"cmp"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/bounds"
	"github.com/motorpool/motorpool/internal/quantise"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics"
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

// Kind returns 66.
func (*Create) Kind() Kind { return 66 }

func (m *Create) code(c coder) coder {
	varint(&c, &m.ID)
	text(&c, &m.Record)
	text(&c, &m.Appearance)
	varint(&c, &m.Revision)
	c.trim(&m.Trim)
	extras := m.extras()
	extended := c.damage(&m.DamageStamp, &m.Damage, extras != createExtras{})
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
	if c.reading {
		extras = createExtras{}
		m.Tuning = physics.Tuning{}
		m.Fuel = 1
	}
	if extended {
		c.bits(&extras.moreTires, &extras.tuned, &extras.fuelUsed)
	}
	m.codeExtras(&c, extras)
	return c
}

// createExtras says which of the fields that most vehicles lack end a [Create].
type createExtras struct{ moreTires, tuned, fuelUsed bool }

func (m *Create) extras() createExtras {
	return createExtras{moreTires: hasLaterTires(&m.Damage), tuned: m.Tuning != physics.Tuning{}, fuelUsed: quantise.Gauge(m.Fuel) < 1}
}

func (m *Create) codeExtras(c *coder, extras createExtras) {
	if extras.moreTires {
		c.laterTires(&m.Damage)
	}
	if extras.tuned {
		c.tuning(&m.Tuning)
	}
	if extras.fuelUsed {
		c.fuel(&m.Fuel)
	}
}

func (m *Create) validate() error {
	return cmp.Or(
		bounds.CheckNames(m.Record, m.Appearance), m.Trim.Validate(), m.Damage.Validate(), m.Motion.Validate(), m.Tuning.Validate(),
		core.CheckRange("fuel", m.Fuel, 0, 1),
		core.CheckRange("seats", float64(m.Seats), 1, occupancy.MaxSeats), checkOccupants(m.Occupants, m.Seats),
		core.CheckRange("id", float64(m.ID), 1, float64(bounds.MaxVehicleID)), vehicles.CheckSimulation(m.Mode, m.Model != 0),
	)
}

// Remove takes a vehicle out of the client's view, for good or until the next [Create].
type Remove struct {
	Vehicle core.VehicleID
	Reason  vehicles.Reason
}

// Kind returns 67.
func (*Remove) Kind() Kind { return 67 }

func (m *Remove) vehicle() core.VehicleID { return m.Vehicle }

func (m *Remove) code(c coder) coder {
	varint(&c, &m.Vehicle)
	u8(&c, &m.Reason)
	return c
}
