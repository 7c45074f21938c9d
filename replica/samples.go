package replica

import (
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
)

// sampleKind says how much of a sample came over the wire.
type sampleKind uint8

const (
	brief sampleKind = iota
	detailed
	final // reliable, and more exact than the record of the same time
)

// addSample puts a sample in a remote vehicle's track, in its place in time.
func (r *Replica) addSample(v *vehicle, s sample, kind sampleKind, now core.Time) {
	a := &v.animation
	i := a.track.after(s.at)
	repeat := i > 0 && a.track[i-1].at == s.at
	if i == 0 || s.at < a.epochStart || repeat && kind != final {
		return
	}
	r.wake(v, now)
	if kind == brief {
		s.fillIn(&a.track[i-1])
	} else if s.Rotation = s.Rotation.Unit(); !a.phased {
		a.phased, a.drawn.Drivetrain.WheelPhase = true, s.Drivetrain.WheelPhase
	}
	if i == len(a.track) {
		if v.Motion = s.Motion; kind != final {
			last := a.track.newest().at
			a.jitter.observe(s.at.Sub(last), r.server.at(now).Sub(last))
			a.heard = now
			r.setHorn(v, s.Drivetrain.Horn)
		}
	}
	if repeat {
		r.smoothly(a, func() { a.track[i-1] = s })
	} else if a.track[i-1].at > a.drawn.At { // the usual case: it is ahead of the curve that is being drawn
		a.track = slices.Insert(a.track, i, s)
	} else {
		r.smoothly(a, func() { a.track = slices.Insert(a.track, i, s) })
	}
	if len(a.track) > maxSamples {
		a.track = a.track.from(a.drawn.At)
	}
}

// restartAnimation ends the old epoch's path at the new one's start.
func (r *Replica) restartAnimation(v *vehicle, start sample, snap bool, now core.Time) {
	a := &v.animation
	start.at = max(start.at, a.epochStart)
	a.epochStart, a.phased = start.at, !start.Still()
	switch {
	case snap:
		a.track = append(a.track[:0], start)
		a.drawn.Motion, a.offset, a.twist = start.Motion, geom.Vec{}, geom.Vec{}
		a.drawn.Drivetrain.Horn = false
		if a.jitter.need == 0 { // new to this client
			a.jitter.need = firstNeed
			if start.Still() {
				return
			}
		}
		r.wake(v, now)
		a.drawn.Pose = a.track.motion(a.drawn.At, r.config.MaxExtrapolation).Pose
	case v.driving != nil: // the game drew it until now
		a.track = append(a.track[:0], start)
		r.wake(v, now)
		a.offset, a.twist = geom.Vec{}, geom.Vec{}
		a.absorb(a.drawn.Pose, a.track.motion(a.drawn.At, r.config.MaxExtrapolation).Pose)
	default:
		r.wake(v, now)
		r.smoothly(a, func() { a.track = append(a.track[:a.track.after(start.at-1)], start).from(a.drawn.At) })
	}
}

// smoothly makes a change to a track, or to the time that is drawn, without moving what is drawn.
func (r *Replica) smoothly(a *animation, change func()) {
	before := a.track.motion(a.drawn.At, r.config.MaxExtrapolation).Pose
	change()
	a.absorb(before, a.track.motion(a.drawn.At, r.config.MaxExtrapolation).Pose)
}

func (r *Replica) setHorn(v *vehicle, on bool) {
	if horn := &v.animation.drawn.Drivetrain.Horn; *horn != on && v.driving == nil {
		*horn = on
		r.journal.Record(HornChanged{v.ID, on})
	}
}
