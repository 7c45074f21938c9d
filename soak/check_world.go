package main

import (
	"maps"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/occupancy"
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
	seen   core.Time // by a check
	mended bool      // by its owner since then
}

type knownPlayer struct {
	motorpool.Player
	stats        stats.Stats
	life         stats.Life
	declaredDead bool // in a world without stats
}

func newTruth() truth {
	return truth{byID: map[core.VehicleID]*knownVehicle{}, stored: map[string]core.Revision{}}
}

// mending notes an owner's act that may lessen damage, unless it was refused.
func (r *run) mending(id core.VehicleID, err error) error {
	if v := r.byID[id]; v != nil && err == nil {
		v.mended = true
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
		known.Vehicle, known.seen, known.mended = v, r.checkedAt, false
		r.fleet = append(r.fleet, known)
		r.checkSeats(&known.Vehicle)
		r.checkSimulator(&known.Vehicle)
		seated -= len(v.Occupants)
	}
	if seated != 0 {
		r.fail("%d players have a seat in which no vehicle has them", seated)
	}
	if len(r.byID) != len(r.fleet) {
		maps.DeleteFunc(r.byID, func(_ core.VehicleID, v *knownVehicle) bool { return v.seen != r.checkedAt })
	}
	r.checkSight()
}

func (r *run) checkPlayer(p *player) {
	was, now := p.known, &p.known
	now.Player, _ = r.world.Players().Get(p.id)
	now.stats, _ = r.world.Stats().Stats(p.id)
	now.life, _ = r.world.Stats().Life(p.id)
	p.held = p.paused
	health, stamina := now.stats.Health, now.stats.Stamina
	switch {
	case now.stats.Revision < was.stats.Revision || now.stats.Authority < was.stats.Authority,
		now.life.Revision < was.life.Revision || now.life.Number < was.life.Number:
		r.fail("%v went back from %+v to %+v", p, was, *now)
	case !(health.Value >= 0 && health.Value <= health.Max && stamina.Value >= 0 && stamina.Value <= stamina.Max):
		r.fail("%v has %+v", p, now.stats)
	case !r.config.World.Stats.Off && !now.life.Phase.IsPending() && (health.Value == 0) != (now.life.Phase == stats.Dead):
		r.fail("%v is %v with health %v", p, now.life.Phase, health.Value)
	case p.isDead() && now.Place.Vehicle != 0:
		r.fail("%v is dead in %+v", p, now.Place)
	}
}

func (p *player) isDead() bool { return p.known.life.Phase.IsDead() || p.known.declaredDead }

func (r *run) checkProgress(was *knownVehicle, now *vehicles.Vehicle) {
	changed := now.Damage != was.Damage
	switch {
	case now.Epoch < was.Epoch || now.Revision < was.Revision:
		r.fail("vehicle %d went from epoch %d and revision %d to %d and %d", now.ID, was.Epoch, was.Revision, now.Epoch, now.Revision)
	case now.Epoch == was.Epoch && (now.Holder != was.Holder || now.Mode != was.Mode):
		r.fail("vehicle %d has another simulator within epoch %d", now.ID, now.Epoch)
	case now.Revision == was.Revision && (changed || now.Flags != was.Flags || now.Doors != was.Doors || now.Primary != was.Primary || len(now.Occupants) != len(was.Occupants)):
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
func (r *run) checkSimulator(v *vehicles.Vehicle) {
	if v.Holder == 0 {
		if v.Mode == vehicles.ModeClient && !v.Coasting && !v.Still() {
			r.fail("vehicle %d moves at %v with no simulator", v.ID, v.Velocity)
		}
		return
	}
	_, unsimulated := r.world.Physics().Dashboard(v.ID)
	switch p, driver := r.player(v.Holder), v.Driver(); {
	case v.Mode != vehicles.ModeClient || v.Coasting || unsimulated == nil:
		r.fail("vehicle %d has the holder %d and another simulator: mode %v, coasting %v", v.ID, v.Holder, v.Mode, v.Coasting)
	case p == nil || p.isDead() || p.known.Bucket != v.Bucket || v.Damage.Destroyed || driver != 0 && driver != v.Holder:
		r.fail("player %d should not hold vehicle %d, whose driver is %d", v.Holder, v.ID, driver)
	}
}
