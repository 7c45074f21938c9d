package spaces

import (
	"cmp"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/dense"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/vehicles"
)

const (
	flatTireGrip = 0.4
	// Below half health an engine weakens, down to this share of its torque.
	weakestEngine = 0.4
)

// body is what the spaces keep for one vehicle slot.
type body struct {
	id        core.VehicleID
	space     *space // nil while its bucket has none
	model     *physics.Model
	pilot     *pilot        // in server mode
	lag       time.Duration // by which its motion is dated before the space's time
	readAt    int64         // the step before which it was last published
	simulated bool
	starting  bool
	stale     bool
}

// sync brings the bodies in line with what has happened to their vehicles.
func (s *Spaces) sync() {
	if s.stepping {
		return
	}
	for slot, parts := range s.feed.Watched(vehicles.WatcherPhysics) {
		if parts != vehicles.PartMotion || !dense.At(&s.bodies, slot).simulated {
			s.update(slot, parts)
		}
	}
}

func (s *Spaces) update(slot vehicles.Slot, parts vehicles.Parts) {
	b, v := dense.At(&s.bodies, slot), s.feed.Live(slot)
	if b.id != 0 && (v == nil || v.ID != b.id) {
		s.leave(b)
		s.dropPilot(b)
		*b = body{}
	}
	if v == nil {
		return
	}
	if b.id = v.ID; b.space != nil && b.space.bucket != v.Bucket {
		s.leave(b)
	}
	s.updatePilot(slot, b, v)
	wanted := v.Mode == vehicles.ModeServer || v.Coasting
	simulate := wanted && s.HasTerrain(v.Bucket)
	if sp := s.byBucket[v.Bucket]; sp != nil {
		s.enter(slot, v, sp)
	} else if simulate {
		s.open(v.Bucket)
	}
	if wanted && !simulate && (v.Coasting || !v.Still()) {
		s.feed.Halt(slot)
	}
	if b = &s.bodies[slot]; b.space != nil { // opening a space may have grown the table
		s.updateBody(slot, b, v, parts, simulate)
	}
}

func (s *Spaces) updateBody(slot vehicles.Slot, b *body, v *vehicles.Vehicle, parts vehicles.Parts, simulate bool) {
	if model := cmp.Or(v.Physics, s.config.StandIn); model != b.model {
		b.model = model
		_ = b.space.SetModel(b.id, model) // here and below, the body exists and the values are the registry's
		parts |= vehicles.PartDamage
	}
	switch {
	case simulate && b.simulated:
		if parts&vehicles.PartTeleport != 0 {
			_ = b.space.Place(b.id, vehicles.BodyMotion(b.model, &v.Motion))
			b.lag = 0
		}
		b.apply(v, parts)
		return
	case b.simulated:
		s.count(b.space, -1)
		b.simulated = false
		_ = b.space.SetObstacle(b.id, true)
	case simulate && !b.starting:
		s.starting = append(s.starting, slot)
	}
	if b.starting, b.space.behind = simulate, true; !b.stale {
		b.stale, b.space.stale = true, append(b.space.stale, slot)
	}
}

// enter adds a vehicle to its bucket's space, as an obstacle, unless it is there.
func (s *Spaces) enter(slot vehicles.Slot, v *vehicles.Vehicle, sp *space) {
	b := dense.At(&s.bodies, slot)
	if b.id != v.ID || b.space != sp {
		s.leave(b) // its own turn in sync has not come yet
		if b.id != v.ID {
			s.dropPilot(b)
		}
		b.id, b.space, b.model = v.ID, sp, cmp.Or(v.Physics, s.config.StandIn)
		_ = sp.AddObstacle(b.id, b.model, vehicles.BodyMotion(b.model, &v.Motion))
	}
}

func (s *Spaces) leave(b *body) {
	sp := b.space
	if sp == nil {
		return
	}
	if b.simulated {
		s.count(sp, -1)
	}
	if _ = sp.Remove(b.id); sp.Len() == 0 {
		delete(s.byBucket, sp.bucket)
	}
	*b = body{id: b.id, pilot: b.pilot}
}

// placeObstacles catches a space up with the vehicles that others move. One
// in motion stays listed, or it would drift off if no more samples came.
func (s *Spaces) placeObstacles(sp *space) {
	kept := sp.stale[:0]
	for _, slot := range sp.stale {
		b, v := &s.bodies[slot], s.feed.At(slot)
		if b.space != sp || !b.stale {
			continue
		}
		if b.stale = false; !b.simulated {
			_ = sp.Place(b.id, vehicles.BodyMotion(b.model, &v.Motion))
			if !v.Still() {
				kept = append(kept, slot)
			}
		}
	}
	for _, slot := range kept {
		s.bodies[slot].stale = true
	}
	sp.stale, sp.behind = kept, false
}

// start has the server simulate a body from its vehicle's motion. That motion
// is a little older than the space's time, and the body's dates stay that much
// behind, so that viewers see neither a pause nor a leap.
func (s *Spaces) start(slot vehicles.Slot) {
	b, v := &s.bodies[slot], s.feed.At(slot)
	if !b.starting {
		return
	}
	b.starting, b.simulated, b.lag = false, true, 0
	s.count(b.space, 1)
	if !v.Still() {
		const longest = 300 * time.Millisecond
		b.lag = min(timeOf(s.next).Sub(s.feed.Date(slot)), longest)
	}
	_ = b.space.SetObstacle(b.id, false)
	_ = b.space.Place(b.id, vehicles.BodyMotion(b.model, &v.Motion))
	_ = b.space.SetInput(b.id, drive.EmptySeat())
	if b.pilot != nil {
		b.pilot.fresh = true
	}
	_ = b.space.SetFuel(b.id, v.Fuel)
	if b.apply(v, vehicles.PartDamage); v.Gear != 0 && !v.Coasting {
		_ = b.space.SetGear(b.id, v.Gear)
	}
}

// apply passes a vehicle's damage and controls on to its simulated body.
func (b *body) apply(v *vehicles.Vehicle, parts vehicles.Parts) {
	if parts&vehicles.PartControls != 0 {
		_ = b.space.SetGear(b.id, v.Gear)
		_ = b.space.SetFuel(b.id, v.Fuel)
	}
	if b.pilot == nil && parts&vehicles.PartAuthority != 0 {
		_ = b.space.SetInput(b.id, drive.EmptySeat())
	}
	if parts&vehicles.PartDamage == 0 {
		return
	}
	_ = b.space.SetWrecked(b.id, v.Damage.Destroyed)
	_ = b.space.SetTorqueScale(b.id, min(weakestEngine+float64(2*(1-weakestEngine)*v.Damage.Health), 1))
	for wheel := range min(len(b.model.Wheels()), 4) {
		grip := 1.0
		if v.Damage.Tires>>wheel&1 != 0 {
			grip = flatTireGrip
		}
		_ = b.space.SetWheelGrip(b.id, wheel, grip)
	}
}
