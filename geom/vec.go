// Package geom holds vectors, rotations and poses.
//
// Every result has the same bits on every CPU. Go may fuse x*y + z into one
// instruction that rounds differently, so each product here is wrapped in
// float64(…), which forbids that, and the trigonometry is the package's own.
//
// Space is right-handed, lengths are metres and angles are radians.
package geom

import "math"

// Vec is a point or a direction.
type Vec struct{ X, Y, Z float64 }

// V returns the vector (x, y, z).
func V(x, y, z float64) Vec { return Vec{x, y, z} }

// Add returns v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }

// Sub returns v - w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }

// Scale returns v multiplied by s.
func (v Vec) Scale(s float64) Vec { return Vec{float64(v.X * s), float64(v.Y * s), float64(v.Z * s)} }

// AddScaled returns v + w × s.
func (v Vec) AddScaled(w Vec, s float64) Vec {
	return Vec{v.X + float64(w.X*s), v.Y + float64(w.Y*s), v.Z + float64(w.Z*s)}
}

// Neg returns -v.
func (v Vec) Neg() Vec { return Vec{-v.X, -v.Y, -v.Z} }

// Abs returns v with no negative component.
func (v Vec) Abs() Vec { return Vec{math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z)} }

// Min returns the lesser of each component.
func (v Vec) Min(w Vec) Vec { return Vec{min(v.X, w.X), min(v.Y, w.Y), min(v.Z, w.Z)} }

// Max returns the greater of each component.
func (v Vec) Max(w Vec) Vec { return Vec{max(v.X, w.X), max(v.Y, w.Y), max(v.Z, w.Z)} }

// At returns X for axis 0, Y for axis 1 and otherwise Z.
func (v Vec) At(axis int) float64 {
	switch axis {
	case 0:
		return v.X
	case 1:
		return v.Y
	}
	return v.Z
}

// Dot returns the dot product.
func (v Vec) Dot(w Vec) float64 { return float64(v.X*w.X) + float64(v.Y*w.Y) + float64(v.Z*w.Z) }

// Cross returns the cross product v × w.
func (v Vec) Cross(w Vec) Vec {
	return Vec{
		float64(v.Y*w.Z) - float64(v.Z*w.Y),
		float64(v.Z*w.X) - float64(v.X*w.Z),
		float64(v.X*w.Y) - float64(v.Y*w.X),
	}
}

// Len returns the length.
func (v Vec) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Dist returns the distance to w.
func (v Vec) Dist(w Vec) float64 { return math.Sqrt(v.DistSq(w)) }

// DistSq returns the square of the distance to w.
func (v Vec) DistSq(w Vec) float64 {
	d := v.Sub(w)
	return d.Dot(d)
}

// Unit returns v at length 1. The zero vector stays zero.
func (v Vec) Unit() Vec {
	length := v.Len()
	if length == 0 {
		return Vec{}
	}
	return v.Scale(1 / length)
}

// Lerp returns the point a share t of the way from v to w.
func (v Vec) Lerp(w Vec, t float64) Vec { return v.Add(w.Sub(v).Scale(t)) }

// Finite reports whether no component is NaN or infinite.
func (v Vec) Finite() bool { return v.Within(math.MaxFloat64) }

// Within reports whether every component lies in -bound..bound. NaN does not.
func (v Vec) Within(bound float64) bool {
	return math.Abs(v.X) <= bound && math.Abs(v.Y) <= bound && math.Abs(v.Z) <= bound
}
