package trace

import (
	"math"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/dense"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/grid"
	"github.com/motorpool/motorpool/internal/hitbox"
)

// The first layer of an index holds what is up to so many metres in extent, and each next one four times that.
const (
	firstExtent = 8
	layers      = 6
)

// slack, in metres, makes up for rounding.
const slack = 0.1

// index finds the entities near a line. Each has an extent: the distance from its position within which it matters.
type index struct {
	up      geom.Up
	grids   [layers]*grid.Grid[entity.Row] // nil until used
	largest [layers]float64                // extent that each has held
	entries []indexEntry                   // by row
	found   []entity.Row
}

type indexEntry struct {
	position geom.Vec
	extent   float32
	layer    uint8
}

func extentOfLayer(layer uint8) float64 { return float64(int(firstExtent) << (2 * layer)) }

func (x *index) put(e *entity.Entity, extent float64) {
	var layer uint8
	for layer < layers-1 && extent > extentOfLayer(layer) {
		layer++
	}
	entry := dense.At(&x.entries, e.Row)
	if entry.layer != layer {
		x.remove(e.Row)
	}
	if x.grids[layer] == nil {
		x.grids[layer] = grid.New[entity.Row](grid.Metres(2 * extentOfLayer(layer)))
	}
	x.largest[layer] = max(x.largest[layer], extent)
	*entry = indexEntry{e.Position, float32(extent), layer}
	x.grids[layer].Put(e.Row, grid.SiteAt(e.Bucket, e.Position, x.up))
}

func (x *index) remove(row entity.Row) {
	if g := x.grids[dense.At(&x.entries, row).layer]; g != nil {
		g.Remove(row)
	}
}

// along visits each entity of a bucket whose extent a trace reaches, once. A visit may shorten the trace.
func (x *index) along(bucket core.Bucket, t *hitbox.Trace, visit func(entity.Row)) {
	for layer, g := range x.grids {
		if g == nil || g.Len() == 0 {
			continue
		}
		c := &t.Cast
		margin := x.largest[layer] + c.Radius
		leg := min(4*(extentOfLayer(uint8(layer))+c.Radius), c.Reach+2*margin+slack)
		radius := grid.Metres(math.Sqrt(float64(leg*leg/4)+float64(margin*margin)) + slack)
		for from := -margin; from < c.Reach+margin; from += leg {
			x.found = g.Within(x.found[:0], grid.SiteAt(bucket, c.Origin.AddScaled(c.Direction, from+leg/2), x.up), radius)
			for _, row := range x.found {
				entry := &x.entries[row]
				along := entry.position.Sub(c.Origin).Dot(c.Direction)
				if along >= from && along < from+leg && t.Clearance(entry.position) <= float64(entry.extent) {
					visit(row)
				}
			}
		}
	}
}
