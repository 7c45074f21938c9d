package replica

import (
	"math"
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/journal"
	"github.com/motorpool/motorpool/wire"
)

const (
	hornTimeout     = 350 * time.Millisecond  // without a fresh sample
	blendTime       = 120 * time.Millisecond  // in which a gap shrinks to about a third
	smoothTime      = 60 * time.Millisecond   // likewise for the drivetrain
	slewTime        = 500 * time.Millisecond  // likewise for an error in the drawn time
	maxSlew         = 10                      // the drawn time runs fast or slow by at most one part in this many
	maxSlewSpeed    = 4                       // m/s by which that may change a vehicle's speed
	maxTimeError    = 250 * time.Millisecond  // beyond which the drawn time jumps, as running fast or slow would take too long
	holdTime        = 1500 * time.Millisecond // without a sample, after which a vehicle is no longer expected to go on
	firstSampleWait = 400 * time.Millisecond  // that a neighbour goes on for its new holder's first sample, which takes a round trip
	settleTime      = 2 * time.Second         // after which every blend is too small to see
)

// interpolator turns each remote vehicle's samples into one smooth path.
type interpolator struct {
	config  *Config
	welcome *wire.Welcome
	journal *journal.Journal
	server  *serverClock

	moving   []*vehicle // that each tick advances
	lastTick core.Time

	present    present
	scenery    scenery
	neighbours int // among the moving, in the last tick
}

// startFrame returns the time since the last one.
func (ip *interpolator) startFrame(now core.Time) time.Duration {
	elapsed := now.Sub(ip.lastTick)
	ip.lastTick = now
	return elapsed
}

// path returns where a vehicle is at the time that is drawn, before any blending.
func (ip *interpolator) path(v *vehicle) authority.Motion {
	a := &v.animation
	if a.predicted != nil {
		return a.predicted.motion()
	}
	if a.timing.shifted {
		return a.track.forecast(a.drawn.At, ip.extrapolation(a))
	}
	return a.track.motion(a.drawn.At, ip.extrapolation(a))
}

// extrapolation returns how far past its newest sample a vehicle goes on.
func (ip *interpolator) extrapolation(a *animation) time.Duration {
	usual := a.jitter.extrapolation(ip.config, ip.welcome.MotionInterval) + a.timing.reach
	if detachedAt, detached := a.detachedAt.Get(); detached { // the news may have come late, and its own samples only follow that
		return usual + max(detachedAt.Sub(a.track.newest().at), 0)
	}
	return usual
}

// drawTime returns the moment that a vehicle should be drawn at.
func (ip *interpolator) drawTime(a *animation, now core.Time) core.Time {
	return ip.server.at(now).Add(-a.jitter.delay(ip.config, ip.welcome.MotionInterval))
}

// wake has the next ticks advance a vehicle.
func (ip *interpolator) wake(v *vehicle, now core.Time) {
	a := &v.animation
	a.changedAt = now
	a.resting = false
	if !a.listed {
		a.listed = true
		ip.present.start(v, ip.drawTime(a, ip.lastTick))
		ip.moving = append(ip.moving, v)
	}
}

// smoothly makes a change to a track, or to the time that is drawn, without moving what is drawn.
func (ip *interpolator) smoothly(v *vehicle, change func()) {
	before := ip.path(v).Pose
	change()
	v.animation.blend.absorb(before, ip.path(v).Pose)
}

// setPredicted draws a vehicle from a prediction, or with nil from its track, and blends from where its path was before.
func (ip *interpolator) setPredicted(v *vehicle, predicted *lastStep, before geom.Pose, now core.Time) {
	a := &v.animation
	if a.predicted != predicted {
		a.predicted = predicted
		a.blend.retimed = true
	}
	ip.wake(v, now)
	a.blend.absorb(before, ip.path(v).Pose)
}

func (ip *interpolator) setHorn(v *vehicle, on bool) {
	if horn := &v.animation.drawn.Drivetrain.Horn; *horn != on && v.lease == nil {
		*horn = on
		ip.journal.Record(HornChanged{v.ID, on})
	}
}

func (ip *interpolator) addRecord(v *vehicle, record *wire.Record, now core.Time) {
	s := sample{ip.server.unwrap(record.Tick, now), record.Motion, brief}
	if record.Detailed {
		s.kind = detailed
	}
	ip.addSample(v, &s, now)
}

