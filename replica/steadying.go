package replica

import "github.com/motorpool/motorpool/geom"

// longReach is the distance in metres from a root at which the rounding of its rotation visibly shakes a member.
const longReach = 25

// isLong reports whether a root swings something about at over longReach: a member of its own, or of a load's.
func (v *vehicle) isLong() bool {
	load := v.animation.longLoad
	if load != nil && !load.removed && load.carrier() != nil && load.carrier().root() == v {
		return true
	}
	return len(v.attachment.members) > 0 && reachOf(v) > longReach
}

// steady takes most of the rounding out of a record's rotation, by turning it towards where the spin of the sample before leads.
func (s *sample) steady(before *sample) {
	const (
		share    = 0.7    // of the difference that is put down to rounding
		rounding = 0.0015 // rad, the most that is
	)
	expected := geom.Turn(before.Spin.Scale(s.at.Sub(before.at).Seconds())).Mul(before.Rotation)
	difference := expected.Mul(s.Rotation.Inverse()).Vector()
	s.Rotation = geom.Turn(atMost(difference.Scale(share), rounding)).Mul(s.Rotation)
}
