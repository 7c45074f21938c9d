package authority

import (
	"math"

	"github.com/motorpool/motorpool/geom"
)

const (
	paceStep  = 0.04 // s, the longest over which the push is taken as constant
	legTime   = 0.09 // s, the shortest over which speed is measured
	legCount  = 5    // that the pace remembers, through a landing or a dropped frame
	shoveTime = 1    // s for which further blows count as part of the same shove
	gyration  = 0.6  // of the radius: where the mass that turns with a vehicle lies
)

// headroom is how far above a measured speed the pace stays, in m/s, for what
// springs hold, and for error in the measurement.
func headroom(speed float64) float64 { return 1.2 + float64(0.04*speed) }

// stride is the travel from one sample to the next.
type stride struct {
	to       geom.Pose
	travel   geom.Vec
	heading  geom.Vec
	distance float64 // m
	lift     float64 // m of rise that travel leaves out
	angle    float64 // rad
	seconds  float64 // the most that it can have taken
	timed    bool    // it took just that long
}

func (r *Referee) strideTo(to geom.Pose, seconds float64) stride {
	s := stride{to: to, travel: to.Position.Sub(r.pose.Position), heading: r.heading, seconds: seconds}
	if r.lift > 0 {
		r.excuseLift(&s)
	}
	if s.distance = s.travel.Len(); s.distance > 0 {
		s.heading = s.travel.Scale(1 / s.distance)
	}
	s.angle = turnBetween(r.pose.Rotation, to.Rotation)
	return s
}

// excuseLift takes out of a stride the rise that the ground may have given a
// buried vehicle. One whose drives can lift it needs no excuse.
func (r *Referee) excuseLift(s *stride) {
	up := r.Gravity.Unit().Neg()
	if r.Drives != nil && r.Drives.Push(up, liftSpeed, s.to.Rotation) > r.Gravity.Len() {
		return
	}
	s.lift = min(max(s.travel.Dot(up), 0), liftSpeed*s.seconds, r.lift)
	s.travel = s.travel.AddScaled(up, -s.lift)
}

// turnBetween returns the chord of the turn from one unit rotation to another, which for a small one is its angle.
func turnBetween(from, to geom.Quat) float64 {
	cos := from.Dot(to)
	return 2 * math.Sqrt(max(1-float64(cos*cos), 0))
}

// run is what a vehicle at the limit would have done over a stride.
type run struct {
	distance, seconds float64
	pace              float64 // at its end
	shoved            bool
}

// run follows a stride flat out, from a speed. One that is not timed, such as
// the first of a series, takes only the time that it needs.
func (r *Referee) run(s *stride, pace float64) run {
	steps := math.Ceil(s.seconds / paceStep)
	if !s.timed && s.distance > 0 {
		steps *= 4
	}
	out, dt, fall := run{pace: pace}, s.seconds/steps, s.travel.Dot(r.Gravity)
	for range int(steps) {
		before, share := out.pace, 1/steps
		if !s.timed {
			if out.distance >= s.distance {
				break
			}
			share = min(before*dt, s.distance-out.distance) / s.distance
		}
		driven := max(before+float64(r.push(s, before)*dt), 0)
		out.pace = math.Sqrt(max(float64(driven*driven)+float64(2*fall*share), 0))
		out.distance += float64((before + out.pace) * dt / 2)
		out.seconds += dt
	}
	return out
}

func (r *Referee) push(s *stride, speed float64) float64 {
	if r.Drives == nil {
		return 0
	}
	return r.Drives.Push(s.heading, max(speed-r.deck, 0), s.to.Rotation)
}

// legs measures a vehicle's speed over the last few stretches of its path.
type legs struct {
	speeds            [legCount]float64 // m/s at most at the end of each, newest first
	travel            geom.Vec          // so far in the open one
	distance, seconds float64

	unshoved geom.Vec // m/s before any shove that is going on
	shoving  float64  // s for which one still is
}

func steadyLegs(velocity geom.Vec) legs {
	l := legs{unshoved: velocity}
	for i := range l.speeds {
		l.speeds[i] = velocity.Len()
	}
	return l
}

// slacken brings the pace down to what the vehicle has been doing, so that going slowly saves nothing up.
func (r *Referee) slacken(s *stride, run run) {
	l := &r.legs
	if l.shoving -= run.seconds; run.shoved {
		l.shoving, l.speeds[0] = shoveTime, run.pace
	}
	turning := gyration * r.Radius * s.angle // a tumble can turn back into speed
	l.distance += math.Sqrt(float64(s.distance*s.distance) + float64(turning*turning))
	l.travel, l.seconds = l.travel.Add(s.travel), l.seconds+run.seconds
	if l.seconds < legTime {
		return
	}
	mean := l.distance / l.seconds
	gain := float64(max(r.push(s, mean)+s.heading.Dot(r.Gravity), 0) * l.seconds)
	end := min(mean+float64(0.5*gain), max(math.Sqrt(2*gain*mean), mean))
	for range min(int(l.seconds/legTime), legCount-1) {
		copy(l.speeds[1:], l.speeds[:])
		l.speeds[0] = end
	}
	for _, speed := range l.speeds {
		end = max(end, speed)
	}
	room := headroom(end)
	if r.Drives != nil {
		room = max(room, r.Drives.Reserve(end))
	}
	r.pace = min(r.pace, end+room)
	if l.shoving <= 0 {
		l.unshoved = confined(l.travel.Scale(1/l.seconds), geom.Vec{}, r.pace)
	}
	l.travel, l.distance, l.seconds = geom.Vec{}, 0, 0
}
