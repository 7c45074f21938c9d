package server

import (
	"math"
	"slices"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/examples/sandbox/shared"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics/drive"
)

const abandonedLife = time.Minute // after its last use

// spawner makes the vehicles that players ask for, and clears them away.
type spawner struct {
	fleet     *fleet
	abandoned []abandoned
}

// abandoned is a spawned vehicle whose player has left, or has spawned another.
type abandoned struct {
	id     core.VehicleID
	usedAt core.Time
}

// spawn seats a player in a new vehicle, in place of the last that the tab spawned. A trailer comes with its tractor.
func (s *spawner) spawn(p *player, record string) error {
	k := s.fleet.scene.Kind(record)
	if k.Model == nil {
		return core.ErrUnknownName.Because("%.40q is no vehicle", record)
	}
	rig := []shared.Kind{k}
	if k.IsTrailer() {
		rig = []shared.Kind{s.fleet.scene.Kind(k.Tractor), k}
	}
	wanted := s.startingSpot(p, k)
	s.giveUp(p)
	at := s.fleet.clearOfVehicles(rig, wanted)
	if !k.Sails && s.fleet.land.IsWater(at.x, at.z) {
		at = s.fleet.clearOfVehicles(rig, onTheRoad)
	}
	for _, k := range rig {
		id, err := s.fleet.create(k, at)
		if err != nil {
			return err
		}
		p.spawned = append(p.spawned, id)
	}
	if err := s.fleet.couple(p.spawned); err != nil {
		return err
	}
	return s.fleet.Seat(p.spawned[0], p.id, occupancy.Driver)
}

func (s *spawner) startingSpot(p *player, k shared.Kind) spot {
	pose, _ := s.fleet.world.Players().Pose(p.id)
	at, heading := pose.Position, pose.Heading
	if place, seated := s.fleet.PlaceOf(p.id); seated {
		v, _ := s.fleet.Get(place.Vehicle)
		at, heading = v.Position, geom.YUp.Yaw(v.Rotation)
	}
	switch {
	case k.Model.Kind() == drive.KindBoat:
		return spot{-20, lakeZ - 42, 0}
	case k.Model.Kind() == drive.KindPlane:
		return spot{runwayStart + 45, runwayZ, math.Pi / 2}
	case math.Abs(at.X-laneX) < 6 && math.Abs(at.Z-lakeZ) < pierEnd: // aboard the ferry
		return spot{laneX, lakeZ - pierEnd - 20, 0}
	default:
		return spot{at.X, at.Z, heading}
	}
}

// giveUp removes what a player spawned last, unless somebody else is using it.
func (s *spawner) giveUp(p *player) {
	for _, id := range p.spawned {
		if s.isInUse(id, p.id) {
			s.abandon(id)
		} else {
			_ = s.fleet.Remove(id) // it is there
		}
	}
	p.spawned = nil
}

func (s *spawner) abandon(ids ...core.VehicleID) {
	for _, id := range ids {
		s.abandoned = append(s.abandoned, abandoned{id, s.fleet.world.Now()})
	}
}

func (s *spawner) removeAbandoned() {
	now, kept := s.fleet.world.Now(), s.abandoned[:0]
	for _, a := range s.abandoned {
		if s.isInUse(a.id, 0) {
			a.usedAt = now
		}
		if now.Sub(a.usedAt) < abandonedLife {
			kept = append(kept, a)
		} else {
			_ = s.fleet.Remove(a.id) // it is there
		}
	}
	s.abandoned = kept
}

// isInUse reports whether anyone but one player is in a vehicle's assembly, on it, or in something that it carries.
func (s *spawner) isInUse(id core.VehicleID, except core.PlayerID) bool {
	assembly, people := s.fleet.Assembly(id), s.fleet.world.Players()
	for p := range people.All() {
		pose, _ := people.LocalPose(p.ID)
		carrier, _ := s.fleet.Carrier(pose.Vehicle)
		if p.ID != except && (slices.Contains(assembly, pose.Vehicle) || slices.Contains(assembly, carrier.To)) {
			return true
		}
	}
	return false
}
