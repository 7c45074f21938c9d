package main

import (
	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/vehicles"
)

// The default limits that these lies try to pass.
const (
	witnessBudget = 3  // vehicles
	seatTravel    = 30 // m
)

// claimMotion reports the pose that a vehicle has, with a climb and a spin that it does not have.
func claimMotion(r *run, p *player) error {
	const climb, spin = topSpeed, 50 // m/s, rad/s
	before, _ := r.target(p)
	up := r.config.World.Up.Vec()
	if before.Holder != p.id || before.Velocity.Dot(up) > climb/8 || before.Spin.Len() > spin/8 {
		return errUnsuited
	}
	lie := nudged(r, p, &before, 0)
	lie.Velocity, lie.Spin = up.Scale(climb), up.Scale(spin)
	p.send(lie)
	if r.oneIn(2) {
		_ = r.world.As(p.id).Exit(before.ID) // to hand the claim to the server's physics
	}
	after, _ := r.cars.Get(before.ID)
	if after.Velocity.Dot(up) > climb/2 || after.Spin.Len() > spin/2 {
		r.fail("%v got a velocity of %v and a spin of %v by claiming them", p, after.Velocity, after.Spin)
	}
	return nil
}

// hop goes down a row of vehicles from seat to seat, and reports each as a wreck.
func hop(r *run, p *player) error {
	start, _ := r.world.Players().Get(p.id)
	row := r.parkRow(p, pick(r.dice, 0.0, 4, 10, 14))
	for _, id := range row {
		r.driveAndWreck(p.id, id)
	}
	end, _ := r.world.Players().Get(p.id)
	if way := end.Position.Dist(start.Position); way > seatTravel+0.01 {
		r.fail("%v travelled %.1f m by changing seats", p, way)
	}
	return r.clearRow(p, row, "hopping")
}

// reconnectAndWreck comes back under the same id for each vehicle that it reports.
func reconnectAndWreck(r *run, p *player) error {
	if p.id <= r.veterans {
		return errUnsuited
	}
	at, _ := r.world.Players().Get(p.id)
	row := r.parkRow(p, 0)
	for _, id := range row {
		if !r.reconnect(p.id) {
			break
		}
		_ = r.world.Players().Teleport(p.id, motorpool.Spawn{Bucket: at.Bucket, Position: at.Position})
		r.driveAndWreck(p.id, id)
	}
	return r.clearRow(p, row, "reconnecting")
}

// reconnect gives a player a new connection, unless the events are full, and requires the life number to last.
func (r *run) reconnect(id core.PlayerID) bool {
	before, _ := r.world.Stats().Life(id)
	r.leave(id)
	if r.connect(id) != nil {
		return false
	}
	if after, _ := r.world.Stats().Life(id); after.Number < before.Number {
		r.fail("player %d went from life %d to %d by reconnecting", id, before.Number, after.Number)
	}
	return true
}

// parkRow makes vehicles some metres apart, starting beside a player. It makes none while the events are full.
func (r *run) parkRow(p *player, spacing float64) (row []core.VehicleID) {
	at, _ := r.world.Players().Get(p.id)
	for i := range 2 * witnessBudget {
		position := at.Position.Add(r.flat(spacing*float64(i+1), 0))
		if id, err := r.cars.Create(vehicles.Definition{Record: "sedan", Bucket: at.Bucket, Position: position}); err == nil {
			row = append(row, id)
		}
	}
	return row
}

func (r *run) driveAndWreck(player core.PlayerID, id core.VehicleID) {
	as := r.world.As(player)
	_ = as.Enter(id, occupancy.Driver)
	_, _ = as.Lease(id)
	_, _ = as.ReportDamage(id, damage.Report{State: damage.State{Exploded: true}})
}

// clearRow removes a row, which must have lost no more health than one witness can take.
func (r *run) clearRow(p *player, row []core.VehicleID, trick string) error {
	taken := 0.0
	for _, id := range row {
		v, _ := r.cars.Get(id)
		taken += 1 - v.Damage.Health
		r.must(r.cars.Remove(id))
	}
	if taken > witnessBudget+1e-6 {
		r.fail("%v took the health of %.2f vehicles by %s", p, taken, trick)
	}
	if taken == 0 {
		return errUnsuited
	}
	return nil
}
