package bind

import (
	"math"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/host/internal/arg"
	"github.com/motorpool/motorpool/host/internal/lua"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/vehicles"
)

// addTuningReads adds the reads that both sides have. simulated gives the instruments of a vehicle whose physics this side knows.
func addTuningReads(api *lua.Table, g gate, find func(core.VehicleID) (vehicles.State, bool), simulated func(core.VehicleID) (drive.Dashboard, bool)) {
	read := func(describe func(*vehicles.State) lua.Value) lua.Func {
		return g.read(func(a arg.List) lua.Value {
			if vehicle, known := find(a.At(0).Vehicle()); known {
				return describe(&vehicle)
			}
			return nil
		})
	}
	api.Add(
		"getFuel", read(func(v *vehicles.State) lua.Value { return v.Fuel }),
		"getTuning", read(func(v *vehicles.State) lua.Value { return tuningTable(v.Tuning) }),
		"getDashboard", read(func(v *vehicles.State) lua.Value {
			d := v.Dashboard(geom.ZUp)
			if exact, known := simulated(v.ID); known {
				d.Speed, d.RPM, d.Gear, d.Fuel, d.Stalled = exact.Speed, exact.RPM, exact.Gear, exact.Fuel, exact.Stalled
			}
			return lua.Record(
				"kind", d.Kind.String(), "speed", d.Speed, "climb", d.Climb, "rpm", d.RPM, "throttle", d.Throttle,
				"gear", int64(d.Gear), "fuel", d.Fuel, "stalled", d.Stalled,
			)
		}),
	)
}

func (c *Client) addTuning(api *lua.Table, g gate) {
	find := func(id core.VehicleID) (vehicles.State, bool) {
		vehicle, inView := c.Replica.Vehicle(id)
		drawn, _ := c.Replica.Drawn(id)
		vehicle.Motion = drawn.Motion
		return vehicle.State, inView
	}
	addTuningReads(api, g, find, func(id core.VehicleID) (drive.Dashboard, bool) {
		place, _ := c.Replica.Place()
		dashboard, known := c.Replica.Dashboard()
		return dashboard, known && place.Vehicle == id
	})
}

func (s *Server) addTuning(api *lua.Table, g gate) {
	find := func(id core.VehicleID) (vehicles.State, bool) {
		vehicle, exists := s.World.Vehicles().Get(id)
		return vehicle.State, exists
	}
	addTuningReads(api, g, find, func(id core.VehicleID) (drive.Dashboard, bool) {
		dashboard, err := s.World.Physics().Dashboard(id)
		return dashboard, err == nil
	})
	api.Add(
		"setFuel", g.change(func(a arg.List) error { return s.Owner.SetFuel(a.At(0).Vehicle(), a.At(1).Number()) }),
		"setTuning", g.change(func(a arg.List) error { return s.Owner.Update(a.At(0).Vehicle(), tuningPatch(a.At(1))) }),
	)
}

func tuningTable(t physics.Tuning) lua.Value {
	return lua.Record(
		"torqueScale", t.TorqueScale.Or(1), "gripScale", t.GripScale.Or(1), "topSpeedScale", t.TopSpeedScale.Or(1), "immobilized", t.Immobilized,
	)
}

// snapshotTuning returns nil for a vehicle that was never tuned.
func snapshotTuning(t physics.Tuning) lua.Value {
	if t == (physics.Tuning{}) {
		return nil
	}
	return tuningTable(t)
}

func tuningPatch(t arg.Value) vehicles.Patch {
	t.Table()
	t.Only("torqueScale", "gripScale", "topSpeedScale", "immobilized")
	return vehicles.Patch{
		TorqueScale:   arg.Optional(t.Field("torqueScale"), arg.Value.Number),
		GripScale:     arg.Optional(t.Field("gripScale"), arg.Value.Number),
		TopSpeedScale: arg.Optional(t.Field("topSpeedScale"), arg.Value.Number),
		Immobilized:   arg.Optional(t.Field("immobilized"), arg.Value.Bool),
	}
}

func tuningOf(t arg.Value) physics.Tuning {
	p := tuningPatch(t)
	return physics.Tuning{TorqueScale: p.TorqueScale, GripScale: p.GripScale, TopSpeedScale: p.TopSpeedScale, Immobilized: p.Immobilized.Or(false)}
}

// destination reads a transform, and how the vehicle arrives: {velocity, spin, keepVelocity}, with the spin in degrees a second.
func destination(transform, motion arg.Value) vehicles.Destination {
	position, rotation := transform.Transform()
	motion.Only("velocity", "spin", "keepVelocity")
	return vehicles.Destination{
		Position: position, Rotation: rotation, Bucket: arg.Optional(transform.Field("bucket"), arg.Value.Bucket),
		Velocity:     arg.Optional(motion.Field("velocity"), arg.Value.Vec).Or(geom.Vec{}),
		Spin:         arg.Optional(motion.Field("spin"), arg.Value.Vec).Or(geom.Vec{}).Scale(math.Pi / 180),
		KeepVelocity: motion.Field("keepVelocity").Or(false).Bool(),
	}
}
