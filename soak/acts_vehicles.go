package main

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/vehicles"
)

// owned is a vehicle as it is now, with an editor that may change it.
type owned struct {
	vehicles.Vehicle
	by motorpool.Editor
}

func (v *owned) String() string { return fmt.Sprint("vehicle ", v.ID) }

// occupant returns somebody inside, or 0.
func (v *owned) occupant(r *run) core.PlayerID {
	if len(v.Occupants) == 0 {
		return 0
	}
	return pick(r.dice, v.Occupants...).Player
}

// vehicleActs are what an owner does to one vehicle.
var vehicleActs = slices.Concat(assemblyActs, []act[*owned]{
	{"bring a player", 14, bringPlayer},
	{"seat", 6, func(r *run, v *owned) error { return v.by.Seat(v.ID, r.somebody(), r.someSeat(v.Seats)) }},
	{"eject", 2, func(r *run, v *owned) error { return v.by.Eject(v.ID, v.occupant(r)) }},
	{"lock in", 2, func(r *run, v *owned) error { return v.by.LockIn(v.ID, v.occupant(r), r.oneIn(2)) }},
	{"key", 2, func(r *run, v *owned) error { return v.by.SetKey(v.ID, r.somebody(), !r.oneIn(3)) }},
	{"visibility", 4, func(r *run, v *owned) error {
		return v.by.SetVisibility(v.ID, r.somebody(), pick(r.dice, vehicles.ByDistance, vehicles.Always, vehicles.Never))
	}},
	{"assign lease", 5, assignLease},
	{"revoke lease", 2, func(_ *run, v *owned) error { return v.by.RevokeLease(v.ID) }},
	{"create", 1, func(r *run, _ *owned) error { return r.create() }},
	{"remove", 2, func(_ *run, v *owned) error { return v.by.Remove(v.ID) }},
	{"time to live", 1, func(r *run, v *owned) error { return v.by.SetTimeToLive(v.ID, r.upTo(10*time.Second)) }},
	{"configure", 3, func(r *run, v *owned) error {
		return v.by.Configure(v.ID, vehicles.Settings{
			KeepElectrics: r.oneIn(2), TrustReports: r.oneIn(2), Referee: v.Settings.Referee, FreeToHitch: r.oneIn(2),
			StreamRadius: pick(r.dice, 0, 0, 50, 1500.0), AbandonAfter: pick(r.dice, 0, 2*time.Second),
		})
	}},
	{"teleport", 3, func(r *run, v *owned) error {
		to := r.somewhere()
		height := v.Position.Sub(r.level(v.Position))
		return v.by.Teleport(v.ID, vehicles.Destination{
			Position: to.Position.Add(height), Bucket: core.Some(pick(r.dice, v.Bucket, to.Bucket)), KeepVelocity: r.oneIn(3),
		})
	}},
	{"pin", 2, func(r *run, v *owned) error {
		return pick(r.dice, v.by.SetFlags, v.by.ClearFlags)(v.ID, vehicles.Pinned)
	}},
	{"collision group", 2, func(r *run, v *owned) error {
		filter := physics.CollisionFilter{Group: physics.Group(r.IntN(2)), Ignores: physics.GroupMask(r.IntN(4))}
		return v.by.Update(v.ID, vehicles.Patch{Collision: core.Some(filter)})
	}},
	{"tune", 3, func(r *run, v *owned) error {
		scale := core.Some(r.between(0.3, 2))
		return v.by.Update(v.ID, pick(r.dice,
			vehicles.Patch{TorqueScale: scale}, vehicles.Patch{GripScale: scale}, vehicles.Patch{TopSpeedScale: scale},
			vehicles.Patch{Immobilized: core.Some(r.oneIn(2))}, vehicles.Patch{Appearance: core.Some(fmt.Sprint("livery ", r.IntN(9)))},
		))
	}},
	{"bucket", 2, func(r *run, v *owned) error { return v.by.SetBucket(v.ID, r.somewhere().Bucket) }},
	{"flags", 4, func(r *run, v *owned) error {
		flag := pick(r.dice, vehicles.Locked, vehicles.Invulnerable, vehicles.Immortal, vehicles.EngineOn, vehicles.SirenOn)
		return pick(r.dice, v.by.SetFlags, v.by.ClearFlags)(v.ID, flag)
	}},
	{"paint and doors", 2, func(r *run, v *owned) error {
		return v.by.Update(v.ID, vehicles.Patch{Primary: core.Some(vehicles.Color{R: uint8(r.Uint32())}), Doors: core.Some(vehicles.Doors(r.IntN(64)))})
	}},
	{"set prop", 3, func(r *run, v *owned) error { return v.by.SetProp(v.ID, r.someProp()) }},
	{"delete prop", 1, func(r *run, v *owned) error { return v.by.DeleteProp(v.ID, r.someProp().Key) }},
	{"harm", 2, func(r *run, v *owned) error {
		return v.by.Harm(v.ID, damage.Harm{Health: r.between(0, 0.7), Cells: 1 << r.IntN(damage.CellCount), Depth: r.Float64(), Glass: 1})
	}},
	{"explode", 1, func(_ *run, v *owned) error { return v.by.SetFlags(v.ID, vehicles.Exploded) }},
	{"write health", 2, func(r *run, v *owned) error {
		return r.mending(v.ID, v.by.Update(v.ID, vehicles.Patch{Health: core.Some(r.Float64())}))
	}},
	{"repair", 7, func(r *run, v *owned) error {
		scope := pick[damage.Scope](r.dice, "full", "full", "full", "visual", "mechanical", "glass", "body", "lights", "tires")
		return r.mending(v.ID, v.by.Repair(v.ID, scope))
	}},
	{"mode", 4, func(r *run, v *owned) error {
		return v.by.SetMode(v.ID, pick(r.dice, vehicles.ModeClient, vehicles.ModeClient, vehicles.ModeServer, vehicles.ModeServer, vehicles.ModeHost))
	}},
	{"physics", 2, func(r *run, v *owned) error {
		if v.Physics == nil && !r.oneIn(3) {
			return errUnsuited
		}
		return v.by.SetPhysics(v.ID, pick(r.dice, nil, r.someModel()))
	}},
	{"input", 3, func(r *run, v *owned) error {
		return v.by.SetInput(v.ID, drive.Input{Accelerate: r.Float64(), Right: 0.3})
	}},
	{"gear and fuel", 2, func(r *run, v *owned) error {
		r.recall(v.ID).refuelled = true
		return cmp.Or(v.by.SetGear(v.ID, 1), v.by.SetFuel(v.ID, pick(r.dice, 0, r.Float64(), r.Float64())))
	}},
	{"impulse", 2, func(r *run, v *owned) error {
		r.recall(r.cars.Assembly(v.ID)[0]).pushed = true
		return v.by.ApplyImpulse(v.ID, r.flat(3000, 0), v.Position)
	}},
	{"park and fetch", 1, parkAndFetch},
	{"nearby", 2, checkNearby},
	{"another owner tries", 1, func(r *run, v *owned) error {
		if err := r.world.Owner("stranger").Remove(v.ID); core.CodeOf(err) != core.ErrNotOwner {
			r.fail("a stranger's removal of %v gave %v", v, err)
		}
		return nil
	}},
})

