package roster

import (
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/timesync"
)

const (
	// maxViewLag is how far in the past a client may see the vehicle that its player steps on or off.
	maxViewLag = 600 * time.Millisecond
	// velocityTolerance is how far a claimed velocity may be from the measured one, in m/s.
	velocityTolerance = 2
)

// walker holds a player's reports on foot to the walking speed. On a carrier it measures in the carrier's frame.
type walker struct {
	odometer   authority.Odometer
	placements uint32         // of the player's row, as the odometer last knew them
	carrier    core.VehicleID // whose frame the odometer is in, or 0
	// advance is the travel, in metres, that stepping on and off carriers has given and that walking has not yet paid for.
	advance geom.Vec
	aims    timesync.Order // of the reports from a seat
}

// lagAllowance returns the part of a change of carrier that the client's delayed view of it explains. gap is
// from the last position to the new one in the world, and drift is the new frame's velocity against the old one's.
func (w *walker) lagAllowance(gap, drift geom.Vec) geom.Vec {
	speed := drift.Len()
	if speed == 0 {
		return geom.Vec{}
	}
	most := speed * maxViewLag.Seconds()
	ahead := drift.Scale(1 / speed)
	room := min(most, most-w.advance.Dot(ahead))
	return ahead.Scale(max(min(gap.Dot(ahead), room), 0))
}

// repay charges the odometer for the advance, as far as it has travel to spare.
func (w *walker) repay(now core.Time) {
	if w.advance != (geom.Vec{}) {
		owed := w.advance.Len()
		w.advance = w.advance.Scale(1 - w.odometer.Spend(owed, now)/owed)
	}
}

// speedometer measures a person's velocity from their positions.
type speedometer struct {
	from     geom.Vec
	since    core.Time
	velocity geom.Vec
	revision uint32 // of the posture that it last measured
}

// measure takes the step from the last position to the next.
func (s *speedometer) measure(last, next geom.Vec, date core.Time) geom.Vec {
	const (
		shortest = 25 * time.Millisecond  // over less, rounding would look like speed
		longest  = 250 * time.Millisecond // before that, the person stood still
	)
	if next == last {
		s.from, s.since, s.velocity = next, date, geom.Vec{}
	} else if span := date.Sub(s.since); span >= shortest {
		s.velocity = next.Sub(s.from).Scale(1 / min(span, longest).Seconds())
		s.from, s.since = next, date
	}
	return s.velocity
}

// believe returns as much of a claimed velocity as the measured one bears out. A claim of zero is no claim.
func believe(claimed, measured geom.Vec, limit float64) geom.Vec {
	if claimed != (geom.Vec{}) {
		measured = measured.Add(atMost(claimed.Sub(measured), min(measured.Len(), velocityTolerance)))
	}
	return atMost(measured, limit)
}

func atMost(v geom.Vec, length float64) geom.Vec {
	if v.Dot(v) > length*length {
		return v.Scale(length / v.Len())
	}
	return v
}
