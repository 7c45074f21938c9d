package wire

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/vehicles"
)

// Enter asks for a seat.
type Enter struct{ occupancy.Place }

// Kind returns 2.
func (*Enter) Kind() Kind { return 2 }

func (m *Enter) code(c coder) coder {
	varint(&c, &m.Vehicle)
	u8(&c, &m.Seat)
	return c
}

// Exit leaves a vehicle. A driver sends its last [Motion] just before, on the same channel.
type Exit struct{ Vehicle core.VehicleID }

// Kind returns 3.
func (*Exit) Kind() Kind { return 3 }

func (m *Exit) code(c coder) coder {
	varint(&c, &m.Vehicle)
	return c
}

// LeaseRequest is a driver asking for the vehicle's lease.
type LeaseRequest struct{ Vehicle core.VehicleID }

// Kind returns 4.
func (*LeaseRequest) Kind() Kind { return 4 }

func (m *LeaseRequest) code(c coder) coder {
	varint(&c, &m.Vehicle)
	return c
}

// DamageReport is damage that the client's game observed.
type DamageReport struct {
	Vehicle  core.VehicleID
	Sequence Sequence // comes back in the [Answer]
	damage.Report
}

// Kind returns 5.
func (*DamageReport) Kind() Kind { return 5 }

func (m *DamageReport) code(c coder) coder {
	varint(&c, &m.Vehicle)
	varint(&c, &m.Sequence)
	c.lastDamage(&m.Stamp, &m.State)
	return c
}

// ElectricsReport is the lease holder's engine, lights and siren.
type ElectricsReport struct {
	Vehicle core.VehicleID
	vehicles.ElectricsReport
}

// Kind returns 6.
func (*ElectricsReport) Kind() Kind { return 6 }

func (m *ElectricsReport) code(c coder) coder {
	varint(&c, &m.Vehicle)
	varint(&c, &m.Epoch)
	varint(&c, &m.Stamp)
	varint(&c, &m.On)
	return c
}

// OpeningReport is one door or window that opened or closed.
type OpeningReport struct {
	Vehicle core.VehicleID
	vehicles.Opening
}

// Kind returns 7.
func (*OpeningReport) Kind() Kind { return 7 }

func (m *OpeningReport) code(c coder) coder {
	varint(&c, &m.Vehicle)
	u8(&c, &m.Door)
	c.bits(&m.Window, &m.Open)
	return c
}

// Walk is the position of a player on foot, for hosts that accept it.
type Walk struct {
	Placement Sequence  // of the newest [Placement] that the client had, or 0
	Tick      core.Tick // on the client's clock
	Position  geom.Vec
}

// Kind returns 8.
func (*Walk) Kind() Kind { return 8 }

func (m *Walk) code(c coder) coder {
	varint(&c, &m.Placement)
	u32(&c, &m.Tick)
	c.position(&m.Position)
	return c
}
