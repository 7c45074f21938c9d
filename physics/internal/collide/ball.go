package collide

import "github.com/motorpool/motorpool/geom"

// Ball is a sphere that drops until it lands.
type Ball struct {
	Center, Up    geom.Vec // it drops against Up
	Radius, Reach float64
	MinFacing     float64 // surfaces whose normal has less along Up are passed by
}

// Land appends, for each block and triangle that the ball would land on, the plane where it does.
func (s *Scene) Land(planes []Plane, ball *Ball) []Plane {
	end := ball.Center.AddScaled(ball.Up, -ball.Reach)
	bounds := geom.Box{Min: ball.Center.Min(end), Max: ball.Center.Max(end)}.Grow(ball.Radius)
	for i := range s.Blocks {
		if block := &s.Blocks[i]; block.Overlaps(bounds) {
			// A ledge with another block on it is part of a wall.
			if plane, ok := ball.land(block.Nearest); ok && (plane.Normal.Abs().At(Dominant(plane.Normal)) == 1 || !s.solidAt(above(plane, ball.Up))) {
				plane.Grip = block.Grip
				planes = append(planes, plane)
			}
		}
	}
	for i := range s.Triangles {
		if t := &s.Triangles[i]; t.Bounds.Overlaps(bounds) {
			if plane, ok := ball.land(t.Nearest); ok && !s.underSheet(t, plane) {
				plane.Grip = t.Grip
				planes = append(planes, plane)
			}
		}
	}
	return planes
}

// above returns a point just over a landing, along the world's axis nearest to up.
func above(landing Plane, up geom.Vec) geom.Vec {
	axis := Dominant(up)
	return landing.Point.AddScaled(unit(axis), skin*up.At(axis))
}

// underSheet reports whether a landing is on an edge that t shares with a triangle that rises beyond it.
func (s *Scene) underSheet(t *Triangle, landing Plane) bool {
	facing := landing.Normal.Dot(t.Normal)
	return facing*facing < 0.999 && s.isSeam(t, landing.Normal)
}

// land finds where the ball meets a convex shape by Newton's method, which never overshoots here.
func (b *Ball) land(nearest func(geom.Vec) geom.Vec) (Plane, bool) {
	dropped := 0.0
	for range 12 {
		center := b.Center.AddScaled(b.Up, -dropped)
		point := nearest(center)
		away := center.Sub(point)
		distance := away.Len()
		if distance < 1e-9 {
			return Plane{}, false
		}
		normal := geom.V(away.X/distance, away.Y/distance, away.Z/distance)
		facing, gap := normal.Dot(b.Up), distance-b.Radius
		if facing < b.MinFacing {
			return Plane{}, false
		}
		if gap < 1e-5 {
			return Plane{Point: point, Normal: normal}, true
		}
		if dropped += gap / facing; dropped > b.Reach {
			break
		}
	}
	return Plane{}, false
}
