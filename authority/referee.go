package authority

import (
	"math"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
)

const (
	leadRoom = 0.6   // m that a vehicle may get ahead of the pace, for contact corrections
	leadTime = 0.025 // s of travel on top, as a game's frames and its physics steps do not line up

	// clockStep is the most by which two clocks differ on the time between two samples, if the sender's is to be used.
	clockStep = 100 * time.Millisecond
	// A vehicle that was put down in the ground may rise out of it this fast, and this far.
	liftSpeed  = 6 // m/s
	liftHeight = 4 // m
)

// Drives says what a vehicle can do under its own power. A physics.Ability is one.
type Drives interface {
	// Push returns the most, in m/s², that the drives less the drag can add to a
	// speed along a unit direction of the world. It leaves gravity out.
	Push(direction geom.Vec, speed float64, rotation geom.Quat) float64
	// Reserve returns the most, in m/s, that spinning wheels can add to a speed when they bite.
	Reserve(speed float64) float64
}

// Entrant is what a [Referee] knows of its vehicle.
type Entrant struct {
	Drives  Drives   // nil for a vehicle that can only roll and fall
	Center  geom.Vec // m, the centre of mass in the vehicle's frame
	Radius  float64  // m from there to the farthest corner
	Gravity geom.Vec // m/s², in the world
}

// Referee judges reported positions against a vehicle's own drives. It keeps a
// pace: the greatest speed that the vehicle could have by now, which grows by
// the drives and by descent, and comes down when the vehicle does. A vehicle
// that gets too far ahead of the pace is not believed. Use [NewReferee].
type Referee struct {
	Entrant // may be replaced, before a [Referee.Resume]

	pose    geom.Pose // the last that was believed, of the centre of mass
	heading geom.Vec  // of its last travel, at unit length
	pace    float64   // m/s
	strain  float64   // how far it is ahead of the pace, as a share of the tolerance
	handed  float64   // m/s, the speed that was last believed
	lift    float64   // m that it may still rise out of the ground; any travel uses it up
	legs    legs
	deck    float64 // m/s of what it stands on

	started bool // whether the series has a first sample
	tick    core.Tick
	spare   time.Duration // that the sender's clock may still run, as of since
	since   core.Time
	outage  outage
}

// NewReferee returns the referee of a vehicle that has this motion.
func NewReferee(entrant Entrant, from *Motion, now core.Time) Referee {
	r := Referee{Entrant: entrant, pace: headroom(0), spare: clockLead, lift: liftHeight}
	r.Resume(from, now)
	return r
}

// Resume opens a new series, with any clock, from motion that the server
// vouches for. Call it at every grant. It renews no tolerance that was used up.
func (r *Referee) Resume(from *Motion, now core.Time) {
	velocity := r.centerVelocity(from)
	speed := velocity.Len()
	if speed == 0 { // a vehicle that stood has fallen behind the pace
		r.strain = max(r.strain-now.Sub(r.since).Seconds(), 0)
	}
	if speed == 0 && r.centerPose(from).Position.Dist(r.pose.Position) > leadRoom { // the server has put it elsewhere
		r.lift = liftHeight
	}
	r.pace = speed + min(max(r.pace-r.handed, 0), headroom(speed))
	r.pose, r.heading, r.handed = r.centerPose(from), velocity.Unit(), speed
	r.legs = steadyLegs(velocity)
	r.started, r.spare, r.since = false, min(r.spare, clockLead), now
}

// Restart opens a new series from the last sample, for a sender whose clock was set back.
func (r *Referee) Restart() { r.started = false }

// HeadStart is [Lease.HeadStart] for a referee that has just resumed.
func (r *Referee) HeadStart(d time.Duration) { r.since = r.since.Add(-d) }

// Carry is [Lease.Carry] for the next sample. The pace keeps up with the deck, and the drives work at the speed over it.
func (r *Referee) Carry(speed float64) {
	if r.deck > 0 {
		r.pace += max(speed-r.deck, 0)
	}
	if speed > 0 {
		r.pace = max(r.pace, speed+headroom(speed))
	}
	r.deck = speed
}

// Pace returns the greatest speed, in m/s, that the vehicle could have at its last sample.
func (r *Referee) Pace() float64 { return r.pace }

// Strain returns the share of its tolerance that the vehicle has used. An honest one is mostly at 0.
func (r *Referee) Strain() float64 { return r.strain }

