package vehicles

import (
	"cmp"
	"math"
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
	reported []MemberPose // as closeMembers returns them
	date     core.Time
	leased   bool // the poses are a player's, and not the host's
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

// reportedPose returns the pose that was given for a hitched member, or nil.
func reportedPose(members []MemberPose, e *entry) *geom.Pose {
	for i := range members {
		if members[i].Vehicle == e.ID && !e.link.fastened() {
			return &members[i].Pose
		}
	}
	return nil
}

// closeMembers returns reported poses in their parents' frames, with the joints closed, once a root is at a valid pose. They
// are borrowed until the next call. It refuses any that would open a hitch, and ignores those of vehicles
// that are not hitched under the root, as one may have just been detached.
// For a while after a member is attached anew, a pose that fits only its last attachment is ignored too.
func (m *motions) closeMembers(root *entry, pose geom.Pose, members []MemberPose) ([]MemberPose, error) {
	if err := checkPoses(members); err != nil || len(members) == 0 {
		return nil, err
	}
	pose.Rotation = pose.Rotation.Unit()
	m.closed = m.closed[:0]
	err := m.closeUnder(root, root.Pose, pose, members)
	return m.closed, err
}

// closeUnder is closeMembers for those under a vehicle that moves from before to after.
func (m *motions) closeUnder(parent *entry, before, after geom.Pose, members []MemberPose) error {
	for _, e := range parent.members {
		var pose geom.Pose
		if reported := reportedPose(members, e); reported != nil {
			open := entity.PoseIn(after, *reported)
			pose = e.link.Close(open)
			gap := e.link.gap(&open, &pose)
			if gap > maxHitchGap && e.mayBeReportedLate(m.clock.Now()) {
				continue // it trails, with all under it
			}
			if gap > maxHitchGap {
				return core.ErrHitchOpen.Because("vehicle %d is %.2f m off its hitch, and the most is %v m", e.ID, gap, maxHitchGap)
			}
			m.closed = append(m.closed, MemberPose{e.ID, pose})
		} else if len(e.members) > 0 {
			pose = e.link.Trail(e.Physics, e.Pose, before, after)
		}
		if len(e.members) == 0 {
			continue
		}
		if err := m.closeUnder(e, entity.PoseFrom(before, e.Pose), entity.PoseFrom(after, pose), members); err != nil {
			return err
		}
	}
	return nil
}

// mayBeReportedLate reports whether a lease holder may not have heard that a member, or one above it, was attached anew.
func (e *entry) mayBeReportedLate(now core.Time) bool {
	late := false
	for ; e.link != nil; e = e.link.parent {
		late = late || now < e.motion.lateUntil
	}
	return late && e.control.holder != 0
}

// setAssembly is set for a root and its members. Those without a pose from closeMembers trail behind it.
func (m *motions) setAssembly(e *entry, motion *authority.Motion, members []MemberPose, date core.Time) {
	if !e.swings && !m.referees.inUse {
		m.set(e, motion, date)
		return
	}
	before := e.Pose
	m.set(e, motion, date)
	if e.Pose != before {
		date = e.Date
	}
	move := memberMove{members, date, e.control.holder != 0}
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
	var local authority.Motion
	if reported := reportedPose(move.reported, e); reported != nil {
		local.Pose = *reported
		if move.leased {
			local.Pose = e.limitSwing(*reported, before, parent.Pose, move.date.Sub(e.link.posedAt))
		}
	} else {
		local.Pose = e.link.Trail(e.Physics, e.Pose, before, parent.Pose)
	}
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

// checkModels notes whether a root has anything hitched, and anything to trail, so that a tick need not visit its cargo.
func (e *entry) checkModels() {
	e.swings, e.trails = false, false
	for vehicle := range e.subtree {
		e.swings = e.swings || vehicle != e && !vehicle.link.fastened()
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

// haltAssembly stops a vehicle and all that hangs from it where they are, a member on its parent.
func (s *store) haltAssembly(top *entry) {
	if on := s.table.Carriage(top.Row); on != nil {
		on.Velocity, on.Spin = geom.Vec{}, geom.Vec{}
	}
	for e := range top.subtree {
		before := e.Motion
		e.halt()
		if e.link != nil && e.Motion != before {
			s.table.Record(e.Row, entity.Moved)
		}
	}
}

// haltMembers stops all that hangs from a vehicle on it.
func (s *store) haltMembers(e *entry) {
	for _, member := range e.members {
		s.haltAssembly(member)
	}
}
