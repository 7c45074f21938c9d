package replica

import (
	"slices"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/journal"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// Attached says that a vehicle hangs from another, in place of any attachment to the same one. Both are in view.
type Attached struct {
	Vehicle core.VehicleID
	vehicles.Attachment
	Initial bool // the vehicle has just streamed in, so show no animation
}

// Detached says that a vehicle which stays in view no longer hangs from its parent.
type Detached struct {
	Vehicle, Parent core.VehicleID
	Reason          vehicles.Reason // [vehicles.ReasonBroken] if the joint broke
}

// EventName returns "vehicle_attached".
func (Attached) EventName() string { return "vehicle_attached" }

// EventName returns "vehicle_detached".
func (Detached) EventName() string { return "vehicle_detached" }

// Attachment returns what a vehicle in view hangs from, if it is a member of an assembly.
func (r *Replica) Attachment(id core.VehicleID) (vehicles.Attachment, bool) {
	if v := r.ledger.byID[id]; v != nil && v.isMember() {
		return v.attachment.Attachment, true
	}
	return vehicles.Attachment{}, false
}

// Assembly returns the vehicles of a vehicle's assembly: the root first, and parents before their
// members. A lone vehicle is an assembly of one, and one that is out of view has none.
func (r *Replica) Assembly(id core.VehicleID) []core.VehicleID {
	if v := r.ledger.byID[id]; v != nil {
		return v.root().appendSubtree(nil)
	}
	return nil
}

// attachment is a vehicle's place in its assembly.
type attachment struct {
	vehicles.Attachment            // zero for a root
	parent              *vehicle   // nil for a root, and until the end of the packet that attaches it
	members             []*vehicle // that hang directly from it
}

func (v *vehicle) isMember() bool { return v.attachment.Parent != 0 }

func (v *vehicle) root() *vehicle {
	for v.attachment.parent != nil {
		v = v.attachment.parent
	}
	return v
}

func (v *vehicle) appendSubtree(ids []core.VehicleID) []core.VehicleID {
	ids = append(ids, v.ID)
	for _, member := range v.attachment.members {
		ids = member.appendSubtree(ids)
	}
	return ids
}

// close makes a motion in the parent's frame one that the joint allows.
func (at *attachment) close(m *authority.Motion) {
	m.Pose = at.Close(m.Pose)
	if at.Kind != physics.RopeJoint {
		m.Velocity = m.Spin.Cross(m.Position.Sub(at.Hitch.Or(geom.Vec{})))
	}
}

// drivetrain returns a member's drivetrain, given its parent's.
func (at *attachment) drivetrain(parent *authority.Drivetrain) authority.Drivetrain {
	if at.Kind == physics.FixedJoint {
		return authority.Drivetrain{}
	}
	return authority.Drivetrain{Speed: parent.Speed, Brake: parent.Brake, Reversing: parent.Reversing, OnGround: parent.OnGround}
}

// assemblies keeps what hangs from what, and each member's motion in the world.
type assemblies struct {
	journal *journal.Journal
	ledger  *ledger
	riders  *riders

	unjoined []unjoined
	jumped   bool // in this packet, an assembly has changed or been put elsewhere
}

// unjoined is a member whose parent may be still to come.
type unjoined struct {
	member  *vehicle
	initial bool
}

func (as *assemblies) applyAttachment(v *vehicle, m *wire.Attachment, now core.Time) {
	if former := v.attachment.Parent; former != 0 && former != m.Parent {
		reason := m.Reason
		if m.Parent != 0 {
			reason = vehicles.ReasonAttached
		}
		as.journal.Record(Detached{v.ID, former, reason})
	}
	if v.isMember() {
		as.leaveParent(v)
		v.attachment.Attachment = vehicles.Attachment{}
		if ip := as.riders.interpolator; v.animation.predicted == nil { // it needs a time of its own
			ip.present.start(v, ip.drawTime(&v.animation, ip.lastTick))
		}
		v.animation.detachedAt = core.Some(as.riders.interpolator.server.credible(v.animation.drawn.At))
		as.riders.stop(v, now)
	}
	if m.Parent == 0 {
		return
	}
	v.attachment.Attachment = m.Attachment
	v.animation.drawn.On = 0
	atRest := sample{at: longAgo(v), Motion: authority.Motion{Pose: geom.Pose{Rotation: geom.Identity()}}}
	as.riders.start(v, nil, atRest).snap = m.Initial
	as.unjoined = append(as.unjoined, unjoined{v, m.Initial})
}

func (as *assemblies) leaveParent(v *vehicle) {
	as.unjoined = slices.DeleteFunc(as.unjoined, func(u unjoined) bool { return u.member == v })
	if parent := v.attachment.parent; parent != nil {
		parent.attachment.members = slices.DeleteFunc(parent.attachment.members, func(member *vehicle) bool { return member == v })
		v.attachment.parent = nil
	}
}

// remove takes a vehicle out of its assembly. Its members are removed or detached in the same packet.
func (as *assemblies) remove(v *vehicle) {
	if v.isMember() {
		as.leaveParent(v)
	}
	for _, member := range v.attachment.members {
		member.attachment.parent, member.rider.base = nil, nil
	}
	v.attachment.members = nil // what stands on it is drawn on it once more
}

// finishPacket joins members to their parents, and draws them there if either has jumped.
func (as *assemblies) finishPacket(now core.Time) {
	if len(as.unjoined) > 0 {
		as.unjoined = slices.DeleteFunc(as.unjoined, func(u unjoined) bool { return as.join(u, now) })
	}
	if as.jumped {
		as.jumped = false
		as.riders.tick(now, 0)
	}
}

// join reports whether the member's parent is in view. One that would close a cycle never is.
func (as *assemblies) join(u unjoined, now core.Time) bool {
	v, parent := u.member, as.ledger.byID[u.member.attachment.Parent]
	if parent == nil || parent.root() == v {
		return false
	}
	v.attachment.parent, v.rider.base = parent, parent
	parent.attachment.members = append(parent.attachment.members, v)
	if !u.initial {
		as.riders.interpolator.wake(v, now)
	}
	as.jumped = true
	as.update(v.root())
	as.journal.Record(Attached{v.ID, v.attachment.Attachment, u.initial})
	return true
}

// startEpoch notes a new epoch of any vehicle.
func (as *assemblies) startEpoch(v *vehicle, snap bool) {
	if snap && v.isMember() {
		v.rider.snap = true
	}
	as.jumped = as.jumped || snap && (v.isMember() || len(v.attachment.members) > 0)
	as.update(v.root())
}

// addMotion takes a member's motion in its parent's frame.
func (as *assemblies) addMotion(v *vehicle, s *sample, now core.Time) {
	if v.rider.started {
		as.riders.interpolator.wake(v, now)
	}
	as.riders.add(v, s)
}

// update gives a root's members their newest motion in the world. Those tracks are drawn
// only on a neighbour's rope, but a prediction reads them, and drawing goes on from them after a detachment.
func (as *assemblies) update(root *vehicle) {
	if len(root.attachment.members) == 0 {
		return
	}
	at := root.animation.track.newest().at
	if root.lease != nil {
		at = root.animation.drawn.At
	}
	as.updateMembers(root, at)
}

func (as *assemblies) updateMembers(parent *vehicle, at core.Time) {
	for _, v := range parent.attachment.members {
		local, a := v.rider.track.newest().Motion, &v.animation
		v.attachment.close(&local)
		local.Drivetrain = v.attachment.drivetrain(&parent.Drivetrain)
		v.Motion = entity.ToWorld(&parent.Motion, &local)
		as.riders.addWorld(v, &sample{at, v.Motion, detailed})
		a.jitter = parent.animation.jitter
		as.updateMembers(v, at)
	}
}

// redraw draws the members under a vehicle that has been moved between two frames.
func (as *assemblies) redraw(parent *vehicle, now core.Time) {
	for _, v := range parent.attachment.members {
		as.riders.drawMember(v, now, 0)
		as.redraw(v, now)
	}
}

// replay raises [Attached] for the members under a vehicle.
func (as *assemblies) replay(parent *vehicle) {
	for _, v := range parent.attachment.members {
		as.journal.Record(Attached{v.ID, v.attachment.Attachment, true})
		as.replay(v)
	}
}
