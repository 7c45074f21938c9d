package main

import (
	"cmp"
	"fmt"
	"maps"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/people"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/vehicles"
)

// truth is the world as of its last tick.
type truth struct {
	checkedAt core.Time
	fleet     []*knownVehicle // in order of id
	byID      map[core.VehicleID]*knownVehicle
	stored    map[string]core.Revision // what a store that drains Unsaved would hold, by stable key
}

type knownVehicle struct {
	vehicles.Vehicle
	attachment vehicles.Attachment
	carrier    core.VehicleID
	root       *knownVehicle
	assembly   []*knownVehicle // of a root, with itself

	seen    core.Time // by a check
	movedAt core.Time
	ownersActs
}

// ownersActs is what the owner has done to a vehicle since it was last checked.
type ownersActs struct{ mended, refuelled, pushed bool }

func (v *knownVehicle) String() string {
	return fmt.Sprintf("vehicle %d (root %d, %v mode, holder %d, on %d)", v.ID, v.root.ID, v.root.Mode, v.root.Holder, v.root.carrier)
}

// isParked reports whether nobody moves a vehicle.
func (v *knownVehicle) isParked() bool {
	return v.Mode == vehicles.ModeClient && v.Holder == 0 && !v.Coasting && v.carrier == 0 && v.attachment.Parent == 0
}

type knownPlayer struct {
	motorpool.Player
	stats        stats.Stats
	life         stats.Life
	local        people.Pose
	declaredDead bool // in a world without stats
}

func newTruth() truth {
	return truth{byID: map[core.VehicleID]*knownVehicle{}, stored: map[string]core.Revision{}}
}

// recall returns a vehicle as of the last tick, or a blank for a newer one.
func (r *run) recall(id core.VehicleID) *knownVehicle { return cmp.Or(r.byID[id], new(knownVehicle)) }

// mending notes an owner's act that may lessen damage, unless it was refused.
func (r *run) mending(id core.VehicleID, err error) error {
	if err == nil {
		r.recall(id).mended = true
	}
	return err
}

// checkWorld holds the server's state to its invariants, straight after a tick.
func (r *run) checkWorld() {
	r.ticked, r.checkedAt, r.fleet = true, r.now(), r.fleet[:0]
	seated := 0
	for _, p := range r.players {
		if r.checkPlayer(p); p.known.Place.Vehicle != 0 {
			seated++
		}
	}
	for v := range r.cars.All() {
		known := r.byID[v.ID]
		if known == nil {
			known = &knownVehicle{Vehicle: v}
			r.byID[v.ID] = known
		}
		r.checkProgress(known, &v)
		if v.Pose != known.Pose {
			known.movedAt = r.checkedAt
		}
		known.Vehicle, known.seen, known.ownersActs, known.assembly = v, r.checkedAt, ownersActs{}, known.assembly[:0]
		known.attachment, _ = r.cars.Attachment(v.ID)
		on, _ := r.cars.Carrier(v.ID)
		known.carrier = on.To
		r.fleet = append(r.fleet, known)
		r.checkSeats(&known.Vehicle)
		seated -= len(v.Occupants)
	}
	if seated != 0 {
		r.fail("%d players have a seat in which no vehicle has them", seated)
	}
	if len(r.byID) != len(r.fleet) {
		maps.DeleteFunc(r.byID, func(_ core.VehicleID, v *knownVehicle) bool { return v.seen != r.checkedAt })
	}
	r.checkAssemblies()
	for _, v := range r.fleet {
		r.checkSimulator(v)
	}
	r.checkSight()
	r.secrets.shown = r.secrets.shown[:0]
}

func (r *run) checkPlayer(p *player) {
	was, now := p.known, &p.known
	now.Player, _ = r.world.Players().Get(p.id)
	now.stats, _ = r.world.Stats().Stats(p.id)
	now.life, _ = r.world.Stats().Life(p.id)
	now.local, _ = r.world.Players().LocalPose(p.id)
	p.support = cmp.Or(now.local.Vehicle, was.local.Vehicle)
	p.backlogged, p.held = p.held, p.paused
	p.noteHidden()
	health, stamina := now.stats.Health, now.stats.Stamina
	switch {
	case now.stats.Revision < was.stats.Revision || now.stats.Authority < was.stats.Authority,
		now.life.Revision < was.life.Revision || now.life.Number < was.life.Number:
		r.fail("%v went back from %+v to %+v", p, was, *now)
	case !(health.Value >= 0 && health.Value <= health.Max && stamina.Value >= 0 && stamina.Value <= stamina.Max):
		r.fail("%v has %+v", p, now.stats)
	case !r.config.World.Stats.Off && !now.life.Phase.IsPending() && (health.Value == 0) != (now.life.Phase == stats.Dead):
		r.fail("%v is %v with health %v", p, now.life.Phase, health.Value)
	case (now.local.Stance == people.Seated) != (now.Place.Vehicle != 0) || now.Place.Vehicle != 0 && now.local.Vehicle != now.Place.Vehicle:
		r.fail("%v has the pose %+v in %+v", p, now.local, now.Place)
	case p.isDead() && now.Place.Vehicle != 0:
		r.fail("%v is dead in %+v", p, now.Place)
	}
	r.must(now.local.Validate())
	if now.local.Vehicle != 0 && now.Place.Vehicle == 0 {
		r.tally.count("carried", "person")
		if deck, exists := r.cars.Get(now.local.Vehicle); !exists || deck.Bucket != now.Bucket {
			r.fail("%v stands on vehicle %d, which is not there", p, now.local.Vehicle)
		}
	}
}

