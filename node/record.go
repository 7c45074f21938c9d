package node

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/border"
	"github.com/motorpool/motorpool/internal/pack"
)

// This file is the stored format of a region's log. See [format].

type recordKind uint8

const (
	recordClaim   recordKind = iota // has nothing beside its header
	recordChanges                   // since the record before
	recordRelease                   // the last changes of a term
)

// record is an entry of a region's log.
type record struct {
	Kind   recordKind
	Writer ID
	After  Sequence  // of the entry before it
	Time   core.Time // on the shared clock

	Term        Sequence
	RecoveredAt core.Time    // when the region last had an owner that could not hand it over
	Removed     []border.Ref // which frees their keys, and applies before the rest
	Keys        []takenKey
	Parcels     []parcel
	Departures  []crossing
	Sent        []sentCount
	Adopted     []adoptedCount
}

// takenKey is a stable key that the region keeps for a vehicle.
type takenKey struct {
	Vehicle border.Ref
	Key     string
}

// parcel is packed state. Only the listed entities count: any other in it is another region's, and shares an assembly with one.
type parcel struct {
	Refs []border.Ref
	Data []byte
}

// crossing takes entities to a region, or frees keys that it keeps.
type crossing struct {
	To     regionIndex
	Number uint64    // among those from one origin to that region, from 1
	Time   core.Time // on the shared clock
	Pinned bool      // they go there to meet something, whatever their position
	parcel
	Freed []border.Ref // vehicles that are gone for good

	local bool // between two regions of this node, so the entities never left its world; not stored
}

// origin is where crossings come from: a region, or a node, for what it has made outside its regions.
type origin uint64

func originOf(node ID) origin { return origin(node) + maxRegions }

func (o origin) region() (regionIndex, bool) { return regionIndex(o), o < maxRegions }

// sentCount is how far the crossings to a region have got.
type sentCount struct {
	To              regionIndex
	Last, Confirmed uint64
}

// adoptedCount is the last crossing that was adopted from an origin.
type adoptedCount struct {
	From   origin
	Number uint64
	Time   core.Time
}

func (r *record) pack(c *pack.Coder) {
	pack.Uint(c, &r.Kind)
	pack.Uint(c, &r.Writer)
	pack.Uint(c, &r.After, &r.Term)
	c.Times(&r.Time, &r.RecoveredAt)
	packRefs(c, &r.Removed)
	pack.List(c, &r.Keys, func(k *takenKey) {
		k.Vehicle.Pack(c)
		pack.Text(c, &k.Key)
	})
	pack.List(c, &r.Parcels, func(p *parcel) { p.pack(c) })
	pack.List(c, &r.Departures, func(x *crossing) { x.pack(c) })
	pack.List(c, &r.Sent, func(s *sentCount) {
		pack.Uint(c, &s.To)
		pack.Uint(c, &s.Last, &s.Confirmed)
	})
	pack.List(c, &r.Adopted, func(a *adoptedCount) {
		pack.Uint(c, &a.From)
		pack.Uint(c, &a.Number)
		c.Times(&a.Time)
	})
}

func (p *parcel) pack(c *pack.Coder) {
	packRefs(c, &p.Refs)
	c.Blob(&p.Data)
}

func (x *crossing) pack(c *pack.Coder) {
	pack.Uint(c, &x.To)
	pack.Uint(c, &x.Number)
	c.Times(&x.Time)
	c.Bools(&x.Pinned)
	x.parcel.pack(c)
	packRefs(c, &x.Freed)
}

func packRefs(c *pack.Coder, refs *[]border.Ref) {
	pack.List(c, refs, func(ref *border.Ref) { ref.Pack(c) })
}

func encode(code func(*pack.Coder)) []byte {
	c := pack.Writer(nil, 0)
	code(&c)
	return c.Bytes
}

func decode(data []byte, code func(*pack.Coder)) error {
	c := pack.Reader(data, 0)
	code(&c)
	return c.Err()
}
