package stream

import (
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/dense"
	"github.com/motorpool/motorpool/internal/roster"
	"github.com/motorpool/motorpool/props"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// shown is what the streamer keeps for one vehicle slot. What streaming in and out reads comes first.
type shown struct {
	id      core.VehicleID
	create  []byte // its Create, until it changes
	model   *model
	handle  wire.Handle   // the slot, under a tag that changes with every epoch and every reuse
	distant bool          // a viewer may be too far for a short record
	moving  bool          // it is in its viewers' moving lists
	riders  []roster.Slot // who moves with it
	props   props.Bag     // as its viewers have them
}

type vehicleChange struct {
	slot vehicles.Slot
	vehicles.Change
}

// jumps are the changes that streaming follows in the same tick.
const jumps = vehicles.PartCreated | vehicles.PartTeleport | vehicles.PartBucket | vehicles.PartAuthority | vehicles.PartSettings

// trackVehicles tells the index where the changed vehicles and their occupants
// are, and sets the changes aside until it is known who still sees them.
func (s *Streamer) trackVehicles() {
	s.changes = s.changes[:0]
	for slot, change := range s.config.Feed.Changes() {
		vehicle, sh := s.config.Feed.At(slot), dense.At(&s.shown, slot)
		sh.id, sh.create = vehicle.ID, sh.create[:0]
		if change.Parts&vehicles.PartRemoved != 0 {
			s.removeVehicle(slot, change)
			continue
		}
		if change.Parts&vehicles.PartSeats != 0 {
			s.listRiders(sh, vehicle)
		}
		if change.Parts&(vehicles.PartCreated|vehicles.PartSimulation) != 0 {
			s.models.swap(&sh.model, vehicle.Physics)
		}
		if change.Parts&overrides != 0 {
			s.applyOverrides(slot, vehicle)
		}
		if change.Parts&(jumps|vehicles.PartMotion) != 0 {
			site, urgent := s.site(vehicle.Bucket, vehicle.Position), change.Parts&jumps != 0
			s.interest.MoveVehicle(slot, site, urgent)
			for _, rider := range sh.riders {
				s.interest.MovePlayer(rider, site, urgent)
				s.viewers[rider].eye = vehicle.Position
			}
		}
		if change.Parts&(vehicles.PartCreated|vehicles.PartAuthority) != 0 {
			sh.handle = (sh.handle&^(vehicles.MaxSlots-1)+vehicles.MaxSlots)%(1<<wire.HandleBits) | wire.Handle(slot)
			s.beginEpoch(slot, vehicle)
		}
		// The last sample before the end of a lease goes out with the new epoch instead.
		if change.Parts&vehicles.PartMotion != 0 && (change.Parts&vehicles.PartAuthority == 0 || !vehicle.Still() || vehicle.Mode != vehicles.ModeClient) {
			s.noteMotion(slot)
		}
		if change.Parts != vehicles.PartMotion {
			s.changes = append(s.changes, vehicleChange{slot, change})
		}
	}
}

func (s *Streamer) listRiders(sh *shown, vehicle *vehicles.Vehicle) {
	sh.riders = sh.riders[:0]
	for _, occupant := range vehicle.Occupants {
		p, _ := s.config.Roster.Find(occupant.Player) // an occupant is always on the roster
		sh.riders = append(sh.riders, p.Slot)
	}
}

func (s *Streamer) removeVehicle(slot vehicles.Slot, change vehicles.Change) {
	// Its viewers see it blow up, unless that happened somewhere else.
	if change.Parts&(vehicles.PartExplosion|vehicles.PartTeleport|vehicles.PartBucket) == vehicles.PartExplosion {
		change.Parts &= vehicles.PartTrim | vehicles.PartDamage | vehicles.PartExplosion
		s.publish(slot, change)
	}
	s.broadcast(s.interest.Vehicles.Viewers(slot), compose(&s.drafts, wire.Remove{Vehicle: s.config.Feed.At(slot).ID, Reason: change.Removal}))
	s.park(slot)
	s.models.swap(&s.shown[slot].model, nil)
	s.shown[slot] = shown{handle: s.shown[slot].handle, create: s.shown[slot].create}
	s.interest.RemoveVehicle(slot)
}

func (s *Streamer) evictVehicles() {
	pairs := s.interest.Vehicles.Evict()
	s.prefetchStreamOut(pairs)
	for _, pair := range pairs {
		v := &s.viewers[pair.Viewer]
		v.tell(compose(&s.drafts, wire.Remove{Vehicle: s.shown[pair.Target].id, Reason: vehicles.ReasonStreamedOut}))
		if s.shown[pair.Target].moving {
			v.traffic.remove(pair.Target)
		}
		if len(s.interest.Vehicles.Viewers(pair.Target)) == 0 {
			s.config.Feed.SetSeen(pair.Target, false)
		}
	}
}

func (s *Streamer) publishVehicles() {
	for _, change := range s.changes {
		s.publish(change.slot, change.Change)
	}
}

// publish sends a vehicle's changes to its viewers. The trim goes first, so
// that the electrics are off before the epoch that ends a lease.
func (s *Streamer) publish(slot vehicles.Slot, change vehicles.Change) {
	viewers, v := s.interest.Vehicles.Viewers(slot), s.config.Feed.At(slot)
	if sh := &s.shown[slot]; change.Parts&(vehicles.PartCreated|vehicles.PartProps) != 0 {
		public := v.Props.Public()
		for prop := range public.Since(sh.props) {
			s.broadcast(viewers, compose(&s.drafts, wire.VehicleProp{Vehicle: v.ID, Change: prop}))
		}
		sh.props = public
	}
	if len(viewers) == 0 {
		return
	}
	if change.Parts&vehicles.PartTrim != 0 {
		s.broadcast(viewers, compose(&s.drafts, wire.Trim{Vehicle: v.ID, Revision: v.Revision, Trim: v.Trim}))
	}
	if change.Parts&vehicles.PartDamage != 0 {
		s.broadcast(viewers, compose(&s.drafts, wire.Damage{Vehicle: v.ID, Revision: v.Revision, Stamp: v.DamageStamp, State: v.Damage}))
	}
	if change.Parts&vehicles.PartExplosion != 0 {
		s.broadcast(viewers, compose(&s.drafts, wire.Explosion{Vehicle: v.ID}))
	}
	if model := s.shown[slot].model; change.Parts&vehicles.PartSimulation != 0 {
		for _, viewer := range viewers {
			s.viewers[viewer].teach(model)
		}
		s.broadcast(viewers, compose(&s.drafts, wire.Simulation{Vehicle: v.ID, Mode: v.Mode, Seats: v.Seats, Model: model.number(), Physics: v.Physics}))
	}
	if change.Parts&vehicles.PartSeats != 0 {
		s.broadcast(viewers, compose(&s.drafts, wire.Seats{Vehicle: v.ID, Revision: v.Revision, Occupants: v.Occupants}))
	}
	if change.Parts&vehicles.PartAuthority != 0 {
		s.broadcast(viewers, compose(&s.drafts, wire.Authority{
			Vehicle: v.ID, Holder: v.Holder, Reason: change.Authority, Snap: change.Parts&vehicles.PartTeleport != 0,
			Handle: s.shown[slot].handle, Sample: s.sample(slot),
		}))
	}
}

func (s *Streamer) sample(slot vehicles.Slot) authority.Sample {
	v := s.config.Feed.At(slot)
	return authority.Sample{Epoch: v.Epoch, Tick: s.config.Feed.Date(slot).Tick(), Motion: v.Motion}
}

func (s *Streamer) streamIn(v *viewer, slot vehicles.Slot) {
	sh := &s.shown[slot]
	if sh.moving {
		s.watch(v, slot)
	}
	if len(s.interest.Vehicles.Viewers(slot)) == 1 {
		s.config.Feed.SetSeen(slot, true)
	}
	if v.direct {
		v.tell(s.composeCreate(slot))
		if wheels := s.composeWheels(slot); wheels != nil {
			v.tell(wheels)
		}
		return
	}
	if len(sh.create) == 0 {
		sh.create = s.creates.Extend(sh.create, s.composeCreate(slot).encoded())
		if wheels := s.composeWheels(slot); wheels != nil {
			sh.create = s.creates.Extend(sh.create, wheels.encoded())
		}
	}
	v.teach(sh.model)
	v.reliable.bytes.items = append(v.reliable.bytes.items, sh.create...)
}

func (s *Streamer) composeCreate(slot vehicles.Slot) *letter {
	feed := s.config.Feed
	m := wire.Create{State: feed.At(slot).State, Handle: s.shown[slot].handle, Tick: feed.Date(slot).Tick()}
	m.Props, m.Model = s.shown[slot].props, s.shown[slot].model.number()
	return compose(&s.drafts, m)
}
