package frame

import (
	"slices"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/dense"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/sim"
	"github.com/motorpool/motorpool/props"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// Catalog has the messages that stream each entity in and out.
type Catalog struct {
	sources Sources
	entries []catalogEntry // by row
	props   []props.Bag    // by row, as viewers have them
	models  models
	memory  dense.Slab[byte]
}

type catalogEntry struct {
	create      []byte // encoded; empty until it is needed, and while the entity moves
	model       *Model
	handle      wire.Handle
	remove      [16]byte // encoded, and padded to one vector move
	removeBytes uint8
}

// Scratch is the memory that composing messages needs. One goroutine owns it.
type Scratch struct {
	Encoder
	wheels sim.WheelReader
	create wire.Create // too large to copy
}

// Model returns the model that a wire player must have before an entity's state, or nil.
func (c *Catalog) Model(row entity.Row) *Model { return c.entries[row].model }

// AddCreate adds the messages that stream an entity in, and reports whether they were already encoded.
func (c *Catalog) AddCreate(s *Scratch, to *Messages, row entity.Row) (cached bool) {
	entry := &c.entries[row]
	if to.Forms == Encoded && len(entry.create) > 0 {
		to.Bytes = append(to.Bytes, entry.create...)
		return true
	}
	e := c.sources.Table.At(row)
	if e.Kind == entity.Person {
		m := wire.PlayerCreate{Player: e.PlayerID(), Props: c.props[row]}
		m.State, m.HasStats = c.sources.Roster.Stats.State(m.Player)
		m.Life, _ = c.sources.Roster.Stats.Life(m.Player)
		Add(&s.Encoder, to, m)
		return false
	}
	m := &s.create
	c.sources.Vehicles.ReadState(row, &m.State)
	m.Props = c.props[row]
	m.Handle = entry.handle
	m.Tick = tickOf(c.sources.Table, e)
	m.Model = entry.model.number()
	if to.Forms == Encoded {
		to.Bytes = wire.Append(to.Bytes, m)
	} else {
		Add(&s.Encoder, to, *m)
	}
	if e.Parent != entity.None {
		c.addAttachment(s, to, e, true)
	}
	if e.Parent != entity.None || e.Carried {
		c.addRelative(s, to, e, m.Epoch)
	}
	if entry.model != nil {
		c.AddWheels(s, to, row)
	}
	return false
}

// AddWheels adds how a vehicle's wheels stand, if the server simulates it and it has any.
func (c *Catalog) AddWheels(s *Scratch, to *Messages, row entity.Row) {
	if m := s.wheels.Read(c.sources.Spaces, row); len(m.Wheels) > 0 {
		Add(&s.Encoder, to, m)
	}
}

// AddRemove adds the message that streams an entity out.
func (c *Catalog) AddRemove(s *Scratch, to *Messages, row entity.Row) {
	if entry := &c.entries[row]; to.Forms == Encoded {
		start := len(to.Bytes)
		if cap(to.Bytes)-start < len(entry.remove) {
			to.Bytes = slices.Grow(to.Bytes, max(start, len(entry.remove)))
		}
		*(*[len(entry.remove)]byte)(to.Bytes[start:cap(to.Bytes)]) = entry.remove
		to.Bytes = to.Bytes[:start+int(entry.removeBytes)]
		return
	}
	addRemove(s, to, c.sources.Table.At(row), vehicles.ReasonStreamedOut)
}

func addRemove(s *Scratch, to *Messages, e *entity.Entity, reason vehicles.Reason) {
	if e.Kind == entity.Person {
		Add(&s.Encoder, to, wire.PlayerRemove{Player: e.PlayerID(), Reason: reason})
	} else {
		Add(&s.Encoder, to, wire.Remove{Vehicle: e.VehicleID(), Reason: reason})
	}
}

// Cache keeps the encoded messages that stream a parked vehicle in, until it next changes. No pass may be running.
func (c *Catalog) Cache(row entity.Row, encoded []byte) {
	if entry := &c.entries[row]; len(entry.create) == 0 {
		entry.create = c.memory.Extend(entry.create, encoded)
	}
}

func (c *Catalog) invalidate(row entity.Row) { c.entries[row].create = c.entries[row].create[:0] }

func (c *Catalog) add(s *Scratch, e *entity.Entity) {
	entry := &c.entries[e.Row]
	remove := Messages{Bytes: entry.remove[:0], Forms: Encoded}
	addRemove(s, &remove, e, vehicles.ReasonStreamedOut)
	entry.removeBytes = uint8(len(remove.Bytes))
	c.props[e.Row] = props.Bag{}
}

// renewHandle gives a vehicle its row as a handle, under a tag that changes with every epoch and every reuse.
func (c *Catalog) renewHandle(row entity.Row) wire.Handle {
	entry := &c.entries[row]
	tag := (entry.handle>>entity.RowBits + 1) % handleTags
	entry.handle = tag<<entity.RowBits | wire.Handle(row)
	return entry.handle
}

func (c *Catalog) setModel(row entity.Row, model *Model) {
	c.models.release(c.entries[row].model)
	c.entries[row].model = model
}

// tickOf returns the date of a vehicle's motion. A member's is its root's, unless it has moved since then under another root.
func tickOf(table *entity.Table, e *entity.Entity) core.Tick {
	return max(e.Date, table.At(table.Root(e.Row)).Date).Tick()
}

// sampleOf returns a vehicle's motion in the world.
func sampleOf(table *entity.Table, e *entity.Entity, epoch authority.Epoch) authority.Sample {
	return authority.Sample{Epoch: epoch, Tick: tickOf(table, e), Motion: table.WorldMotion(e.Row)}
}

func motionOf(table *entity.Table, e *entity.Entity, epoch authority.Epoch) wire.Motion {
	return wire.Motion{Vehicle: e.VehicleID(), Sample: sampleOf(table, e, epoch), Relative: relativeOf(table, e)}
}
