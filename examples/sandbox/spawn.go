package main

import (
	"math"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics/drive"
)

// spawn seats a player in a new vehicle, in place of the last that the tab spawned.
func (g *game) spawn(p *player, k kind) (err error) {
	at := spot{p.body.position.X, p.body.position.Z, p.body.heading}
	switch k.model.Kind() {
	case drive.KindBoat:
		at = spot{-20, lakeZ - 62, math.Pi / 2}
	case drive.KindPlane:
		at = spot{runwayStart + 45, runwayZ, math.Pi / 2}
	default:
	}
	_ = g.fleet.Remove(p.spawned) // if there is one
	if p.spawned, err = g.create(k, g.clearOfVehicles(k, at)); err != nil {
		return err
	}
	return g.fleet.Seat(p.spawned, p.ID, occupancy.Driver)
}

// clearOfVehicles moves a spot forward until there is room for a kind.
func (g *game) clearOfVehicles(k kind, at spot) spot {
	radius := k.model.Bounds().Half().Len()
	for {
		room := geom.BoxAround(g.land.stand(k.model, at).Position, geom.V(radius, radius, radius))
		if hits, _ := g.sim.World.Physics().Overlaps(0, room); len(hits) == 0 {
			return at
		}
		at.x, at.z = at.x+math.Sin(at.heading), at.z+math.Cos(at.heading)
	}
}
