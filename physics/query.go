package physics

import (
	"cmp"
	"math"
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/internal/collide"
)

// Hit is a place on a vehicle's hull that a query found. The zero value is no hit.
type Hit struct {
	Vehicle  core.VehicleID
	Point    geom.Vec // m, in the world
	Local    geom.Vec // m, in the grid frame
	Normal   geom.Vec // in the world, out of the hull; only for a ray
	Distance float64  // m from the ray's origin, or from the box's centre
	Block    [3]int   // the [Block.At] there, if OnBlock
	OnBlock  bool     // false on one of [Body.Boxes]
}

// Ray is a line to look along.
type Ray struct {
	Origin    geom.Vec
	Direction geom.Vec       // of any length but 0
	Reach     float64        // m, at most 100 km
	Ignore    core.VehicleID // such as the shooter's own
}

// rayLeg is the length, in metres, of the pieces in which a ray searches the grid.
const rayLeg = 32

// CastRay returns the first hull along a ray. It sees through terrain, which is the host's to know.
func (s *Space) CastRay(ray Ray) (Hit, error) {
	err := cmp.Or(
		core.CheckVec("origin", ray.Origin, MaxCoordinate), core.CheckVec("direction", ray.Direction, MaxCoordinate),
		core.CheckRange("the length of direction", ray.Direction.Len(), 1e-100, math.MaxFloat64), core.CheckRange("reach", ray.Reach, 0, 1e5),
	)
	if err != nil {
		return Hit{}, err
	}
	ray.Direction = ray.Direction.Unit()
	var nearest Hit
	var room [32]int32
	for from := 0.0; from <= ray.Reach; from += rayLeg {
		start, end := ray.Origin.AddScaled(ray.Direction, from), ray.Origin.AddScaled(ray.Direction, min(from+rayLeg, ray.Reach))
		for _, slot := range s.grid.Search(room[:0], geom.Box{Min: start.Min(end), Max: start.Max(end)}) {
			if hit := s.bodies[slot].castRay(&ray); hit.Vehicle != 0 && (nearest.Vehicle == 0 || nearer(hit, nearest) < 0) {
				nearest, ray.Reach = hit, hit.Distance
			}
		}
	}
	return nearest, nil
}

func nearer(a, b Hit) int {
	return cmp.Or(cmp.Compare(a.Distance, b.Distance), cmp.Compare(a.Vehicle, b.Vehicle))
}

func (b *body) castRay(ray *Ray) (hit Hit) {
	hull, reach := &b.model.hull, ray.Reach
	origin, direction := b.axes.Unapply(ray.Origin.Sub(b.pose.Position)), b.axes.Unapply(ray.Direction)
	if _, _, near := collide.Ray(hull.bounds, origin, direction, reach); !near || b.id == ray.Ignore {
		return Hit{}
	}
	end := origin.AddScaled(direction, reach)
	parts := hull.tree.Search(geom.Box{Min: origin.Min(end), Max: origin.Max(end)})
	for i := parts.Next(); i >= 0; i = parts.Next() {
		if distance, normal, ok := collide.Ray(hull.boxes[i], origin, direction, reach); ok {
			hit, reach = b.hit(i, origin.AddScaled(direction, distance), distance), distance
			hit.Normal = b.axes.Apply(normal)
		}
	}
	return hit
}

// hit describes a point on one of the hull's boxes.
func (b *body) hit(part int, local geom.Vec, distance float64) Hit {
	hull := &b.model.hull
	hit := Hit{Vehicle: b.id, Point: b.toWorld(local), Local: local, Distance: distance, OnBlock: part < hull.fromBlocks}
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
		if hit := s.bodies[slot].overlap(region); hit.Vehicle != 0 {
			hits = append(hits, hit)
		}
	}
	slices.SortFunc(hits[start:], nearer)
	return hits, nil
}

func (b *body) overlap(region geom.Box) (hit Hit) {
	hull, world := &b.model.hull, geom.Diagonal(geom.V(1, 1, 1))
	asked := collide.Box{Center: region.Center(), Half: region.Half(), Axes: &world}
	center := b.axes.Unapply(asked.Center.Sub(b.pose.Position))
	parts := hull.tree.Search(b.localBounds(region))
	for i := parts.Next(); i >= 0; i = parts.Next() {
		part, point := extentOf(hull.boxes[i]), hull.boxes[i].Nearest(center)
		if box := b.box(&part); (hit.Vehicle == 0 || point.Dist(center) < hit.Distance) && box.Overlaps(&asked) {
			hit = b.hit(i, point, point.Dist(center))
		}
	}
	return hit
}
