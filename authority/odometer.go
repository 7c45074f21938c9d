package authority

import (
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
)

const (
	bank       = 5 * time.Second        // of travel that can be saved up, so that a stalled server blames nobody
	slack      = 1.0                    // m that one step may exceed its bound, for rounding and contact corrections
	clockLead  = 250 * time.Millisecond // that a sender's clock may be ahead
	clockDrift = 100                    // a sender's clock may also gain one part in this many
	maxLag     = time.Second            // that an accepted position is dated before its arrival
	lagCreep   = 2000                   // dates creep later by one part in this many, to follow a slow clock
)

// Odometer judges a series of reported positions against a speed limit. Each
// step is bounded by the sender's own clock, which jitter does not disturb, and
// the total by the server's, which the sender cannot forge.
type Odometer struct {
	speed     float64  // m/s
	position  geom.Vec // the last that was believed
	since     core.Time
	allowance float64 // m, as of since

	began   core.Time // when the series was opened
	started bool      // whether it has a first position
	tick    core.Tick
	elapsed time.Duration // on the sender's clock, since the first position
	date    core.Time     // of the last position, on the server's clock
}

// NewOdometer returns an odometer that stands at a position, with a limit in m/s.
func NewOdometer(speed float64, position geom.Vec, now core.Time) Odometer {
	return Odometer{speed: speed, position: position, since: now, began: now, allowance: slack}
}

// Place puts the odometer at a position of the server's choosing and opens a
// new series. Travel that was saved up is lost, and none is ever gained.
func (o *Odometer) Place(position geom.Vec, now core.Time) {
	o.allowance = min(o.allowanceAt(now), slack)
	o.position, o.since = position, now
	o.Restart(now)
}

// Restart opens a new series from the last position, with any clock.
func (o *Odometer) Restart(now core.Time) { o.began, o.started, o.elapsed = now, false, 0 }

func (o *Odometer) allowanceAt(now core.Time) float64 {
	return min(o.allowance+o.reach(now.Sub(o.since)), o.reach(bank))
}

func (o *Odometer) reach(d time.Duration) float64 { return float64(o.speed * 1e-9 * float64(d)) }

// Step believes a position or refuses it. It returns the position's date on
// the server's clock: when it would have arrived with the least delay seen so
// far, so that dates keep the sender's spacing and not the network's.
func (o *Odometer) Step(position geom.Vec, tick core.Tick, now core.Time) (core.Time, error) {
	gap, elapsed, date := now.Sub(o.since), time.Duration(0), now
	if o.started {
		if gap = tick.Sub(o.tick); gap <= 0 {
			return 0, core.ErrStaleTick
		}
		elapsed = o.elapsed + gap
		if open := now.Sub(o.began); elapsed > open+open/clockDrift+clockLead {
			return 0, core.ErrClockAhead.Because("the sender's clock ran %v in %v", elapsed, open)
		}
		date = min(max(o.date.Add(gap+gap/lagCreep), now.Add(-maxLag)), now)
	}
	distance, allowance := position.Dist(o.position), o.allowanceAt(now)
	if bound := min(o.reach(gap)+slack, allowance); !(distance <= bound) {
		return 0, core.ErrImplausible.Because("moved %.1f m in %v, and the most is %.1f m", distance, gap, bound)
	}
	o.position, o.since, o.allowance = position, now, allowance-distance
	o.started, o.tick, o.elapsed, o.date = true, tick, elapsed, date
	return date, nil
}
