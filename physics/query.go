package physics

import (
	"cmp"
	"math"
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/internal/collide"
)

// Hit is a place on a vehicle's hull, or on the terrain, that a query found. The zero value is no hit.
type Hit struct {
	Vehicle  core.VehicleID // 0 on terrain
	Point    geom.Vec       // m, in the world
	Local    geom.Vec       // m, in the vehicle's grid frame
	Normal   geom.Vec       // in the world, out of what was hit; only for a cast
	Distance float64        // m that a cast went, or from the box's centre
	Block    [3]int         // the [Block.At] there, if OnBlock
	OnBlock  bool           // false on one of [Body.Boxes]

	Terrain bool
	Surface SurfaceID // the terrain's
	Unknown bool      // the cast stopped a little short of terrain that is not loaded
}

// Found reports whether anything was hit.
func (h Hit) Found() bool { return h.Vehicle != 0 || h.Terrain }

func nearer(a, b Hit) int {
	return cmp.Or(cmp.Compare(a.Distance, b.Distance), cmp.Compare(a.Vehicle, b.Vehicle))
}

// hit describes a point on one of the hull's boxes.
func (b *shape) hit(part int, local geom.Vec, distance float64) Hit {
	hull := &b.model.hull
	hit := Hit{Vehicle: b.id, Point: b.pose.Position.Add(b.axes.Apply(local)), Local: local, Distance: distance, OnBlock: part < hull.fromBlocks}
	if hit.OnBlock {
		size := b.model.definition.Body.BlockSize.Or(1)
		inside := hull.boxes[part].Grow(-size / 2).Nearest(local)
		for axis := range hit.Block {
			hit.Block[axis] = int(math.Floor(inside.At(axis) / size))
		}
	}
	return hit
}

// AppendOverlaps appends a hit for each vehicle whose hull overlaps a box of
// the world, nearest first. Each is at the point nearest the box's centre.
func (s *Space) AppendOverlaps(hits []Hit, region geom.Box) ([]Hit, error) {
	if err := checkRegion(region); err != nil {
		return hits, err
	}
	start := len(hits)
	var room [32]int32
	for _, slot := range s.grid.Search(room[:0], region) {
		for shape := range s.bodies[slot].shapes {
			if hit := shape.overlap(region); hit.Vehicle != 0 {
				hits = append(hits, hit)
			}
		}
	}
	slices.SortFunc(hits[start:], nearer)
	return hits, nil
}

func (b *shape) overlap(region geom.Box) (hit Hit) {
	hull, world := &b.model.hull, geom.Diagonal(geom.V(1, 1, 1))
	asked := collide.Box{Center: region.Center(), Half: region.Half(), Axes: &world}
	center := b.axes.Unapply(asked.Center.Sub(b.pose.Position))
	parts := hull.tree.Search(boundsInGrid(region, b.pose.Position, &b.axes))
	for i := parts.Next(); i >= 0; i = parts.Next() {
		part, point := extentOf(hull.boxes[i]), hull.boxes[i].Nearest(center)
		box := collide.Box{Center: b.pose.Position.Add(b.axes.Apply(part.center)), Half: part.half, Axes: &b.axes}
		if (hit.Vehicle == 0 || point.Dist(center) < hit.Distance) && box.Overlaps(&asked) {
			hit = b.hit(i, point, point.Dist(center))
		}
	}
	return hit
}
