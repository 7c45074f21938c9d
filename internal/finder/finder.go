// Package finder answers which vehicles are near a point. Its index catches up
// only when it is asked, so a world that never asks pays nothing for it.
package finder

import (
	"cmp"
	"slices"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/grid"
	"github.com/motorpool/motorpool/vehicles"
)

const (
	cellSide = 64   // m
	margin   = 0.01 // m, for the grid's rounding
)

// Found is a vehicle and its distance in metres.
type Found struct {
	ID       core.VehicleID
	Distance float64
	Slot     vehicles.Slot
}

// Finder indexes the vehicles of one feed.
type Finder struct {
	feed  *vehicles.Feed
	up    geom.Up
	grid  *grid.Grid[vehicles.Slot]
	rolls rolls
	slots []vehicles.Slot
	found []Found
}

// New returns a finder.
func New(feed *vehicles.Feed, up geom.Up) *Finder {
	return &Finder{feed: feed, up: up, grid: grid.New[vehicles.Slot](grid.Metres(cellSide)), rolls: rolls{byBucket: map[core.Bucket][]vehicles.Slot{}}}
}

// Near returns the vehicles within a radius, nearest first and then by id. The
// result is borrowed until the next call.
func (f *Finder) Near(bucket core.Bucket, position geom.Vec, radius float64) ([]Found, error) {
	const everywhere = 4 * authority.MaxCoordinate
	if err := cmp.Or(authority.CheckPosition("position", position), core.CheckRange("radius", radius, 0, everywhere)); err != nil {
		return nil, err
	}
	f.catchUp()
	f.found = f.found[:0]
	for _, slot := range f.candidates(f.site(bucket, position), radius) {
		vehicle := f.feed.At(slot)
		if distance := vehicle.Position.Dist(position); distance <= radius {
			f.found = append(f.found, Found{vehicle.ID, distance, slot})
		}
	}
	slices.SortFunc(f.found, func(a, b Found) int { return cmp.Or(cmp.Compare(a.Distance, b.Distance), cmp.Compare(a.ID, b.ID)) })
	return f.found, nil
}

// candidates returns the vehicles that the grid finds, or the whole bucket if it has fewer than the search has cells.
func (f *Finder) candidates(centre grid.Site, radius float64) []vehicles.Slot {
	roll, across := f.rolls.byBucket[centre.Bucket], 2*radius/cellSide+1
	if float64(len(roll)) <= across*across {
		return roll
	}
	f.slots = f.grid.Within(f.slots[:0], centre, grid.Metres(radius+2*margin))
	return f.slots
}

func (f *Finder) catchUp() {
	for slot := range f.feed.Watched(vehicles.WatcherQueries) {
		vehicle := f.feed.Live(slot)
		was, listed := f.grid.Site(slot)
		if listed && (vehicle == nil || vehicle.Bucket != was.Bucket) {
			f.rolls.remove(was.Bucket, slot)
			f.grid.Remove(slot)
			listed = false
		}
		if vehicle == nil {
			continue
		}
		if f.grid.Put(slot, f.site(vehicle.Bucket, vehicle.Position)); !listed {
			f.rolls.add(vehicle.Bucket, slot)
		}
	}
}

func (f *Finder) site(bucket core.Bucket, position geom.Vec) grid.Site {
	return grid.Site{Point: grid.PointAt(position, f.up), Bucket: bucket}
}
