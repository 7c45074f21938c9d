// Package broad finds which of many moving boxes overlap a region.
package broad

import (
	"math"

	"github.com/motorpool/motorpool/geom"
)

const (
	levels     = 6
	finestCell = 6    // m; each level's cells are four times as wide as the last's
	widest     = 1.15 // cells, for a box on that level
	sparseness = 8    // buckets per item, so that most lookups find nothing
	none       = -1
)

// Grid files each box under the map cell of its lower corner, on the finest
// level that it fits. A box that stays in its cell costs nothing to move.
type Grid struct {
	Up geom.Up

	items   []item
	buckets []int32 // the first item of each
	counts  [levels]int
}

type item struct {
	box        geom.Box
	cell       cell
	next, prev int32
	filed      bool
}

type cell struct{ x, y, level int32 }

// Box returns an item's box.
func (g *Grid) Box(index int32) geom.Box { return g.items[index].box }

// Put adds an item, or moves it. Indexes should be small and reused.
func (g *Grid) Put(index int32, box geom.Box) {
	for int(index) >= len(g.items) {
		g.items = append(g.items, item{})
	}
	if len(g.buckets) < sparseness*len(g.items) {
		g.grow()
	}
	g.Remove(index)
	g.items[index].box, g.items[index].cell = box, g.cellOf(&box)
	g.link(index)
}

// Slide changes an item's box, and reports whether it has left its cell, in
// which case it must be Put before the next Search. Different items may slide at once.
func (g *Grid) Slide(index int32, low, high geom.Vec) (left bool) {
	it := &g.items[index]
	it.box.Min, it.box.Max = low, high
	return g.cellOf(&it.box) != it.cell
}

// Remove takes an item out.
func (g *Grid) Remove(index int32) {
	it := &g.items[index]
	if !it.filed {
		return
	}
	if it.prev == none {
		*g.bucket(it.cell) = it.next
	} else {
		g.items[it.prev].next = it.next
	}
	if it.next != none {
		g.items[it.next].prev = it.prev
	}
	it.filed = false
	g.counts[it.cell.level]--
}

// Search appends the items that overlap region, in no fixed order.
func (g *Grid) Search(found []int32, region geom.Box) []int32 { return g.search(found, &region) }

// Around is Search for an item's own box, and so finds that item too.
func (g *Grid) Around(found []int32, index int32) []int32 {
	return g.search(found, &g.items[index].box)
}

func (g *Grid) search(found []int32, region *geom.Box) []int32 {
	start := len(found)
	lowX, lowY := g.flat(region.Min)
	highX, highY := g.flat(region.Max)
	for level := range int32(levels) {
		if g.counts[level] == 0 {
			continue
		}
		scale := 1 / float64(int32(finestCell)<<(2*level))
		x0, y0 := math.Floor(float64(lowX*scale)-widest), math.Floor(float64(lowY*scale)-widest)
		x1, y1 := math.Floor(highX*scale), math.Floor(highY*scale)
		if (x1-x0+1)*(y1-y0+1) > float64(len(g.items)) {
			return g.scan(found[:start], region)
		}
		for y := int64(y0); y <= int64(y1); y++ {
			for x := int64(x0); x <= int64(x1); x++ {
				c := cell{int32(x), int32(y), level}
				for i := *g.bucket(c); i != none; i = g.items[i].next {
					if it := &g.items[i]; overlap(&it.box, region) && it.cell == c {
						found = append(found, i)
					}
				}
			}
		}
	}
	return found
}

// overlap is [geom.Box.Overlaps] on sign bits, since in a crowd its branches cannot be predicted.
func overlap(a, b *geom.Box) bool {
	return (math.Float64bits(a.Max.X-b.Min.X)|math.Float64bits(b.Max.X-a.Min.X)|
		math.Float64bits(a.Max.Y-b.Min.Y)|math.Float64bits(b.Max.Y-a.Min.Y)|
		math.Float64bits(a.Max.Z-b.Min.Z)|math.Float64bits(b.Max.Z-a.Min.Z))>>63 == 0
}

func (g *Grid) scan(found []int32, region *geom.Box) []int32 {
	for i := range g.items {
		if it := &g.items[i]; it.filed && overlap(&it.box, region) {
			found = append(found, int32(i))
		}
	}
	return found
}

func (g *Grid) flat(v geom.Vec) (x, y float64) {
	if g.Up == geom.ZUp {
		return v.X, v.Y
	}
	return v.X, v.Z
}

func (g *Grid) cellOf(box *geom.Box) cell {
	x, y := g.flat(box.Min)
	width, depth := g.flat(box.Size())
	level, scale := int32(0), 1.0/finestCell
	for (width*scale > widest || depth*scale > widest) && level < levels-1 {
		level, scale = level+1, scale/4
	}
	return cell{int32(int64(math.Floor(x * scale))), int32(int64(math.Floor(y * scale))), level}
}

// bucket keeps the cells of a row side by side in memory.
func (g *Grid) bucket(c cell) *int32 {
	return &g.buckets[(uint32(c.x)+uint32(c.y+c.level<<20)*0x9E3779B1>>7)&uint32(len(g.buckets)-1)]
}

func (g *Grid) link(index int32) {
	it := &g.items[index]
	first := g.bucket(it.cell)
	it.next, it.prev, it.filed = *first, none, true
	if *first != none {
		g.items[*first].prev = index
	}
	*first = index
	g.counts[it.cell.level]++
}

func (g *Grid) grow() {
	size := 64
	for size < sparseness*len(g.items) {
		size *= 2
	}
	g.buckets, g.counts = make([]int32, size), [levels]int{}
	for i := range g.buckets {
		g.buckets[i] = none
	}
	for i := range g.items {
		if g.items[i].filed {
			g.link(int32(i))
		}
	}
}
