package vehicles

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/dense"
	"github.com/motorpool/motorpool/internal/entity"
)

// leases says who controls each vehicle, and under which epoch.
type leases struct {
	*store
	referees   *referees
	motions    *motions
	hasTerrain func(core.Bucket) bool // nil outside a world

	held       []*entry  // that have a holder
	earliest   core.Time // no lease runs out before this
	assigned   []*entry  // whose holder is not the driver, oldest first
	assignedTo vehiclesByPlayer
	lapsed     vehiclesByPlayer // whose assigned lease ran out; nil until one has
	jolts      []entity.Jolt
	transit    time.Duration // since a forwarded sample reached the cluster
}

// controlState is one vehicle's lease, and what was last published of it.
type controlState struct {
	epoch authority.Epoch
	// player has the lease. In server mode that is the driver, whose input and reports carry the epoch too.
	player   core.PlayerID
	holder   core.PlayerID // the same in client mode, and otherwise 0
	lease    authority.Lease
	heldAt   int32 // its index in leases.held
	assigned bool
	// lapsedFrom is the player whose assigned lease ran out, if nothing has happened to the vehicle since.
	lapsedFrom core.PlayerID
}

// RequestLease gives a vehicle's lease to its driver, who restarts from the
// server's pose, and returns its epoch. Asking for a lease that one holds changes nothing.
func (r *Registry) RequestLease(player core.PlayerID, id core.VehicleID) (authority.Epoch, error) {
	e, err := r.beginOn(id, r.journal.CheckRoom())
	switch {
	case err != nil:
		return 0, err
	case player == 0 || e.cabin.driver() != player:
		return 0, core.ErrNotDriver
	case e.link != nil:
		return 0, e.checkRoot()
	case e.Mode != ModeClient:
		return 0, e.Mode.Require(ModeClient)
	case e.control.holder != player:
		r.leases.restoreTows(e, player)
		r.leases.grant(e, player, ReasonRequest)
	}
	return e.control.epoch, nil
}

// Move applies a sample from the lease holder, and renews the lease. A sample
// that is refused changes nothing, except that an implausible jump ends the lease.
func (r *Registry) Move(player core.PlayerID, id core.VehicleID, sample *authority.Sample) error {
	return r.MoveOn(player, id, sample, &Relative{})
}

// MoveOn is [Registry.Move] for a vehicle that the holder says stands on another. The sample is in the world, and is checked
// with the deck's speed allowed for. The vehicle is then put at the relative motion, if that is on the carrier's hull and where the sample was a moment ago.
// A zero Relative is on nothing. Hitched members whose poses are not given trail behind the vehicle.
func (r *Registry) MoveOn(player core.PlayerID, id core.VehicleID, sample *authority.Sample, on *Relative, members ...MemberPose) error {
	if on.To != 0 {
		if err := on.Validate(); err != nil {
			return err
		}
	}
	if err := r.begin(r.journal.CheckNotFrozen()); err != nil {
		return err
	}
	e, err := r.findRiddenBy(player, id)
	if err != nil {
		return err
	}
	if e.Mode != ModeClient {
		return cmp.Or(sample.Validate(), e.control.lease.Check(player, sample.Epoch), e.Mode.Require(ModeClient))
	}
	if len(members) > 0 {
		if err := cmp.Or(sample.Validate(), e.control.lease.Check(player, sample.Epoch)); err != nil {
			return err
		}
		if members, err = r.motions.closeMembers(e, sample.Pose, members); err != nil {
			return err
		}
	}
	return r.leases.accept(e, player, sample, on, members)
}

func (l *leases) accept(e *entry, player core.PlayerID, sample *authority.Sample, on *Relative, members []MemberPose) error {
	now := l.clock.Now().Add(-l.transit)
	lease := &e.control.lease
	deckSpeed := l.deckSpeed(e, on, sample.Position, now)
	lease.Carry(deckSpeed)
	date, err := lease.Accept(player, sample, now)
	if err != nil {
		if lease.Epoch() != e.control.epoch {
			l.publishEpoch(e, reasonToEnd(err))
		}
		return err
	}
	l.earliest = min(l.earliest, lease.Expires()) // a first sample shortens the wait
	motion := sample.Motion
	if e.isRefereed() {
		e.referee.judge.Carry(deckSpeed)
		motion, err = l.referees.judge(e, sample, now)
		if err != nil {
			l.resetOdometer(e)
			l.end(e, reasonToEnd(err))
			return err
		}
	}
	l.burnFuel(e, now)
	e.limitClaims(&motion, date, now)
	l.noteJolt(e, motion.Velocity, date)
	if on.To != 0 || e.Carried {
		l.motions.setReported(e, &motion, on, members, date)
	} else {
		l.motions.setAssembly(e, &motion, members, date)
	}
	return nil
}

// reasonToEnd returns why a refused sample ends a lease.
func reasonToEnd(refusal error) Reason {
	if core.CodeOf(refusal) == core.ErrImplausible {
		return ReasonImplausible
	}
	return ReasonTimeout // an outage was too long to make up for
}

// resetOdometer measures the next sample from where the vehicle is now.
func (l *leases) resetOdometer(e *entry) { e.control.lease.Place(e.Position, l.clock.Now()) }

// expire ends the leases that have run out. After a stall of the server it renews them instead.
func (l *leases) expire(now core.Time, stalled bool) {
	if now < l.earliest && !stalled {
		return
	}
	l.earliest = math.MaxInt64
	for _, e := range slices.Backward(l.held) { // backwards, as ending one moves the last into its place
		lease := &e.control.lease
		if stalled {
			lease.Renew(now)
		}
		if lease.Expires() <= now {
			l.end(e, ReasonTimeout)
		} else {
			l.earliest = min(l.earliest, lease.Expires())
		}
	}
}

func (l *leases) addHeld(e *entry) {
	e.control.heldAt = int32(len(l.held))
	l.held = append(l.held, e)
	l.earliest = min(l.earliest, e.control.lease.Expires())
}

func (l *leases) dropHeld(e *entry) {
	l.held[len(l.held)-1].control.heldAt = e.control.heldAt
	l.held = dense.Drop(l.held, int(e.control.heldAt))
}
