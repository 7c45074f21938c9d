package physics

import "github.com/motorpool/motorpool/geom"

// WheelCenter returns the mean of the wheels' mounts in the grid frame, or the centre of mass if there are no wheels.
func (m *Model) WheelCenter() geom.Vec {
	if len(m.probes) == 0 {
		return m.center
	}
	var sum geom.Vec
	for i := range m.probes {
		sum = sum.Add(m.probes[i].Mount)
	}
	return sum.Scale(1 / float64(len(m.probes)))
}
