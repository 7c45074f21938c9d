package server

import (
	"cmp"
	"math"
	"slices"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/examples/sandbox/shared"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/vehicles"
)

// fleet is the world's vehicles, with this game's ways to place and mend them.
type fleet struct {
	motorpool.Vehicles
	world *motorpool.World
	scene *shared.Scene
	land  *shared.Land
}

// parkOneOfEach puts every kind where it is ready to go, and returns the ferry.
func (f *fleet) parkOneOfEach() (ferry core.VehicleID, err error) {
	spots := map[string]spot{
		"car": onTheRoad, "motorcycle": {5, -10, 0}, "truck": {-6, -9, 0}, "amphibian": {10, -10, 0},
		"hover": {-12, -10, 0}, "helicopter": {-24, -8, 0}, "rocket": {19, -8, 0}, customRecord: {42, -10, 0},
		"semi": {laneX, -4, 0}, "semitrailer": {laneX, -12, 0}, "trailer": {33, -10, 0}, "ferry": {laneX, lakeZ - berthZ, 0},
		"boat": {6, lakeZ - lakeRadius + 20, 0}, "plane": {runwayStart + 25, runwayZ, math.Pi / 2},
	}
	for _, k := range f.scene.Kinds {
		id, err := f.create(k, spots[k.Record])
		if err != nil {
			return 0, err
		}
		if k.Record == "ferry" {
			ferry = id
		}
	}
	return ferry, f.SetMode(ferry, vehicles.ModeHost)
}

// create makes a vehicle that the server simulates, in the next colour.
func (f *fleet) create(k shared.Kind, at spot) (core.VehicleID, error) {
	paints := [][3]uint8{{226, 52, 44}, {245, 168, 28}, {32, 122, 226}, {240, 240, 236}, {28, 168, 134}, {250, 112, 32}, {136, 84, 214}}
	paint, to := paints[int(f.LastID())%len(paints)], f.stand(k.Model, at)
	return f.Create(vehicles.Definition{
		Record: k.Record, Physics: k.Model, Mode: vehicles.ModeServer,
		Position: to.Position, Rotation: to.Rotation,
		Primary:  vehicles.Color{R: paint[0], G: paint[1], B: paint[2]},
		Settings: vehicles.Settings{FreeToHitch: k.IsTrailer()},
	})
}

// stand returns where a vehicle is upright at a spot, just above the floor or the water.
func (f *fleet) stand(model *physics.Model, at spot) vehicles.Destination {
	y := max(f.land.FloorAt(at.x, at.z), shared.WaterLevel) + model.SpawnHeight()
	return vehicles.Destination{Position: geom.V(at.x, y, at.z), Rotation: geom.YUp.Heading(at.heading)}
}

// clearOfVehicles moves a spot forward until there is room for a vehicle there, and for any trailer behind it.
func (f *fleet) clearOfVehicles(rig []shared.Kind, at spot) spot {
	for !f.hasRoom(rig, at) {
		at = at.ahead(1)
	}
	return at
}

func (f *fleet) hasRoom(rig []shared.Kind, at spot) bool {
	for i, k := range rig {
		if i > 0 {
			at = at.ahead(rig[i-1].Model.Hitch().Z - k.Model.Coupler().Z)
		}
		radius := k.Model.Bounds().Half().Len()
		room := geom.BoxAround(f.stand(k.Model, at).Position, geom.V(radius, radius, radius))
		if hits, _ := f.world.Physics().Overlaps(0, room); len(hits) > 0 {
			return false
		}
	}
	return true
}

// repair mends and refuels a vehicle and its trailers, and gets them out of the water and on to their wheels.
func (f *fleet) repair(id core.VehicleID) error {
	assembly := f.Assembly(id)
	if len(assembly) == 0 {
		return core.ErrUnknownVehicle.Because("it is gone")
	}
	for _, id := range assembly {
		if err := cmp.Or(f.Repair(id, damage.ScopeFull), f.SetFuel(id, 1)); err != nil {
			return err
		}
	}
	if slices.ContainsFunc(assembly, f.isSunk) {
		return f.bringAshore(assembly)
	}
	for _, id := range assembly {
		if err := f.standUp(id); err != nil {
			return err
		}
	}
	return nil
}

func (f *fleet) isSunk(id core.VehicleID) bool {
	v, _ := f.Get(id)
	return !f.scene.Kind(v.Record).Sails && f.land.IsInWater(v.Physics, v.Position)
}

// bringAshore puts an assembly on the road. It is taken apart for the move, as it may lie folded or twisted.
func (f *fleet) bringAshore(assembly []core.VehicleID) (err error) {
	var rig []shared.Kind
	for _, id := range assembly {
		v, _ := f.Get(id)
		rig = append(rig, f.scene.Kind(v.Record))
		_ = f.Detach(id) // the first is not attached
	}
	at := f.clearOfVehicles(rig, onTheRoad)
	for i, id := range assembly {
		err = cmp.Or(err, f.Teleport(id, f.stand(rig[i].Model, at)))
	}
	return cmp.Or(err, f.couple(assembly))
}

// couple hitches each vehicle to the one before it, which moves it there.
func (f *fleet) couple(ids []core.VehicleID) (err error) {
	for i, id := range ids[1:] {
		err = cmp.Or(err, f.Attach(id, vehicles.Attachment{Parent: ids[i]}))
	}
	return err
}

// standUp rights a vehicle that has fallen over and stopped.
func (f *fleet) standUp(id core.VehicleID) error {
	v, _ := f.Get(id)
	if v.Rotation.Rotate(geom.YUp.Vec()).Y > 0.7 || v.Velocity.Len() > 1 {
		return nil
	}
	to := f.stand(v.Physics, spot{v.Position.X, v.Position.Z, geom.YUp.Yaw(v.Rotation)})
	if _, carried := f.Carrier(id); carried {
		to.Position.Y = max(to.Position.Y, pierHeight+v.Physics.SpawnHeight())
	}
	_ = f.Detach(id) // if it is a trailer, which would take its tractor along
	return f.Teleport(id, to)
}

func (f *fleet) toggleLock(id core.VehicleID) error {
	if v, _ := f.Get(id); v.Flags.Has(vehicles.Locked) {
		return f.ClearFlags(id, vehicles.Locked)
	}
	return f.SetFlags(id, vehicles.Locked)
}
