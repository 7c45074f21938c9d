package frame

import (
	"math/bits"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/grid"
	"github.com/motorpool/motorpool/vehicles"
)

// Radii are the distances at which an entity streams in and out.
type Radii struct{ In, Out grid.Length }

// Place is where an entity is, for streaming.
type Place struct {
	Site grid.Site   // of a root
	Root entity.Row  // the entity itself, or the root of the vehicle that it rides in or hangs from
	Kind entity.Kind // Vacant once it has been removed

	Moving     bool // of a root: it has moved lately
	Aiming     bool // of a seated person: it has records of its own to send
	HasRiders  bool
	Assembled  bool // it is a vehicle that has a parent or members
	Overridden bool // it has a radius of its own, or rules for single players
}

// Index says where every entity is, and who is in range of it. Only roots are in its grids. A rider is found through its vehicle.
type Index struct {
	Radii
	Places     []Place // by row
	Exceptions Exceptions

	parked, moving *grid.Grid[entity.Row]
	layers         []layer // of the overridden entities
	overrides      overrides
}

// layer holds the overridden entities whose stream-out radius is at most reach.
type layer struct {
	reach grid.Length
	grid  *grid.Grid[entity.Row]
}

func newIndex(radii Radii) Index {
	return Index{
		Radii:  radii,
		parked: grid.New[entity.Row](radii.Out), moving: grid.New[entity.Row](radii.Out),
		overrides: newOverrides(),
	}
}

// Site returns where an entity is. A rider is at its vehicle's origin, so that the vehicle is in its range however far out the seats are.
func (x *Index) Site(row entity.Row) grid.Site { return x.Places[x.Places[row].Root].Site }

// InRange reports whether an entity is near enough to stream in to a viewer at a site or, if it is in view, to stay.
func (x *Index) InRange(viewer entity.Row, eye grid.Site, row entity.Row, inView bool) bool {
	place := &x.Places[row]
	site := &x.Places[place.Root].Site
	if place.Kind == entity.Vacant || x.Exceptions.Hides(row, viewer) {
		return false
	}
	if x.Exceptions.away.Has(viewer) && x.keeps(viewer, row) {
		return true
	}
	if site.Bucket != eye.Bucket {
		return false
	}
	radii := x.Radii
	if place.Overridden {
		if rule := x.overrides.byPair[pair{viewer, row}]; rule != vehicles.ByDistance {
			return rule == vehicles.Always
		}
		radii = x.overrides.byVehicle[row].radii
	}
	radius := radii.In
	if inView {
		radius = radii.Out
	}
	return site.DistSq(eye.Point) <= radius.Squared()
}

// Reach returns the distance within which an entity or its riders can be in view, other than by a rule.
func (x *Index) Reach(row entity.Row) grid.Length {
	if x.Places[row].Overridden {
		return max(x.Out, x.overrides.byVehicle[row].radii.Out)
	}
	return x.Out
}

// AppendAll appends the ordinary roots within the stream-out radius.
func (x *Index) AppendAll(rows []entity.Row, eye grid.Site) []entity.Row {
	return x.moving.Within(x.parked.Within(rows, eye, x.Out), eye, x.Out)
}

// AppendMoving appends the ordinary moving roots within a radius.
func (x *Index) AppendMoving(rows []entity.Row, eye grid.Site, radius grid.Length) []entity.Row {
	return x.moving.Within(rows, eye, radius)
}

// AppendBorderline appends the ordinary parked roots that a move of up to a margin could bring into range, or take out of it.
func (x *Index) AppendBorderline(rows []entity.Row, eye grid.Site, margin grid.Length) []entity.Row {
	return x.parked.InShells(rows, eye, grid.Shell{Inner: x.In, Outer: x.In + margin}, grid.Shell{Inner: x.Out - margin, Outer: x.Out})
}

// AppendOverridden appends the overridden vehicles that may be within a margin of their reach, and those that a viewer is always shown.
func (x *Index) AppendOverridden(rows []entity.Row, viewer entity.Row, eye grid.Site, margin grid.Length) []entity.Row {
	rows = x.Exceptions.appendKept(rows, viewer)
	if len(x.overrides.byVehicle) == 0 {
		return rows
	}
	for _, l := range x.layers {
		rows = l.grid.Within(rows, eye, l.reach+margin)
	}
	return append(rows, x.overrides.alwaysShown[viewer]...)
}

// unlist takes a row out of its grid. Call it before a change to what decides the grid, and list after.
func (x *Index) unlist(row entity.Row) { x.gridOf(row).Remove(row) }

func (x *Index) list(row entity.Row) {
	if place := &x.Places[row]; place.Kind != entity.Vacant && place.Root == row {
		x.gridOf(row).Put(row, place.Site)
	}
}

func (x *Index) gridOf(row entity.Row) *grid.Grid[entity.Row] {
	switch place := &x.Places[row]; {
	case place.Overridden:
		return x.layerFor(x.Reach(row))
	case place.Moving:
		return x.moving
	default:
		return x.parked
	}
}

func (x *Index) layerFor(reach grid.Length) *grid.Grid[entity.Row] {
	const acrossTheWorld = 4 * authority.MaxCoordinate // m; the square of a much longer reach overflows
	doublings := bits.Len64(uint64((reach - 1) / x.Out))
	reach = min(x.Out<<doublings, grid.Metres(acrossTheWorld))
	for _, l := range x.layers {
		if l.reach == reach {
			return l.grid
		}
	}
	added := layer{reach, grid.New[entity.Row](reach)}
	x.layers = append(x.layers, added)
	return added.grid
}

func (x *Index) setMoving(row entity.Row, moving bool) {
	x.unlist(row)
	x.Places[row].Moving = moving
	x.list(row)
}

// override replaces a vehicle's own stream-in radius, which is 0 for none, and its rules. The vehicle must be unlisted.
func (x *Index) override(row entity.Row, radius grid.Length, rules []rule) {
	place := &x.Places[row]
	if place.Overridden {
		x.overrides.remove(row)
	}
	place.Overridden = radius != 0 || len(rules) > 0
	if !place.Overridden {
		return
	}
	radii := x.Radii
	if radius != 0 {
		radii = Radii{radius, radius + x.Out - x.In}
	}
	x.overrides.add(row, override{radii, rules})
}
