package bind

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/internal/arg"
	"github.com/motorpool/motorpool/host/internal/lua"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/vehicles"
)

func (s *Server) addLifeCycle(api *lua.Table, g gate) {
	api.Add(
		"create", g.read(func(a arg.List) lua.Value { return s.create(editOf(a.At(0), a.At(1))) }),
		"update", g.change(func(a arg.List) error { return s.update(a.At(0), editOf(a.At(1), a.At(2))) }),
		"get", g.read(s.get),
		"all", g.read(s.all),
		"definitionOf", g.read(func(a arg.List) lua.Value { return definitionText(s.existing(a.At(0)).Physics) }), // for snapshots.lua
		"remove", g.change(s.remove),
		"setTransform", g.change(func(a arg.List) error { return s.setTransform(a.At(0), a.At(1), a.At(2)) }),
	)
}

// addVehicleGlobals adds the same calls with positional arguments. GetVehicle and GetVehicles are in snapshots.lua.
func (s *Server) addVehicleGlobals(globals *lua.Table, g gate) {
	globals.Add(
		"CreateVehicle", g.read(func(a arg.List) lua.Value {
			return s.create(editFrom(named(a, 0, "record", "x", "y", "z", "yaw", "bucket", "appearance", "health", "flags").Add(
				"primaryColor", color(a, 9), "secondaryColor", color(a, 12),
			)))
		}),
		"UpdateVehicleState", g.change(func(a arg.List) error {
			patch := named(a, 9, "doors", "windows", "tires", "bodyDamage", "brokenGlass", "brokenLights").Add(
				"health", a.At(1).Raw, "flags", a.At(2).Raw, "primaryColor", color(a, 3), "secondaryColor", color(a, 6),
			)
			return s.update(a.At(0), editFrom(patch))
		}),
		"SetVehicleTransform", g.change(func(a arg.List) error {
			return s.setTransform(a.At(0), arg.Value{Raw: named(a, 1, "x", "y", "z", "yaw")}, arg.Value{})
		}),
		"RemoveVehicle", g.change(s.remove),
	)
}

// named gives names to the arguments from an index on.
func named(a arg.List, first int, names ...string) *lua.Table {
	table := new(lua.Table)
	for i, name := range names {
		table.Add(name, a.At(first+i).Raw)
	}
	return table
}

// color joins three channels, unless all are left out.
func color(a arg.List, first int) lua.Value {
	return ifKnown(named(a, first, "r", "g", "b"), a.At(first).Given() || a.At(first+1).Given() || a.At(first+2).Given())
}

func (s *Server) create(e edit) lua.Value {
	if !e.isCopy() { // a copy's readings are of a vehicle that may be long gone
		e.checkUnchanged(readingFields)
	}
	state, at := e.patch(vehicles.Trim{}), e.Field("position")
	definition := vehicles.Definition{
		Record: e.Field("record").Text(), Appearance: state.Appearance.Or(""), StableKey: e.Field("key").Or("").Text(),
		Position: e.position(), Rotation: e.Field("yaw").Or(at.Facing().Raw).Yaw(), Bucket: bucketOf(e.Value, at).Or(0),
		Health: state.Health, Flags: state.Flags.Or(0), Doors: state.Doors.Or(0), Windows: state.Windows.Or(0),
		Primary: state.Primary.Or(vehicles.Color{}), Secondary: state.Secondary.Or(vehicles.Color{}),
		Glass: state.Glass.Or(0), Lights: state.Lights.Or(0), Tires: state.Tires.Or(0),
		Physics: arg.Optional(e.Field("physics"), s.model).Or(nil), Mode: modeOf(e.Field("simulation").Or("client")),
		Props: e.props(), Fuel: arg.Optional(e.Field("fuel"), arg.Value.Number), Tuning: arg.Optional(e.Field("tuning"), tuningOf).Or(physics.Tuning{}),
		Collision: collisionOf(e.Field("collision")), Settings: vehicles.Settings{FreeToHitch: e.Field("freeToHitch").Or(false).Bool()},
	}
	if seats := e.Field("seats"); seats.Given() {
		definition.Seats = int(seats.Integer(1, occupancy.MaxSeats))
	}
	if body, dented := state.Body.Get(); dented {
		definition.Body = &body
	}
	if definition.StableKey != "" && s.Reserved(definition.StableKey) {
		arg.Check(core.ErrDuplicateKey)
	}
	id := arg.Must(s.Owner.Create(definition))
	s.Changed()
	return arg.ID(id)
}

// bucketOf reads the bucket in a call's options, or else in its position.
func bucketOf(options, position arg.Value) core.Option[core.Bucket] {
	return arg.Optional(options.Field("bucket").Or(position.Field("bucket").Raw), arg.Value.Bucket)
}

func (s *Server) update(id arg.Value, e edit) error {
	vehicle := s.existing(id)
	if e.isCopy() { // it is compared with the vehicle as it is now
		e.original = fingerprintsOf(withDistance(s.snapshot(&vehicle), e.Field("distance").Or(0.0).Number()))
	}
	withHashedPhysics(e.Table())
	e.checkUnchanged(creationFields)
	e.checkUnchanged(readingFields)
	return s.Owner.Update(vehicle.ID, e.patch(vehicle.Trim))
}

// setter makes a call that is update with one field, whose value must be given.
func (s *Server) setter(g gate, field string) lua.Func {
	return g.change(func(a arg.List) error {
		if !a.At(1).Given() {
			return core.ErrInvalid
		}
		return s.update(a.At(0), editFrom(lua.Record(field, a.At(1).Raw)))
	})
}

// existing returns a vehicle, or ends the call.
func (s *Server) existing(id arg.Value) vehicles.Vehicle {
	vehicle, exists := s.World.Vehicles().Get(id.Vehicle())
	if !exists {
		arg.Check(core.ErrUnknownVehicle)
	}
	return vehicle
}

func (s *Server) get(a arg.List) lua.Value {
	if vehicle, exists := s.World.Vehicles().Get(a.At(0).Vehicle()); exists {
		return withFingerprints(s.snapshot(&vehicle))
	}
	return nil
}

func (s *Server) all(a arg.List) lua.Value {
	reader := s.World.Vehicles()
	listing := reader.All()
	if a.At(0).Given() {
		listing = reader.InBucket(a.At(0).Bucket())
	}
	limit := int(a.At(1).Or(int64(vehicles.MaxSlots)).Integer(0, vehicles.MaxSlots))
	var ids []core.VehicleID
	bytes := 0
	for vehicle := range listing {
		if len(ids) == limit {
			break
		}
		ids = append(ids, vehicle.ID)
		bytes += s.snapshotBytes(&vehicle)
		checkRoom(s.instance, bytes)
	}
	return lua.Sequence{Len: len(ids), Item: func(i int) lua.Value {
		vehicle, _ := reader.Get(ids[i])
		return withFingerprints(s.snapshot(&vehicle))
	}}
}

func (s *Server) remove(a arg.List) error { return s.Owner.Remove(a.At(0).Vehicle()) }

func (s *Server) setTransform(id, to, motion arg.Value) error {
	return s.Owner.Teleport(id.Vehicle(), destination(to, motion))
}
