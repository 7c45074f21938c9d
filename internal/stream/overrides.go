package stream

import (
	"slices"

	"github.com/motorpool/motorpool/internal/interest"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// overrides are the changes that may alter who sees a vehicle, other than by moving it.
const overrides = vehicles.PartCreated | vehicles.PartSettings | vehicles.PartVisibility | vehicles.PartSeats | vehicles.PartAuthority

// applyOverrides gives the index a vehicle's own radius, and its rules for single players.
func (s *Streamer) applyOverrides(slot vehicles.Slot, vehicle *vehicles.Vehicle) {
	sh, radius := &s.shown[slot], vehicle.Settings.StreamRadius
	s.interest.SetVehicleRadius(slot, radius)
	// Trailing anchors and the origin's rounding take some of a short record's reach.
	const slack = 100
	sh.distant = max(s.config.Interest.Out, radius+s.config.Interest.Out-s.config.Interest.In) > wire.ShortReach-slack

	var rules []interest.Rule
	for _, tie := range s.config.Feed.Ties(slot) {
		p, _ := s.config.Roster.Find(tie.Player) // ties go when their player does
		mustSee := tie.Player == vehicle.Holder || slices.Contains(sh.riders, p.Slot)
		if tie.Visibility == vehicles.Always || tie.Visibility == vehicles.Never && !mustSee {
			rules = append(rules, interest.Rule{Viewer: p.Slot, Visibility: tie.Visibility})
			sh.distant = sh.distant || tie.Visibility == vehicles.Always
		}
	}
	s.interest.Vehicles.SetRules(slot, rules)
}
