package vehicles

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/bounds"
	"github.com/motorpool/motorpool/internal/entity"
)

// maxHitchGap is how far open a reported joint may be, in metres, as a game's own physics lets it stretch. It is stored closed.
const maxHitchGap = 0.5

// MemberPose is where a hitched member is in the world, at the time of its root's motion.
type MemberPose struct {
	Vehicle core.VehicleID
	geom.Pose
}

// memberMove is one move of a root, as its members follow it.
type memberMove struct {
	reported []MemberPose
	date     core.Time
}

// checkPoses refuses poses that are not valid.
func checkPoses(members []MemberPose) error {
	if len(members) >= MaxAssembly {
		return core.ErrOutOfRange.Because("there are %d members, and the most is %d", len(members), MaxAssembly-1)
	}
	for i := range members {
		if err := cmp.Or(bounds.CheckPosition("position", members[i].Position), bounds.CheckRotation(members[i].Rotation)); err != nil {
			return err
		}
	}
	return nil
}

// reportOf returns the pose that was reported for a hitched member, in the frame of a parent at a pose.
func (mv *memberMove) reportOf(e *entry, parent geom.Pose) (geom.Pose, bool) {
	i := slices.IndexFunc(mv.reported, func(m MemberPose) bool { return m.Vehicle == e.ID })
	if i < 0 || e.link.fastened() {
		return geom.Pose{}, false
	}
	return entity.PoseIn(parent, mv.reported[i].Pose), true
}

// poseOf returns a member's pose in its parent's frame, once the parent has moved from before to after.
func (mv *memberMove) poseOf(e *entry, before, after geom.Pose) geom.Pose {
	if pose, reported := mv.reportOf(e, after); reported {
		return e.link.Close(pose)
	}
	return e.link.Trail(e.Physics, e.Pose, before, after)
}

// checkClosed refuses a move that would open a joint under a vehicle.
func (mv *memberMove) checkClosed(parent *entry, before, after geom.Pose) error {
	for _, e := range parent.members {
		if pose, reported := mv.reportOf(e, after); reported {
			if gap := e.link.gap(pose); gap > maxHitchGap {
				return core.ErrHitchOpen.Because("vehicle %d is %.2f m off its hitch, and the most is %v m", e.ID, gap, maxHitchGap)
			}
		}
		if len(e.members) == 0 {
			continue
		}
		if err := mv.checkClosed(e, entity.PoseFrom(before, e.Pose), entity.PoseFrom(after, mv.poseOf(e, before, after))); err != nil {
			return err
		}
	}
	return nil
}

// checkMembers refuses poses that would open a hitch once a root is at a valid pose.
// Those of vehicles that are not hitched under it are ignored, as one may have just been detached.
func (e *entry) checkMembers(root geom.Pose, members []MemberPose) error {
	if err := checkPoses(members); err != nil || len(members) == 0 {
		return err
	}
	root.Rotation = root.Rotation.Unit()
	move := memberMove{reported: members}
	return move.checkClosed(e, e.Pose, root)
}

// setAssembly is set for a root and its members. Those without a checked pose trail behind it.
func (m *motions) setAssembly(e *entry, motion *authority.Motion, members []MemberPose, date core.Time) {
	if len(e.members) == 0 {
		m.set(e, motion, date)
		return
	}
	before := e.Pose
	m.set(e, motion, date)
	if e.Pose != before {
		date = e.Date
	}
	move := memberMove{members, date}
	for _, member := range e.members {
		m.follow(member, before, &e.Motion, &move)
	}
}

// isInert reports whether a member needs no work when its parent moves.
func (m *motions) isInert(e *entry) bool {
	return e.link.fastened() && len(e.members) == 0 && !m.referees.inUse
}

// follow moves a member, and all under it, with a parent that was at before. Its speed is what its poses show.
func (m *motions) follow(e *entry, before geom.Pose, parent *authority.Motion, move *memberMove) {
	if m.isInert(e) {
		return
	}
	was := entity.PoseFrom(before, e.Pose)
	local := authority.Motion{Pose: move.poseOf(e, before, parent.Pose)}
	if local.Pose != e.Pose && (!parent.Still() || len(move.reported) > 0) {
		local.Velocity, local.Spin = swingBetween(e.Pose, local.Pose, move.date.Sub(e.link.posedAt))
	}
	world := entity.ToWorld(parent, &local)
	if !e.link.fastened() {
		local.Drivetrain = e.towedDrivetrain(was.Position, &world, &parent.Drivetrain)
		m.setMember(e, &local, move.date)
	}
	if m.referees.inUse {
		e.extendTrail(was.Position, &world, move.date)
	}
	for _, member := range e.members {
		m.follow(member, was, &world, move)
	}
}

