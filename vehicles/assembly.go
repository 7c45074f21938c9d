package vehicles

import (
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/bounds"
	"github.com/motorpool/motorpool/internal/entity"
)

// The bounds of an assembly.
const (
	MaxAssembly = 16 // vehicles, with the root
	MaxDepth    = 4  // attachments between the root and any member
)

// link is what makes a vehicle a member. Its row's motion is then in the parent's frame.
type link struct {
	Attachment // with its defaults filled in
	parent     *entry
	posedAt    core.Time // when its pose was last worked out, even if that changed nothing
	momentum   float64   // m/s that a reported member may still have from its hitch and its fall
}

// Attachment returns how a vehicle hangs from its parent, with the defaults filled in, if it is a member.
func (rd Reader) Attachment(id core.VehicleID) (Attachment, bool) {
	if e := rd.source.get(id); e != nil {
		return e.attachment()
	}
	return Attachment{}, false
}

// Assembly returns the vehicles that move together with one: the root first, and parents before their
// children. A vehicle that is attached to nothing is listed alone.
func (rd Reader) Assembly(id core.VehicleID) (ids []core.VehicleID) {
	if e := rd.source.get(id); e != nil {
		for vehicle := range e.root().subtree {
			ids = append(ids, vehicle.ID)
		}
	}
	return ids
}

func (e *entry) attachment() (Attachment, bool) {
	if e.link == nil {
		return Attachment{}, false
	}
	return e.link.Attachment, true
}

func (e *entry) root() *entry {
	for e.link != nil {
		e = e.link.parent
	}
	return e
}

// subtree yields a vehicle and all that hangs from it, parents first.
func (e *entry) subtree(yield func(*entry) bool) { e.visit(yield) }

func (e *entry) visit(yield func(*entry) bool) bool {
	if !yield(e) {
		return false
	}
	for _, member := range e.members {
		if !member.visit(yield) {
			return false
		}
	}
	return true
}

// hangsFrom reports whether a vehicle is another, or is under it at any depth.
func (e *entry) hangsFrom(other *entry) bool {
	return e == other || e.link != nil && e.link.parent.hangsFrom(other)
}

// depth returns how many attachments there are above a vehicle.
func (e *entry) depth() int {
	if e.link == nil {
		return 0
	}
	return e.link.parent.depth() + 1
}

func (e *entry) worldMotion() authority.Motion {
	if e.link == nil {
		return e.Motion
	}
	parent := e.link.parent.worldMotion()
	return entity.ToWorld(&parent, &e.Motion)
}

func (e *entry) worldPose() geom.Pose {
	if e.link == nil {
		return e.Pose
	}
	return e.worldMotion().Pose
}

// aboard returns how many people are in any vehicle of the assembly, and whether a player is one of them.
func (e *entry) aboard(player core.PlayerID) (count int, has bool) {
	for vehicle := range e.root().subtree {
		count += len(vehicle.cabin.occupants)
		has = has || vehicle.cabin.has(player)
	}
	return count, has
}

// checkRoot refuses a member.
func (e *entry) checkRoot() error {
	if e.link != nil {
		return core.ErrAttached.Because("vehicle %d moves with vehicle %d", e.ID, e.root().ID)
	}
	return nil
}

// editAssembly is edit for a change to all of a vehicle's assembly.
func (ed Editor) editAssembly(id core.VehicleID) (named, root *entry, err error) {
	named, err = ed.edit(id)
	if err != nil || named.link == nil {
		return named, named, err
	}
	root, err = ed.edit(named.root().ID)
	return named, root, err
}

// rootPoseFor returns the pose of the root that puts a vehicle at a pose.
func (e *entry) rootPoseFor(pose geom.Pose) geom.Pose {
	if e.link == nil {
		return pose
	}
	root := entity.PoseFrom(pose, entity.PoseIn(e.worldPose(), e.root().Pose))
	return geom.Pose{Position: bounds.Confine(root.Position), Rotation: root.Rotation.Unit()}
}