func (p *player) isDead() bool { return p.known.life.Phase.IsDead() || p.known.declaredDead }

func (r *run) checkProgress(was *knownVehicle, now *vehicles.Vehicle) {
	changed := now.Damage != was.Damage
	reseated := r.secrets.countPublic(now.Occupants) != r.secrets.countPublic(was.Occupants)
	retuned := now.Tuning != was.Tuning || now.Appearance != was.Appearance || now.Collision != was.Collision
	switch {
	case now.Fuel > was.Fuel && !was.refuelled:
		r.fail("vehicle %d refuelled by itself, from %v to %v", now.ID, was.Fuel, now.Fuel)
	case was.isParked() && (was.Flags & now.Flags).Has(vehicles.Pinned) && now.Epoch == was.Epoch && !was.pushed && now.Pose != was.Pose:
		r.fail("vehicle %d is pinned, and moved from %v to %v", now.ID, was.Pose, now.Pose)
	case now.Epoch < was.Epoch || now.Revision < was.Revision:
		r.fail("vehicle %d went from epoch %d and revision %d to %d and %d", now.ID, was.Epoch, was.Revision, now.Epoch, now.Revision)
	case now.Epoch == was.Epoch && (now.Holder != was.Holder || now.Mode != was.Mode):
		r.fail("vehicle %d has another simulator within epoch %d", now.ID, now.Epoch)
	case now.Revision == was.Revision && (changed || now.Flags != was.Flags || now.Doors != was.Doors || now.Primary != was.Primary || reseated || retuned):
		r.fail("vehicle %d changed within revision %d", now.ID, now.Revision)
	case changed && !was.mended && !isNoBetter(&now.Damage, &was.Damage):
		r.fail("vehicle %d mended by itself, from %+v to %+v", now.ID, was.Damage, now.Damage)
	case now.Flags.Has(vehicles.Destroyed) != now.Damage.Destroyed || now.Damage.Health == 0 && !now.Damage.Destroyed:
		r.fail("vehicle %d has flags %v and damage %+v", now.ID, now.Flags, now.Damage)
	}
	r.must(now.Motion.Validate())
}

// isNoBetter does without damage.Merge, which is among the things that it checks.
func isNoBetter(now, was *damage.State) bool {
	for i, depth := range &was.Body {
		if now.Body[i] < depth {
			return false
		}
	}
	return now.Health <= was.Health && was.Glass&^now.Glass == 0 && was.Lights&^now.Lights == 0 && was.Tires&^now.Tires == 0 &&
		(now.Destroyed || !was.Destroyed) && (now.Exploded || !was.Exploded)
}

// checkSeats requires one player in a seat, and that seat to be the player's only one.
func (r *run) checkSeats(v *vehicles.Vehicle) {
	for i, o := range v.Occupants {
		p := r.player(o.Player)
		switch {
		case i > 0 && v.Occupants[i-1].Seat >= o.Seat || int(o.Seat) >= v.Seats || v.Damage.Destroyed:
			r.fail("vehicle %d, with %d seats and flags %v, holds %v", v.ID, v.Seats, v.Flags, v.Occupants)
		case p == nil || p.known.Place != (occupancy.Place{Vehicle: v.ID, Seat: o.Seat}) || p.known.Bucket != v.Bucket:
			r.fail("vehicle %d holds %v, who is somewhere else", v.ID, o)
		}
	}
}

// checkSimulator requires that at most one of a holder, the server's physics and the owner moves a vehicle.
func (r *run) checkSimulator(v *knownVehicle) {
	if v.Holder == 0 {
		if v.root.isParked() && !v.Still() {
			r.fail("vehicle %d moves at %v with no simulator", v.ID, v.Velocity)
		}
		return
	}
	_, unsimulated := r.world.Physics().Dashboard(v.ID)
	switch p, driver := r.player(v.Holder), v.Driver(); {
	case v.Mode != vehicles.ModeClient || v.Coasting || unsimulated == nil:
		r.fail("vehicle %d has the holder %d and another simulator: mode %v, coasting %v", v.ID, v.Holder, v.Mode, v.Coasting)
	case p == nil || p.unconnected || p.isDead() || p.known.Bucket != v.Bucket || v.Damage.Destroyed || driver != 0 && driver != v.Holder:
		r.fail("player %d should not hold vehicle %d, whose driver is %d", v.Holder, v.ID, driver)
	}
}
