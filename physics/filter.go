package physics

import (
	"cmp"

	"github.com/motorpool/motorpool/core"
)

// Group is one of 32 collision groups. Every body starts in group 0.
type Group uint8

// GroupMask is a set of groups, with a bit for each.
type GroupMask uint32

// AllGroups is the set of every group.
const AllGroups = ^GroupMask(0)

const maxGroup = 31

// Mask returns the set that has only this group.
func (g Group) Mask() GroupMask { return 1 << g }

// CollisionFilter says which other bodies a body meets. Two pass through each other, wheels
// included, if either ignores the other's group. The zero value meets all. Terrain is always met.
type CollisionFilter struct {
	Group   Group
	Ignores GroupMask
}

// Meets reports whether bodies with these two filters collide.
func (f CollisionFilter) Meets(other CollisionFilter) bool {
	return f.Ignores&other.Group.Mask() == 0 && other.Ignores&f.Group.Mask() == 0
}

// Validate refuses a group that does not exist.
func (f CollisionFilter) Validate() error {
	return core.CheckRange("group", float64(f.Group), 0, maxGroup)
}

// SetCollisionFilter changes which other bodies a body meets. It is part of a [Snapshot], and not of a [State].
func (s *Space) SetCollisionFilter(id core.VehicleID, filter CollisionFilter) error {
	b, err := s.change(id)
	if err := cmp.Or(err, filter.Validate()); err != nil {
		return err
	}
	if b.filter != filter {
		b.filter = filter
		s.disturb(b)
		s.wake(b)
		s.wakeAround(b)
	}
	return nil
}

// meets reports whether two bodies collide.
func (b *body) meets(other *body) bool {
	if b.obstacle && other.obstacle || !b.filter.Meets(other.filter) {
		return false
	}
	if len(b.joints) > len(other.joints) {
		b, other = other, b
	}
	for _, j := range b.joints {
		if j.other(b) == other && (j.PassThrough || j.Kind == FixedJoint) {
			return false
		}
	}
	return true
}
