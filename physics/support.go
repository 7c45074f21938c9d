package physics

import (
	"cmp"
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
)

// minSupportFacing is the cosine of the steepest contact that a hull counts as standing on.
const minSupportFacing = 0.7

// Support returns the body that another stood on in its last step, with wheels or hull. It
// is 0 for one that stood on the terrain too, or only on a body that it is joined to.
func (s *Space) Support(id core.VehicleID) core.VehicleID {
	if b := s.byID[id]; b != nil && b.support != nil {
		return b.support.id
	}
	return 0
}

// findSupports notes what each member stands on.
func (w *worker) findSupports() {
	c, list, up := &w.constraints, w.members.list, w.space.config.Up.Vec()
	if len(c.manifolds) == len(list) { // each has one with the terrain
		return
	}
	for i := range c.Contacts {
		contact, m := &c.Contacts[i], &c.manifolds[c.sources[i].manifold]
		switch facing := contact.Normal.Dot(up); {
		case contact.Impulse <= 0 || m.b == nil:
		case facing > minSupportFacing:
			m.a.restOn(m.b)
		case facing < -minSupportFacing:
			m.b.restOn(m.a)
		}
	}
	for i := range list {
		m := &list[i]
		for wheel, platform := range m.footing.Platforms {
			if platform != nil && m.wheels.State.Wheels[wheel].OnGround {
				m.restOn(c.manifolds[m.supports[wheel]].other(m.body))
			}
		}
		if m.support != nil && m.isOnTerrain(up) {
			m.support = nil
		}
	}
}

func (m *manifold) other(b *body) *body {
	if m.a == b {
		return m.b
	}
	return m.a
}

// restOn notes a support, unless the body already has a heavier one.
func (b *body) restOn(other *body) {
	if b.obstacle || b.support != nil && b.support.model.mass >= other.model.mass {
		return
	}
	if !slices.ContainsFunc(b.joints, func(j *joint) bool { return j.other(b) == other }) {
		b.support = other
	}
}

func (m *member) isOnTerrain(up geom.Vec) bool {
	for wheel := range m.wheels.State.Wheels {
		onBody := len(m.footing.Platforms) > 0 && m.footing.Platforms[wheel] != nil
		if m.wheels.State.Wheels[wheel].OnGround && !onBody {
			return true
		}
	}
	return pressesDown(m.ground, up.Neg())
}

// matchWheelsToDeck has the wheels of a member that was placed on a moving body roll at its speed over that one.
func (m *member) matchWheelsToDeck() {
	if deck := m.carried(); deck != (geom.Vec{}) {
		overDeck := m.around
		overDeck.Velocity = overDeck.Velocity.Sub(deck)
		m.wheels.Match(&overDeck)
	}
}

// Carry is [Space.Place] for an obstacle that has got there by itself, such as a ferry that
// someone else moves. The bodies that stand on it keep their places on it, and their velocities.
func (s *Space) Carry(id core.VehicleID, motion Motion) error {
	b, err := s.change(id)
	motion, invalid := motion.admit(s.config.Up)
	if err := cmp.Or(err, invalid); err != nil {
		return err
	}
	if !b.obstacle {
		return core.ErrInvalid.Because("body %d is no obstacle", id)
	}
	if motion == b.motion() {
		return nil
	}
	turn := motion.Pose.Rotation.Mul(b.pose.Rotation.Inverse())
	for _, rider := range s.ridersOf(b) {
		moved := rider.motion()
		moved.Pose.Position = motion.Pose.ToWorld(b.pose.ToLocal(rider.pose.Position))
		moved.Pose.Rotation = turn.Mul(rider.pose.Rotation).Unit()
		rider.setMotion(moved)
		rider.sweep()
		s.refile(rider)
		s.wake(rider)
	}
	b.jolt.note(b.Velocity.Sub(motion.Velocity), s.steps)
	s.place(b, motion)
	return nil
}

// ridersOf lists the bodies that stand on an obstacle, directly or not, and those that are
// joined to them. It wakes the others that the obstacle may have held up.
func (s *Space) ridersOf(obstacle *body) []*body {
	s.marks++
	s.riders = append(s.riders[:0], obstacle)
	add := func(b *body) {
		if !b.obstacle && b.mark != s.marks {
			b.mark = s.marks
			s.riders = append(s.riders, b)
		}
	}
	for i := 0; i < len(s.riders); i++ { //nolint:intrange // it grows
		carrier := s.riders[i]
		s.wakeAround(carrier)
		for _, slot := range s.nearby {
			if b := s.bodies[slot]; b.support == carrier {
				add(b)
			}
		}
		for _, j := range carrier.joints {
			if carrier != obstacle {
				add(j.other(carrier))
			}
		}
	}
	return s.riders[1:]
}
