package border

import (
	"slices"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/pack"
)

// Adoption says how parcels are to be taken.
type Adoption struct {
	// Recovered says that another owner may have gone on from them. Epochs, revisions, stamps and lives then
	// go on above any that it issued, leases are granted afresh, and viewers are sent the state again.
	Recovered bool
	// Skip reports whether an entity has since crossed elsewhere or been removed. It may be nil.
	Skip func(Ref) bool
}

// parcels packs units for a crossing or a checkpoint, and adopts them.
type parcels struct {
	*Parts
	files     *files
	units     *units
	codec     *codec
	placer    *placer
	guests    *guests
	publisher *publisher
}

// Pack appends a parcel with all that there is of some owned units. It changes nothing.
func (p *Port) Pack(dst []byte, roots ...Ref) []byte {
	rows := p.parcels.ownRows(roots)
	refs := make([]Ref, len(rows))
	for i, row := range rows {
		refs[i] = refOf(p.world.Table.At(row))
	}
	c := p.codec.beginWriting(dst)
	packContents(c, &refs)
	for _, row := range rows {
		p.codec.write(row, formOwned, 0)
	}
	return c.Bytes
}

// Contents returns every entity in a parcel.
func Contents(parcel []byte) (refs []Ref, err error) {
	c := pack.Reader(parcel, 0)
	packHeader(&c)
	packContents(&c, &refs)
	return refs, c.Err()
}

func packContents(c *pack.Coder, refs *[]Ref) { pack.List(c, refs, func(r *Ref) { r.Pack(c) }) }

// Release makes owned units guests that wait for a feed to bring them. Their old feeds say so at the next [Port.Publish].
func (p *Port) Release(to Feed, roots ...Ref) {
	for _, row := range p.parcels.ownRows(roots) {
		f := p.files.of(row)
		f.changed++ // which the new owner goes on above
		if from := f.feed; from != 0 {
			p.publisher.departures = append(p.publisher.departures, departure{refOf(p.world.Table.At(row)), from, f.version})
		}
		p.files.move(row, to)
		p.parcels.release(row)
	}
}

// Disown is [Port.Release] for units that another world has recovered. It tells nobody, and any record replaces them.
func (p *Port) Disown(roots ...Ref) {
	for _, row := range p.parcels.ownRows(roots) {
		p.files.of(row).version = version{}
		p.parcels.release(row)
	}
}

// Adopt makes this world the owner of what is in some parcels, newest first, and returns the roots. It skips an entity
// that is owned already, and leaves a rider whose parent is not owned where it was. After an error nothing has changed.
func (p *Port) Adopt(a Adoption, parcels ...[]byte) (roots []Ref, err error) {
	ps := &p.parcels
	records, oldest, err := ps.read(parcels)
	if err != nil {
		return nil, err
	}
	var raise uint64
	if a.Recovered { // no counter rises once a microsecond, and a later recovery from the same parcels adds more
		raise = uint64((time.Second + max(ps.Clock.Now().Sub(oldest), 0)).Microseconds())
	}
	seen := map[Ref]bool{}
	records = slices.DeleteFunc(records, func(r record) bool {
		repeated := seen[r.ref]
		seen[r.ref] = true
		return repeated || ps.isOwned(&r) || a.Skip != nil && a.Skip(r.ref)
	})
	ps.store(records, raise)
	ps.settle(records, raise)
	for i := range records {
		if r := &records[i]; r.row != entity.None && isOwnRoot(ps.Table.At(r.row)) {
			roots = append(roots, r.ref)
		}
	}
	return roots, nil
}

func (ps *parcels) ownRows(roots []Ref) []entity.Row {
	return slices.DeleteFunc(ps.units.rowsOf(roots), func(row entity.Row) bool { return ps.Table.At(row).Guest })
}

// ownRow returns None for a guest too.
func (ps *parcels) ownRow(ref Ref) entity.Row {
	if row := ref.rowIn(ps.Table); row != entity.None && !ps.Table.At(row).Guest {
		return row
	}
	return entity.None
}

// isOwned is false for a person whose row here is from another join, as the relay decides between those.
func (ps *parcels) isOwned(r *record) bool {
	return ps.ownRow(r.ref) != entity.None && (r.person == nil || !r.person.IsOfAnotherStay())
}

func (ps *parcels) release(row entity.Row) {
	if ps.Table.At(row).Kind == entity.Vehicle {
		ps.Vehicles.Release(row)
	} else {
		ps.Relay.Release(row)
	}
	if carriage := ps.Table.Carriage(row); carriage != nil {
		carriage.Follows = false
	}
	ps.guests.lose(row, true)
}

// read returns the records of some parcels, and when the oldest was packed.
func (ps *parcels) read(parcels [][]byte) (records []record, oldest core.Time, err error) {
	oldest = ps.Clock.Now()
	for _, parcel := range parcels {
		var contents []Ref
		c, first := ps.codec.beginReading(parcel), len(records)
		packContents(c, &contents)
		if records, err = ps.codec.readAll(records, formOwned, formOwned); err != nil {
			return nil, 0, err
		}
		if !slices.EqualFunc(contents, records[first:], func(ref Ref, r record) bool { return ref == r.ref }) {
			return nil, 0, core.ErrMalformed.Because("a parcel lacks what it lists")
		}
		oldest = min(oldest, c.Origin)
	}
	return records, oldest, ps.Table.CheckRoom(len(records))
}

func (ps *parcels) store(records []record, raise uint64) {
	for i := range records {
		r := &records[i]
		r.placements += uint32(raise / 1000)
		if ps.placer.put(r, raise); r.row != entity.None {
			ps.takeFile(r)
		}
	}
	for i := range records {
		if r := &records[i]; r.row != entity.None && r.parent != 0 {
			ps.placer.attach(r, ps.ownRow(VehicleRef(r.parent)))
		}
	}
	for i := range records {
		if r := &records[i]; r.row != entity.None {
			ps.placer.move(r)
		}
	}
}

// takeFile has an adopted entity filed at the next publication, with a version above its release's.
func (ps *parcels) takeFile(r *record) {
	was := *ps.files.of(r.row)
	ps.files.forget(r.row)
	*ps.files.of(r.row) = file{version: version{r.born, max(r.changed+1, was.changed)}, awaited: was.feed}
	ps.Table.Record(r.row, entity.Custody)
}

// settle starts the rules and then the physics for what has been stored.
func (ps *parcels) settle(records []record, raise uint64) {
	for i := range records {
		if r := &records[i]; r.vehicle != nil {
			r.vehicle.Settle(raise)
		}
	}
	for i := range records {
		r := &records[i]
		if r.person == nil {
			continue
		}
		if r.row != entity.None {
			ps.Vehicles.SetBudgets(core.PlayerID(r.ref.ID), r.budgets)
		}
		r.person.Settle(ps.ownRow(VehicleRef(r.parent)), r.seat)
	}
	for i := range records {
		if r := &records[i]; r.vehicle != nil {
			ps.Spaces.Import(r.row, &r.body, raise != 0)
		}
	}
}
