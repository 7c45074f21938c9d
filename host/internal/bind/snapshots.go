package bind

import (
	_ "embed"
	"maps"
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/host/internal/arg"
	"github.com/motorpool/motorpool/host/internal/lua"
	"github.com/motorpool/motorpool/host/internal/resource"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/vehicles"
)

//go:embed snapshots.lua
var snapshotsSource string

func vehicleConstants(onServer bool) *lua.Table {
	numbered := func(first int64, names ...string) *lua.Table {
		table := new(lua.Table)
		for i, name := range names {
			table.Add(name, first+int64(i))
		}
		return table
	}
	cabin := []string{"frontLeft", "frontRight", "backLeft", "backRight"}
	seats := numbered(-1, "driver", "frontPassenger", "rearLeft", "rearRight")
	seats.Fields = append(seats.Fields, numbered(-1, cabin...).Fields...)
	constants := lua.Record(
		"doors", numbered(0, append(cabin, "trunk", "hood")...), "windows", numbered(0, cabin...), "seats", seats,
		"flags", lua.Record(
			"engineOn", int64(vehicles.EngineOn), "locked", int64(vehicles.Locked), "destroyed", int64(vehicles.Destroyed),
			"exploded", int64(vehicles.Exploded), "invulnerable", int64(vehicles.Invulnerable), "immortal", int64(vehicles.Immortal),
			"lightsOn", int64(vehicles.LightsOn), "highBeams", int64(vehicles.HighBeams), "sirenOn", int64(vehicles.SirenOn),
			"pinned", int64(vehicles.Pinned),
		),
	)
	if onServer {
		constants.Add("bodyZones", zonesTable(damage.Zones()))
	}
	return constants
}

func zonesTable(zones map[string]damage.Cells) *lua.Table {
	table := new(lua.Table)
	for _, name := range slices.Sorted(maps.Keys(zones)) {
		cells := new(lua.Table)
		for i := range damage.CellCount {
			if zones[name].Has(i) {
				cells.List = append(cells.List, int64(i+1))
			}
		}
		table.Add(name, cells)
	}
	return table
}

func bodyTable(body *damage.Body) *lua.Table {
	table := &lua.Table{List: make([]lua.Value, len(body))}
	for i, depth := range body {
		table.List[i] = depth
	}
	return table
}

func damageTable(d *damage.State, body lua.Value) *lua.Table {
	return lua.Record("body", body, "glass", int64(d.Glass), "lights", int64(d.Lights), "tires", int64(d.Tires))
}

// The memory that a snapshot takes in Lua, which doubles a table's room past 32 fields.
const (
	plainSnapshotBytes = 2 << 10
	fullSnapshotBytes  = 3 << 10 // with any field that may be left out
)

func (s *Server) snapshotBytes(v *vehicles.Vehicle) int {
	isStock := v.Physics == nil && v.Seats == occupancy.DefaultSeats && v.Props.Len() == 0 && v.Fuel == 1 && v.Tuning == (physics.Tuning{})
	if isStock && v.Collision == (physics.CollisionFilter{}) && !v.Settings.FreeToHitch && s.supportOf(v.ID) == (support{}) {
		return plainSnapshotBytes
	}
	return fullSnapshotBytes + stateBytes(v.Props)
}

// checkRoom ends a call whose snapshots could not fit in the resource's memory.
func checkRoom(in *resource.Instance, bytes int) {
	if bytes > in.Room() {
		arg.Check(core.ErrTooLarge)
	}
}

// sharedSnapshot has the fields that both sides show, but for the damage table.
func sharedSnapshot(v *vehicles.State) *lua.Table {
	const fields = 43 // with those that either side adds
	occupants := new(lua.Table)
	for _, o := range v.Occupants {
		occupants.List = append(occupants.List, lua.Record("playerId", arg.ID(o.Player), "seat", o.Seat.String()))
	}
	snapshot := &lua.Table{Fields: make([]lua.Field, 0, fields)}
	return snapshot.Add(
		"id", arg.ID(v.ID), "record", v.Record, "appearance", v.Appearance, "revision", int64(v.Revision),
		"physicsOwner", arg.ID(v.Holder), "authorityEpoch", int64(v.Epoch),
		"health", v.Damage.Health, "flags", int64(v.Flags), "doors", int64(v.Doors), "windows", int64(v.Windows),
		"tires", int64(v.Damage.Tires), "brokenGlass", int64(v.Damage.Glass), "brokenLights", int64(v.Damage.Lights),
		"bodyDamage", bodyTable(&v.Damage.Body), "occupants", occupants,
	)
}

// snapshot leaves damage.body to snapshots.lua, which makes it the same table as bodyDamage.
func (s *Server) snapshot(v *vehicles.Vehicle) *lua.Table {
	on := s.supportOf(v.ID)
	return AddPosition(sharedSnapshot(&v.State), v.Position).Add(
		"damage", damageTable(&v.Damage, nil), "resource", v.Owner, "bucket", int64(v.Bucket), "key", ifKnown(v.StableKey, v.StableKey != ""),
		"yaw", headingDegrees(geom.ZUp.Yaw(v.Rotation)), "speed", v.Velocity.Len(),
		"seats", ifKnown(int64(v.Seats), v.Physics != nil || v.Seats != occupancy.DefaultSeats),
		"state", snapshotState(v.Props, false), "serverState", snapshotState(v.Props, true),
		"fuel", ifKnown(v.Fuel, v.Fuel != 1), "tuning", snapshotTuning(v.Tuning),
		"parent", idOrNil(on.parent), "carrier", idOrNil(on.carrier),
		"collision", snapshotCollision(v.Collision), "freeToHitch", ifKnown(true, v.Settings.FreeToHitch),
		"physics", s.snapshotPhysics(v), "simulation", ifKnown(v.Mode.String(), v.Mode != vehicles.ModeClient),
		"primaryR", int64(v.Primary.R), "primaryG", int64(v.Primary.G), "primaryB", int64(v.Primary.B),
		"secondaryR", int64(v.Secondary.R), "secondaryG", int64(v.Secondary.G), "secondaryB", int64(v.Secondary.B),
	)
}

func withDistance(snapshot *lua.Table, metres float64) *lua.Table {
	return snapshot.Add("distance", metres)
}

// withFingerprints also takes out the fields that are nil, for which Lua would keep room.
func withFingerprints(snapshot *lua.Table) *lua.Table {
	snapshot.Add("fingerprints", string(fingerprintsOf(snapshot)))
	snapshot.Fields = slices.DeleteFunc(snapshot.Fields, func(field lua.Field) bool { return field.Value == nil })
	return snapshot
}

// AddPosition adds x, y and z to a table.
func AddPosition(table *lua.Table, at geom.Vec) *lua.Table {
	return table.Add("x", at.X, "y", at.Y, "z", at.Z)
}