// Judge believes a valid sample, and returns its motion with the velocity and
// spin held to what the positions bear out. Or it refuses the sample, and
// changes nothing. Only when the vehicle outruns the pace does it call nearby,
// which may be nil, for the trails of other vehicles that might have pushed it.
// Its refusals mean what those of [Odometer.Step] do.
func (r *Referee) Judge(sample *Sample, now core.Time, nearby func() []*Trail) (Motion, error) {
	waited := now.Sub(r.since)
	spare := min(r.spare+waited, bank)
	gap, timed := spare, false
	if r.started {
		if gap = sample.Tick.Sub(r.tick); gap <= 0 {
			return Motion{}, core.ErrStaleTick
		}
		// A gap may hold a step of either clock. It then costs only the time that
		// the travel needs, so that steps use up no spare time and gain none.
		runsOut := gap > waited && spare-gap < clockLead/2
		if timed = (gap-waited).Abs() <= clockStep && !runsOut; !timed {
			gap = max(gap, waited)
		}
	}
	r.outage.note(waited, now)
	s := r.strideTo(r.centerPose(&sample.Motion), min(gap, spare+spare/clockDrift).Seconds())
	s.timed = timed
	run := r.run(&s, r.pace)
	if run.distance < s.distance && nearby != nil {
		if shoved := r.shove(nearby(), &s, now); shoved > r.pace {
			run = r.run(&s, shoved)
			run.shoved = true
		}
	}
	tolerance := leadRoom + float64(leadTime*run.pace)
	strain := max(r.strain+(s.distance-run.distance)/tolerance, 0)
	// Between samples that are far apart it may have dipped, and so gone faster.
	dip := r.Gravity.Len() * run.seconds * run.seconds / 4
	if strain > r.strain && strain > 1+dip/tolerance {
		if gap >= spare && r.outage.justEnded(now) {
			return Motion{}, core.ErrStaleEpoch
		}
		return Motion{}, core.ErrImplausible.Because("moved %.1f m in %.3f s, and its drives allow %.1f m/s", s.distance, run.seconds, run.pace)
	}
	spent := time.Duration(run.seconds * 1e9)
	r.started, r.tick, r.spare, r.since = true, sample.Tick, max(spare-spent+spent/clockDrift, 0), now
	r.pose, r.heading, r.strain, r.pace = s.to, s.heading, strain, run.pace
	r.lift = max(r.lift-s.lift-s.distance, 0)
	r.slacken(&s, run)
	return r.believe(sample.Motion, &s, run.seconds), nil
}

func (e *Entrant) centerPose(m *Motion) geom.Pose {
	rotation := m.Rotation.Unit()
	return geom.Pose{Position: m.Position.Add(rotation.Rotate(e.Center)), Rotation: rotation}
}

func (e *Entrant) centerVelocity(m *Motion) geom.Vec {
	return m.Velocity.Add(m.Spin.Cross(m.Rotation.Rotate(e.Center)))
}

// believe returns motion that is fit to hand to the server's physics. A blow
// in the last instant can have slowed or deflected the vehicle, but no more.
func (r *Referee) believe(m Motion, s *stride, seconds float64) Motion {
	const freeSpin, swerve = 3, 2 // rad/s and m/s that need no evidence
	claimed := r.centerVelocity(&m)
	// What ends a stride from rest is twice its mean.
	seconds = max(seconds, 1e-3)
	shown := max(2*s.distance/seconds, r.legs.speeds[0])
	most := min(r.pace, shown+headroom(shown))
	velocity := confined(confined(claimed, r.heading.Scale(most/2), float64(most/2)+swerve), geom.Vec{}, most)
	turning := min(2*s.angle/seconds, 2*r.pace/max(r.Radius, 1e-3))
	if spin := confined(m.Spin, geom.Vec{}, freeSpin+turning); velocity != claimed || spin != m.Spin {
		m.Velocity, m.Spin = confinedAxes(velocity.Sub(spin.Cross(m.Rotation.Rotate(r.Center)))), spin
	}
	r.handed = velocity.Len()
	return m
}

// confined returns the point of a ball that is nearest to v.
func confined(v, middle geom.Vec, radius float64) geom.Vec {
	if far := v.DistSq(middle); far > radius*radius {
		return middle.Lerp(v, radius/math.Sqrt(far))
	}
	return v
}

func confinedAxes(velocity geom.Vec) geom.Vec {
	most := geom.V(MaxVelocity, MaxVelocity, MaxVelocity)
	return velocity.Min(most).Max(most.Neg())
}

// shove returns the greatest speed that one of these vehicles can have given this one.
func (r *Referee) shove(trails []*Trail, s *stride, now core.Time) (speed float64) {
	struck := target{r.pose.Position, r.legs.unshoved, r.Radius, max(-s.heading.Dot(r.Gravity.Unit()), 0)}
	for _, trail := range trails {
		speed = max(speed, trail.shove(&struck, now))
	}
	return speed
}
