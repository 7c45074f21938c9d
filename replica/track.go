package replica

import (
	"slices"
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
)

// maxSamples is more than any delay holds at any rate. It bounds a replica that is never ticked.
const maxSamples = 512

// sampleKind says how much of a sample came over the wire.
type sampleKind uint8

const (
	exact sampleKind = iota // reliable, and more precise than the record of the same time
	detailed
	brief
)

type sample struct {
	at core.Time // on the server's clock
	authority.Motion
	kind sampleKind
}

// track is the samples of one vehicle in order of time. It is never empty.
type track []sample

func (t track) newest() *sample { return &t[len(t)-1] }

// after returns the index of the first sample later than a time.
func (t track) after(at core.Time) int {
	i := len(t)
	for i > 0 && t[i-1].at > at {
		i--
	}
	return i
}

// from drops the samples that drawing a time, or a later one, does not need.
func (t track) from(at core.Time) track {
	return slices.Delete(t, 0, max(t.after(at)-1, len(t)-maxSamples, 0))
}

// motion returns where the track is at a time, with the drivetrain of the sample before it.
func (t track) motion(at core.Time, extrapolation time.Duration) authority.Motion {
	switch i := t.after(at); i {
	case 0:
		return t[0].extrapolate(max(at.Sub(t[0].at), -extrapolation), extrapolation)
	case len(t):
		return t[i-1].extrapolate(at.Sub(t[i-1].at), extrapolation)
	default:
		return between(&t[i-1], &t[i], at)
	}
}

// extrapolate carries a sample on at its velocity and spin, and holds it at the limit.
func (s *sample) extrapolate(d, limit time.Duration) authority.Motion {
	m := s.Motion
	if m.Still() {
		return m
	}
	seconds := min(d, limit).Seconds()
	m.Position = m.Position.Add(m.Velocity.Scale(seconds))
	m.Rotation = geom.Turn(m.Spin.Scale(seconds)).Mul(m.Rotation)
	if d > limit {
		hold(&m)
	}
	return m
}

// hold stops a motion that has gone as far past its sample as it may.
func hold(m *authority.Motion) {
	m.Velocity, m.Spin = geom.Vec{}, geom.Vec{}
	m.Drivetrain.Speed = 0
}

// between follows the cubic that has both samples' positions and velocities.
func between(a, b *sample, at core.Time) authority.Motion {
	span := b.at.Sub(a.at).Seconds()
	u := at.Sub(a.at).Seconds() / span
	chord := b.Position.Sub(a.Position)
	// Longer tangents overshoot, which would draw a dead stop inside the wall.
	longest := 3 * chord.Len()
	start, end := atMost(a.Velocity.Scale(span), longest), atMost(b.Velocity.Scale(span), longest)
	m := a.Motion
	m.Position = a.Position.Add(chord.Scale(u * u * (3 - 2*u))).Add(start.Scale(u * (1 - u) * (1 - u))).Sub(end.Scale(u * u * (1 - u)))
	m.Rotation = rotationBetween(a, b, u)
	m.Velocity, m.Spin = a.Velocity.Lerp(b.Velocity, u), a.Spin.Lerp(b.Spin, u)
	return m
}

// rotationBetween takes the shortest arc, unless the samples' spin says that the vehicle turned further.
func rotationBetween(a, b *sample, u float64) geom.Quat {
	const smallTurn = 1 // rad
	span := b.at.Sub(a.at)
	turn := a.Spin.Add(b.Spin).Scale(span.Seconds() / 2)
	if turn.Dot(turn) < smallTurn*smallTurn || span > maxSampleAge {
		return a.Rotation.Slerp(b.Rotation, u)
	}
	fromA := geom.Turn(turn.Scale(u)).Mul(a.Rotation)
	fromB := geom.Turn(turn.Scale(u - 1)).Mul(b.Rotation)
	return fromA.Slerp(fromB, u)
}

func atMost(v geom.Vec, length float64) geom.Vec {
	if v.Dot(v) > length*length {
		return v.Scale(length / v.Len())
	}
	return v
}

// with returns the track with a sample at an index, and with the brief ones that follow filled in from it.
func (t track) with(i int, s *sample) track {
	t = slices.Insert(t, i, *s)
	if s.kind != brief {
		i++
	}
	for ; i < len(t) && t[i].kind == brief; i++ {
		t[i].fillIn(&t[i-1])
	}
	return t
}

// fillIn gives a record without detail the slow fields, from the sample before it.
func (s *sample) fillIn(before *sample) {
	d, was := &s.Drivetrain, &before.Drivetrain
	d.Gear, d.MaxRPM, d.WheelPhase = was.Gear, was.MaxRPM, was.WheelPhase
	d.LongitudinalLoad, d.LateralLoad = was.LongitudinalLoad, was.LateralLoad
	d.Speed = was.Speed + s.Velocity.Dot(s.Forward()) - before.Velocity.Dot(before.Forward())
	s.Spin = s.Rotation.Mul(before.Rotation.Inverse()).Vector().Scale(1 / s.at.Sub(before.at).Seconds())
}
