package border

import (
	"cmp"
	"slices"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/vehicles"
)

const (
	// linger is how long a guest stays that no followed feed has, as one may be about to bring it.
	linger = time.Second
	// transitWait is the same for one on its way to a followed feed, whose owner may have to be replaced first.
	transitWait = 6 * time.Second
	// removalMemory is how long an older record of a removed vehicle is expected from another feed.
	removalMemory = 10 * time.Second
)

// guests keeps the copies of what other worlds own.
type guests struct {
	*Parts
	files  *files
	codec  *codec
	placer *placer

	records  []record
	messages uint64 // applied so far
	lost     []Ref  // some have been found again
	riders   []entity.Row

	removed  map[Ref]core.Time // the last version of each vehicle
	removals []removedVehicle  // oldest first
}

type removedVehicle struct {
	ref Ref
	at  core.Time
}

// Follow keeps the guests of a feed. Apply the whole feed first.
func (p *Port) Follow(name Feed) { p.files.setFollowed(name, true) }

// Unfollow lets the guests of a feed go after a second. A player who is connected here stays, with the vehicle.
func (p *Port) Unfollow(name Feed) {
	if !p.files.isFollowed(name) {
		return
	}
	p.files.setFollowed(name, false)
	for _, row := range p.files.rowsIn(name) {
		if p.world.Table.At(row).Guest {
			p.guests.lose(row, false)
		}
	}
}

// Guests returns how many vehicles and people are guests.
func (p *Port) Guests() (count int) {
	for row := range entity.Row(p.world.Table.Rows()) {
		if e := p.world.Table.At(row); e.Guest && !e.Removed {
			count++
		}
	}
	return count
}

// Apply takes one message of a feed, or all of it. A feed's messages must come in order; repeats, and the order
// between feeds, do not matter. missed says that the whole feed is needed. After an error nothing has changed.
func (p *Port) Apply(name Feed, data []byte) (missed bool, err error) {
	p.NoteRemovals()
	g := &p.guests
	whole := g.codec.beginReading(data).Flag(false)
	g.records, err = g.codec.readAll(g.records[:0], formGone, formGuest)
	defer clear(g.records)
	if err := cmp.Or(err, g.Table.CheckRoom(len(g.records))); err != nil {
		return false, err
	}
	g.messages++
	missed = g.store(name)
	if whole {
		g.loseUnlisted(name)
	}
	return missed && !whole, nil
}

func (g *guests) store(name Feed) (missed bool) {
	for i := range g.records {
		if r := &g.records[i]; r.form == formGone {
			g.remove(r, name)
		}
	}
	for i := range g.records {
		switch r := &g.records[i]; r.form {
		case formMoved, formChanged:
			missed = !g.update(r, name) || missed
		case formGuest:
			g.replace(r, name)
		default:
		}
	}
	for i := range g.records {
		if r := &g.records[i]; r.row != entity.None && r.form > formMoved && r.parent != 0 {
			g.placer.attach(r, g.parentFor(r))
		}
	}
	for i := range g.records {
		if r := &g.records[i]; r.row != entity.None && !g.placer.move(r) {
			missed = missed || r.form < formGuest || r.feed == name
		}
	}
	return missed
}

// update takes a record that builds on earlier ones, and reports whether this world had those.
func (g *guests) update(r *record, name Feed) bool {
	row := r.ref.rowIn(g.Table)
	if row == entity.None {
		return r.changed <= g.removed[r.ref]
	}
	f := g.files.of(row)
	switch {
	case !g.Table.At(row).Guest || r.changed <= f.changed:
		return true
	case f.feed != name || f.lost:
		return false
	}
	if r.form == formChanged {
		g.put(r, name)
	} else {
		f.changed, r.row = r.changed, row
	}
	return true
}

// replace takes a record that stands alone, unless this world knows better.
func (g *guests) replace(r *record, name Feed) {
	if row := r.ref.rowIn(g.Table); row != entity.None {
		f := g.files.of(row)
		f.listedIn = g.messages
		if order := r.compare(f.version); !g.Table.At(row).Guest || order < 0 || order == 0 && r.feed != name {
			return
		}
	} else if last, removed := g.removed[r.ref]; removed && r.changed <= last {
		return
	}
	g.put(r, name)
}