// addSample puts a sample in a remote vehicle's track, in its place in time.
func (ip *interpolator) addSample(v *vehicle, s *sample, now core.Time) {
	a := &v.animation
	i := a.track.after(s.at)
	if i == 0 || s.at < a.epochStart || a.track[i-1].at == s.at && s.kind != exact {
		return
	}
	ip.wake(v, now)
	s.Rotation = s.Rotation.Unit()
	if s.kind != exact && v.isLong() {
		s.steady(&a.track[i-1])
	}
	if s.kind != brief && !a.hasWheelPhase {
		a.hasWheelPhase = true
		a.drawn.Drivetrain.WheelPhase = s.Drivetrain.WheelPhase
	}
	previous := a.track[i-1].at
	if s.kind != exact && i == len(a.track) {
		a.jitter.observeAge(ip.server.at(now).Sub(previous))
		a.sampledAt = now
		ip.setHorn(v, s.Drivetrain.Horn)
	}
	switch {
	case previous == s.at:
		ip.smoothly(v, func() { a.track[i-1] = *s })
	case previous > a.drawn.At: // the usual case: it is ahead of the curve that is being drawn
		a.track = a.track.with(i, s)
	default:
		ip.smoothly(v, func() { a.track = a.track.with(i, s) })
	}
	if s.kind != exact { // last, as it changes how far the old path went on
		a.jitter.observeGap(s.at.Sub(previous))
	}
	v.Motion = a.track.newest().Motion
	if len(a.track) > maxSamples {
		a.track = a.track.from(a.drawn.At)
	}
}

// startEpoch ends the old epoch's path at the new one's start.
func (ip *interpolator) startEpoch(v *vehicle, start sample, snap bool, now core.Time) {
	a := &v.animation
	start.at = max(start.at, a.epochStart)
	a.epochStart = start.at
	a.hasWheelPhase = !start.Still()
	switch {
	case snap:
		a.track = append(a.track[:0], start)
		a.snap(start.Motion)
		isNew := a.jitter.wanted == 0 // to this client, and so no teleport
		if isNew {
			a.jitter.wanted = initialDelay
			if start.Still() {
				return
			}
		}
		ip.wake(v, now)
		a.snap(ip.path(v))
		if !isNew && a.drawn.At < start.at { // or it would be drawn short of where it was put
			a.blend.absorb(start.Pose, a.drawn.Pose)
			a.drawn.Pose = start.Pose
		}
	case v.lease != nil: // the game drew it until now
		a.track = append(a.track[:0], start)
		ip.wake(v, now)
		a.blend = blend{retimed: true}
		a.blend.absorb(a.drawn.Pose, ip.path(v).Pose)
	default:
		ip.wake(v, now)
		earlier := a.track[:a.track.after(start.at-1)]
		ip.smoothly(v, func() { a.track = append(earlier, start).from(a.drawn.At) })
	}
}

func (ip *interpolator) tick(now core.Time, elapsed time.Duration) {
	ip.neighbours = 0
	kept := ip.moving[:0]
	for _, v := range ip.moving {
		v.animation.listed = v.isRemote() && !v.animation.resting
		if !v.animation.listed {
			continue
		}
		kept = append(kept, v)
		if !v.isMember() || v.animation.predicted != nil { // the riders draw the other members
			ip.advance(v, now, elapsed)
		}
	}
	clear(ip.moving[len(kept):])
	ip.moving = kept
}

// slewDivisor returns n, where a vehicle's time may run fast or slow by one part in n.
func slewDivisor(velocity geom.Vec) float64 { return max(maxSlew, velocity.Len()/maxSlewSpeed) }

