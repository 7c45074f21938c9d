// Package grid is a spatial index of points.
//
// Its square cells tile the ground and wrap around a table that grows with the
// number of points, so finding a cell takes no hashing and empty land takes no
// memory. Points from far apart may share a cell; the distance test parts them.
package grid

import (
	"math/bits"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/dense"
)

// Length is a distance in whole steps, so that every comparison is exact.
type Length int64

const stepsPerMetre = 256

// Metres returns the length of so many metres.
func Metres(m float64) Length { return Length(m * stepsPerMetre) }

// Squared is the square of a [Length].
type Squared int64

// Squared returns the length times itself.
func (l Length) Squared() Squared { return Squared(l * l) }

// Point is a position in steps, with the ground's two axes first.
type Point struct{ U, V, Height int32 }

// PointAt returns the point for a position in a world with this way up.
func PointAt(position geom.Vec, up geom.Up) Point {
	x, y, z := int32(Metres(position.X)), int32(Metres(position.Y)), int32(Metres(position.Z))
	if up == geom.ZUp {
		return Point{x, y, z}
	}
	return Point{x, z, y}
}

// DistSq returns the square of the distance to q.
func (p Point) DistSq(q Point) Squared {
	u, v, h := Squared(p.U-q.U), Squared(p.V-q.V), Squared(p.Height-q.Height)
	return u*u + v*v + h*h
}

// Site is a point in a bucket.
type Site struct {
	Point
	Bucket core.Bucket
}

// Near reports whether two sites are in one bucket, and within a radius.
func (s Site) Near(t Site, radius Length) bool {
	return s.Bucket == t.Bucket && s.DistSq(t.Point) <= radius.Squared()
}

// Grid holds at most one site for each slot.
type Grid[Slot ~uint32] struct {
	cellBits uint // log2 of a cell's side in steps
	side     int  // of the table, in cells; a power of two
	cells    [][]item[Slot]
	places   []place // by slot
	count    int
	slab     dense.Slab[item[Slot]]
}

type item[Slot ~uint32] struct {
	Point
	slot Slot
}

type place struct {
	Site
	index int32 // in its cell, plus one; 0 while the slot is absent
}

// New returns an empty grid whose cells suit searches of about this radius.
func New[Slot ~uint32](radius Length) *Grid[Slot] {
	const side = 8
	return &Grid[Slot]{cellBits: uint(max(bits.Len64(uint64(radius))-1, 8)), side: side, cells: make([][]item[Slot], side*side)}
}

// Site returns where a slot is, if it is in the grid.
func (g *Grid[Slot]) Site(slot Slot) (Site, bool) {
	if int(slot) >= len(g.places) {
		return Site{}, false
	}
	p := &g.places[slot]
	return p.Site, p.index != 0
}

// Put adds a slot, or moves it.
func (g *Grid[Slot]) Put(slot Slot, site Site) {
	p := dense.At(&g.places, slot)
	if cell := g.cellOf(site); p.index != 0 && cell == g.cellOf(p.Site) {
		p.Site, (*cell)[p.index-1].Point = site, site.Point
		return
	}
	g.Remove(slot)
	if g.count++; g.count > 2*len(g.cells) {
		g.grow()
	}
	p.Site = site
	g.file(slot)
}

// Remove takes a slot out, if it is in.
func (g *Grid[Slot]) Remove(slot Slot) {
	if _, present := g.Site(slot); !present {
		return
	}
	p := &g.places[slot]
	cell := g.cellOf(p.Site)
	g.places[(*cell)[len(*cell)-1].slot].index = p.index
	*cell = dense.Drop(*cell, int(p.index-1))
	p.index = 0
	g.count--
}

func (g *Grid[Slot]) file(slot Slot) {
	p := &g.places[slot]
	cell := g.cellOf(p.Site)
	*cell = g.slab.Append(*cell, item[Slot]{p.Point, slot})
	p.index = int32(len(*cell))
}

func (g *Grid[Slot]) grow() {
	g.side *= 2
	g.cells = make([][]item[Slot], g.side*g.side)
	for slot := range g.places {
		if g.places[slot].index != 0 {
			g.file(Slot(slot))
		}
	}
}

// bucketShift moves each bucket to its own part of the table, as buckets tend to share coordinates.
func bucketShift(bucket core.Bucket) (u, v int) {
	mixed := uint64(bucket) * 0x9e3779b97f4a7c15
	return int(mixed >> 48), int(mixed >> 32 & 0xffff)
}

func (g *Grid[Slot]) cellOf(site Site) *[]item[Slot] {
	u, v := bucketShift(site.Bucket)
	mask := g.side - 1
	return &g.cells[(v+int(site.V>>g.cellBits))&mask*g.side+(u+int(site.U>>g.cellBits))&mask]
}
