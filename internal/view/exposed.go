package view

import (
	"github.com/motorpool/motorpool/internal/entity"
)

// lacksSupport reports whether somebody else sits in or stands on a vehicle that the viewer does not have. The viewer's own is never far behind.
func (in *interest) lacksSupport(person entity.Row) bool {
	v, places := in.viewer, in.frame.Index.Places
	support, stands := in.frame.Decks.Under(person)
	if !stands {
		support = places[person].Root
	}
	return support != person && person != v.row && support != places[v.row].Root && !v.sight.seen.has(support)
}

// updateStanders follows a vehicle's streaming in or out, for those in view who stand on it.
func (in *interest) updateStanders(deck entity.Row) {
	for _, person := range in.frame.Decks.On(deck) {
		if at := in.viewer.sight.seen.find(person); at >= 0 {
			in.updateLane(person, at)
		}
	}
}

// takesExposed reports whether the viewer is to get a person's pose in the world's frame, in place of the one on the vehicle.
func (in *interest) takesExposed(row entity.Row) bool {
	return in.frame.Exposed.Has(row) && in.lacksSupport(row)
}

// showPose adds the pose of a person who is streaming in.
func (in *interest) showPose(row entity.Row, held *slot) {
	exposed := in.takesExposed(row)
	if exposed {
		*held |= isExposed
	}
	in.frame.AddPose(&in.scratch, &in.viewer.outbox.reliable.Messages, in.table.At(row), exposed, true)
}

// updateExposure sends the other pose of a person in view, if the viewer has gained or lost their vehicle.
func (in *interest) updateExposure(row entity.Row, held *slot) {
	exposed := in.lacksSupport(row)
	if exposed && !in.frame.Exposed.Has(row) {
		in.toExpose = append(in.toExpose, row)
		exposed = false
	}
	if exposed == (*held&isExposed != 0) {
		return
	}
	if *held&inLane != 0 {
		in.leaveLane(row)
	}
	in.tidyLanes()
	*held = *held&^inLane ^ isExposed
	in.frame.AddPose(&in.scratch, &in.viewer.outbox.reliable.Messages, in.table.At(row), exposed, false)
}

// lanesFor returns the lanes in which a row in view belongs while it moves.
func (v *viewer) lanesFor(held slot) *lanes {
	if held&isExposed == 0 {
		return &v.lanes
	}
	if v.exposed == nil {
		v.exposed = new(lanes)
	}
	return v.exposed
}

// seesMotion reports whether there is anything in the viewer's lanes.
func (v *viewer) seesMotion() bool { return len(v.lanes.rows) > 0 || v.exposed != nil }
