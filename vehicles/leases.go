package vehicles

import (
	"math"
	"slices"
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
)

// stall is the gap between two ticks beyond which the server, not the holders, was silent.
const stall = time.Second

// leaseWatch lists the vehicles that have a holder.
type leaseWatch struct {
	held     []*entry
	earliest core.Time // no lease runs out before this
	lastTick core.Time
}

// RequestLease gives a vehicle's lease to its driver, who restarts from the
// server's pose, and returns its epoch. Asking for a lease that one holds changes nothing.
func (r *Registry) RequestLease(player core.PlayerID, id core.VehicleID) (authority.Epoch, error) {
	e, err := r.beginOn(id, r.journal.Admit())
	switch {
	case err != nil:
		return 0, err
	case player == 0 || e.Driver() != player:
		return 0, core.ErrNotDriver
	case e.Holder != player:
		e.lease.Grant(player, r.clock.Now())
		r.publishEpoch(e, ReasonRequest)
	}
	return e.Epoch, nil
}

// Move applies a sample from the lease holder, and renews the lease. A sample
// that is refused changes nothing, except that an implausible jump ends the lease.
func (r *Registry) Move(player core.PlayerID, id core.VehicleID, sample *authority.Sample) error {
	e, err := r.beginOn(id, r.journal.AdmitRemoval())
	if err != nil {
		return err
	}
	date, err := e.lease.Accept(player, sample, r.clock.Now())
	if err != nil {
		if e.lease.Epoch() != e.Epoch {
			r.publishEpoch(e, ReasonImplausible)
		}
		return err
	}
	motion := sample.Motion
	motion.Rotation = motion.Rotation.Unit()
	// A keep-alive is no news. A held horn is, as viewers silence one that is not repeated.
	if motion != e.Motion || motion.Drivetrain.Horn || !motion.Still() {
		e.Motion, e.change.Date = motion, date
		r.mark(e, PartMotion)
	}
	return nil
}

func (r *Registry) endLease(e *entry, reason Reason) {
	e.lease.End()
	r.publishEpoch(e, reason)
}

// publishEpoch brings the vehicle in line with its lease. Every epoch starts at rest.
func (r *Registry) publishEpoch(e *entry, reason Reason) {
	if e.Holder != 0 {
		r.leases.drop(e)
		r.unassign(e)
		trim := e.Trim
		trim.Flags = e.parkedFlags()
		r.setTrim(e, trim)
	}
	if e.Holder, e.Epoch = e.lease.Holder(), e.lease.Epoch(); e.Holder != 0 {
		r.leases.add(e)
	}
	rest := authority.Drivetrain{WheelPhase: e.Drivetrain.WheelPhase, OnGround: e.Drivetrain.OnGround}
	e.Motion = authority.Motion{Pose: e.Pose, Drivetrain: rest}
	e.change.Authority, e.change.Date = reason, r.clock.Now()
	r.mark(e, PartAuthority)
	r.journal.Record(AuthorityChanged{e.ID, e.Holder, e.Epoch, reason})
}

// parkedFlags returns the flags as the end of the lease, if there is one, leaves them.
func (e *entry) parkedFlags() Flags {
	if e.Holder == 0 || e.Settings.KeepElectrics {
		return e.Flags
	}
	return e.Flags &^ Electrics
}

func (r *Registry) expireLeases(now core.Time) {
	w := &r.leases
	stalled := now.Sub(w.lastTick) > stall
	if w.lastTick = now; now < w.earliest && !stalled {
		return
	}
	w.earliest = math.MaxInt64
	for _, e := range slices.Backward(w.held) { // backwards, as ending one moves the last into its place
		if stalled {
			e.lease.Renew(now)
		}
		if e.lease.Expires() <= now {
			r.endLease(e, ReasonTimeout)
		} else {
			w.earliest = min(w.earliest, e.lease.Expires())
		}
	}
}

func (w *leaseWatch) add(e *entry) {
	e.leaseAt, w.held = len(w.held), append(w.held, e)
	w.earliest = min(w.earliest, e.lease.Expires())
}

func (w *leaseWatch) drop(e *entry) {
	last := w.held[len(w.held)-1]
	last.leaseAt, w.held[e.leaseAt] = e.leaseAt, last
	w.held = w.held[:len(w.held)-1]
}
