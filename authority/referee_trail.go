package authority

import (
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
)

// TrailRange is how far away, in metres, a vehicle whose [Trail] still matters is worth looking for.
const TrailRange = 250

const (
	markTime  = 150 * time.Millisecond
	markCount = 14
	touchRoom = 1   // m between two vehicles that counts as touching
	touchTime = 0.3 // s of the other's travel ahead, as a client draws it there when samples are late
	pinch     = 1.5 // how much more than a bounce a vehicle gains when it is squeezed up off the ground
)

// Trail is where a vehicle has been in the last two seconds, and how fast. By
// the time that a shove is reported, whoever gave it has long stopped or gone.
// The zero value is the trail of a vehicle that has not moved.
type Trail struct {
	Radius float64 // m from the vehicle's origin to its farthest corner

	marks [markCount]mark
	next  int
	start geom.Pose // of the open mark
	began core.Time
	last  geom.Vec
	peak  geom.Vec // the greatest velocity vouched for in it
	limit float64  // m/s, the greatest in it
	open  bool
}

// mark is a stretch of a trail.
type mark struct {
	from, to geom.Vec
	velocity geom.Vec
	swing    float64 // m/s at which turning moves its corners
	date     core.Time
}

// Add notes a move to the pose that the vehicle had at a date. One that does
// not start where the last ended follows a teleport. Speed is taken from the
// positions, unless a velocity that can be trusted is greater. It is held to
// the limit: the vehicle's own [Referee.Pace], or else [MaxVelocity].
func (t *Trail) Add(from geom.Vec, to geom.Pose, trusted geom.Vec, limit float64, date core.Time) {
	joined := t.open && from == t.last
	t.last, t.open, t.peak, t.limit = to.Position, true, faster(t.peak, trusted), max(t.limit, limit)
	if joined {
		elapsed := date.Sub(t.began)
		if elapsed < markTime {
			return
		}
		rate := 1 / elapsed.Seconds()
		t.marks[t.next] = mark{
			from: t.start.Position, to: to.Position, date: date,
			velocity: confined(faster(t.peak, to.Position.Sub(t.start.Position).Scale(rate)), geom.Vec{}, t.limit),
			swing:    t.Radius * turnBetween(t.start.Rotation, to.Rotation) * rate,
		}
		t.next = (t.next + 1) % markCount
	}
	t.start, t.began, t.peak, t.limit = to, date, trusted, limit
}

func faster(v, w geom.Vec) geom.Vec {
	if w.Dot(w) > v.Dot(v) {
		return w
	}
	return v
}

// target is a vehicle that may have been pushed.
type target struct {
	position geom.Vec
	velocity geom.Vec // before that
	radius   float64
	rising   float64 // the share of its travel since that is upward
}

// shove returns the greatest speed that the trail's vehicle can have given another.
func (t *Trail) shove(struck *target, now core.Time) (speed float64) {
	for i := range t.marks {
		m := &t.marks[i]
		theirs, ours := m.velocity.Len()+m.swing, struck.velocity.Len()
		if theirs == 0 || now.Sub(m.date) > markCount*markTime || m.distanceTo(struck.position) > struck.radius+t.Radius+touchRoom {
			continue
		}
		// A blow leaves the velocity in the ball that has the two velocities as its
		// poles, so one that stands, keeps level or comes the other way gives nothing.
		blow := float64((struck.velocity.Add(m.velocity).Len()+struck.velocity.Dist(m.velocity))/2) + m.swing
		bounce := theirs + float64((theirs-ours)*(1+float64(pinch*struck.rising)))
		speed = max(speed, blow, bounce)
	}
	return speed
}

func (m *mark) distanceTo(point geom.Vec) float64 {
	path, along := m.to.AddScaled(m.velocity, touchTime).Sub(m.from), 0.0
	if length := path.Dot(path); length > 0 {
		along = min(max(point.Sub(m.from).Dot(path)/length, 0), 1)
	}
	return m.from.AddScaled(path, along).Dist(point)
}