func (g *guests) put(r *record, name Feed) {
	if g.placer.put(r, 0); r.row == entity.None {
		return
	}
	g.files.move(r.row, r.feed)
	f := g.files.of(r.row)
	f.version, f.listedIn = r.version, g.messages
	if r.feed == name && g.files.isFollowed(name) {
		f.lost = false
	} else {
		g.lose(r.row, r.feed != name)
	}
}

// parentFor returns the guest that a record's entity rides on. It is None if that has since moved on, with other riders perhaps.
func (g *guests) parentFor(r *record) entity.Row {
	row := VehicleRef(r.parent).rowIn(g.Table)
	if row == entity.None || !g.Table.At(row).Guest {
		return entity.None
	}
	if f := g.files.of(row); f.feed != r.feed && f.changed > r.changed {
		return entity.None
	}
	return row
}

func (g *guests) remove(r *record, name Feed) {
	isVehicle := r.ref.Kind == entity.Vehicle
	if isVehicle {
		g.rememberRemoval(r.ref, r.changed)
	}
	row := r.ref.rowIn(g.Table)
	if row == entity.None || !g.Table.At(row).Guest {
		return
	}
	// A person in another feed may have joined again.
	if f := g.files.of(row); r.changed >= f.changed && (isVehicle || f.feed == name || f.born == r.born) {
		g.drop(row, r.reason, r.exploded)
	}
}

// rememberRemoval keeps older records from bringing a vehicle back.
func (g *guests) rememberRemoval(vehicle Ref, changed core.Time) {
	g.removed[vehicle] = max(g.removed[vehicle], changed)
	g.removals = append(g.removals, removedVehicle{vehicle, g.Clock.Now()})
}

func (g *guests) drop(row entity.Row, reason vehicles.Reason, exploded bool) {
	e := g.Table.At(row)
	if e.Kind == entity.Vehicle {
		g.Vehicles.Drop(row, reason, exploded)
	} else if !g.Relay.Pinned(row) {
		g.Vehicles.Detach(row)
		g.Relay.Drop(row)
	}
	if e.Removed {
		g.files.forget(row)
	}
}

func (g *guests) loseUnlisted(name Feed) {
	for _, row := range g.files.rowsIn(name) {
		f := g.files.of(row)
		disowned := f.inTransit && f.version == version{} // so no crossing is about to bring it
		if g.Table.At(row).Guest && f.listedIn != g.messages && (!f.lost || disowned) {
			g.lose(row, false)
		}
	}
}

// lose starts the wait after which a guest goes, unless a feed brings it.
func (g *guests) lose(row entity.Row, inTransit bool) {
	f := g.files.of(row)
	if !f.lost {
		g.lost = append(g.lost, refOf(g.Table.At(row)))
	}
	f.lost, f.inTransit, f.lostAt = true, inTransit, g.Clock.Now()
}

// sweep drops the guests whose wait is over, and forgets old removals.
func (g *guests) sweep() {
	now := g.Clock.Now()
	g.lost = slices.DeleteFunc(g.lost, func(ref Ref) bool {
		row := ref.rowIn(g.Table)
		if row == entity.None || !g.files.of(row).lost {
			return true
		}
		if !g.isOverdue(g.files.of(row), now) || g.hasLocalPlayer(g.Table.Root(row)) {
			return false
		}
		g.drop(row, vehicles.ReasonStreamedOut, false)
		return true
	})
	for len(g.removals) > 0 && now.Sub(g.removals[0].at) > removalMemory {
		delete(g.removed, g.removals[0].ref)
		g.removals = g.removals[1:]
	}
}

func (g *guests) isOverdue(f *file, now core.Time) bool {
	if f.inTransit && g.files.isFollowed(f.feed) {
		return now.Sub(f.lostAt) >= transitWait
	}
	return now.Sub(f.lostAt) >= linger
}

// hasLocalPlayer reports whether a unit that no feed keeps up has a player who is connected here.
func (g *guests) hasLocalPlayer(root entity.Row) bool {
	g.riders = appendRiders(g.riders[:0], g.Table, root)
	return slices.ContainsFunc(g.riders, func(row entity.Row) bool {
		return g.Table.At(row).Kind == entity.Person && g.Relay.Pinned(row) && g.files.of(row).lost
	})
}
