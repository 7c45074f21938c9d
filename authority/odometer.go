package authority

import (
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/rate"
	"github.com/motorpool/motorpool/internal/timesync"
)

const (
	bank       = 5 * time.Second        // of travel that can be saved up, so that a stalled server blames nobody
	slack      = 1.0                    // m that one step may exceed its bound, for rounding and contact corrections
	clockLead  = 250 * time.Millisecond // that a sender's clock may be ahead
	clockDrift = 100                    // a sender's clock may also gain one part in this many
	maxLag     = time.Second            // that an accepted position is dated before its arrival
)

// Odometer judges a series of reported positions against a speed limit. Each
// step is bounded by the sender's own clock, which jitter does not disturb, and
// the total by the server's, which the sender cannot forge.
type Odometer struct {
	limit     rate.Limit // in metres
	allowance rate.Bucket
	credit    float64  // m by which the allowance may be overdrawn
	position  geom.Vec // the last that was believed
	since     core.Time
	spare     time.Duration // by which the sender's clock has run less than the server's, as of since
	outage    outage
	carried   float64 // m/s of a deck under it, which is on top of the limit
	deckLead  float64 // m that the deck has gone and the positions have not, as the sender may see it move in jerks
	stride    float64 // m that the next step may be longer, as a clock that is set back can hide one of the sender's frames

	order   timesync.Order
	offset  timesync.Offset
	elapsed time.Duration // on the sender's clock, since offset was started
	date    core.Time     // of the last position, on the server's clock
}

// NewOdometer returns an odometer that stands at a position, with a limit in m/s.
func NewOdometer(speed float64, position geom.Vec, now core.Time) Odometer {
	o := Odometer{limit: rate.PerSecond(speed, bank), position: position, date: now}
	o.Place(position, now)
	return o
}

// Place puts the odometer at a position of the server's choosing and opens a
// new series. Travel that was saved up is lost, and none is ever gained.
func (o *Odometer) Place(position geom.Vec, now core.Time) {
	// Time in which the server moved it, as by coasting, buys no travel on top. A teleport may be too far to pay for.
	o.allowance.Take(o.limit, position.Dist(o.position), now)
	o.allowance.DrainTo(o.limit, slack, now)
	o.credit = min(o.credit, slack-o.allowance.Tokens(o.limit, now))
	o.position, o.since = position, now
	o.Restart(now)
}

// Restart opens a new series from the last position, with any clock.
func (o *Odometer) Restart(now core.Time) {
	o.order, o.stride = timesync.Order{}, 0
	o.spare = o.since.Sub(now) // so that it is 0 as of now
}

// headStart adds this much time's travel to an odometer that has just been placed.
func (o *Odometer) headStart(d time.Duration) {
	o.allowance.Charge(o.limit, -o.reach(d), o.since)
	o.since = o.since.Add(-d)
}

func (o *Odometer) reach(d time.Duration) float64 {
	return float64(o.limit.PerSecond * 1e-9 * float64(d))
}

// Step believes a position or refuses it. It returns the position's date on
// the server's clock: when it would have arrived with the least recent delay,
// so that dates keep the sender's spacing and not the network's.
//
// After [core.ErrImplausible] the sender has to go back to the last position. So
// it has after [core.ErrStaleEpoch], which is for travel during an outage that
// was too long to save up for, and is no fault of the sender's.
func (o *Odometer) Step(position geom.Vec, tick core.Tick, now core.Time) (core.Time, error) {
	gap, isNew := o.order.Check(tick, now)
	if !isNew {
		return 0, core.ErrStaleTick
	}
	waited := now.Sub(o.since)
	spare := min(o.spare+waited+waited/clockDrift, bank)
	// A clock that jumps ahead buys no time, and one that stands or is set back costs none.
	took := max(min(gap, spare+clockLead), waited)
	distance, deckLead := o.lessDeckTravel(position.Dist(o.position), took)
	usual := o.reach(took) + slack
	if !(distance <= usual+o.stride) {
		switch {
		case !(distance <= o.reach(gap)+slack):
			return 0, errJump(distance, took, usual)
		case o.outage.justEnded(now):
			return 0, core.ErrStaleEpoch
		}
		return 0, core.ErrClockAhead.Because("moved %.1f m while the sender's clock ran %v and the server's %v", distance, gap, waited)
	}
	o.outage.note(waited, now)
	if most := o.allowance.Tokens(o.limit, now) + o.credit; distance > most {
		if o.outage.justEnded(now) {
			return 0, core.ErrStaleEpoch
		}
		return 0, errJump(distance, took, most)
	}
	o.allowance.Charge(o.limit, distance, now)
	if gap <= spare+clockLead { // a longer gap is a step of the clock, and spends nothing
		o.spare = max(spare-gap, 0)
	}
	o.deckLead, o.stride = deckLead, 0
	if distance <= usual {
		o.stride = min(distance, o.reach(clockStep))
	}
	o.position, o.since = position, now
	o.order.Accept(tick)
	return o.dateNext(gap, now), nil
}

// lessDeckTravel returns how much of a step, in metres, the deck does not account for, and how much of the deck's travel is left.
func (o *Odometer) lessDeckTravel(step float64, took time.Duration) (own, left float64) {
	lead := min(o.deckLead, o.carried*maxLag.Seconds())
	if !o.order.Started() { // the sender starts from where it draws the deck
		lead = float64(o.carried * clockLead.Seconds())
	}
	lead += float64(o.carried * took.Seconds())
	return max(step-lead, 0), max(lead-step, 0)
}

func errJump(distance float64, took time.Duration, most float64) error {
	return core.ErrImplausible.Because("moved %.1f m in %v, and the most is %.1f m", distance, took, most)
}

// dateNext dates a position that the sender had a gap after the last. A gap of 0 starts afresh.
func (o *Odometer) dateNext(gap time.Duration, now core.Time) core.Time {
	if gap == 0 {
		o.offset, o.elapsed = timesync.Offset{}, 0
	}
	o.elapsed += gap
	sent := core.Time(o.elapsed)
	o.offset.Observe(now.Sub(sent), now)
	o.date = max(sent.Add(o.offset.Value()), now.Add(-maxLag), o.date)
	return o.date
}

// outage remembers a silence that was longer than the bank, while what it held up is still arriving.
type outage struct {
	until core.Time
	known bool
}

// note takes how long a sender had been silent.
func (o *outage) note(silence time.Duration, now core.Time) {
	const backlog = 2 * time.Second
	if silence > bank-clockLead {
		o.until, o.known = now.Add(backlog), true
	}
}

func (o *outage) justEnded(now core.Time) bool { return o.known && now < o.until }
