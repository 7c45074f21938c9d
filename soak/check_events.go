package main

import (
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/shots"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/vehicles"
)

// chronicle is the world as its events alone tell it.
type chronicle struct {
	lastVehicle core.VehicleID
	stories     map[core.VehicleID]*story
	sitters     map[occupancy.Place]core.PlayerID
	seats       map[core.PlayerID]occupancy.Place
	phases      map[core.PlayerID]stats.Phase
}

type story struct {
	epoch    authority.Epoch
	revision core.Revision
	holder   core.PlayerID
	parent   core.VehicleID
}

func newChronicle(lastVehicle core.VehicleID) chronicle {
	return chronicle{
		lastVehicle, map[core.VehicleID]*story{}, map[occupancy.Place]core.PlayerID{},
		map[core.PlayerID]occupancy.Place{}, map[core.PlayerID]stats.Phase{},
	}
}

func (r *run) onEvent(event core.Event) {
	if r.tally.count("event", event.EventName()); r.trace != nil {
		r.log("event: %T %+v", event, event)
	}
	switch e := event.(type) {
	case core.Refused:
		r.checkBlame(e)
	case core.Custom:
		if p := r.player(e.Player); p != nil {
			p.checkCustom(toServer, e.Data)
		}
	case core.TooSlow:
		if p := r.player(e.Player); p != nil {
			p.tooSlow = true
		}
	case core.PlayerLeft:
		delete(r.phases, e.Player)
	case stats.PhaseChanged:
		if e.Previous != r.phases[e.Player] || e.Phase == e.Previous {
			r.fail("%+v came in the phase %v", e, r.phases[e.Player])
		}
		r.phases[e.Player] = e.Phase
	case shots.Fired:
		r.onShot(&e)
	case stats.Damaged:
		r.checkHurt(&e)
	case vehicles.Impact:
		r.checkImpact(&e)
	default:
		r.onVehicleEvent(event)
	}
}

func (r *run) onVehicleEvent(event core.Event) {
	switch e := event.(type) {
	case vehicles.Created:
		if e.Vehicle <= r.lastVehicle && r.stories[e.Vehicle] == nil {
			r.fail("id %d was issued after %d", e.Vehicle, r.lastVehicle)
		}
		r.lastVehicle, r.stories[e.Vehicle] = max(r.lastVehicle, e.Vehicle), new(story)
	case vehicles.Removed:
		if parent := r.storyOf(e.Vehicle, e).parent; parent != 0 {
			r.fail("%+v came while it hung from vehicle %d", e, parent)
		}
		delete(r.stories, e.Vehicle)
		r.tally.count("removal", e.Reason.String())
	case vehicles.Updated:
		s := r.storyOf(e.Vehicle, e)
		if e.Revision <= s.revision {
			r.fail("%+v came after revision %d", e, s.revision)
		}
		s.revision = e.Revision
	case vehicles.AuthorityChanged:
		r.onAuthority(r.storyOf(e.Vehicle, e), e)
	case vehicles.OccupancyChanged:
		r.storyOf(e.Vehicle, e)
		r.onSeat(e)
	case vehicles.DamageChanged:
		r.storyOf(e.Vehicle, e)
	case vehicles.Attached:
		r.storyOf(e.Parent, e)
		if s := r.storyOf(e.Vehicle, e); s.parent != 0 && s.parent != e.Parent {
			r.fail("%+v came while it hung from vehicle %d", e, s.parent)
		}
		if r.stories[e.Vehicle].parent = e.Parent; e.Player != 0 {
			r.tally.count("assembly", "hitched by its driver")
		}
	case vehicles.Detached:
		if s := r.storyOf(e.Vehicle, e); s.parent != e.Parent {
			r.fail("%+v came while it hung from vehicle %d", e, s.parent)
		}
		r.stories[e.Vehicle].parent = 0
		r.tally.count("detached", e.Reason.String())
	}
}

// storyOf requires an event to come between its vehicle's creation and removal.
func (r *run) storyOf(id core.VehicleID, event core.Event) *story {
	if r.stories[id] == nil {
		r.fail("%T %+v is about no vehicle", event, event)
	}
	return r.stories[id]
}

func (r *run) onAuthority(s *story, e vehicles.AuthorityChanged) {
	if e.Epoch <= s.epoch {
		r.fail("%+v came after epoch %d", e, s.epoch)
	}
	if p := r.player(s.holder); p != nil && !p.liar && e.Reason == vehicles.ReasonTimeout && r.now() > p.troubled {
		r.fail("%v is honest and on a sound link, and lost a lease: %+v", p, e)
	}
	s.epoch, s.holder = e.Epoch, e.Holder
	r.tally.count("epoch", e.Reason.String())
}

func (r *run) onSeat(e vehicles.OccupancyChanged) {
	place := occupancy.Place{Vehicle: e.Vehicle, Seat: e.Seat}
	switch {
	case e.Seated && r.sitters[place] == 0 && r.seats[e.Player].Vehicle == 0:
		r.sitters[place], r.seats[e.Player] = e.Player, place
	case !e.Seated && r.sitters[place] == e.Player:
		delete(r.sitters, place)
		delete(r.seats, e.Player)
	default:
		r.fail("%+v came with player %d in that seat, and that player in %+v", e, r.sitters[place], r.seats[e.Player])
	}
	if r.tally.count("seat", e.Reason.String()); !r.calm && r.oneIn(10) {
		r.tally.count("world", "a handler acts")
		r.actOn(e.Vehicle)
	}
}
