package rigging

import (
	"cmp"

	"github.com/motorpool/motorpool/geom"
)

// overlapsAtRest reports whether a hitched member's hull is inside its parent's when the two are lined up.
// The joint and the contact could then never both be met. Both must have a model.
func (m *Member) overlapsAtRest(parent *Member) bool {
	const tolerance = 0.02 // m
	joint := m.Attachment.Joint(m.ID)
	rest := cmp.Or(joint.Rotation, geom.Identity())
	behind := joint.AnchorA.Sub(rest.Rotate(joint.AnchorB.Add(geom.V(0, 0, joint.Length))))
	pose := m.Attachment.Close(geom.Pose{Position: behind, Rotation: rest})
	inverse := geom.Pose{Position: pose.ToLocal(geom.Vec{}), Rotation: pose.Rotation.Inverse()}
	if !boxAt(pose, m.Model.Bounds()).Overlaps(parent.Model.Bounds()) {
		return false
	}
	parentHull := parent.Model.Hull()
	for _, own := range m.Model.Hull() {
		placed := boxAt(pose, own).Grow(-tolerance)
		for _, other := range parentHull {
			if placed.Overlaps(other) && boxAt(inverse, other).Overlaps(own) {
				return true
			}
		}
	}
	return false
}

// boxAt returns the bounds of a box that is put at a pose.
func boxAt(pose geom.Pose, box geom.Box) geom.Box {
	axes := pose.Rotation.Mat3()
	return geom.BoxAround(pose.ToWorld(box.Center()), axes.Reach(box.Half()))
}
