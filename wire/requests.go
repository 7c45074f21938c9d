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

// Kind returns [KindEnter].
func (*Enter) Kind() Kind { return KindEnter }

func (m *Enter) code(c coder) coder {
	varint(&c, &m.Vehicle)
	u8(&c, &m.Seat)
	return c
}

// Exit leaves a vehicle. A driver sends its last [Motion] just before, on the same channel.
type Exit struct{ Vehicle core.VehicleID }

// Kind returns [KindExit].
func (*Exit) Kind() Kind { return KindExit }

func (m *Exit) code(c coder) coder {
	varint(&c, &m.Vehicle)
	return c
}

// LeaseRequest is a driver asking for the vehicle's lease.
type LeaseRequest struct{ Vehicle core.VehicleID }

// Kind returns [KindLeaseRequest].
func (*LeaseRequest) Kind() Kind { return KindLeaseRequest }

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

// Kind returns [KindDamageReport].
func (*DamageReport) Kind() Kind { return KindDamageReport }

func (m *DamageReport) code(c coder) coder {
	varint(&c, &m.Vehicle)
	varint(&c, &m.Sequence)
	c.damage(&m.Stamp, &m.State)
	return c
}

// ElectricsReport is the lease holder's engine, lights and siren.
type ElectricsReport struct {
	Vehicle core.VehicleID
	vehicles.ElectricsReport
}

// Kind returns [KindElectricsReport].
func (*ElectricsReport) Kind() Kind { return KindElectricsReport }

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

// Kind returns [KindOpeningReport].
func (*OpeningReport) Kind() Kind { return KindOpeningReport }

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

// Kind returns [KindWalk].
func (*Walk) Kind() Kind { return KindWalk }

func (m *Walk) code(c coder) coder {
	varint(&c, &m.Placement)
	u32(&c, &m.Tick)
	c.position(&m.Position)
	return c
}
