package vehicles

import (
	"cmp"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/bounds"
	"github.com/motorpool/motorpool/internal/entity"
)

// SavedCarrier is where a saved vehicle stands on another, unless the server simulates both.
// A load finds the carrier as it does the parent of a [SavedLink].
type SavedCarrier struct {
	ID        core.VehicleID
	StableKey string
	Pose      geom.Pose // in the carrier's frame
}

func (c *SavedCarrier) validate() error {
	if c == nil {
		return nil
	}
	relative := Relative{To: c.ID, Pose: c.Pose}
	return cmp.Or(relative.Validate(), bounds.CheckText("stable key", c.StableKey, 0, maxStableKeyLength))
}

// savedCarrier returns nil for a vehicle on no carrier, and where the server simulates both, as their own motions then agree.
func (s *store) savedCarrier(e *entry) *SavedCarrier {
	if !e.Carried || e.removed || !s.table.StillCarried(e.Row) {
		return nil
	}
	on := s.table.Carriage(e.Row)
	carrier := s.byRow[on.Carrier]
	if mover := carrier.root(); !on.Follows && mover.Mode != ModeHost && mover.control.holder == 0 {
		return nil
	}
	return &SavedCarrier{carrier.ID, carrier.StableKey, on.Pose}
}

// restoreCarriers puts the vehicles of a loaded snapshot back on the carriers that are there.
func (s *store) restoreCarriers(snapshot Snapshot) {
	for i := range snapshot.Vehicles {
		saved := snapshot.Vehicles[i].Carrier
		if saved == nil {
			continue
		}
		carrier := s.get(saved.ID)
		if saved.StableKey != "" {
			carrier = s.byKey[saved.StableKey]
		}
		if carrier == nil {
			continue
		}
		e := s.get(snapshot.Vehicles[i].ID)
		pose := geom.Pose{Position: saved.Pose.Position, Rotation: unitRotation(saved.Pose.Rotation, geom.Identity())}
		if s.table.SetCarriage(e.Row, entity.Carriage{Carrier: carrier.Row, Pose: pose, Follows: true}) {
			e.Coasting = e.Coasting && snapshot.Vehicles[i].Coasting // a speed that is only the carrier's is no reason to coast
		}
	}
}
