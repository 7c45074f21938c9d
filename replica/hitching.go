package replica

import (
	"slices"
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// Hitch asks to hitch a vehicle to the assembly that the local player drives. The answer is an [Attached] or a [Refused].
func (r *Replica) Hitch(id core.VehicleID) error {
	return r.sendAfterPose(id, &wire.Hitch{Vehicle: id})
}

// Unhitch asks to let go of a member of the assembly that the local player drives. The answer is a [Detached] or a [Refused].
func (r *Replica) Unhitch(id core.VehicleID) error {
	return r.sendAfterPose(id, &wire.Unhitch{Vehicle: id})
}

// ReportBreak says that the game's physics has broken the joint of a member with a BreakForce, cargo
// included, under a root whose lease this client holds. The answer is a [Detached] or a [Refused].
func (r *Replica) ReportBreak(id core.VehicleID) error {
	return r.sendAfterPose(id, &wire.Unhitch{Vehicle: id, Broken: true})
}

// sendAfterPose sends a request about a vehicle in view, which the server judges and applies at the newest pose.
func (r *Replica) sendAfterPose(id core.VehicleID, request wire.Message) error {
	if _, err := r.findVehicle(id); err != nil {
		return err
	}
	r.leases.sendFinalPose(r.now())
	r.outbox.put(core.Reliable, request)
	return nil
}

func checkMemberPoses(members []vehicles.MemberPose) error {
	for i := range members {
		motion := authority.Motion{Pose: members[i].Pose}
		if err := motion.Validate(); err != nil {
			return err
		}
	}
	return nil
}

// tow is one move of a leased root, as its members follow it.
type tow struct {
	riders  *riders
	given   []vehicles.MemberPose
	elapsed time.Duration
}

// pull puts the members under a vehicle that has gone from before to after where the game says, or
// else trails them. It reports whether any has moved on its parent.
func (t *tow) pull(parent *vehicle, before, after geom.Pose) (moved bool) {
	for _, v := range parent.attachment.members {
		was := v.attachment.Close(v.rider.track.newest().Pose)
		local := authority.Motion{Pose: was}
		if v.attachment.Kind != physics.FixedJoint {
			local.Pose = t.poseOf(v, was, before, after)
			if local.Position.Dist(was.Position)+local.Rotation.AngleTo(was.Rotation) > 1e-9 {
				perSecond := 1 / max(t.elapsed, time.Millisecond).Seconds()
				local.Velocity = local.Position.Sub(was.Position).Scale(perSecond)
				local.Spin = local.Rotation.Mul(was.Rotation.Inverse()).Vector().Scale(perSecond)
				moved = true
			}
			t.riders.hold(v, &local)
		}
		moved = t.pull(v, entity.PoseFrom(before, was), entity.PoseFrom(after, local.Pose)) || moved
	}
	return moved
}

func (t *tow) poseOf(v *vehicle, was, before, after geom.Pose) geom.Pose {
	if i := slices.IndexFunc(t.given, func(m vehicles.MemberPose) bool { return m.Vehicle == v.ID }); i >= 0 {
		return v.attachment.Close(entity.PoseIn(after, t.given[i].Pose))
	}
	return v.attachment.Trail(v.Physics, was, before, after)
}

// towMembers moves the members of a leased root that is about to take a pose. On a deck, they trail by its travel over that alone.
func (r *Replica) towMembers(v *vehicle, pose geom.Pose, on *vehicles.Relative, given []vehicles.MemberPose, now core.Tick) {
	l := v.lease
	pose.Rotation = pose.Rotation.Unit()
	before := geom.Pose{Position: l.latest.Position, Rotation: l.latest.Rotation.Unit()}
	if on.To != 0 && on.To == l.latest.Relative.To {
		before = entity.PoseFrom(pose, entity.PoseIn(on.Pose, l.latest.Relative.Pose))
	}
	t := tow{&r.riders, given, now.Sub(l.updatedAt)}
	l.unsent = t.pull(v, before, pose) || l.unsent
}

// appendTowed appends the world poses of the members that this client has moved, under a vehicle at a pose.
func appendTowed(poses []vehicles.MemberPose, parent *vehicle, at geom.Pose) []vehicles.MemberPose {
	for _, v := range parent.attachment.members {
		fastened := v.attachment.Kind == physics.FixedJoint
		if !v.rider.held && !fastened {
			continue
		}
		pose := entity.PoseFrom(at, v.attachment.Close(v.rider.track.newest().Pose))
		if !fastened {
			poses = append(poses, vehicles.MemberPose{Vehicle: v.ID, Pose: pose})
		}
		poses = appendTowed(poses, v, pose)
	}
	return poses
}
