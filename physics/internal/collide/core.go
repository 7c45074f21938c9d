package collide

import "github.com/motorpool/motorpool/geom"

// Contacts on the outside of a box hold only for small turns, and a hard blow
// can spin a thin box through a wall. So a box that is fast for its size also
// collides with a small cube at its centre, whose contacts hold for any turn.

// core returns that cube, and whether the mover needs it.
func (m *Mover) core() (Mover, bool) {
	inner := min(m.Half.X, m.Half.Y, m.Half.Z)
	return Mover{Box{m.Center, geom.V(inner, inner, inner).Scale(0.5), m.Axes}, m.Travel, m.Slack}, m.Travel.Dot(m.Travel) > inner*inner
}

// centred moves the contacts from start on to the mover's centre.
func (m *Mover) centred(touches []Touch, start int) []Touch {
	for i := start; i < len(touches); i++ {
		touches[i].Point = m.Center
	}
	return touches
}

// Touch appends a mover's contacts with the scene.
func (s *Scene) Touch(touches []Touch, m *Mover) []Touch {
	start := len(touches)
	if touches = s.touch(touches, m); len(touches) > start {
		if core, needed := m.core(); needed {
			return m.centred(s.touch(touches, &core), len(touches))
		}
	}
	return touches
}

// TouchBox appends the mover's contacts with another box.
func (m *Mover) TouchBox(touches []Touch, other *Box) []Touch {
	start := len(touches)
	if touches = m.touchBox(touches, other); len(touches) == start {
		return touches
	}
	if core, needed := m.core(); needed {
		touches = m.centred(core.touchBox(touches, other), len(touches))
	}
	reverse := Mover{*other, m.Travel.Neg(), m.Slack}
	if core, needed := reverse.core(); needed {
		start = len(touches)
		touches = reverse.centred(m.touchBox(touches, &core.Box), start)
	}
	return touches
}
