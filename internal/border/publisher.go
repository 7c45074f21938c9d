package border

import (
	"cmp"
	"slices"

	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/vehicles"
)

// Publisher is the node's side of [Port.Publish]. Its methods may read the port, and must not change it.
type Publisher interface {
	// Removed is told of each owned entity that has gone for good. The feed is 0 if it was never filed.
	Removed(ref Ref, from Feed, stableKey string)
	// File returns the feed of an owned unit that has appeared, moved or changed. The unit is borrowed.
	File(*Unit) Feed
	// Watched reports whether another world follows a feed.
	Watched(Feed) bool
	// Send takes a feed's one message, which is borrowed.
	Send(Feed, []byte)
}

// publisher tells other worlds what has happened to the entities that this one owns.
type publisher struct {
	*Parts
	files  *files
	units  *units
	codec  *codec
	guests *guests

	changes, removals *entity.Cursor

	gone       []removal
	departures []departure
	due        []entity.Row // roots
	posts      []post
	unit       Unit
	riders     []entity.Row
	message    []byte
}

// removal is an entity that some feeds must be told to drop.
type removal struct {
	ref Ref
	version
	reason    vehicles.Reason
	exploded  bool
	stableKey string
	from      Feed
	awaited   Feed
}

// departure is an entity that has been handed over since the last publication.
type departure struct {
	ref  Ref
	from Feed
	version
}

// post is a record that a feed is due.
type post struct {
	feed    Feed
	form    form
	row     entity.Row
	changes entity.Changes
	gone    int // the index of its removal
}

// Publish files what has changed since the last call and sends it, removals first. It also drops the guests that
// have waited in vain. Call it after each tick. A unit that changes its feed is sent in full to both.
func (p *Port) Publish(to Publisher) {
	p.guests.sweep()
	pb := &p.publisher
	pb.noteRemovals()
	for i := range pb.gone {
		to.Removed(pb.gone[i].ref, pb.gone[i].from, pb.gone[i].stableKey)
	}
	pb.readChanges()
	for _, root := range pb.due {
		pb.file(root, to)
	}
	pb.postDepartures()
	pb.postRemovals()
	pb.send(to)
	pb.gone, pb.departures, pb.due, pb.posts = pb.gone[:0], pb.departures[:0], pb.due[:0], pb.posts[:0]
}

// Refile has the next [Port.Publish] ask for an owned unit's feed, even if nothing has happened to it.
func (p *Port) Refile(root Ref) {
	if row := root.rowIn(p.world.Table); row != entity.None {
		p.world.Table.Record(row, entity.Custody)
	}
}

// Await names the feed that tells other worlds if an adopted unit is removed, or goes elsewhere, before it is filed.
func (p *Port) Await(root Ref, name Feed) {
	for _, row := range p.parcels.ownRows([]Ref{root}) {
		p.files.of(row).awaited = name
	}
}

// AppendFeed appends a message with all that this world owns in a feed. Call it right after [Port.Publish].
func (p *Port) AppendFeed(dst []byte, name Feed) []byte {
	c := p.codec.beginWriting(dst)
	c.Flag(true)
	for _, row := range p.files.rowsIn(name) {
		if e := p.world.Table.At(row); !e.Guest && !e.Removed {
			p.codec.write(row, formGuest, 0)
		}
	}
	return c.Bytes
}

// NoteRemovals is for the world, which calls it before it frees the rows of removed entities.
func (p *Port) NoteRemovals() { p.publisher.noteRemovals() }

func (pb *publisher) noteRemovals() {
	for row := range pb.removals.Read() {
		e, f := pb.Table.At(row), pb.files.of(row)
		if !e.Guest {
			f.advance(pb.Clock.Now())
			gone := removal{ref: refOf(e), version: f.version, from: f.feed, awaited: f.awaited}
			if e.Kind == entity.Vehicle {
				gone.reason, gone.exploded, gone.stableKey = pb.Vehicles.Removal(row)
				pb.guests.rememberRemoval(gone.ref, gone.changed)
			}
			pb.gone = append(pb.gone, gone)
		}
		if e.Kind == entity.Person {
			pb.Vehicles.NotePlayer(e.PlayerID())
		}
		pb.files.forget(row)
	}
}

func (pb *publisher) readChanges() {
	for row, changes := range pb.changes.Read() {
		if e := pb.Table.At(row); e.Guest || e.Removed {
			continue
		}
		pb.files.of(row).unsent |= changes
		root := pb.Table.Root(row)
		if f := pb.files.of(root); !f.due {
			f.due = true
			pb.due = append(pb.due, root)
		}
	}
}

// file asks for a unit's feed, and posts those of its members that have anything new.
func (pb *publisher) file(root entity.Row, to Publisher) {
	pb.unit = pb.units.describe(root)
	name, now := to.File(&pb.unit), pb.Clock.Now()
	pb.riders = appendRiders(pb.riders[:0], pb.Table, root)
	for _, row := range pb.riders {
		f := pb.files.of(row)
		changes := f.unsent &^ entity.Custody
		f.unsent, f.due = 0, false
		if f.feed == name && changes == 0 {
			continue
		}
		f.advance(now)
		switch {
		case f.feed != name:
			pb.refile(row, name)
		case changes == entity.Moved:
			pb.posts = append(pb.posts, post{feed: name, form: formMoved, row: row})
		default:
			pb.posts = append(pb.posts, post{feed: name, form: formChanged, row: row, changes: changes})
		}
	}
}

func (pb *publisher) refile(row entity.Row, to Feed) {
	f := pb.files.of(row)
	if from := cmp.Or(f.feed, f.awaited); from != 0 && from != to {
		pb.posts = append(pb.posts, post{feed: from, form: formGuest, row: row})
	}
	pb.posts = append(pb.posts, post{feed: to, form: formGuest, row: row})
	f.awaited = 0
	pb.files.move(row, to)
}

func (pb *publisher) postDepartures() {
	for _, d := range pb.departures {
		if row := d.ref.rowIn(pb.Table); row == entity.None {
			pb.gone = append(pb.gone, removal{ref: d.ref, version: d.version, reason: vehicles.ReasonRemoved, from: d.from})
		} else if pb.files.of(row).feed != d.from {
			pb.posts = append(pb.posts, post{feed: d.from, form: formGuest, row: row})
		}
	}
}

func (pb *publisher) postRemovals() {
	for i := range pb.gone {
		if name := cmp.Or(pb.gone[i].from, pb.gone[i].awaited); name != 0 {
			pb.posts = append(pb.posts, post{feed: name, form: formGone, gone: i})
		}
	}
}

func (pb *publisher) send(to Publisher) {
	slices.SortStableFunc(pb.posts, func(a, b post) int { return cmp.Compare(a.feed, b.feed) })
	for rest := pb.posts; len(rest) > 0; {
		name, count := rest[0].feed, 1
		for count < len(rest) && rest[count].feed == name {
			count++
		}
		if to.Watched(name) {
			to.Send(name, pb.encode(rest[:count]))
		}
		rest = rest[count:]
	}
}

func (pb *publisher) encode(posts []post) []byte {
	c := pb.codec.beginWriting(pb.message[:0])
	c.Flag(false)
	for _, each := range posts {
		if each.form != formGone {
			pb.codec.write(each.row, each.form, each.changes)
			continue
		}
		gone := &pb.gone[each.gone]
		r := record{form: formGone, ref: gone.ref, version: gone.version, reason: gone.reason, exploded: gone.exploded}
		r.pack(c)
	}
	pb.message = c.Bytes
	return pb.message
}
