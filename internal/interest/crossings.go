package interest

import (
	"cmp"
	"math"

	"github.com/motorpool/motorpool/internal/grid"
)

// crossings holds the things whose distance to a moved anchor fell to the
// stream-in radius, or rose past the stream-out radius.
type crossings[Slot ~uint32] struct {
	entered, left []Slot
	candidates    []Slot
}

// find searches around one move, with these radii for things that have none of their own.
func (c *crossings[Slot]) find(t *tracker[Slot], from, to at, r radii) {
	c.entered, c.left, c.candidates = c.entered[:0], c.left[:0], c.candidates[:0]
	if to.present && from.near(to.Site, r.in) {
		// After a short move only two thin shells can hold a crossing, so nearly every test fails, and predictably.
		step := grid.Length(math.Sqrt(float64(from.DistSq(to.Point)))) + 1
		for _, item := range t.usual.InShells(to.Site, grid.Shell{Inner: r.in - step, Outer: r.in}, grid.Shell{Inner: r.out, Outer: r.out + step}) {
			c.judge(item, &from, &to, r)
		}
	} else {
		c.gather(t.usual, from, to, r)
	}
	for _, l := range t.layers {
		c.gather(l.grid, from, to, radii{l.reach, l.reach})
	}
	for _, slot := range c.candidates {
		a := &t.anchors[slot]
		c.judge(grid.Item[Slot]{Site: a.Site, Slot: slot}, &from, &to, cmp.Or(a.radii, r))
	}
}

func (c *crossings[Slot]) judge(item grid.Item[Slot], from, to *at, r radii) {
	switch was, is := from.distSq(item.Site), to.distSq(item.Site); {
	case is <= r.in.Squared() && was > r.in.Squared():
		c.entered = append(c.entered, item.Slot)
	case was <= r.out.Squared() && is > r.out.Squared():
		c.left = append(c.left, item.Slot)
	}
}

func (c *crossings[Slot]) gather(g *grid.Grid[Slot], from, to at, r radii) {
	if to.present {
		c.candidates = g.Within(c.candidates, to.Site, r.in)
	}
	if from.present {
		c.candidates = g.Within(c.candidates, from.Site, r.out)
	}
}
