package vehicles

import (
	"math"
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
)

const (
	minObservation  = time.Second / 60       // a step counts as taking at least this long
	longObservation = 100 * time.Millisecond // enough to even out a game whose physics and frames beat
	maxJitter       = 150 * time.Millisecond // by which two arrivals may be further apart than their dates

	// A claim may differ from the observed average by this much, as it is of an instant.
	speedTolerance    = 1.0 // m/s
	rimSpeedTolerance = 2.0 // m/s, that a spin gives the farthest end of the hull
	relativeTolerance = 0.3
)

// observedPose is a pose that a lease holder reported and the server accepted.
type observedPose struct {
	geom.Pose
	date, arrival core.Time
}

// observedPath is the recent poses of one lease, which its claims of velocity and spin are held to.
type observedPath struct {
	epoch    authority.Epoch
	previous observedPose
	// older is the start of the long observation. It is replaced by newer once that is old enough.
	older, newer observedPose
	spinSlack    float64 // rad/s
	unconfirmed  bool    // previous is the first sample of its lease
	aliased      bool    // the last step was too long for its poses to show its spin
}

// limitClaims cuts a velocity or a spin down to what the vehicle's poses show, if it is more.
func (e *entry) limitClaims(motion *authority.Motion, date, now core.Time) {
	if e.motion.path == nil {
		e.motion.path = new(observedPath)
	}
	path := e.motion.path
	// A new holder's first sample may keep the motion that it was handed, unless
	// that was itself only kept, and the vehicle has not moved on since.
	first := path.epoch != e.control.epoch
	mayKeep := first && (!path.unconfirmed || e.Position != path.previous.Position)
	if first {
		start := observedPose{e.Pose, e.Date, e.Date}
		*path = observedPath{epoch: e.control.epoch, previous: start, older: start, newer: start, spinSlack: rimSpeedTolerance / e.radius()}
	}
	current := observedPose{motion.Pose, date, now}
	path.advance(&current)

	if !mayKeep || !supports(e.Velocity, motion.Velocity, e.Velocity, speedTolerance) {
		motion.Velocity = path.limitVelocity(&current, motion.Velocity, e.Velocity)
	}
	if !mayKeep || !supports(e.Spin, motion.Spin, e.Spin, path.spinSlack) {
		motion.Spin = path.limitSpin(&current, motion.Spin, e.Spin)
	}
	path.previous = current
	path.unconfirmed = first
}

// radius returns about how far the hull reaches from the vehicle's origin, in metres.
func (e *entry) radius() float64 {
	if e.Physics == nil {
		return defaultRadius
	}
	return radiusAbout(e.Physics, geom.Vec{})
}

func (p *observedPath) advance(current *observedPose) {
	if current.since(&p.newer) >= longObservation {
		p.older = p.newer
		p.newer = *current
	}
}

func (p *observedPath) limitVelocity(current *observedPose, claim, before geom.Vec) geom.Vec {
	recent := current.velocitySince(&p.previous)
	if supports(recent, claim, before, speedTolerance) || supports(current.velocitySince(&p.older), claim, before, speedTolerance) {
		return claim
	}
	return nearestShare(recent, claim)
}

func (p *observedPath) limitSpin(current *observedPose, claim, before geom.Vec) geom.Vec {
	if p.aliased { // or a spin that had stopped could be kept up by reporting once in each turn
		before = geom.Vec{}
	}
	p.aliased = false
	if claim.Dot(claim) <= p.spinSlack*p.spinSlack {
		return claim // as for most samples, which saves the trigonometry
	}
	recent := current.spinSince(&p.previous, before)
	p.aliased = recent.Len()*current.since(&p.previous).Seconds() > math.Pi
	if supports(recent, claim, before, p.spinSlack) || supports(current.spinSince(&p.older, recent), claim, before, p.spinSlack) {
		return claim
	}
	return nearestShare(recent, claim)
}

// since returns the time between two poses. A sender can shrink the gap
// between dates by slowing its clock, but not the gap between arrivals.
func (p *observedPose) since(earlier *observedPose) time.Duration {
	return max(p.date.Sub(earlier.date), p.arrival.Sub(earlier.arrival)-maxJitter, minObservation)
}

func (p *observedPose) velocitySince(earlier *observedPose) geom.Vec {
	return p.Position.Sub(earlier.Position).Scale(float64(time.Second) / float64(p.since(earlier)))
}

// spinSince returns the average spin between two poses. Poses do not show whole
// turns, so of the spins that fit it returns the nearest to the expected one.
func (p *observedPose) spinSince(earlier *observedPose, expected geom.Vec) geom.Vec {
	seconds := p.since(earlier).Seconds()
	predicted := geom.Turn(expected.Scale(seconds)).Mul(earlier.Rotation)
	residual := p.Rotation.Mul(predicted.Inverse()).Vector()
	return expected.AddScaled(residual, 1/seconds)
}

// supports reports whether a claim is about the observed rate, or a share of it, as after a sudden stop.
// An observed rate above both the claim and the rate before is a jump of the pose, and widens no tolerance.
func supports(observed, claim, before geom.Vec, slack float64) bool {
	if claim.DistSq(observed) <= slack*slack {
		return true
	}
	rate := min(observed.Len(), max(claim.Len(), before.Len()))
	return claim.Dist(nearestShare(observed, claim)) <= slack+float64(relativeTolerance*rate)
}

// nearestShare returns the point between zero and observed that is nearest to claim.
func nearestShare(observed, claim geom.Vec) geom.Vec {
	along := claim.Dot(observed)
	if along <= 0 {
		return geom.Vec{}
	}
	return observed.Scale(min(along/observed.Dot(observed), 1))
}
