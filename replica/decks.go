package replica

import (
	"cmp"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// DriveOn is [Replica.Drive] for a vehicle that stands on another, with its motion in that carrier's frame. Everyone
// then draws it at that place on the carrier. A motion with no velocity and no spin moves rigidly with the carrier.
// Its members' poses are in the world, with the carrier where it is drawn.
func (r *Replica) DriveOn(id, carrier core.VehicleID, local authority.Motion, members ...vehicles.MemberPose) error {
	v, base := r.ledger.byID[id], r.ledger.byID[carrier]
	if v == nil || base == nil {
		return core.ErrUnknownVehicle
	}
	relative := vehicles.Relative{To: carrier, Pose: local.Pose, Velocity: local.Velocity, Spin: local.Spin}
	if err := cmp.Or(local.Validate(), relative.Validate()); err != nil {
		return err
	}
	if base.root() == v {
		return core.ErrCycle.Because("vehicle %d would stand on itself", id)
	}
	local.Rotation = local.Rotation.Unit()
	if err := r.drive(id, entity.ToWorld(&base.animation.drawn.Motion, &local), &relative, members); err != nil {
		return err
	}
	r.decks.hold(v, base, &local)
	return nil
}

// carrier returns the vehicle that a root is drawn on, or nil.
func (v *vehicle) carrier() *vehicle {
	if v.rider == nil || v.isMember() {
		return nil
	}
	return v.rider.base
}

// How far a grant may be moved along with its carrier.
const (
	longestDeckLag   = 0.9 // s of its travel
	longestDeckShift = 0.5 // m on top
)

// decks follows vehicles on to their carriers and off them.
type decks struct {
	ledger *ledger
	riders *riders
}

// hold draws a root on a carrier at a motion of this client's own, until [riders.stop] or the server's next word on it.
func (d *decks) hold(v, carrier *vehicle, local *authority.Motion) {
	if v.carrier() != carrier {
		d.riders.start(v, carrier, sample{}).snap = true
	}
	d.riders.hold(v, local)
	v.rider.blend = blend{}
	v.animation.drawn.On = carrier.ID
}

// carrierNamed returns the carrier in view that a link of a vehicle names, or nil.
func (d *decks) carrierNamed(v *vehicle, handle wire.Handle) *vehicle {
	if carrier := v.carrier(); carrier != nil && carrier.answersTo(handle) && !carrier.removed {
		return carrier
	}
	return d.ledger.byHandle[handle]
}

// add takes a root's place on a carrier, which is nil if there is none in view. Its motion in the world has come first.
func (d *decks) add(v, carrier *vehicle, s *sample, now core.Time) {
	a := &v.animation
	switch {
	case a.predicted != nil:
	case carrier == nil || carrier.root() == v:
		d.leave(v, s.at)
	case carrier == v.carrier():
		d.riders.add(v, s)
		if v.isLong() {
			carrier.root().animation.longLoad = v
		}
		if s.at >= v.rider.until {
			v.rider.until = never
		}
	case s.at >= a.track.newest().at: // a late one says nothing of where it is now
		if v.rider != nil {
			d.riders.stop(v, now)
		}
		s.Rotation = s.Rotation.Unit()
		d.riders.start(v, carrier, *s).snap = a.snappedAt == now
	}
}

// leave notes that a root is on no carrier at a time.
func (d *decks) leave(v *vehicle, at core.Time) {
	if r := v.rider; r != nil && (r.held || at >= r.track.newest().at) {
		r.until = min(r.until, at)
	}
}

// startEpoch comes before a new epoch of any vehicle is applied. A grant is moved to the vehicle's place on its carrier as that is drawn.
func (d *decks) startEpoch(v *vehicle, m *wire.Authority, granted bool, at, now core.Time) {
	if m.Snap {
		d.unload(v, now)
	}
	switch carrier := v.carrier(); {
	case carrier == nil:
	case m.Snap:
		d.riders.stop(v, now)
	case granted && v.rider.until == never && v.animation.predicted == nil:
		local := v.rider.track.newest().Motion
		local.Drivetrain = m.Drivetrain
		drawn := entity.ToWorld(&carrier.animation.drawn.Motion, &local)
		if drawn.Position.Dist(m.Position) > longestDeckShift+m.Velocity.Len()*longestDeckLag {
			d.riders.stop(v, now) // the server would take that for a jump
			return
		}
		const slack = 1 // m/s
		deck := entity.ToWorld(&carrier.animation.drawn.Motion, &authority.Motion{Pose: local.Pose})
		if drawn.Velocity.Len() > max(m.Velocity.Len(), deck.Velocity.Len())+slack {
			drawn.Velocity = m.Velocity // the deck is not drawn at the speed that it had, as after an outage
		}
		m.Motion = drawn
		d.riders.hold(v, &local)
	case granted:
		d.riders.stop(v, now)
	default: // a Motion follows if it is still there
		d.leave(v, at)
	}
}

// unload leaves behind what stands on an assembly that is about to be put elsewhere.
func (d *decks) unload(root *vehicle, now core.Time) {
	for _, v := range d.riders.all {
		if carrier := v.carrier(); carrier != nil && carrier.root() == root {
			d.riders.stop(v, now)
		}
	}
}
