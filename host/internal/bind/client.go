package bind

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/internal/arg"
	"github.com/motorpool/motorpool/host/internal/lua"
	"github.com/motorpool/motorpool/host/internal/resource"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/vehicles"
)

const errNoAnimation core.Code = "animated_entry_unsupported"

// Client is the API of every resource on one client. Any of the game's functions may be nil.
type Client struct {
	Replica       *replica.Replica
	Entity        func(core.VehicleID) int64
	Warp, Animate func(core.PlayerID, occupancy.Place) error
}

// Bind returns the API for an instance.
func (c *Client) Bind(in *resource.Instance) resource.Bindings {
	self := func(v arg.Value) core.PlayerID { return v.Or(arg.ID(c.Replica.Self())).Player() }
	players := lifeReads(in, c.Replica, self).Add("all", arg.Read(func(arg.List) lua.Value {
		ids := new(lua.Table)
		for _, id := range c.Replica.Players() {
			ids.List = append(ids.List, arg.ID(id))
		}
		return ids
	}))
	c.addPoses(players, self)
	return resource.Bindings{Globals: lua.Record(
		"CyberM", lua.Record("vehicles", c.vehicles(in), "stats", statsReads(in, c.Replica, self), "players", players),
		"TriggerServerEvent", gate{denial: in.Need(resource.NetPermission)}.change(func(a arg.List) error {
			return c.Replica.Send(core.Reliable, arg.Must(EventMessage(a.At(0).Text(), rest(a, 1))))
		}),
	)}
}

func (c *Client) vehicles(in *resource.Instance) *lua.Table {
	read, present := gate{denial: in.Need("vehicles.read")}, gate{denial: in.Need("vehicles.presentation")}
	api := vehicleConstants(false).Add(
		"get", read.read(func(a arg.List) lua.Value {
			vehicle, inView := c.Replica.Vehicle(a.At(0).Vehicle())
			if !inView {
				return nil
			}
			return c.Snapshot(&vehicle)
		}),
		"all", read.read(func(arg.List) lua.Value {
			var ids []core.VehicleID
			for vehicle := range c.Replica.Vehicles() {
				ids = append(ids, vehicle.ID)
				checkRoom(in, len(ids)*plainSnapshotBytes)
			}
			return lua.Sequence{Len: len(ids), Item: func(i int) lua.Value {
				vehicle, _ := c.Replica.Vehicle(ids[i])
				return c.Snapshot(&vehicle)
			}}
		}),
		"getState", read.read(func(a arg.List) lua.Value {
			vehicle, inView := c.Replica.Vehicle(a.At(0).Vehicle())
			return ifKnown(stateOf(vehicle.Props, a.At(1)), inView)
		}),
		"warpPlayerIntoVehicle", present.change(func(a arg.List) error { return c.present(a, c.Warp) }),
		"taskPlayerEnterVehicle", present.change(func(a arg.List) error {
			if c.Animate == nil {
				return errNoAnimation
			}
			return c.present(a, c.Animate)
		}),
	)
	c.addTuning(api, read)
	addAssemblyReads(api, read, c.Replica, c.carrierOf)
	addOpeningReads(api, read, func(id core.VehicleID) (vehicles.Trim, bool) {
		vehicle, inView := c.Replica.Vehicle(id)
		return vehicle.Trim, inView
	})
	return api
}

func (c *Client) present(a arg.List, show func(core.PlayerID, occupancy.Place) error) error {
	player, place := a.At(0).Player(), occupancy.Place{Vehicle: a.At(1).Vehicle(), Seat: a.At(2).Seat()}
	if err := c.Replica.CheckOccupant(player, place); err != nil || show == nil {
		return err
	}
	return show(player, place)
}

// Snapshot returns a vehicle as client scripts see it, with the drivetrain as it is drawn.
func (c *Client) Snapshot(v *replica.Vehicle) *lua.Table {
	drawn, _ := c.Replica.Drawn(v.ID)
	d, entity := drawn.Drivetrain, int64(0)
	if c.Entity != nil {
		entity = c.Entity(v.ID)
	}
	attachment, _ := c.Replica.Attachment(v.ID)
	snapshot := sharedSnapshot(&v.State)
	return snapshot.Add(
		"damage", damageTable(&v.Damage, snapshot.Get("bodyDamage")),
		"streamed", true, "locallyOwned", v.Local, "entity", entity,
		"parent", idOrNil(attachment.Parent), "carrier", idOrNil(c.carrierOf(v.ID)), "collision", snapshotCollision(v.Collision),
		"speed", d.Speed, "rpm", d.RPM, "rpmMax", d.MaxRPM, "throttle", d.Throttle, "brake", d.Brake, "gear", int64(d.Gear),
		"burnout", d.Burnout, "steering", d.Steering, "wheelRotation", d.WheelPhase, "onGround", d.OnGround, "reversing", d.Reversing,
		"suspensionLongitudinal", d.LongitudinalLoad, "suspensionTransversal", d.LateralLoad,
	)
}
