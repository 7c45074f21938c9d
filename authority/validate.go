package authority

import (
	"cmp"
	"math"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
)

// CheckPosition refuses a point that is not in the world, and names the field.
func CheckPosition(field string, position geom.Vec) error {
	return core.CheckVec(field, position, MaxCoordinate)
}

// CheckRotation refuses a quaternion whose length is not within 1% of 1.
func CheckRotation(q geom.Quat) error {
	squared := q.Dot(q)
	switch {
	case squared >= 0.99*0.99 && squared <= 1.01*1.01:
		return nil
	case !geom.V(q.X, q.Y, q.Z).Finite() || math.IsNaN(q.W) || math.IsInf(q.W, 0):
		return core.ErrNotFinite.Because("rotation is %v", q)
	}
	return core.ErrBadRotation.Because("rotation has length %.4g, and must have length 1", math.Sqrt(squared))
}

// Validate refuses motion with a value that is not finite, or beyond its bound.
func (m *Motion) Validate() error {
	return cmp.Or(
		CheckPosition("position", m.Position),
		CheckRotation(m.Rotation),
		core.CheckVec("velocity", m.Velocity, MaxVelocity),
		core.CheckVec("spin", m.Spin, MaxSpin),
		m.Drivetrain.validate(),
	)
}

func (d *Drivetrain) validate() error {
	var err error
	check := func(field string, value, low, high float64) {
		if !(value >= low && value <= high) && err == nil {
			err = core.CheckRange(field, value, low, high)
		}
	}
	check("steering", d.Steering, -1, 1)
	check("throttle", d.Throttle, 0, 1)
	check("brake", d.Brake, 0, 1)
	check("rpm", d.RPM, 0, MaxRPM)
	check("maximum rpm", d.MaxRPM, 0, MaxRPM)
	check("speed", d.Speed, -MaxVelocity, MaxVelocity)
	check("wheel phase", d.WheelPhase, -1e15, 1e15)
	check("longitudinal load", d.LongitudinalLoad, -MaxLoad, MaxLoad)
	check("lateral load", d.LateralLoad, -MaxLoad, MaxLoad)
	check("gear", float64(d.Gear), -MaxGear, MaxGear)
	return err
}

// Confine returns the point of the world that is nearest to a finite position.
func Confine(position geom.Vec) geom.Vec {
	confine := func(x float64) float64 { return min(max(x, -MaxCoordinate), MaxCoordinate) }
	return geom.V(confine(position.X), confine(position.Y), confine(position.Z))
}
