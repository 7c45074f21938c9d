package replica

import (
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
)

const (
	// minTrendSpan is the least time between the samples that a trend is taken from, as velocities are rounded.
	minTrendSpan    = 60 * time.Millisecond
	maxAcceleration = 30   // m/s², beyond which a change of velocity is an impact, and does not go on
	minTurningSpeed = 0.5  // m/s below which a velocity has no direction to speak of
	maxSquat        = 0.04 // rad by which a vehicle on its wheels may travel below its own forward axis
	tumblingSpin    = 4    // rad/s from which a vehicle's records all carry its spin
)

// trend is how a vehicle's velocity and rotation are changing.
type trend struct {
	speedUp float64  // m/s²
	bend    geom.Vec // rad/s at which the velocity turns
	spin    geom.Vec // rad/s
}

// trendSamples returns the indexes of the two earlier samples that the trend is taken from. The older is negative if there are too few.
func (t track) trendSamples() (older, newer int) {
	newer = t.after(t.newest().at.Add(-minTrendSpan)) - 1
	if newer < 0 {
		return -1, -1
	}
	return t.after(t[newer].at.Add(-minTrendSpan)) - 1, newer
}

// trendStart returns the time from which a forecast needs the samples.
func (t track) trendStart() core.Time {
	older, _ := t.trendSamples()
	return t[max(older, 0)].at
}

// trend returns the change that the last two spans agree on. An impact shows in only one of them.
func (t track) trend() trend {
	newest := t.newest()
	older, newer := t.trendSamples()
	if older < 0 {
		return trend{spin: newest.Spin}
	}
	first, second := trendBetween(&t[older], &t[newer]), trendBetween(&t[newer], newest)
	agreed := trend{
		speedUp: max(min(first.speedUp, second.speedUp), min(max(first.speedUp, second.speedUp), 0)),
		bend:    lesser(first.bend, second.bend),
		spin:    first.spin.Lerp(second.spin, 0.5),
	}
	if newest.Spin.Len() > tumblingSpin {
		agreed.spin = newest.Spin
	}
	return agreed
}

func trendBetween(a, b *sample) trend {
	perSecond := 1 / b.at.Sub(a.at).Seconds()
	tr := trend{spin: b.Rotation.Mul(a.Rotation.Inverse()).Vector().Scale(perSecond)}
	if b.Velocity.Dist(a.Velocity)*perSecond > maxAcceleration {
		return tr
	}
	before, after := a.Velocity.Len(), b.Velocity.Len()
	tr.speedUp = (after - before) * perSecond
	if min(before, after) > minTurningSpeed {
		tr.bend = a.Velocity.Cross(b.Velocity).Scale(perSecond / (before * after))
	}
	return tr
}

// lesser returns the shorter of two vectors, or zero if they oppose each other.
func lesser(a, b geom.Vec) geom.Vec {
	switch {
	case a.Dot(b) <= 0:
		return geom.Vec{}
	case a.Dot(a) < b.Dot(b):
		return a
	}
	return b
}

// forecast is [track.motion], but past the newest sample it goes on turning, speeding up or braking.
func (t track) forecast(at core.Time, limit time.Duration) authority.Motion {
	newest := t.newest()
	ahead := at.Sub(newest.at)
	if ahead <= 0 || newest.Still() {
		return t.motion(at, limit)
	}
	m, tr := newest.Motion, t.trend()
	if m.Drivetrain.OnGround {
		keepOnWheels(&m, &tr)
	}
	tr.carryOn(&m, min(ahead, limit).Seconds())
	if ahead > limit {
		hold(&m)
	}
	return m
}

// keepOnWheels takes out the pitching, rolling and sinking that a vehicle's springs are about to stop.
func keepOnWheels(m *authority.Motion, tr *trend) {
	up := m.Rotation.Rotate(geom.V(0, 1, 0))
	tr.bend = up.Scale(tr.bend.Dot(up))
	tr.spin = up.Scale(tr.spin.Dot(up))
	if sinking := -m.Velocity.Dot(up) - maxSquat*m.Velocity.Len(); sinking > 0 {
		m.Velocity = m.Velocity.AddScaled(up, sinking)
	}
}

// carryOn moves a motion on for some seconds. One that brakes to a stop stays there.
func (tr *trend) carryOn(m *authority.Motion, seconds float64) {
	speed, heading := m.Velocity.Len(), m.Velocity.Unit()
	turning := seconds
	if speed+tr.speedUp*seconds < 0 {
		seconds = -speed / tr.speedUp
		if m.Drivetrain.OnGround {
			turning = seconds
		}
	}
	halfTurn := geom.Turn(tr.bend.Scale(seconds / 2))
	heading = halfTurn.Rotate(heading)
	middle := heading.Scale(speed + tr.speedUp*seconds/2)
	end := halfTurn.Rotate(heading).Scale(speed + tr.speedUp*seconds)
	m.Position = m.Position.AddScaled(m.Velocity.AddScaled(middle, 4).Add(end), seconds/6) // Simpson's rule
	m.Rotation = geom.Turn(tr.spin.Scale(turning)).Mul(m.Rotation)
	m.Velocity, m.Spin = end, tr.spin
}
