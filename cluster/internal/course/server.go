package course

import (
	"fmt"
	"strings"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/node"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/vehicles"
)

// WorldConfig returns the settings of every node's world.
func WorldConfig() motorpool.Config {
	return motorpool.Config{Physics: motorpool.PhysicsConfig{Terrain: physics.Plane{}}}
}

// Spawns returns where each subject joins: beside the start of their car.
func (c Course) Spawns() func(subject string) motorpool.Spawn {
	spawns := map[string]motorpool.Spawn{}
	for _, role := range c.Roles() {
		spawns[role.Subject()] = motorpool.Spawn{Position: role.Lot.Start().Add(geom.V(6, 0, 0))}
	}
	return func(subject string) motorpool.Spawn { return spawns[subject] }
}

// Records lists those of all vehicles, which differ.
func (c Course) Records() (records []string) {
	for region := range c.Regions {
		records = append(records, parkedRecord(region))
	}
	for _, lot := range c.Lots {
		records = append(records, lot.Car())
		if lot.Trailer {
			records = append(records, lot.trailerRecord())
		}
	}
	return records
}

func parkedRecord(region int) string { return fmt.Sprint("parked-", region) }

const trailerPrefix = "trailer-"

func (l Lot) trailerRecord() string { return fmt.Sprint(trailerPrefix, l.Number) }

// IsTrailer reports whether a record is a trailer's.
func IsTrailer(record string) bool { return strings.HasPrefix(record, trailerPrefix) }

// Populate creates the vehicles that start in a region, and one that stays parked there.
func (c Course) Populate(world *motorpool.World, region int) error {
	middle := geom.V((float64(region)+0.5)*c.Width, 0, -Spacing)
	if _, err := world.Vehicles().Create(vehicles.Definition{Record: parkedRecord(region), Position: middle}); err != nil {
		return err
	}
	for _, lot := range c.Lots {
		if c.RegionOf(lot.Start()) != region {
			continue
		}
		if err := lot.populate(world.Vehicles()); err != nil {
			return err
		}
	}
	return nil
}

func (l Lot) populate(fleet motorpool.Vehicles) error {
	car, err := l.define("car", l.Car())
	if err != nil {
		return err
	}
	carID, err := fleet.Create(car)
	if err != nil || !l.Trailer {
		return err
	}
	trailer, err := l.define("trailer", l.trailerRecord())
	if err != nil {
		return err
	}
	trailer.Position.Z -= 10
	trailerID, err := fleet.Create(trailer)
	if err != nil {
		return err
	}
	return fleet.Attach(trailerID, vehicles.Attachment{Parent: carID})
}

func (l Lot) define(ready, record string) (vehicles.Definition, error) {
	vehicle := vehicles.Definition{Record: record, Position: l.Start()}
	if !l.Simulated {
		return vehicle, nil
	}
	definition, err := physics.Ready(ready)
	if err != nil {
		return vehicle, err
	}
	if vehicle.Physics, err = physics.Compile(definition); err != nil {
		return vehicle, err
	}
	vehicle.Mode = vehicles.ModeServer
	vehicle.Position.Y = vehicle.Physics.SpawnHeight()
	return vehicle, nil
}

// Grid returns the course's regions.
func (c Course) Grid() []node.Region {
	const depth = 100_000 // m
	return node.Grid(0, geom.V(0, 0, -depth), geom.V(float64(c.Regions)*c.Width, 0, depth), c.Regions, 1)
}
