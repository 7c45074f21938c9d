package entity

import (
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/bounds"
	"github.com/motorpool/motorpool/internal/pack"
	"github.com/motorpool/motorpool/people"
)

// Movement is all of a row that can change when it logs [Moved], in a form that another world can take.
type Movement struct {
	authority.Motion
	Date core.Time
	Lag  time.Duration

	Carrier  core.VehicleID // or 0
	carriage Carriage       // whose Carrier is a row of the sender's
	carried  core.Time      // the date of the carriage
	posture  Posture        // of a person
}

// ReadMovement overwrites m with a row's.
func (t *Table) ReadMovement(row Row, m *Movement) {
	e := t.At(row)
	*m = Movement{Motion: e.Motion, Date: e.Date, Lag: e.Lag}
	if e.Kind == Person {
		m.posture = *t.Posture(row)
	}
	if e.Carried && t.StillCarried(row) {
		held := &t.loads.list[t.loads.index[row]]
		m.Carrier, m.carriage, m.carried = t.At(held.Carrier).VehicleID(), held.Carriage, held.date
	}
}

// SetMovement gives a row a movement. It stands on no carrier if this table lacks that one.
// A guest never follows its carrier, as its owner sends each move.
func (t *Table) SetMovement(row Row, m *Movement) {
	e := t.At(row)
	moved := e.Motion != m.Motion || e.Drivetrain.Horn // viewers silence a horn that is not repeated
	e.Motion, e.Date, e.Lag = m.Motion, m.Date, m.Lag
	if e.Kind == Person {
		moved = moved || *t.Posture(row) != m.posture
		*t.Posture(row) = m.posture
	}
	if moved {
		t.Record(row, Moved)
	}
	carrier, exists := None, false
	if m.Carrier != 0 {
		carrier, exists = t.Vehicle(m.Carrier)
	}
	if !exists {
		t.EndCarriage(row)
		return
	}
	carriage := m.carriage
	carriage.Carrier, carriage.Follows = carrier, carriage.Follows && !e.Guest
	if t.SetCarriage(row, carriage) {
		t.loads.list[t.loads.index[row]].date = m.carried
	}
}

// Pack codes the movement of a kind of entity.
func (m *Movement) Pack(c *pack.Coder, kind Kind) {
	m.Motion.Pack(c)
	c.Times(&m.Date)
	pack.Int(c, &m.Lag)
	if kind == Person {
		m.posture.pack(c)
	}
	pack.Uint(c, &m.Carrier)
	if m.Carrier == 0 {
		return
	}
	on := &m.carriage
	c.Poses(&on.Pose)
	c.Vecs(&on.Velocity, &on.Spin)
	c.Bools(&on.Follows, &on.Noticed)
	c.Times(&m.carried)
	c.Check(bounds.CheckRotation(on.Rotation))
	c.Check(bounds.CheckPosition("the place on a carrier", on.Position))
}

func (p *Posture) pack(c *pack.Coder) {
	c.Times(&p.Date)
	pack.Uint(c, &p.Revision)
	pack.Uint(c, &p.Stance)
	pack.Uint(c, &p.Bits)
	c.Floats(&p.Pitch, &p.heading)
	c.Bools(&p.inVehicle)
	c.Check(core.CheckRange("stance", float64(p.Stance), 0, float64(people.Seated)))
}
