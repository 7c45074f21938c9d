package town

import (
	"github.com/motorpool/motorpool/bench/internal/city"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/vehicles"
)

// In metres, in the truck's frame and in the trailer's.
var (
	hitch   = geom.V(0, 0.5, -2)
	coupler = geom.V(0, 0.5, 6)
)

// Attach gives each driver's vehicle a member: cargo for a fixed joint, and otherwise a trailer whose pose the driver reports.
func (t *Town) Attach(kind physics.JointKind) error {
	owner := t.World.Owner("city")
	for i := range t.Scene.Drivers {
		member, err := owner.Create(vehicles.Definition{Record: "trailer", Bucket: t.Scene.Bucket(i)})
		if err != nil {
			return err
		}
		attachment := vehicles.Attachment{Parent: core.VehicleID(i + 1), Kind: kind, Hitch: core.Some(hitch), Coupler: core.Some(coupler)}
		if err := owner.Attach(member, attachment); err != nil {
			return err
		}
		if kind != physics.FixedJoint {
			t.trailers = append(t.trailers, member)
		}
	}
	return nil
}

// MemberPosition returns where the member that [Town.Attach] gave a truck is.
func (t *Town) MemberPosition(truck *city.Motion) geom.Vec {
	if t.trailers == nil {
		return truck.Pose.ToWorld(hitch.Sub(coupler))
	}
	return trailerPose(truck).Position
}

// trailerPose swings a trailer with the truck's steering and throttle, so that its angle changes on every tick.
func trailerPose(truck *city.Motion) geom.Pose {
	rotation := truck.Pose.Rotation.Mul(geom.YUp.Heading(4 * truck.Steering * truck.Throttle))
	return geom.Pose{Position: truck.Pose.ToWorld(hitch).Sub(rotation.Rotate(coupler)), Rotation: rotation}
}
