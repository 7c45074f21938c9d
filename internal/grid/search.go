package grid

import "math"

// Shell is the space between two distances from a centre, both included.
type Shell struct{ Inner, Outer Length }

// Ball returns the shell that holds everything within a radius.
func Ball(radius Length) Shell { return Shell{0, radius} }

// span is a shell as a range of squared distances, which one unsigned comparison tests.
type span struct {
	from  Squared
	width uint64
}

func (s Shell) span() span {
	from := max(s.Inner, 0).Squared()
	return span{from, uint64(s.Outer.Squared() - from)}
}

// Within appends the slots that lie in the centre's bucket, within a radius.
func (g *Grid[Slot]) Within(found []Slot, centre Site, radius Length) []Slot {
	for _, item := range g.InShells(centre, Ball(radius), Ball(radius)) {
		found = append(found, item.Slot)
	}
	return found
}

// query is one search's test.
type query struct {
	centre    Site
	near, far span
}

// InShells returns the items of the centre's bucket that lie in either of two shells, of
// which the second reaches the farther. The result is borrowed until the next search.
func (g *Grid[Slot]) InShells(centre Site, near, far Shell) []Item[Slot] {
	g.found = g.found[:0]
	q := query{centre, near.span(), far.span()}
	shiftU, shiftV := bucketShift(centre.Bucket)
	u, v, reach := Length(centre.U), Length(centre.V), far.Outer
	rowBits, columnBits := g.rowBits&63, (g.rowBits-narrowing)&63
	firstRow, lastRow := int((v-reach)>>rowBits), int((v+reach)>>rowBits)
	wraps := lastRow-firstRow >= g.rows // one row of the table then stands for several, and none can be trimmed
	for row := firstRow; row <= min(lastRow, firstRow+g.rows-1); row++ {
		half := reach
		if gap := max(Length(row)<<rowBits-v, v-Length(row+1)<<rowBits, 0); !wraps {
			half = Length(math.Sqrt(float64(reach*reach-gap*gap))) + 1
		}
		first := int((u-half)>>columnBits) + shiftU
		g.siftRow(row+shiftV, first, min(int((u+half)>>columnBits)+shiftU+1, first+g.rows<<narrowing), &q)
	}
	return g.found
}

// siftRow tests the items of a row from one column up to another.
func (g *Grid[Slot]) siftRow(row, column, end int, q *query) {
	for column < end {
		at := g.cell(row, column)
		s, from := &g.strips[at/stripCells], at%stripCells
		to := min(from+uint(end-column), stripCells)
		for items := nextHit(s.items[s.starts[from]:s.starts[to]], q); len(items) > 0; items = nextHit(items[1:], q) {
			if items[0].Bucket == q.centre.Bucket {
				g.found = append(g.found, items[0])
			}
		}
		column += int(to - from)
	}
}

// nextHit returns the items from the first that lies in a shell. It is the hot loop
// of streaming, and stands alone so that all it needs stays in registers.
//
//go:noinline
func nextHit[Slot ~uint32](items []Item[Slot], q *query) []Item[Slot] {
	for i := range items {
		if d := items[i].DistSq(q.centre.Point); uint64(d-q.near.from) <= q.near.width || uint64(d-q.far.from) <= q.far.width {
			return items[i:]
		}
	}
	return nil
}
