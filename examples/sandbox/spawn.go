package main

import (
	"math"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/vehicles"
)

// spawn seats a player in a new vehicle, in place of the last that the tab spawned. A trailer comes with its tractor.
func (g *game) spawn(p *player, k kind) error {
	for _, id := range p.spawned {
		_ = g.fleet.Remove(id) // it is there
	}
	p.spawned = nil
	rig := []kind{k}
	if tractor, err := g.kind(k.Tractor); err == nil {
		rig = []kind{tractor, k}
	}
	at := g.clearOfVehicles(rig, startingSpot(p, k))
	for _, k := range rig {
		id, err := g.create(k, at)
		if err != nil {
			return err
		}
		p.spawned = append(p.spawned, id)
	}
	if len(rig) > 1 {
		if err := g.fleet.Attach(p.spawned[1], vehicles.Attachment{Parent: p.spawned[0]}); err != nil {
			return err
		}
	}
	return g.fleet.Seat(p.spawned[0], p.ID, occupancy.Driver)
}

func startingSpot(p *player, k kind) spot {
	switch at := p.body.position; {
	case k.model.Kind() == drive.KindBoat:
		return spot{-20, lakeZ - 42, 0}
	case k.model.Kind() == drive.KindPlane:
		return spot{runwayStart + 45, runwayZ, math.Pi / 2}
	case math.Abs(at.X-laneX) < 6 && math.Abs(at.Z-lakeZ) < pierEnd: // aboard the ferry
		return spot{laneX, lakeZ - pierEnd - 20, 0}
	default:
		return spot{at.X, at.Z, p.body.heading}
	}
}

// clearOfVehicles moves a spot forward until there is room for a vehicle there, and for any trailer behind it.
func (g *game) clearOfVehicles(rig []kind, at spot) spot {
	for !g.hasRoom(rig, at) {
		at = at.ahead(1)
	}
	return at
}

func (g *game) hasRoom(rig []kind, at spot) bool {
	for i, k := range rig {
		if i > 0 {
			at = at.ahead(rig[i-1].model.Hitch().Z - k.model.Coupler().Z)
		}
		radius := k.model.Bounds().Half().Len()
		room := geom.BoxAround(g.land.stand(k.model, at).Position, geom.V(radius, radius, radius))
		if hits, _ := g.sim.World.Physics().Overlaps(0, room); len(hits) > 0 {
			return false
		}
	}
	return true
}
