package bind

import (
	"math"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/host/internal/arg"
	"github.com/motorpool/motorpool/host/internal/lua"
)

// In a script, a vehicle's frame has x to the right, y ahead and z up, as in FiveM.
// In the library it has x to the left, y up and z ahead.

// swapFrame turns either into the other.
func swapFrame(v geom.Vec) geom.Vec { return geom.V(0-v.X, v.Z, v.Y) } // 0-x is never -0

func swapRotation(q geom.Quat) geom.Quat { return geom.Quat{X: -q.X, Y: q.Z, Z: q.Y, W: q.W} }

// offsetOf reads a vector in a vehicle's frame.
func offsetOf(v arg.Value) geom.Vec { return swapFrame(v.Vec()) }

func vectorTable(v geom.Vec) *lua.Table { return AddPosition(new(lua.Table), v) }

// angleSteps are the steps in a degree that angles are rounded to, so that 90 reads back as 90.
const angleSteps = 1e9

func degrees(radians float64) float64 {
	return math.Round(radians*180/math.Pi*angleSteps)/angleSteps + 0 // adding 0 turns -0 into 0
}

// headingDegrees is in 0..360.
func headingDegrees(radians float64) float64 {
	return math.Mod(math.Round(radians*180/math.Pi*angleSteps)+360*angleSteps, 360*angleSteps) / angleSteps
}

// radiansOf reads degrees that are limited to a range, and so must not be wrapped.
func radiansOf(v arg.Value) float64 { return v.Number() / 180 * math.Pi }

// rotationOf reads {x, y, z} in a vehicle's frame: degrees of pitch, roll and yaw. Yaw turns first, and roll last.
func rotationOf(v arg.Value) geom.Quat {
	angles := v.Vec().Scale(math.Pi / 180)
	yaw, pitch, roll := geom.AxisAngle(geom.Vec{Z: 1}, angles.Z), geom.AxisAngle(geom.Vec{X: 1}, angles.X), geom.AxisAngle(geom.Vec{Y: 1}, angles.Y)
	return swapRotation(yaw.Mul(pitch).Mul(roll))
}

// rotationTable undoes rotationOf.
func rotationTable(rotation geom.Quat) *lua.Table {
	q := swapRotation(rotation)
	right, ahead, up := q.Rotate(geom.Vec{X: 1}), q.Rotate(geom.Vec{Y: 1}), q.Rotate(geom.Vec{Z: 1})
	level := math.Hypot(ahead.X, ahead.Y)
	roll, yaw := math.Atan2(-right.Z, up.Z), math.Atan2(-ahead.X, ahead.Y)
	if level < 1e-8 { // it points straight up or down, so roll and yaw are one angle
		roll, yaw = 0, math.Atan2(right.Y, right.X)
	}
	return vectorTable(geom.V(degrees(math.Atan2(ahead.Z, level)), degrees(roll), degrees(yaw)))
}