// swingBetween returns the velocity and the spin that take a member from one pose on its parent to the next.
// They are bounded, or a holder could flick a member and unhitch it at any speed.
func swingBetween(from, to geom.Pose, took time.Duration) (velocity, spin geom.Vec) {
	const fastest, fastestSpin = 50, 10 // m/s and rad/s
	perSecond := 1 / max(took, minObservation).Seconds()
	turn := to.Rotation.Mul(from.Rotation.Inverse())
	angles := geom.V(turn.X, turn.Y, turn.Z).Scale(math.Copysign(2, turn.W)) // which is exact enough for one step
	return limitLength(to.Position.Sub(from.Position).Scale(perSecond), fastest), limitLength(angles.Scale(perSecond), fastestSpin)
}

func limitLength(v geom.Vec, most float64) geom.Vec { return v.Scale(most / max(v.Len(), most)) }

// towedDrivetrain returns the wheels of a member that has rolled from a position.
func (e *entry) towedDrivetrain(from geom.Vec, to *authority.Motion, parent *authority.Drivetrain) authority.Drivetrain {
	const wheelRadius = 0.4 // m
	forward := to.Forward()
	phase := e.Drivetrain.WheelPhase
	if rolled := to.Position.Sub(from).Dot(forward); math.Abs(rolled) > 1e-6 {
		phase += rolled / wheelRadius
	}
	return authority.Drivetrain{
		Speed: clamp(to.Velocity.Dot(forward), authority.MaxVelocity), WheelPhase: phase,
		Brake: parent.Brake, Reversing: parent.Reversing, OnGround: parent.OnGround,
	}
}

// setMember stores a hitched member's motion in its parent's frame. The root takes its date, so that the two are sent as of one time.
func (m *motions) setMember(e *entry, local *authority.Motion, date core.Time) {
	e.link.posedAt = date
	if *local == e.Motion {
		return
	}
	root := e.root()
	root.Date = max(root.Date, date)
	e.Motion = *local
	e.Date = root.Date
	m.table.Record(root.Row, entity.Moved)
	m.table.Record(e.Row, entity.Moved)
}

// setSimulated stores a root's or a member's motion in the world. Members without a model trail behind the root.
func (m *motions) setSimulated(e *entry, world *authority.Motion, date core.Time) {
	if e.link == nil {
		before := e.Pose
		m.set(e, world, date)
		if e.trails {
			m.trailUnsimulated(e, before, date)
		}
		return
	}
	if e.link.fastened() {
		return
	}
	if m.referees.inUse {
		e.extendTrail(e.worldPose().Position, world, date)
	}
	parent := e.link.parent.worldMotion()
	local := entity.ToLocal(&parent, world)
	local.Pose = e.link.Close(geom.Pose{Position: local.Position, Rotation: local.Rotation.Unit()})
	m.setMember(e, &local, date)
}

// checkModels notes whether a root has anything to trail, so that a tick need not visit its cargo.
func (e *entry) checkModels() {
	e.trails = false
	for vehicle := range e.subtree {
		e.trails = e.trails || vehicle.Physics == nil
	}
}

// trailUnsimulated moves the members under a simulated vehicle that have no model, given where it was.
func (m *motions) trailUnsimulated(parent *entry, before geom.Pose, date core.Time) {
	for _, e := range parent.members {
		if m.isInert(e) {
			continue
		}
		if e.Physics == nil {
			after := parent.worldMotion()
			m.follow(e, before, &after, &memberMove{date: date})
		} else {
			m.trailUnsimulated(e, entity.PoseFrom(before, e.Pose), date)
		}
	}
}

// haltAssembly stops a root and its members where they are.
func (s *store) haltAssembly(root *entry) {
	for e := range root.subtree {
		before := e.Motion
		e.halt()
		if e != root && e.Motion != before {
			s.table.Record(e.Row, entity.Moved)
		}
	}
}