// hostActs plays the game mode for one step.
func (r *run) hostActs(seconds float64) {
	for range r.roll(11 * seconds) {
		r.actOn(r.someVehicle())
	}
	for range r.roll(6 * seconds) {
		_ = perform(r, "host", hostActs, pick(r.dice, r.players...))
	}
	r.supplyTraffic(15)
}

// actOn has a vehicle's owner, or the host, do something to it.
func (r *run) actOn(id core.VehicleID) {
	v, exists := r.cars.Get(id)
	if !exists {
		return
	}
	subject := &owned{v, r.cars.Editor}
	if r.oneIn(2) {
		subject.by = r.world.Owner(v.Owner).Editor
	}
	_ = perform(r, "owner", vehicleActs, subject)
}

// supplyTraffic moves the vehicles in host mode at a speed in m/s, and the people without a connection at a tenth of it.
func (r *run) supplyTraffic(speed float64) {
	for _, known := range r.fleet {
		if known.Mode != vehicles.ModeHost {
			continue
		}
		if v, exists := r.cars.Get(known.ID); exists && v.Mode == vehicles.ModeHost && !r.isCarried(v.ID) {
			r.supply(&v, speed)
		}
	}
	r.moveUnconnected(speed / 10)
}

// supply moves one vehicle, as its driver steers it.
func (r *run) supply(v *vehicles.Vehicle, speed float64) {
	in, _, err := r.cars.TakeInput(v.ID)
	r.must(err)
	if in.Right != 0 {
		r.tally.count("ride", "steered in host mode")
	}
	if v.Driver() == 0 && in != drive.EmptySeat() {
		r.fail("vehicle %d has no driver, and the input %+v", v.ID, in)
	}
	motion := r.cruise(v.Motion, speed, 0.2+in.Right/10, r.config.Step.Seconds())
	var members []vehicles.MemberPose
	if v.ID%2 == 0 {
		members = swing(r.cars, v.ID, motion.Pose, 0.2)
	}
	if r.cars.SupplyAssembly(v.ID, motion, members...) == nil {
		r.tally.count("ride", "supplied")
	}
}

// someVehicle returns one that existed at the last tick, or 0.
func (r *run) someVehicle() core.VehicleID {
	if len(r.fleet) == 0 {
		return 0
	}
	return pick(r.dice, r.fleet...).ID
}

func (r *run) create() error {
	_, err := r.world.Owner(pick(r.dice, owners...)).Create(r.someDefinition())
	return err
}

func (r *run) beside(v *owned) motorpool.Spawn {
	return motorpool.Spawn{Bucket: v.Bucket, Position: v.Position.Add(geom.V(3, 0, 0))}
}

// bringPlayer puts somebody on foot beside a vehicle, who then asks for a seat.
func bringPlayer(r *run, v *owned) error {
	p := pick(r.dice, r.players...)
	if p.known.Place.Vehicle != 0 && !r.oneIn(6) {
		return errUnsuited
	}
	p.wants = occupancy.Place{Vehicle: v.ID, Seat: r.someSeat(v.Seats)}
	return r.world.Players().Teleport(p.id, r.beside(v))
}

func assignLease(r *run, v *owned) error {
	p := pick(r.dice, r.players...)
	if p.unconnected {
		return errUnsuited
	}
	if p.known.Place.Vehicle == 0 {
		_ = r.world.Players().Teleport(p.id, r.beside(v)) // if not, the next call is refused
	}
	_, err := v.by.AssignLease(v.ID, p.id)
	return err
}
