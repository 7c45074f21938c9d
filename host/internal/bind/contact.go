package bind

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/internal/arg"
	"github.com/motorpool/motorpool/host/internal/lua"
	"github.com/motorpool/motorpool/host/internal/resource"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/vehicles"
)

const lastGroup = 31

func (s *Server) addContact(api *lua.Table, g gate) {
	api.Add(
		"setPinned", g.change(func(a arg.List) error {
			vehicle := s.existing(a.At(0))
			flags := vehicle.Flags &^ vehicles.Pinned
			if a.At(1).Bool() {
				flags |= vehicles.Pinned
			}
			return s.Owner.Update(vehicle.ID, vehicles.Patch{Flags: core.Some(flags)})
		}),
		"setCollision", g.change(func(a arg.List) error {
			return s.Owner.Update(a.At(0).Vehicle(), vehicles.Patch{Collision: core.Some(collisionOf(a.At(1)))})
		}),
	)
}

// collisionOf reads {group, ignores}, where ignores is a list of groups or "all". Nil meets everything.
func collisionOf(v arg.Value) physics.CollisionFilter {
	v.Only("group", "ignores")
	filter := physics.CollisionFilter{Group: physics.Group(v.Field("group").Or(0.0).Integer(0, lastGroup))}
	switch ignores := v.Field("ignores"); {
	case ignores.Raw == "all":
		filter.Ignores = physics.AllGroups
	case ignores.Given():
		for _, group := range ignores.List() {
			filter.Ignores |= physics.Group(arg.Value{Raw: group}.Integer(0, lastGroup)).Mask()
		}
	}
	return filter
}

// snapshotCollision returns nil for a vehicle that meets everything from group 0.
func snapshotCollision(filter physics.CollisionFilter) lua.Value {
	if filter == (physics.CollisionFilter{}) {
		return nil
	}
	if filter.Ignores == physics.AllGroups {
		return lua.Record("group", int64(filter.Group), "ignores", "all")
	}
	ignored := new(lua.Table)
	for group := range physics.Group(lastGroup + 1) {
		if filter.Ignores&group.Mask() != 0 {
			ignored.List = append(ignored.List, int64(group))
		}
	}
	return lua.Record("group", int64(filter.Group), "ignores", ignored)
}

func impactEvents(e vehicles.Impact) []resource.Event {
	at, normal := e.Point, e.Normal
	if e.Person != 0 {
		return one("onPlayerRunOver", e.Person, e.Vehicle, e.Driver, e.OtherSpeedChange, at.X, at.Y, at.Z, 0-normal.X, 0-normal.Y, 0-normal.Z)
	}
	return one("onVehicleImpact", e.Vehicle, e.Driver, e.Other, e.OtherDriver, e.SpeedChange, e.OtherSpeedChange, at.X, at.Y, at.Z, normal.X, normal.Y, normal.Z)
}
