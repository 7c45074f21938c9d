package sim

import (
	"slices"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/grid"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/vehicles"
)

const (
	maxDeferredRadius = 10 // m; a larger vehicle has its body from the start
	searchMargin      = 12 // m that a search takes in beyond its need, so that it serves for some ticks
	castLeg           = 16 // m of a cast that one search covers

	// lookAhead is the seconds of travel that a search allows for: the longest tick, and a holder's lag.
	lookAhead = 0.75
)

// deferred holds the vehicles that stand in a space, and get a body only once something comes near.
type deferred struct {
	bodies *bodies
	grid   *grid.Grid[entity.Row]
	added  uint64 // counts additions, which outdate every clearing
	found  []entity.Row
	hits   []physics.Hit
	before []core.VehicleID // awake, before some bodies were added
	awake  []core.VehicleID
}

// clearing is a box in which every vehicle had its body, after some number of additions.
type clearing struct {
	geom.Box
	added uint64
}

// suits reports whether a root can do without a body until something comes near.
func (d *deferred) suits(root entity.Row, v *vehicles.Vehicle, sp *space) bool {
	b := &d.bodies.byRow[root]
	unmoved := v.Holder == 0 && v.Mode != vehicles.ModeHost && v.Still() && d.bodies.roleOf(v) != simulated
	radius := b.model.Radius()
	return unmoved && b.assembly == nil && radius <= maxDeferredRadius && !d.anySimulatedIn(sp, geom.Box{Min: v.Position, Max: v.Position}.Grow(radius))
}

// anySimulatedIn is for those that sleep, which search for nothing.
func (d *deferred) anySimulatedIn(sp *space, region geom.Box) bool {
	if sp.simulated == 0 {
		return false
	}
	d.hits, _ = sp.AppendOverlaps(d.hits[:0], region)
	return slices.ContainsFunc(d.hits, func(hit physics.Hit) bool {
		row, exists := d.bodies.Table.Vehicle(hit.Vehicle)
		return exists && d.bodies.holderOf(row).role == simulated
	})
}

func (d *deferred) add(row entity.Row, sp *space) {
	b := &d.bodies.byRow[row]
	site := grid.SiteAt(sp.bucket, d.bodies.Table.At(row).Position, d.bodies.Space.Up)
	if was, _ := d.grid.Site(row); b.deferredIn == sp && was == site {
		return
	}
	d.remove(row)
	d.grid.Put(row, site)
	d.added++
	b.deferredIn = sp
	sp.deferred++
}

func (d *deferred) remove(row entity.Row) {
	b := &d.bodies.byRow[row]
	if sp := b.deferredIn; sp != nil {
		d.grid.Remove(row)
		b.deferredIn = nil
		sp.deferred--
		if sp.deferred == 0 {
			d.bodies.activate(sp) // it may be empty
		}
	}
}

// loadAroundMovers gives bodies to the vehicles that those in motion may reach in this tick.
func (d *deferred) loadAroundMovers(sp *space) {
	if sp.deferred == 0 {
		return
	}
	for _, row := range sp.stale {
		motion := d.bodies.Table.WorldMotion(row)
		d.findAround(&d.bodies.byRow[row], motion.Position, motion.Velocity)
	}
	d.awake = sp.AppendAwake(d.awake[:0])
	for _, id := range d.awake {
		row, _ := d.bodies.Table.Vehicle(id)
		if b := &d.bodies.byRow[row]; b.role != obstacle {
			now, _ := sp.Read(id)
			d.findAround(b, now.Pose.Position, now.Velocity)
		}
	}
	d.loadFound(sp)
}

// loadAlong gives bodies to the vehicles that a cast may meet.
func (d *deferred) loadAlong(sp *space, cast *physics.Cast) {
	if sp.deferred == 0 {
		return
	}
	hit, err := sp.Cast(*cast)
	if err != nil {
		return
	}
	reach := cast.Reach
	if hit.Found() {
		reach = hit.Distance
	}
	direction, size := cast.Direction.Unit(), cast.Radius+cast.HalfAxis.Len()
	half := direction.Abs().Scale(castLeg / 2)
	for from := 0.0; from <= reach; from += castLeg {
		d.find(sp, geom.BoxAround(cast.Origin.AddScaled(direction, from+castLeg/2), half).Grow(size))
	}
	d.loadFound(sp)
}

// loadIn gives bodies to the vehicles that may overlap a valid region.
func (d *deferred) loadIn(sp *space, region geom.Box) {
	d.find(sp, region)
	d.loadFound(sp)
}

func (d *deferred) findAround(b *body, position, velocity geom.Vec) {
	path := geom.Box{Min: position, Max: position}.Grow(b.model.Radius() + float64(velocity.Len()*lookAhead))
	if c := &b.clearing; c.added != d.added || !c.Contains(path.Min) || !c.Contains(path.Max) {
		*c = clearing{path.Grow(searchMargin), d.added}
		d.find(b.space, c.Box)
	}
}

// find adds to found the vehicles that may overlap a region.
func (d *deferred) find(sp *space, region geom.Box) {
	const rounding = 0.1 // m, of the grid
	world, table := geom.Box{}.Grow(authority.MaxCoordinate), d.bodies.Table
	region = region.Grow(maxDeferredRadius)
	if !region.Overlaps(world) {
		return
	}
	region = geom.Box{Min: world.Nearest(region.Min), Max: world.Nearest(region.Max)}
	known := len(d.found)
	d.found = d.grid.Within(d.found, grid.SiteAt(sp.bucket, region.Center(), d.bodies.Space.Up), grid.Metres(region.Half().Len()+rounding))
	inside := slices.DeleteFunc(d.found[known:], func(row entity.Row) bool { return !region.Contains(table.At(row).Position) })
	d.found = d.found[:known+len(inside)]
}

// loadFound gives the vehicles that were found their bodies, and leaves every parked one asleep that was.
func (d *deferred) loadFound(sp *space) {
	if len(d.found) == 0 {
		return
	}
	bs := d.bodies
	d.before = sp.AppendAwake(d.before[:0])
	slices.Sort(d.found)
	for _, row := range slices.Compact(d.found) {
		bs.enter(row, sp)
		if bs.parking.has(row) {
			bs.park([]entity.Row{row})
		}
	}
	d.found = d.found[:0]
	d.awake = sp.AppendAwake(d.awake[:0])
	for _, id := range d.awake { // adding a body wakes its neighbours
		row, _ := bs.Table.Vehicle(id)
		if _, wasAwake := slices.BinarySearch(d.before, id); !wasAwake && bs.byRow[row].role == parked {
			_ = sp.Park(id)
		}
	}
}
