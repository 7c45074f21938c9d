package replica

import (
	"cmp"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
)

const (
	nearRange   = 40   // m between two hulls, within which a vehicle is a neighbour
	nearMargin  = 15   // m more, within which it stays one
	pathSpread  = 0.25 // m that a vehicle may stray from a straight line in each metre
	retimeRate  = 0.15 // the share by which a vehicle goes faster or slower between the past and the present
	retimeSpeed = 0.75 // m/s by which a slow one may do so
	retimeEase  = 250 * time.Millisecond
	// A neighbour is drawn at most this far ahead of the usual delay, and behind it.
	maxAhead  = time.Second
	maxBehind = 400 * time.Millisecond
)

// present is the instant at which the local player's vehicle is shown, which its neighbours are drawn at too. The zero value has none.
type present struct {
	own    *vehicle      // the root of the player's, or nil
	at     core.Time     // of the simulation that is shown, on the server's clock
	radius float64       // m that it reaches
	usual  time.Duration // the lag assumed of a lease holder until the server tells
}

// timing is how one vehicle's drawn time moves between the past and the [present].
type timing struct {
	lag         core.Option[time.Duration] // of its dates behind its simulation
	near        bool
	carriesNear bool          // a neighbour or the local player's vehicle stands on it
	shifted     bool          // it is near, or on its way back to the past
	ahead       time.Duration // of the time that it would be drawn at otherwise
	reach       time.Duration // that it is forecast beyond the usual limit
	rate        float64       // by which its time runs fast
}

func (p *present) lagOf(v *vehicle) time.Duration {
	var assumed time.Duration
	if v.Holder != 0 {
		assumed = p.usual
	}
	return v.animation.timing.lag.Or(assumed)
}

// dateOf returns the date on a vehicle's track that shows the present, within bounds of the past that it is drawn at otherwise.
func (p *present) dateOf(v *vehicle, past core.Time) core.Time {
	return min(max(p.at.Add(p.lagOf(v)), past.Add(-maxBehind)), past.Add(maxAhead))
}

// isNear reports whether a vehicle is within range, or may be by the time that it has caught up.
func (p *present) isNear(v *vehicle, past core.Time) bool {
	if p.own == nil || v == p.own || v.isMember() || v.animation.track.lacksVelocity() {
		return false
	}
	if v.animation.timing.carriesNear {
		return true
	}
	shift := p.dateOf(v, past).Sub(past)
	newest, own := v.animation.track.newest(), &p.own.animation.drawn
	age := min(past.Add(shift).Sub(newest.at), time.Second)
	offset := newest.Position.AddScaled(newest.Velocity, age.Seconds()).Sub(own.Position)
	closing := own.Velocity.Sub(newest.Velocity)

	catchUp := shift.Abs().Seconds()/p.retimeRateOf(v) + 2*retimeEase.Seconds()
	untilNearest := min(max(offset.Dot(closing)/cmp.Or(closing.Dot(closing), 1), 0), catchUp)
	travel := closing.Scale(untilNearest)
	limit := nearRange + p.radius + reachOf(v) + pathSpread*travel.Len()
	if v.animation.timing.near {
		limit += nearMargin
	}
	return offset.DistSq(travel) < limit*limit
}

// classify decides whether a vehicle is near in this frame.
func (p *present) classify(v *vehicle, past core.Time) {
	t := &v.animation.timing
	t.near = p.isNear(v, past)
	t.carriesNear = false
	if t.near {
		t.shifted = true
		bringCarrier(v)
	}
}

// bringCarrier makes what a vehicle stands on near, however far away its origin is.
func bringCarrier(v *vehicle) {
	if carrier := v.carrier(); carrier != nil {
		carrier.root().animation.timing.carriesNear = true
	}
}

// reachOf returns how far, in metres, a vehicle and its members reach from its origin.
func reachOf(v *vehicle) (reach float64) {
	if v.Physics != nil {
		reach = v.Physics.Radius()
	}
	for _, member := range v.attachment.members {
		reach = max(reach, member.rider.local.Position.Len()+reachOf(member))
	}
	return reach
}

// start sets the time of a vehicle that has not been drawn moving, so that no change of it shows.
func (p *present) start(v *vehicle, past core.Time) {
	a := &v.animation
	if p.isNear(v, past) {
		p.show(v, past)
		a.timing.near = true
		return
	}
	a.timing = timing{lag: a.timing.lag}
	a.drawn.At = past
}

// show sets a vehicle's time to the present at once.
func (p *present) show(v *vehicle, past core.Time) {
	a := &v.animation
	a.drawn.At = p.dateOf(v, past)
	ahead := a.drawn.At.Sub(past)
	a.timing = timing{lag: a.timing.lag, shifted: true, ahead: ahead, reach: max(ahead, 0)}
}

// retime runs a vehicle's time fast or slow, towards the present if it is near and the past if not.
func (p *present) retime(v *vehicle, past core.Time, elapsed time.Duration) {
	const settled = 5 * time.Millisecond
	a := &v.animation
	t := &a.timing
	target := past
	if t.near {
		target = p.dateOf(v, past)
	}
	late := target.Sub(a.drawn.At)
	limit := min(max(p.retimeRateOf(v), retimeSpeed/topSpeedOf(v)), 0.5)
	wanted := min(max(float64(late)/float64(retimeEase), -limit), limit)
	t.rate += (wanted - t.rate) * decay(elapsed, retimeEase/4)
	change := time.Duration(t.rate * float64(elapsed))
	a.drawn.At = a.drawn.At.Add(min(max(change, -late.Abs()), late.Abs())) // a long frame would overshoot
	t.ahead = a.drawn.At.Sub(past)
	if !t.near && late.Abs() < settled {
		*t = timing{lag: t.lag}
	}
}

// retimeRateOf is lower for the deck under a leased vehicle. The holder's samples go as fast as that is drawn, and a referee judges them.
// So it is for a long assembly, whose far end is made uneven by each correction as well.
func (p *present) retimeRateOf(v *vehicle) float64 {
	const deckRate = 0.03
	if p.own != nil && p.own.lease != nil && p.own.carrier() != nil && p.own.carrier().root() == v {
		return deckRate
	}
	if v.isLong() {
		return retimeRate / 2
	}
	return retimeRate
}

// topSpeedOf returns the speed in m/s of a root, or of the far end of a long assembly.
func topSpeedOf(v *vehicle) float64 {
	newest := v.animation.track.newest()
	if v.isLong() {
		return newest.Velocity.Len() + newest.Spin.Len()*max(reachOf(v), longReach)
	}
	return newest.Velocity.Len()
}

// lacksVelocity reports whether a vehicle moves without reporting a velocity, which leaves nothing to forecast from.
func (t track) lacksVelocity() bool {
	if len(t) < 2 {
		return false
	}
	before, newest := &t[len(t)-2], t.newest()
	// Not Still, as a brief record is given the spin that its rotation shows.
	return newest.Velocity == geom.Vec{} && before.Velocity == geom.Vec{} && newest.Position != before.Position
}
