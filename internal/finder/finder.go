// Package finder answers which vehicles are near a point. Its index catches up
// only when it is asked, so a world that never asks pays nothing for it.
package finder

import (
	"cmp"
	"slices"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/bounds"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/grid"
)

const (
	cellSide = 64   // m
	margin   = 0.01 // m, for the grid's rounding
)

// Found is a vehicle and its distance in metres.
type Found struct {
	ID       core.VehicleID
	Distance float64
	Row      entity.Row
}

// Finder indexes the vehicles of one table.
type Finder struct {
	table   *entity.Table
	cursor  *entity.Cursor
	up      geom.Up
	grid    *grid.Grid[entity.Row]
	members members
	rows    []entity.Row
	found   []Found
}

// New returns a finder.
func New(table *entity.Table, up geom.Up) *Finder {
	return &Finder{
		table: table, cursor: table.Follow(entity.Created | entity.Removed | entity.Moved | entity.Placed | entity.Attached | entity.Bucket), up: up,
		grid: grid.New[entity.Row](grid.Metres(cellSide)), members: members{byBucket: map[core.Bucket][]entity.Row{}},
	}
}

// Near returns the vehicles within a radius, nearest first and then by id. The
// result is borrowed until the next call.
func (f *Finder) Near(bucket core.Bucket, position geom.Vec, radius float64) ([]Found, error) {
	const everywhere = 4 * authority.MaxCoordinate
	if err := cmp.Or(bounds.CheckPosition("position", position), core.CheckRange("radius", radius, 0, everywhere)); err != nil {
		return nil, err
	}
	f.catchUp()
	f.found = f.found[:0]
	for _, row := range f.candidates(grid.SiteAt(bucket, position, f.up), radius) {
		if distance := f.table.Locate(row).Position.Dist(position); distance <= radius {
			f.found = append(f.found, Found{f.table.At(row).VehicleID(), distance, row})
		}
	}
	slices.SortFunc(f.found, func(a, b Found) int { return cmp.Or(cmp.Compare(a.Distance, b.Distance), cmp.Compare(a.ID, b.ID)) })
	return f.found, nil
}

// InBucket returns the vehicles of a bucket, in order.
func (f *Finder) InBucket(bucket core.Bucket) []core.VehicleID {
	f.catchUp()
	rows := f.members.byBucket[bucket]
	ids := make([]core.VehicleID, len(rows))
	for i, row := range rows {
		ids[i] = f.table.At(row).VehicleID()
	}
	slices.Sort(ids)
	return ids
}

// candidates returns the vehicles that the grid finds, or the whole bucket if it has fewer than the search has cells.
func (f *Finder) candidates(centre grid.Site, radius float64) []entity.Row {
	list := f.members.byBucket[centre.Bucket]
	across := 2*radius/cellSide + 1
	if float64(len(list)) <= across*across {
		return list
	}
	f.rows = f.grid.Within(f.rows[:0], centre, grid.Metres(radius+2*margin))
	return f.rows
}

func (f *Finder) catchUp() {
	for row := range f.cursor.Read() {
		f.update(row)
	}
}

// update also takes the members under a vehicle, as its moves are not logged for them.
func (f *Finder) update(row entity.Row) {
	vehicle := f.table.At(row)
	exists := vehicle.Kind == entity.Vehicle && !vehicle.Removed
	was, listed := f.grid.Site(row)
	if listed && (!exists || vehicle.Bucket != was.Bucket) {
		f.members.remove(was.Bucket, row)
		f.grid.Remove(row)
		listed = false
	}
	if !exists {
		return
	}
	f.grid.Put(row, grid.SiteAt(vehicle.Bucket, f.table.Locate(row).Position, f.up))
	if !listed {
		f.members.add(vehicle.Bucket, row)
	}
	for _, child := range f.table.Children(row) {
		if f.table.At(child).Kind == entity.Vehicle {
			f.update(child)
		}
	}
}
