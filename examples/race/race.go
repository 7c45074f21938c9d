package main

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/vehicles"
)

// The track is a straight along +Z.
const (
	laneWidth  = 4   // m
	paceLead   = 20  // m ahead of the grid
	paceSpeed  = 15  // m/s
	startLine  = 100 // m; the pace car leaves here
	finishLine = 400 // m
)

// race is one heat, with a rolling start. It has a bucket and an owner to itself.
type race struct {
	world    *motorpool.World
	owner    motorpool.Owner
	bucket   core.Bucket
	paceCar  core.VehicleID // 0 once the race is on
	running  []entrant
	finished int
	announce func(format string, args ...any)
}

type entrant struct {
	player core.PlayerID
	car    core.VehicleID
	grid   geom.Vec
}

// lineUp puts the drivers on the grid from wherever they are, behind the pace car.
func (r *race) lineUp(paceModel *physics.Model, drivers []core.PlayerID) (err error) {
	r.owner = r.world.Owner(fmt.Sprint("race ", r.bucket))
	if err := r.world.Physics().SetTerrain(r.bucket, physics.Plane{}); err != nil {
		return err
	}
	r.paceCar, err = r.owner.Create(vehicles.Definition{
		Record: "pace car", Bucket: r.bucket, Position: geom.V(0, paceModel.SpawnHeight(), paceLead),
		Mode: vehicles.ModeServer, Physics: paceModel, Flags: vehicles.Locked | vehicles.Invulnerable | vehicles.SirenOn,
	})
	for lane, player := range drivers {
		err = cmp.Or(err, r.enter(player, geom.V(float64(lane+1)*laneWidth, 0, 0)))
	}
	return err
}

func (r *race) enter(player core.PlayerID, grid geom.Vec) error {
	car, err := r.owner.Create(vehicles.Definition{Record: "racer", Bucket: r.bucket, Position: grid, Seats: 1, Flags: vehicles.Locked})
	if err != nil {
		return err
	}
	r.running = append(r.running, entrant{player, car, grid})
	return cmp.Or(r.owner.Seat(car, player, occupancy.Driver), r.owner.LockIn(car, player, true))
}

// tick runs the race, and closes it when nobody is left running.
func (r *race) tick() error {
	switch {
	case r.over():
		return nil
	case r.paceCar != 0:
		return r.lead()
	}
	r.running = slices.DeleteFunc(r.running, r.isDone)
	if len(r.running) == 0 {
		return r.close()
	}
	return nil
}

// lead drives the pace car, and sends whoever overtakes it back to the grid.
func (r *race) lead() error {
	pace, _ := r.world.Vehicles().Get(r.paceCar)
	if pace.Position.Z >= startLine {
		r.announce("the pace car is in")
		r.paceCar = 0
		return r.owner.Remove(pace.ID)
	}
	err := r.owner.SetInput(pace.ID, drive.Input{Accelerate: paceSpeed - pace.Velocity.Z})
	for _, e := range r.running {
		if car, _ := r.world.Vehicles().Get(e.car); car.Position.Z > pace.Position.Z {
			r.announce("player %d passed the pace car, and goes back to the grid", e.player)
			err = cmp.Or(err, r.owner.Teleport(e.car, vehicles.Destination{Position: e.grid}))
		}
	}
	return err
}

func (r *race) isDone(e entrant) bool {
	car, _ := r.world.Vehicles().Get(e.car)
	_, mayReturn := r.world.Vehicles().HeldSeat(e.player)
	switch {
	case car.Position.Z >= finishLine:
		r.finished++
		r.announce("player %d finishes in place %d", e.player, r.finished)
	case car.Driver() == 0 && !mayReturn:
		r.announce("player %d is out", e.player)
	default:
		return false
	}
	return true
}

// close sends the drivers to the lobby. The cars and the held seats go with the owner.
func (r *race) close() (err error) {
	for player := range r.world.Players().All() {
		if player.Bucket == r.bucket {
			err = cmp.Or(err, r.world.Players().Teleport(player.ID, motorpool.Spawn{}))
		}
	}
	r.announce("closed")
	return cmp.Or(err, r.owner.Close(), r.world.Physics().SetTerrain(r.bucket, nil))
}

func (r *race) over() bool { return r.owner.Err() != nil }