// advanceTime moves on the moment that a vehicle is drawn at, and returns how far a jump of that moved its path.
func (ip *interpolator) advanceTime(v *vehicle, now core.Time, elapsed time.Duration) (jump geom.Vec) {
	a := &v.animation
	t := &a.timing
	past := ip.drawTime(a, now)
	if a.predicted != nil {
		ip.present.show(v, past) // from where it goes back to the past, once the prediction stops
		a.track = a.track.from(min(past, a.track.trendStart()))
		return jump
	}
	a.drawn.At = a.drawn.At.Add(elapsed)
	ip.present.classify(v, past)
	if t.near {
		ip.neighbours++
	}
	switch lag := past.Add(t.ahead).Sub(a.drawn.At); {
	case lag.Abs() > maxTimeError:
		offset := a.blend.offset
		ip.smoothly(v, func() { a.drawn.At = a.drawn.At.Add(lag) })
		jump = offset.Sub(a.blend.offset)
		a.changedAt = now
	case t.shifted:
		ip.present.retime(v, past, elapsed)
	default:
		slew := time.Duration(float64(lag) * decay(elapsed, slewTime))
		limit := time.Duration(float64(elapsed) / slewDivisor(a.drawn.Velocity))
		a.drawn.At = a.drawn.At.Add(min(max(slew, -limit), limit))
	}
	if t.shifted {
		ip.updateReach(v, past)
	}
	needed := a.drawn.At
	if t.shifted && now.Sub(a.changedAt) < settleTime {
		needed = min(needed, a.track.trendStart())
	}
	a.track = a.track.from(needed)
	return jump
}

// updateReach lets a forecast go as much further as the vehicle is drawn ahead. One whose samples have stopped holds where it is.
func (ip *interpolator) updateReach(v *vehicle, past core.Time) {
	a := &v.animation
	t, newest, limit := &a.timing, a.track.newest().at, ip.extrapolation(a)
	var wait time.Duration
	if v.Holder != 0 && newest == a.epochStart {
		wait = firstSampleWait
	}
	reach := max(t.ahead, 0) + wait
	switch {
	case past.Sub(newest) > limit-t.reach+wait:
	case a.drawn.At.Sub(newest) > limit:
		ip.smoothly(v, func() { t.reach = reach })
	default:
		t.reach = reach
	}
}

func (ip *interpolator) advance(v *vehicle, now core.Time, elapsed time.Duration) {
	a := &v.animation
	lastOnPath := a.drawn.Position.Sub(a.blend.offset)
	lastOnPath = lastOnPath.Add(ip.advanceTime(v, now, elapsed))
	target := ip.path(v)

	stopped := a.predicted == nil && target.Still()
	a.resting = stopped && now.Sub(a.changedAt) > settleTime && len(a.track) == 1 && target.Drivetrain.Speed == 0
	fade, smooth := decay(elapsed, blendTime), decay(elapsed, smoothTime)
	if a.resting {
		fade, smooth = 1, 1
	}
	velocity := target.Velocity
	if stopped && now.Sub(a.changedAt) < holdTime { // it may only be waiting for a sample
		velocity = a.track.newest().Velocity
	}
	forecast := a.timing.shifted && a.predicted == nil
	a.blend.retimed = a.blend.retimed || forecast // so that a wrong forecast is not made up in a rush
	a.blend.fade(fade, velocity, target.Position.Sub(lastOnPath), elapsed)
	a.drawn.Pose = a.blend.apply(target.Pose)
	a.drawn.Velocity, a.drawn.Spin = target.Velocity, target.Spin
	if forecast && a.drawn.At > a.track.newest().at {
		ip.scenery.confine(v)
	}
	ip.advanceDrivetrain(v, &target.Drivetrain, smooth, elapsed)
	if now.Sub(a.sampledAt) >= hornTimeout {
		ip.setHorn(v, false)
	}
}

func (ip *interpolator) advanceDrivetrain(v *vehicle, target *authority.Drivetrain, share float64, elapsed time.Duration) {
	d := &v.animation.drawn.Drivetrain
	if target.Gear != d.Gear {
		ip.journal.Record(GearChanged{v.ID, d.Gear, target.Gear})
	}
	easeDrivetrain(d, target, share)
	if predicted := v.animation.predicted; predicted != nil {
		v.wheels.setPredicted(&predicted.after.State.Car)
		share = 1
	}
	v.wheels.ease(share)
	radius := ip.config.WheelRadius
	if len(v.wheels) > 0 {
		radius = v.wheels[0].Radius
	}
	d.WheelPhase += d.Speed / radius * elapsed.Seconds()
	d.WheelPhase -= 2 * math.Pi * math.Floor(d.WheelPhase/(2*math.Pi))
}
