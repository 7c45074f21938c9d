package interest

import (
	"math"

	"github.com/motorpool/motorpool/internal/grid"
)

// crossings holds the things whose distance to a moved anchor fell to the
// stream-in radius, or rose past the stream-out radius.
type crossings[Slot ~uint32] struct {
	entered, left []Slot
	candidates    []Slot
}

// find searches a grid around one move. After a short one only two thin
// shells can hold a crossing, so nearly every test fails, and predictably.
func (c *crossings[Slot]) find(g *grid.Grid[Slot], from, to at, x *ranges) {
	c.entered, c.left, c.candidates = c.entered[:0], c.left[:0], c.candidates[:0]
	if to.present && from.near(to.Site, x.in) {
		step := grid.Length(math.Sqrt(float64(from.DistSq(to.Point)))) + 1
		c.candidates = g.InShells(c.candidates, to.Site, grid.Shell{Inner: x.in - step, Outer: x.in}, grid.Shell{Inner: x.out, Outer: x.out + step})
	} else {
		if to.present {
			c.candidates = g.Within(c.candidates, to.Site, x.in)
		}
		if from.present {
			c.candidates = g.Within(c.candidates, from.Site, x.out)
		}
	}
	for _, slot := range c.candidates {
		switch site, _ := g.Site(slot); {
		case to.near(site, x.in) && !from.near(site, x.in):
			c.entered = append(c.entered, slot)
		case from.near(site, x.out) && !to.near(site, x.out):
			c.left = append(c.left, slot)
		}
	}
}
