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
	return g.InShells(found, centre, Ball(radius), Ball(radius))
}

// InShells appends the slots of the centre's bucket that lie in either of two
// shells, of which the second reaches the farther.
func (g *Grid[Slot]) InShells(found []Slot, centre Site, near, far Shell) []Slot {
	start := len(found)
	a, b := near.span(), far.span()
	shiftU, shiftV := bucketShift(centre.Bucket)
	u, v, reach, mask := Length(centre.U), Length(centre.V), far.Outer, g.side-1
	firstRow, lastRow := int((v-reach)>>g.cellBits), int((v+reach)>>g.cellBits)
	wraps := lastRow-firstRow > mask // one row of the table then stands for several, and none can be trimmed
	for row := firstRow; row <= min(lastRow, firstRow+mask); row++ {
		half := reach
		if gap := max(Length(row)<<g.cellBits-v, v-Length(row+1)<<g.cellBits, 0); !wraps {
			half = Length(math.Sqrt(float64(reach*reach-gap*gap))) + 1
		}
		cells := g.cells[(row+shiftV)&mask*g.side:][:g.side]
		first := int((u - half) >> g.cellBits)
		for column, last := first, min(int((u+half)>>g.cellBits), first+mask); column <= last; column++ {
			found = sift(found, cells[(column+shiftU)&mask], centre.Point, a, b)
		}
	}
	kept := found[:start]
	for _, slot := range found[start:] {
		if g.places[slot].Bucket == centre.Bucket {
			kept = append(kept, slot)
		}
	}
	return kept
}

// sift is the hot loop of streaming.
func sift[Slot ~uint32](found []Slot, cell []item[Slot], centre Point, a, b span) []Slot {
	for i := range cell {
		if d := cell[i].DistSq(centre); uint64(d-a.from) <= a.width || uint64(d-b.from) <= b.width {
			found = append(found, cell[i].slot)
		}
	}
	return found
}
