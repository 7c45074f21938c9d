// Package grid is a spatial index of points.
//
// Its cells tile the ground and wrap around a table that grows with the number
// of points, so finding a cell takes no hashing and empty land takes no memory.
// Points from far apart may share a cell; the distance test parts them.
package grid

import (
	"iter"
	"math/bits"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/dense"
)

// narrowing is log2 of how many times a cell is longer along V than along U. Many cells in
// a row cost a search no more than one, so narrow ones only bring it closer to its circle.
const narrowing = 2

// firstRows lets the table span a usual map from the start, so that a small world's searches meet few points from afar.
const firstRows = 32

// Grid holds at most one site for each slot.
type Grid[Slot ~uint32] struct {
	rowBits uint          // log2 of a cell's length along V, in steps
	rows    int           // of the table; a power of two
	strips  []strip[Slot] // row after row
	places  []place       // by slot
	count   int
	slab    dense.Slab[Item[Slot]]
}

// Item is a slot and where it is.
type Item[Slot ~uint32] struct {
	Site
	Slot Slot
}

type place struct {
	Site
	index int32 // in its strip, plus one; 0 while the slot is absent
}

// New returns an empty grid whose cells suit searches of about this radius.
func New[Slot ~uint32](radius Length) *Grid[Slot] {
	g := &Grid[Slot]{rowBits: uint(max(bits.Len64(uint64(radius))-1, 8))}
	g.resize(firstRows)
	return g
}

// Len returns how many slots are in the grid.
func (g *Grid[Slot]) Len() int { return g.count }

// All lists the slots cell by cell, so that most follow one that is near them.
func (g *Grid[Slot]) All() iter.Seq[Slot] {
	return func(yield func(Slot) bool) {
		for i := range g.strips {
			for _, item := range g.strips[i].items {
				if !yield(item.Slot) {
					return
				}
			}
		}
	}
}

// Has reports whether a slot is in the grid.
func (g *Grid[Slot]) Has(slot Slot) bool {
	return int(slot) < len(g.places) && g.places[slot].index != 0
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
	if g.MoveWithinCell(slot, site) {
		return
	}
	g.Remove(slot)
	g.count++
	if g.count > 2*g.rows*g.rows {
		g.resize(2 * g.rows)
	}
	p.Site = site
	g.file(slot)
}

// MoveWithinCell is Put for a slot that has been put before, if it is in the grid and stays in its cell.
// It reports whether that was so. Calls for different slots may run at once.
func (g *Grid[Slot]) MoveWithinCell(slot Slot, site Site) bool {
	p, at := &g.places[slot], g.cellOf(site)
	if p.index == 0 || at != g.cellOf(p.Site) {
		return false
	}
	p.Site = site
	g.strips[at/stripCells].items[p.index-1].Site = site
	return true
}

// Remove takes a slot out, if it is in.
func (g *Grid[Slot]) Remove(slot Slot) {
	if site, present := g.Site(slot); present {
		at := g.cellOf(site)
		g.strips[at/stripCells].remove(at%stripCells, slot, g.places)
		g.count--
	}
}

func (g *Grid[Slot]) file(slot Slot) {
	item := Item[Slot]{g.places[slot].Site, slot}
	at := g.cellOf(item.Site)
	s := &g.strips[at/stripCells]
	s.items = g.slab.Append(s.items, item)
	s.settleLast(at%stripCells, g.places)
}

func (g *Grid[Slot]) resize(rows int) {
	g.rows, g.strips = rows, make([]strip[Slot], rows*rows<<narrowing/stripCells)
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

// cell returns the number of the table's cell that stands for a row and a column.
func (g *Grid[Slot]) cell(row, column int) uint {
	columns := g.rows << narrowing
	return uint(row&(g.rows-1)*columns + column&(columns-1))
}

func (g *Grid[Slot]) cellOf(site Site) uint {
	u, v := bucketShift(site.Bucket)
	return g.cell(v+int(site.V>>g.rowBits), u+int(site.U>>(g.rowBits-narrowing)))
}
