package replica

import (
	"slices"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/people"
)

// slowestInterval is the longest time between two records of a person who keeps moving, loss aside.
const slowestInterval = 400 * time.Millisecond

// posture is what a person's sample has beside a motion.
type posture struct {
	at     core.Time
	pitch  float64 // rad
	stance people.Stance
	bits   uint16
}

type personSample struct {
	sample
	posture posture
}

// personPath turns a person's records into samples for the interpolator. A record has no
// velocity, so that comes from the positions, and no claim of one can mislead.
type personPath struct {
	body     vehicle   // of which only the animation is used
	postures []posture // in order of time
	maxSpeed float64   // m/s, or 0 for any
}

func (p *personPath) newest() geom.Vec { return p.body.animation.track.newest().Position }

func (p *personPath) restart(ip *interpolator, start personSample, now core.Time) {
	p.postures = append(p.postures[:0], start.posture)
	p.body.animation.epochStart = start.at
	ip.startEpoch(&p.body, start.sample, true, now)
}

// addRecord gives a sample a velocity, unless the person has stopped there, and adds it.
func (p *personPath) addRecord(ip *interpolator, s personSample, still bool, now core.Time) {
	a := &p.body.animation
	i := a.track.after(s.at)
	if i == 0 || a.track[i-1].at == s.at {
		return
	}
	if i < len(a.track) { // it was overtaken
		if !still {
			s.Velocity = p.velocity(ip, &a.track[i-1], &a.track[i])
		}
		p.add(ip, s, now)
		return
	}
	p.endPause(ip, s.at, now)
	chord := p.velocity(ip, a.track.newest(), &s.sample)
	p.refineNewest(ip, chord, s.at)
	if !still {
		s.Velocity = chord
	}
	p.add(ip, s, now)
}

// velocity returns the mean between two samples.
func (p *personPath) velocity(ip *interpolator, from, to *sample) geom.Vec {
	span := max(to.at.Sub(from.at), ip.welcome.MotionInterval/2) // over less, rounding would look like speed
	mean := to.Position.Sub(from.Position).Scale(1 / span.Seconds())
	if p.maxSpeed > 0 {
		return atMost(mean, p.maxSpeed)
	}
	return mean
}

// refineNewest takes the newest sample's velocity from both of its sides, now that the mean after it is known.
func (p *personPath) refineNewest(ip *interpolator, after geom.Vec, until core.Time) {
	a := &p.body.animation
	newest, last := a.track.newest(), len(a.track)-1
	if last == 0 || newest.kind == exact {
		return
	}
	before := p.velocity(ip, &a.track[last-1], newest)
	if newest.Still() && (before == geom.Vec{} || after == geom.Vec{}) { // or else the host gave no velocity
		return
	}
	previous := a.track[last-1].at
	velocity := before.Lerp(after, float64(newest.at.Sub(previous))/float64(until.Sub(previous)))
	if previous > a.drawn.At {
		newest.Velocity = velocity
	} else {
		ip.smoothly(&p.body, func() { newest.Velocity = velocity })
	}
}

// endPause keeps one who stood still in place until one interval before their next record. Otherwise that step would be spread over the pause.
func (p *personPath) endPause(ip *interpolator, next, now core.Time) {
	a := &p.body.animation
	interval := ip.welcome.MotionInterval
	if learnt := min(a.jitter.shortest[0], a.jitter.shortest[1]); learnt <= slowestInterval {
		interval = max(interval, learnt)
	}
	held := personSample{*a.track.newest(), p.postures[len(p.postures)-1]}
	if held.Still() && next.Sub(held.at) > interval*3/2 {
		held.at, held.kind = next.Add(-interval), exact
		held.posture.at = held.at
		p.add(ip, held, now)
	}
}

func (p *personPath) add(ip *interpolator, s personSample, now core.Time) {
	ip.addSample(&p.body, &s.sample, now)
	i := p.after(s.at)
	if i > 0 && p.postures[i-1].at == s.at {
		p.postures[i-1] = s.posture
	} else if i > 0 {
		p.postures = slices.Insert(p.postures, i, s.posture)
	}
	p.postures = slices.Delete(p.postures, 0, max(p.after(p.body.animation.track[0].at)-1, 0))
}

// after returns the index of the first posture later than a time.
func (p *personPath) after(at core.Time) int {
	i := len(p.postures)
	for i > 0 && p.postures[i-1].at > at {
		i--
	}
	return i
}

// postureAt blends the pitch. The stance and the bits change at their sample's time.
func (p *personPath) postureAt(at core.Time) posture {
	i := p.after(at)
	before := p.postures[max(i-1, 0)]
	if i > 0 && i < len(p.postures) {
		next := &p.postures[i]
		before.pitch += (next.pitch - before.pitch) * float64(at.Sub(before.at)) / float64(next.at.Sub(before.at))
	}
	return before
}
