package border

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/bounds"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/pack"
	"github.com/motorpool/motorpool/internal/rate"
	"github.com/motorpool/motorpool/internal/remote"
	"github.com/motorpool/motorpool/internal/sim"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/vehicles"
)

// Format numbers the layout of feeds and parcels, with all that their records hold. Parcels are stored.
const Format = 1

// form says how much of an entity a record has.
type form uint8

const (
	formGone    form = iota // that it has been removed
	formMoved               // its movement
	formChanged             // what a guest has, less the long parts that are as before
	formGuest               // all that a guest has
	formOwned               // all that an owner has
)

// record is one entity in a feed's message or a parcel.
type record struct {
	form form
	ref  Ref
	version

	reason   vehicles.Reason // for being gone
	exploded bool

	parent   core.VehicleID // or 0
	movement entity.Movement

	// From formChanged on.
	feed       Feed
	bucket     core.Bucket
	placements uint32
	seat       occupancy.Seat
	pose       geom.Pose // of a rider, in the world
	vehicle    entity.VehicleCopy
	person     *remote.PersonCopy

	// In formOwned.
	body    sim.Body
	budgets [3]rate.Bucket

	row entity.Row // once it has been put in the table
}

func (r *record) spot() entity.Spot {
	if r.parent != 0 {
		return entity.Spot{Bucket: r.bucket, Position: r.pose.Position}
	}
	return entity.Spot{Bucket: r.bucket, Position: r.movement.Position}
}

// pack codes all but the vehicle or the person.
func (r *record) pack(c *pack.Coder) {
	pack.Uint(c, &r.form)
	r.ref.Pack(c)
	c.Times(&r.changed)
	if r.form == formGone {
		c.Times(&r.born)
		pack.Uint(c, &r.reason)
		c.Bools(&r.exploded)
		return
	}
	pack.Uint(c, &r.parent)
	r.movement.Pack(c, r.ref.Kind)
	if r.form == formMoved {
		return
	}
	c.Times(&r.born)
	pack.Uint(c, &r.feed)
	pack.Uint(c, &r.bucket)
	pack.Uint(c, &r.placements)
	if r.parent != 0 {
		pack.Uint(c, &r.seat)
		c.Poses(&r.pose)
		c.Check(bounds.CheckPosition("position", r.pose.Position))
		c.Check(bounds.CheckRotation(r.pose.Rotation))
	}
	switch {
	case r.form != formOwned:
	case r.ref.Kind == entity.Vehicle:
		r.body.Pack(c)
	default:
		for i := range r.budgets {
			r.budgets[i].Pack(c)
		}
	}
}

// codec turns rows into records, and bytes into records that wait to be applied.
type codec struct {
	*Parts
	files   *files
	coder   pack.Coder
	scratch record
}

// packHeader codes the format and the time that a message or a parcel starts with.
func packHeader(c *pack.Coder) {
	format, origin := uint64(Format), c.Origin
	pack.Uint(c, &format)
	if format != Format {
		c.Check(core.ErrMalformed.Because("the data has format %d, and this version reads %d", format, Format))
	}
	pack.Int(c, &origin)
	c.Origin = origin
}

// beginWriting returns a coder that is borrowed until the next message.
func (k *codec) beginWriting(dst []byte) *pack.Coder { return k.begin(pack.Writer(dst, k.Clock.Now())) }

// beginReading is beginWriting for a message that has come.
func (k *codec) beginReading(data []byte) *pack.Coder { return k.begin(pack.Reader(data, 0)) }

func (k *codec) begin(c pack.Coder) *pack.Coder {
	k.coder = c
	k.Vehicles.BeginMessage()
	packHeader(&k.coder)
	return &k.coder
}

// write appends a row's record. The changes matter to formChanged alone.
func (k *codec) write(row entity.Row, as form, changes entity.Changes) {
	c, r := &k.coder, k.describe(row, as)
	r.pack(c)
	switch {
	case as == formMoved:
	case r.ref.Kind == entity.Person:
		k.Relay.WritePerson(c, row, as == formOwned)
	case as == formChanged:
		k.Vehicles.Write(c, row, false, changes)
	default:
		k.Vehicles.Write(c, row, as == formOwned, 0)
	}
}

func (k *codec) describe(row entity.Row, as form) *record {
	e, f, r := k.Table.At(row), k.files.of(row), &k.scratch
	*r = record{form: as, ref: refOf(e), version: f.version, feed: f.feed, bucket: e.Bucket, placements: e.Placements}
	k.Table.ReadMovement(row, &r.movement)
	if e.Parent != entity.None {
		r.parent = k.Table.At(e.Parent).VehicleID()
	}
	if e.Parent != entity.None && as != formMoved {
		r.pose = k.Table.WorldMotion(row).Pose
	}
	if e.Kind == entity.Person && as != formMoved {
		r.seat, r.budgets = k.Vehicles.SeatOf(e.PlayerID()), k.Vehicles.Budgets(e.PlayerID())
	}
	if e.Kind == entity.Vehicle && as == formOwned {
		r.body = k.Spaces.Export(row)
	}
	return r
}

// readAll appends the rest of a message's records, which must be in a range of forms. It changes nothing in the world.
func (k *codec) readAll(records []record, least, most form) ([]record, error) {
	c := &k.coder
	for len(c.Bytes) > 0 {
		records = append(records, record{row: entity.None})
		r := &records[len(records)-1]
		r.pack(c)
		switch {
		case r.form < least || r.form > most:
			c.Check(core.ErrMalformed.Because("a record of form %d does not belong here", r.form))
		case r.form <= formMoved:
		case r.ref.Kind == entity.Person:
			r.person = k.Relay.ReadPerson(c, core.PlayerID(r.ref.ID), r.form == formOwned)
		default:
			r.vehicle = k.Vehicles.Read(c, core.VehicleID(r.ref.ID), r.form == formOwned, r.form == formChanged)
		}
	}
	return records, c.Err()
}
