package vehicles

import (
	"cmp"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/bounds"
)

// maxRelative bounds a position in another vehicle's frame, in metres on each axis.
const maxRelative = 1000

// Relative is a vehicle's motion in the frame of its carrier or its parent. The zero value is none.
type Relative struct {
	To core.VehicleID
	geom.Pose
	Velocity geom.Vec // m/s; zero if it moves rigidly with the other
	Spin     geom.Vec // rad/s, likewise
}

// Validate refuses values that the protocol cannot carry.
func (r *Relative) Validate() error {
	if r.To == 0 {
		return nil
	}
	return cmp.Or(
		core.CheckVec("relative position", r.Position, maxRelative), bounds.CheckRotation(r.Rotation),
		core.CheckVec("relative velocity", r.Velocity, authority.MaxVelocity), core.CheckVec("relative spin", r.Spin, authority.MaxSpin),
	)
}
