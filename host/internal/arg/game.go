package arg

import (
	"math"
	"strconv"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/host/internal/lua"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/vehicles"
)

// id returns 0, which names nothing, for whatever is no id.
func (v Value) id() uint64 {
	switch raw := v.Raw.(type) {
	case int64:
		return uint64(max(raw, 0))
	case string:
		if id, err := strconv.ParseUint(raw, 10, 64); err == nil {
			return id
		}
	}
	if number, _ := v.number(); number > 0 && number <= 1<<53 && number == math.Trunc(number) {
		return uint64(number)
	}
	return 0
}

// Vehicle reads an id, as a number or a string.
func (v Value) Vehicle() core.VehicleID { return core.VehicleID(v.id()) }

// VehicleOrNone reads an id, nil or 0.
func (v Value) VehicleOrNone() core.VehicleID {
	if v.id() == 0 && v.Given() && v.Number() != 0 {
		Check(core.ErrUnknownVehicle)
	}
	return v.Vehicle()
}

// Player reads an id, as a number or a string.
func (v Value) Player() core.PlayerID { return core.PlayerID(v.id()) }

// PlayerOrNobody reads an id, nil or 0.
func (v Value) PlayerOrNobody() core.PlayerID {
	if v.id() == 0 && v.Given() && v.Number() != 0 {
		Check(core.ErrUnknownPlayer)
	}
	return v.Player()
}

// ID is an id for Lua: an integer, or a string if it is too large for one.
func ID[T ~uint64](id T) lua.Value {
	if id > math.MaxInt64 {
		return strconv.FormatUint(uint64(id), 10)
	}
	return int64(id)
}

// Bucket reads a routing bucket.
func (v Value) Bucket() core.Bucket { return Unsigned[core.Bucket](v) }

// Vec reads {x, y, z}.
func (v Value) Vec() geom.Vec { return v.OnlyParts("x", "y", "z").coordinates() }

func (v Value) coordinates() geom.Vec {
	return geom.V(v.Part("x", 0).Number(), v.Part("y", 1).Number(), v.Part("z", 2).Number())
}

// Position reads {x, y, z}, which may also have a bucket and a [Value.Facing].
// A vehicle's snapshot stands for where the vehicle is.
func (v Value) Position() geom.Vec { return v.position(3) }

// Transform is [Value.Position] with its facing, which may come fourth in a list.
func (v Value) Transform() (geom.Vec, geom.Quat) {
	return v.position(4), v.Part("yaw", 3).Or(v.Facing().Raw).Yaw()
}

func (v Value) position(listed int) geom.Vec {
	if !v.IsSnapshot() {
		v.only(listed, []string{"x", "y", "z", "yaw", "heading", "bucket"})
	}
	return v.coordinates()
}

// Facing returns a position's yaw or heading. They are one angle, named for vehicles and for players.
func (v Value) Facing() Value {
	yaw, heading := v.Field("yaw"), v.Field("heading")
	if yaw.Given() && heading.Given() && !yaw.Equals(heading) {
		v.Refuse(ConflictingField, "heading")
	}
	return yaw.Or(heading.Raw)
}

// IsSnapshot reports whether a table is a vehicle's snapshot, or a copy of one.
func (v Value) IsSnapshot() bool { return v.Field("id").Given() && v.Field("revision").Given() }

// Radians reads an angle in degrees. Nil is 0.
func (v Value) Radians() float64 { return math.Mod(v.Or(0.0).Number(), 360) * math.Pi / 180 }

// Yaw reads a heading in degrees. Nil is 0.
func (v Value) Yaw() geom.Quat { return geom.ZUp.Heading(v.Radians()) }

// Seat reads a seat's name, or its number from -1 for the driver.
func (v Value) Seat() occupancy.Seat {
	if v.IsName() {
		return Must(occupancy.ParseSeat(v.Text()))
	}
	if number := v.Number(); number < -1 || number >= occupancy.MaxSeats-1 {
		Check(core.ErrNoSuchSeat)
	}
	return occupancy.Seat(v.Integer(-1, occupancy.MaxSeats) + 1)
}

// Door reads a door's name, or its bit from 0.
func (v Value) Door() vehicles.Doors { return v.opening(vehicles.AllDoors) }

// Window is [Value.Door] for the doors that have one.
func (v Value) Window() vehicles.Doors { return v.opening(vehicles.AllWindows) }

func (v Value) opening(all vehicles.Doors) vehicles.Doors {
	var door vehicles.Doors
	beyond := core.ErrOutOfRange
	if v.IsName() {
		door, beyond = Must(vehicles.ParseDoor(v.Text())), core.ErrUnknownName
	} else {
		door = 1 << v.Integer(0, 7)
	}
	if !all.Has(door) {
		Check(beyond)
	}
	return door
}

// Tires reads a mask of tyres. It takes all 64 bits of a Lua integer, so one with the last tyre is negative.
func (v Value) Tires() damage.Tires {
	if mask, isInteger := v.Raw.(int64); isInteger {
		return damage.Tires(mask)
	}
	return damage.Tires(v.Integer(0, largestExactFloat))
}

// Body reads the depth of every cell.
func (v Value) Body() (body damage.Body) {
	table := v.Table()
	if len(table.List) != len(body) || len(table.Fields) > 0 {
		Check(core.ErrInvalid)
	}
	for i, depth := range table.List {
		body[i] = Value{Raw: depth}.Number()
	}
	return body
}

// Cell reads a body cell's number from 1.
func (v Value) Cell() damage.Cells { return 1 << (v.Integer(1, damage.CellCount) - 1) }

// Cells reads a list of them.
func (v Value) Cells() (cells damage.Cells) {
	for _, cell := range v.List() {
		cells |= Value{Raw: cell}.Cell()
	}
	return cells
}
