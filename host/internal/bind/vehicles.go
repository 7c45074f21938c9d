package bind

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/host/internal/arg"
	"github.com/motorpool/motorpool/host/internal/lua"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/vehicles"
)

func (s *Server) addLifeCycle(api *lua.Table, g gate) {
	api.Add(
		"create", g.read(func(a arg.List) lua.Value { return s.create(a.At(0)) }),
		"update", g.change(func(a arg.List) error { return s.Owner.Update(a.At(0).Vehicle(), patchOf(a.At(1))) }),
		"get", g.read(s.get),
		"all", g.read(s.all),
		"remove", g.change(s.remove),
		"setTransform", g.change(func(a arg.List) error { return s.setTransform(a.At(0), a.At(1)) }),
	)
}

// addVehicleGlobals adds the same calls with positional arguments.
func (s *Server) addVehicleGlobals(globals *lua.Table, g gate) {
	globals.Add(
		"CreateVehicle", g.read(func(a arg.List) lua.Value {
			return s.create(arg.Value{Raw: named(a, 4, "yaw", "bucket", "appearance", "health", "flags").Add(
				"record", a.At(0).Raw, "position", named(a, 1, "x", "y", "z"), "primaryColor", color(a, 9), "secondaryColor", color(a, 12),
			)})
		}),
		"UpdateVehicleState", g.change(func(a arg.List) error {
			patch := named(a, 9, "doors", "windows", "tires", "bodyDamage", "brokenGlass", "brokenLights").Add(
				"health", a.At(1).Raw, "flags", a.At(2).Raw, "primaryColor", color(a, 3), "secondaryColor", color(a, 6),
			)
			return s.Owner.Update(a.At(0).Vehicle(), patchOf(arg.Value{Raw: patch}))
		}),
		"SetVehicleTransform", g.change(func(a arg.List) error {
			return s.setTransform(a.At(0), arg.Value{Raw: named(a, 1, "x", "y", "z", "yaw")})
		}),
		"RemoveVehicle", g.change(s.remove),
		"GetVehicle", g.read(s.get),
		"GetVehicles", g.read(s.all),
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

func (s *Server) create(v arg.Value) lua.Value {
	state := patchOf(v)
	definition := vehicles.Definition{
		Record: v.Field("record").Text(), Appearance: v.Field("appearance").Or("").Text(), StableKey: v.Field("key").Or("").Text(),
		Position: v.Field("position").Vec(), Rotation: v.Field("yaw").Yaw(), Bucket: v.Field("bucket").Or(0.0).Bucket(),
		Health: state.Health, Flags: state.Flags.Or(0), Doors: state.Doors.Or(0), Windows: state.Windows.Or(0),
		Primary: state.Primary.Or(vehicles.Color{}), Secondary: state.Secondary.Or(vehicles.Color{}),
		Glass: state.Glass.Or(0), Lights: state.Lights.Or(0), Tires: state.Tires.Or(0),
		Physics: arg.Optional(v.Field("physics"), s.model).Or(nil), Mode: modeOf(v.Field("simulation").Or("client")),
	}
	if seats := v.Field("seats"); seats.Given() {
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

func patchOf(v arg.Value) vehicles.Patch {
	v.Table()
	nested := v.Field("damage")
	either := func(flat, inNested string) arg.Value { return v.Field(flat).Or(nested.Field(inNested).Raw) }
	return vehicles.Patch{
		Health:    arg.Optional(v.Field("health"), arg.Value.Number),
		Flags:     arg.Optional(v.Field("flags"), arg.Unsigned[vehicles.Flags]),
		Primary:   arg.Optional(v.Field("primaryColor"), arg.Value.Color),
		Secondary: arg.Optional(v.Field("secondaryColor"), arg.Value.Color),
		Doors:     arg.Optional(v.Field("doors"), arg.Unsigned[vehicles.Doors]),
		Windows:   arg.Optional(v.Field("windows"), arg.Unsigned[vehicles.Doors]),
		Body:      arg.Optional(either("bodyDamage", "body"), arg.Value.Body),
		Glass:     arg.Optional(either("brokenGlass", "glass"), arg.Unsigned[damage.Glass]),
		Lights:    arg.Optional(either("brokenLights", "lights"), arg.Unsigned[damage.Lights]),
		Tires:     arg.Optional(either("tires", "tires"), arg.Unsigned[damage.Tires]),
	}
}

// setter makes a call that is update with one field, whose value must be given.
func (s *Server) setter(g gate, field string) lua.Func {
	return g.change(func(a arg.List) error {
		if !a.At(1).Given() {
			return core.ErrInvalid
		}
		return s.Owner.Update(a.At(0).Vehicle(), patchOf(arg.Value{Raw: lua.Record(field, a.At(1).Raw)}))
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
		return serverSnapshot(&vehicle)
	}
	return nil
}

func (s *Server) all(a arg.List) lua.Value {
	listing, table := s.World.Vehicles().All(), new(lua.Table)
	if a.At(0).Given() {
		listing = s.World.Vehicles().InBucket(a.At(0).Bucket())
	}
	limit := a.At(1).Or(int64(vehicles.MaxSlots)).Integer(0, vehicles.MaxSlots)
	for vehicle := range listing {
		if int64(len(table.List)) == limit {
			break
		}
		table.List = append(table.List, serverSnapshot(&vehicle))
	}
	return table
}

func (s *Server) remove(a arg.List) error { return s.Owner.Remove(a.At(0).Vehicle()) }

func (s *Server) setTransform(id, to arg.Value) error {
	return s.Owner.Teleport(id.Vehicle(), vehicles.Destination{Position: to.Vec(), Rotation: to.Part("yaw", 3).Yaw()})
}
