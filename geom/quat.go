package geom

import "math"

// Quat is a rotation, as a unit quaternion. The zero value is not one: start
// from [Identity], [AxisAngle] or [Up.Heading].
type Quat struct{ X, Y, Z, W float64 }

// Identity returns the rotation that turns nothing.
func Identity() Quat { return Quat{W: 1} }

// AxisAngle returns a turn about a unit axis, counter-clockwise seen from its tip.
func AxisAngle(axis Vec, angle float64) Quat {
	sin, cos := Sincos(angle / 2)
	v := axis.Scale(sin)
	return Quat{v.X, v.Y, v.Z, cos}
}

// Turn returns the rotation about v by an angle of v's length. It undoes [Quat.Vector].
func Turn(v Vec) Quat { return AxisAngle(v.Unit(), v.Len()) }

// Vector returns the rotation's axis times its angle, the short way round.
func (q Quat) Vector() Vec {
	v := Vec{q.X, q.Y, q.Z}
	angle := 2 * Atan2(v.Len(), math.Abs(q.W))
	return v.Unit().Scale(math.Copysign(angle, q.W))
}

// Mul returns the rotation that applies r and then q.
func (q Quat) Mul(r Quat) Quat {
	return Quat{
		float64(q.W*r.X) + float64(q.X*r.W) + float64(q.Y*r.Z) - float64(q.Z*r.Y),
		float64(q.W*r.Y) - float64(q.X*r.Z) + float64(q.Y*r.W) + float64(q.Z*r.X),
		float64(q.W*r.Z) + float64(q.X*r.Y) - float64(q.Y*r.X) + float64(q.Z*r.W),
		float64(q.W*r.W) - float64(q.X*r.X) - float64(q.Y*r.Y) - float64(q.Z*r.Z),
	}
}

// Inverse returns the opposite rotation.
func (q Quat) Inverse() Quat { return Quat{-q.X, -q.Y, -q.Z, q.W} }

// Rotate returns v turned by q.
func (q Quat) Rotate(v Vec) Vec {
	axis := Vec{q.X, q.Y, q.Z}
	t := axis.Cross(v).Scale(2)
	return v.Add(t.Scale(q.W)).Add(axis.Cross(t))
}

// Dot returns the four-dimensional dot product.
func (q Quat) Dot(r Quat) float64 {
	return float64(q.X*r.X) + float64(q.Y*r.Y) + float64(q.Z*r.Z) + float64(q.W*r.W)
}

// Unit returns q at length 1. The zero value gives the identity.
func (q Quat) Unit() Quat {
	length := math.Sqrt(q.Dot(q))
	if length == 0 {
		return Identity()
	}
	s := 1 / length
	return Quat{float64(q.X * s), float64(q.Y * s), float64(q.Z * s), float64(q.W * s)}
}

// AngleTo returns the angle of the shortest turn from q to r, in 0..π.
func (q Quat) AngleTo(r Quat) float64 { return r.Mul(q.Inverse()).Vector().Len() }

// Slerp returns the rotation a share t of the way along the shortest arc from q to r.
func (q Quat) Slerp(r Quat, t float64) Quat {
	return Turn(r.Mul(q.Inverse()).Vector().Scale(t)).Mul(q)
}
