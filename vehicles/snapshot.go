package vehicles

import (
	"cmp"
	"fmt"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/bounds"
)

// idsPerRun is how many ids a load skips, as the run that saved may have issued more before it crashed.
const idsPerRun core.VehicleID = 1 << 32

// Snapshot is every vehicle at one moment. It shares nothing that can change,
// so another goroutine may encode it.
type Snapshot struct {
	LastID   core.VehicleID // the highest that was issued
	Vehicles []Saved        // in order of id
}

// Snapshot returns every vehicle but the guests, for saving.
func (r *Registry) Snapshot() Snapshot {
	now := r.clock.Now()
	saved := make([]Saved, r.byID.count-r.guests)
	var memory exportMemory
	next := 0
	for e := range r.byID.all {
		if e.Guest {
			continue
		}
		e.export(&saved[next], now, &memory)
		saved[next].Carrier = r.savedCarrier(e)
		next++
	}
	return Snapshot{LastID: r.lastID, Vehicles: saved}
}

// Validate refuses a snapshot that no registry could load, and names the vehicle and the field.
func (s Snapshot) Validate() error {
	if s.LastID > bounds.MaxVehicleID-2*idsPerRun {
		return core.ErrOutOfRange.Because("the last id is %d, and must be at most %d", s.LastID, bounds.MaxVehicleID-2*idsPerRun)
	}
	keys := map[string]core.VehicleID{}
	var previous core.VehicleID
	for i := range s.Vehicles {
		v := &s.Vehicles[i]
		err := cmp.Or(v.Validate(), v.Carrier.validate(), bounds.CheckText("owner", v.Owner, 0, maxOwnerLength))
		if v.ID <= previous || v.ID > s.LastID {
			err = core.ErrInvalid.Because("ids must rise, from 1 to the last id %d, and this one follows %d", s.LastID, previous)
		} else if other, taken := keys[v.StableKey]; taken {
			err = core.ErrDuplicateKey.Because("vehicle %d has the stable key %q too", other, v.StableKey)
		}
		if err != nil {
			return fmt.Errorf("vehicle %d: %w", v.ID, err)
		}
		previous = v.ID
		if v.StableKey != "" {
			keys[v.StableKey] = v.ID
		}
	}
	return s.checkLinks()
}

// Load adds all of a snapshot's vehicles, under their ids and owners and with their links, or none.
// The registry must not have issued an id yet. New ids then start 2^32 above
// the snapshot's last, past any that a crash lost; save once after loading, so
// that the same holds for this run's.
func (r *Registry) Load(snapshot Snapshot) error {
	if r.ids.required {
		return core.ErrInvalid.Because("a node of a cluster cannot take a snapshot's ids: give each Definition to Create")
	}
	if r.lastID != 0 {
		return core.ErrInvalid.Because("a snapshot must be loaded before any vehicle is created or loaded")
	}
	if err := r.begin(cmp.Or(r.journal.CheckRoom(), r.checkRoomFor(len(snapshot.Vehicles)))); err != nil {
		return err
	}
	if err := snapshot.Validate(); err != nil {
		return err
	}
	for i := range snapshot.Vehicles {
		if err := r.rules.Props.Check(snapshot.Vehicles[i].Props); err != nil {
			return fmt.Errorf("vehicle %d: %w", snapshot.Vehicles[i].ID, err)
		}
	}
	for i := range snapshot.Vehicles {
		v := &snapshot.Vehicles[i]
		r.add(r.ownerNamed(v.Owner), v.ID, max(v.Revision, 1), &v.Definition)
	}
	r.assemblies.restore(snapshot)
	r.restoreCarriers(snapshot)
	r.lastID = snapshot.LastID + idsPerRun
	return nil
}

// LastID returns the highest id that has been issued, or skipped by a load.
func (rd Reader) LastID() core.VehicleID { return rd.source.lastID }
