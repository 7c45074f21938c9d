package replica

import (
	"cmp"
	"slices"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// mountGrace is how long the game and the server's ledger may disagree on the local player's seat.
const mountGrace = 2 * time.Second

// mount is where the game says that the local player is.
type mount struct {
	place    occupancy.Place
	deadline core.Time // for the ledger to agree
}

// Place returns the local player's seat in the server's ledger, if any.
func (r *Replica) Place() (occupancy.Place, bool) { return r.place, r.place.Vehicle != 0 }

// Enter asks for a seat. The answer is a [SeatsChanged] or a [Refused]. For
// the driver's seat, the replica goes on to ask for the lease by itself.
func (r *Replica) Enter(id core.VehicleID, seat occupancy.Seat) error {
	if _, err := r.find(id); err != nil {
		return err
	}
	r.handOff()
	r.outbox.put(core.Reliable, &wire.Enter{Place: occupancy.Place{Vehicle: id, Seat: seat}})
	return nil
}

// Exit leaves a vehicle. A driver's last pose goes with it, reliably.
func (r *Replica) Exit(id core.VehicleID) error {
	if _, err := r.find(id); err != nil {
		return err
	}
	if id == r.place.Vehicle {
		r.handOff()
	}
	r.leaving = id
	r.outbox.put(core.Reliable, &wire.Exit{Vehicle: id})
	return nil
}

// ReportOpening says that the local player opened or closed a door or a window.
func (r *Replica) ReportOpening(id core.VehicleID, opening vehicles.Opening) error {
	_, err := r.find(id)
	if err = cmp.Or(err, opening.Validate()); err == nil {
		r.outbox.put(core.Reliable, &wire.OpeningReport{Vehicle: id, Opening: opening})
	}
	return err
}

// SetMounted tells the replica where the game really has the local player; the
// zero Place is on foot. It asks for nothing. If the server's ledger does not
// agree within 2 s, or at once if the vehicle is not the server's, the replica
// raises [Unmount], and again every 2 s.
func (r *Replica) SetMounted(place occupancy.Place) {
	if place == r.mount.place {
		return
	}
	now := r.config.Clock.Now()
	r.mount = mount{place, now.Add(mountGrace)}
	if !r.Issued(place.Vehicle) {
		r.mount.deadline = now
		r.checkMount(now)
	}
}

func (r *Replica) checkMount(now core.Time) {
	m := &r.mount
	if m.place.Vehicle != 0 && m.place != r.place {
		if now < m.deadline {
			return
		}
		code := core.ErrOccupancyMismatch
		if !r.Issued(m.place.Vehicle) {
			code = core.ErrUnknownVehicle
		}
		r.journal.Record(Unmount{m.place, code})
	}
	m.deadline = now.Add(mountGrace)
}

// CheckOccupant returns nil if the game may show a remote player in a seat,
// which is only if the server's ledger has exactly that.
func (r *Replica) CheckOccupant(player core.PlayerID, place occupancy.Place) error {
	v := r.vehicles[place.Vehicle]
	if v == nil || player == r.Self() || !slices.Contains(v.Occupants, occupancy.Occupant{Player: player, Seat: place.Seat}) {
		return core.ErrOccupancyMismatch
	}
	return nil
}
