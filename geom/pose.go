package geom

import "math"

// Pose places a body in the world. A body's own frame is always +Z forward,
// +Y up and +X left.
type Pose struct {
	Position Vec // m
	Rotation Quat
}

// ToWorld returns where a point of the body's frame is in the world.
func (p Pose) ToWorld(local Vec) Vec { return p.Position.Add(p.Rotation.Rotate(local)) }

// ToLocal returns where a point of the world is in the body's frame.
func (p Pose) ToLocal(world Vec) Vec { return p.Rotation.Inverse().Rotate(world.Sub(p.Position)) }

// Forward returns the direction that the body faces.
func (p Pose) Forward() Vec { return p.Rotation.Rotate(Vec{Z: 1}) }

// Up says which axis of the world points at the sky.
type Up uint8

// The two kinds of world.
const (
	YUp Up = iota // heading 0 faces +Z
	ZUp           // heading 0 faces +Y
)

// Vec returns the unit vector that points up.
func (u Up) Vec() Vec {
	if u == ZUp {
		return Vec{Z: 1}
	}
	return Vec{Y: 1}
}

// Heading returns the rotation of an upright body, turned by yaw
// counter-clockwise seen from above.
func (u Up) Heading(yaw float64) Quat {
	turn := AxisAngle(u.Vec(), yaw)
	if u == ZUp {
		return turn.Mul(Quat{Y: math.Sqrt2 / 2, Z: math.Sqrt2 / 2})
	}
	return turn
}

// Yaw returns the heading of a rotation, in -π..π. It undoes [Up.Heading].
func (u Up) Yaw(q Quat) float64 {
	forward := q.Rotate(Vec{Z: 1})
	if u == ZUp {
		return Atan2(-forward.X, forward.Y)
	}
	return Atan2(forward.X, forward.Z)
}
