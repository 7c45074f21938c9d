package border

import (
	"slices"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/entity"
)

// personRadius holds a standing person, in metres around the feet.
const personRadius = 2

// Unit is a root vehicle with its trailers, cargo and occupants, or a person on foot. It has one owner.
type Unit struct {
	Root Ref
	Row  entity.Row
	entity.Spot
	Velocity geom.Vec // m/s
	Radius   float64  // m around the position that hold every hull
	Reach    float64  // m: its own stream radius, 0 for the default, or +Inf if it is always shown to a player
	Carrier  Ref      // the root of the unit that it stands on, or zero
	Dynamic  bool     // its owner's physics moves it, or would if it were hit
	Guest    bool
	Feed     Feed // where it was last filed, or 0
}

// units describes what a table holds.
type units struct {
	*Parts
	files *files
	near  []Unit
}

// Unit returns the unit that an entity is part of, if this world has it.
func (p *Port) Unit(member Ref) (Unit, bool) {
	row := member.rowIn(p.world.Table)
	if row == entity.None {
		return Unit{}, false
	}
	return p.UnitAt(row), true
}

// Owns reports whether this world has an entity, and not as a guest.
func (p *Port) Owns(ref Ref) bool { return p.parcels.ownRow(ref) != entity.None }

// UnitAt is [Port.Unit] for a row.
func (p *Port) UnitAt(row entity.Row) Unit { return p.units.describe(p.world.Table.Root(row)) }

// Units returns the owned roots that are filed in a feed, in order.
func (p *Port) Units(name Feed) (roots []Ref) {
	for _, row := range p.files.rowsIn(name) {
		if e := p.world.Table.At(row); isOwnRoot(e) {
			roots = append(roots, refOf(e))
		}
	}
	slices.SortFunc(roots, Ref.Compare)
	return roots
}

// Near returns the units with a vehicle within a radius, guests too, nearest first. They are borrowed until the next call.
func (p *Port) Near(at entity.Spot, radius float64) []Unit {
	us := &p.units
	us.near = us.near[:0]
	found, _ := us.Finder.Near(at.Bucket, at.Position, radius) // nothing is near a point outside the world
	for _, vehicle := range found {
		root := us.Table.Root(vehicle.Row)
		if !slices.ContainsFunc(us.near, func(u Unit) bool { return u.Row == root }) {
			us.near = append(us.near, us.describe(root))
		}
	}
	return us.near
}

// Members returns every entity of a unit, each after the one that it rides on.
func (p *Port) Members(root Ref) (members []Ref) {
	for _, row := range p.units.rowsOf([]Ref{root}) {
		members = append(members, refOf(p.world.Table.At(row)))
	}
	return members
}

// Party returns the owned roots that must cross together with one: first the lowest carrier, and then all that stands on it.
func (p *Port) Party(root Ref) []Ref {
	us := &p.units
	row := root.rowIn(us.Table)
	if row == entity.None {
		return nil
	}
	base := us.lowestCarrier(us.Table.Root(row))
	party := []Ref{refOf(us.Table.At(base))}
	for _, load := range slices.Collect(us.Table.Loads) {
		if e := us.Table.At(load); load != base && !e.Guest && us.lowestCarrier(load) == base {
			party = append(party, refOf(e))
		}
	}
	slices.SortFunc(party[1:], Ref.Compare)
	return party
}

func isOwnRoot(e *entity.Entity) bool { return !e.Guest && !e.Removed && e.Parent == entity.None }

func (us *units) describe(root entity.Row) Unit {
	e := us.Table.At(root)
	u := Unit{
		Root: refOf(e), Row: root, Spot: entity.Spot{Bucket: e.Bucket, Position: e.Position},
		Velocity: e.Velocity, Radius: personRadius, Guest: e.Guest, Feed: us.files.of(root).feed,
	}
	if e.Kind == entity.Vehicle {
		u.Radius, u.Reach = us.Vehicles.Extent(root)
		u.Dynamic = us.Spaces.IsDynamic(root)
	}
	if carrier := us.carrierOf(root); carrier != entity.None {
		u.Carrier = refOf(us.Table.At(carrier))
	}
	return u
}

// carrierOf returns the root of what a root stands on, or None.
func (us *units) carrierOf(root entity.Row) entity.Row {
	if !us.Table.At(root).Carried || !us.Table.StillCarried(root) {
		return entity.None
	}
	return us.Table.Root(us.Table.Carriage(root).Carrier)
}

// lowestCarrier follows a root's owned carriers down, and returns the root itself if it has none.
func (us *units) lowestCarrier(root entity.Row) entity.Row {
	carrier := us.carrierOf(root)
	if carrier == entity.None || us.Table.At(carrier).Guest {
		return root
	}
	return us.lowestCarrier(carrier)
}

// rowsOf returns the members of the units that some entities are part of.
func (us *units) rowsOf(refs []Ref) (rows []entity.Row) {
	listed := map[entity.Row]bool{}
	for _, ref := range refs {
		row := ref.rowIn(us.Table)
		if row != entity.None && !listed[us.Table.Root(row)] {
			listed[us.Table.Root(row)] = true
			rows = appendRiders(rows, us.Table, us.Table.Root(row))
		}
	}
	return rows
}

// appendRiders appends a row and all that rides on it, parents first.
func appendRiders(rows []entity.Row, table *entity.Table, row entity.Row) []entity.Row {
	rows = append(rows, row)
	for _, child := range table.Children(row) {
		rows = appendRiders(rows, table, child)
	}
	return rows
}
