package grid

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
)

// Length is a distance in whole steps, so that every comparison is exact.
type Length int64

const stepsPerMetre = 256

// Metres returns the length of so many metres.
func Metres(m float64) Length { return Length(m * stepsPerMetre) }

// Squared is the square of a [Length].
type Squared int64

// Squared returns the length times itself.
func (l Length) Squared() Squared { return Squared(l * l) }

// Point is a position in steps, with the ground's two axes first.
type Point struct{ U, V, Height int32 }

// PointAt returns the point for a position in a world with this way up.
func PointAt(position geom.Vec, up geom.Up) Point {
	x, y, z := int32(Metres(position.X)), int32(Metres(position.Y)), int32(Metres(position.Z))
	if up == geom.ZUp {
		return Point{x, y, z}
	}
	return Point{x, z, y}
}

// DistSq returns the square of the distance to q.
func (p Point) DistSq(q Point) Squared {
	u, v, h := Squared(p.U-q.U), Squared(p.V-q.V), Squared(p.Height-q.Height)
	return u*u + v*v + h*h
}

// Site is a point in a bucket.
type Site struct {
	Point
	Bucket core.Bucket
}

// Near reports whether two sites are in one bucket, and within a radius.
func (s Site) Near(t Site, radius Length) bool {
	return s.Bucket == t.Bucket && s.DistSq(t.Point) <= radius.Squared()
}
