package authority

import (
	"cmp"
	"errors"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/timesync"
)

// The defaults of [Limits].
const (
	DefaultSpeed    = 200 // m/s
	DefaultDuration = 2 * time.Second
)

// speedRounding lets a game that clamps to the limit pass, although velocity travels in 32-bit floats.
const speedRounding = 1 + 1e-6

// grantDelay is how much longer a lease waits for its first sample. The grant
// travels reliably, so on a lossy link it can take several round trips.
const grantDelay = 4 * time.Second

// Limits says what a lease puts up with. A zero field takes its default.
type Limits struct {
	Speed    float64       // m/s, at most [MaxVelocity]
	Duration time.Duration // that a valid sample keeps the lease for; a grant keeps it 4 s longer
}

// Lease is the authority over one vehicle. Use [NewLease].
type Lease struct {
	duration time.Duration
	holder   core.PlayerID
	epoch    Epoch
	expires  core.Time
	odometer Odometer
	former   *timesync.Former // nil until a lease has ended
}

// NewLease returns the lease, which nobody holds, of a vehicle at a position.
func NewLease(limits Limits, position geom.Vec, now core.Time) Lease {
	return Lease{
		duration: cmp.Or(limits.Duration, DefaultDuration),
		odometer: NewOdometer(cmp.Or(limits.Speed, DefaultSpeed), position, now),
	}
}

// Holder returns who holds the lease, or 0.
func (l *Lease) Holder() core.PlayerID { return l.holder }

// Epoch returns the current epoch.
func (l *Lease) Epoch() Epoch { return l.epoch }

// Expires returns when the holder runs out of time. The lease does not end by
// itself: its keeper calls [Lease.End] at a moment when no samples are queued.
func (l *Lease) Expires() core.Time { return l.expires }

// Renew gives the holder the full duration from now, as after a stall of the server.
func (l *Lease) Renew(now core.Time) {
	l.expires = now.Add(l.duration)
	if !l.odometer.order.Started() {
		l.expires = l.expires.Add(grantDelay)
	}
}

// Place says where the vehicle stands, for a teleport or a new driver. The
// next sample may be as far from there as the speed limit allows from now on.
func (l *Lease) Place(position geom.Vec, now core.Time) { l.odometer.Place(position, now) }

// Position returns where the next sample is measured from.
func (l *Lease) Position() geom.Vec { return l.odometer.position }

// HeadStart lets the next sample be further by this much time's travel, once.
// It is for a driver who takes over at a pose that it has predicted.
func (l *Lease) HeadStart(d time.Duration) { l.odometer.headStart(d) }

// Lend lets the next sample be further by this much time's travel. Unlike a head start
// it stays owed until the vehicle has gone below the limit for long enough, so repeating it gains nothing.
func (l *Lease) Lend(d time.Duration, now core.Time) {
	o := &l.odometer
	o.credit = max(o.credit, o.reach(d))
	o.since = min(o.since, now.Add(-d))
}

// Carry says that the vehicle stands on a deck that has this speed in m/s, or 0 on none. Until the next call, that is on top of the speed limit.
func (l *Lease) Carry(speed float64) { l.odometer.carried = speed }

// Grant gives the lease to a player under a new epoch.
func (l *Lease) Grant(player core.PlayerID, now core.Time) {
	if player == l.holder { // who drives on, from a sample that may have come late
		l.odometer.since = min(l.odometer.since, now.Add(-maxLag))
	}
	l.End()
	l.holder = player
	l.odometer.Restart(now)
	l.Renew(now)
}

// End leaves the lease with nobody, under a new epoch.
func (l *Lease) End() {
	if l.holder != 0 {
		l.former = l.former.With(l.holder, l.expires)
	}
	l.holder = 0
	l.epoch++
}

// Check returns nil if the player holds the lease under this epoch. It returns
// [core.ErrStaleEpoch] for what a recent holder sent under an earlier one.
func (l *Lease) Check(player core.PlayerID, epoch Epoch) error {
	holds := player == l.holder && player != 0
	switch {
	case holds && epoch == l.epoch:
		return nil
	case epoch < l.epoch && (holds || l.former.Has(player)):
		return core.ErrStaleEpoch
	case holds:
		return core.ErrOutOfRange.Because("epoch is %d, and the newest is %d", epoch, l.epoch)
	}
	return core.ErrNotHolder
}

// Accept believes a sample, renews the lease and returns the sample's date on
// the server's clock, or refuses it. A refusal changes nothing, except that
// the lease ends when [Odometer.Step] says that the holder has to go back.
func (l *Lease) Accept(player core.PlayerID, sample *Sample, now core.Time) (core.Time, error) {
	if err := sample.Validate(); err != nil {
		return 0, err
	}
	if err := l.Check(player, sample.Epoch); err != nil {
		return 0, err
	}
	if limit := l.odometer.limit.PerSecond + l.odometer.carried; sample.Velocity.Dot(sample.Velocity) > limit*limit*speedRounding {
		return 0, core.ErrTooFast.Because("speed is %.1f m/s, and the limit is %v", sample.Velocity.Len(), limit)
	}
	date, err := l.odometer.Step(sample.Position, sample.Tick, now)
	if err != nil {
		if errors.Is(err, core.ErrImplausible) || errors.Is(err, core.ErrStaleEpoch) {
			l.End()
		}
		return 0, err
	}
	l.Renew(now)
	return date, nil
}
