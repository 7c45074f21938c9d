package bind

import (
	_ "embed"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/host/internal/arg"
	"github.com/motorpool/motorpool/host/internal/lua"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/vehicles"
)

//go:embed assemblies.lua
var assembliesSource string

var jointNames = []string{physics.BallJoint: "ball", physics.HingeJoint: "hinge", physics.FixedJoint: "fixed", physics.RopeJoint: "rope"}

// assemblyReader is what a world and a replica both tell of assemblies.
type assemblyReader interface {
	Attachment(core.VehicleID) (vehicles.Attachment, bool)
	Assembly(core.VehicleID) []core.VehicleID
}

// addAssemblyReads adds the reads that both sides have. carrierOf returns 0 for none.
func addAssemblyReads(api *lua.Table, g gate, from assemblyReader, carrierOf func(core.VehicleID) core.VehicleID) {
	api.Add(
		"getAttachment", g.read(func(a arg.List) lua.Value {
			if attachment, attached := from.Attachment(a.At(0).Vehicle()); attached {
				return attachmentTable(&attachment)
			}
			return nil
		}),
		"getAssembly", g.read(func(a arg.List) lua.Value {
			ids := from.Assembly(a.At(0).Vehicle())
			return ifKnown(idList(ids), len(ids) > 0)
		}),
		"getCarrier", g.read(func(a arg.List) lua.Value { return idOrNil(carrierOf(a.At(0).Vehicle())) }),
	)
}

func (s *Server) addAssemblies(api *lua.Table, g gate) {
	addAssemblyReads(api, g, s.World.Vehicles(), s.carrierOf)
	api.Add(
		"attach", g.change(func(a arg.List) error { return s.Owner.Attach(a.At(0).Vehicle(), attachmentOf(a.At(1))) }),
		"hitch", g.change(func(a arg.List) error {
			return s.Owner.Attach(a.At(0).Vehicle(), vehicles.Attachment{Parent: a.At(1).Vehicle()})
		}),
		"fasten", g.change(func(a arg.List) error {
			return s.Owner.Attach(a.At(0).Vehicle(), vehicles.Attachment{
				Parent: a.At(1).Vehicle(), Kind: physics.FixedJoint,
				Hitch: arg.Optional(a.At(2), offsetOf), Rotation: arg.Optional(a.At(3), rotationOf).Or(geom.Quat{}),
			})
		}),
		"detach", g.change(func(a arg.List) error { return s.Owner.Detach(a.At(0).Vehicle()) }),
		"breakJoint", g.change(func(a arg.List) error { return s.Owner.Break(a.At(0).Vehicle()) }),
		"setCarrier", g.change(func(a arg.List) error { return s.Owner.SetCarrier(a.At(0).Vehicle(), a.At(1).VehicleOrNone()) }),
		"setFreeToHitch", g.change(func(a arg.List) error {
			vehicle := s.existing(a.At(0))
			vehicle.Settings.FreeToHitch = a.At(1).Bool()
			return s.Owner.Configure(vehicle.ID, vehicle.Settings)
		}),
		"setHitchVeto", g.change(s.setHitchVeto), // assemblies.lua keeps the function, and passes whether there is one
	)
}

func (s *Server) setHitchVeto(a arg.List) error {
	if !a.At(0).Bool() {
		return s.Owner.SetHitchVetoes(nil, nil)
	}
	return s.Owner.SetHitchVetoes(s.hitchVeto(true), s.hitchVeto(false))
}

// hitchVeto refuses if the script fails, so that an error in it gives no vehicle away.
func (s *Server) hitchVeto(hitching bool) vehicles.HitchVeto {
	return func(driver core.PlayerID, vehicle, parent core.VehicleID) bool {
		return lua.At(s.instance.Call("allowHitch", arg.ID(driver), arg.ID(vehicle), arg.ID(parent), hitching), 0) == true
	}
}

func (s *Server) carrierOf(id core.VehicleID) core.VehicleID {
	on, _ := s.World.Vehicles().Carrier(id)
	return on.To
}

// support is what a vehicle hangs from or stands on. At most one is not 0.
type support struct{ parent, carrier core.VehicleID }

func (s *Server) supportOf(id core.VehicleID) support {
	if id == 0 { // the blank snapshot that names the fields has no world
		return support{}
	}
	attachment, _ := s.World.Vehicles().Attachment(id)
	return support{attachment.Parent, s.carrierOf(id)}
}

func (c *Client) carrierOf(id core.VehicleID) core.VehicleID {
	if _, attached := c.Replica.Attachment(id); attached {
		return 0
	}
	drawn, _ := c.Replica.Drawn(id)
	return drawn.On
}

func attachmentOf(v arg.Value) vehicles.Attachment {
	v.Table()
	v.Only("parent", "kind", "hitch", "coupler", "rotation", "axis", "minAngle", "maxAngle", "length", "breakForce", "passThrough")
	if !v.Field("parent").Given() {
		arg.Check(core.ErrInvalid)
	}
	return vehicles.Attachment{
		Parent: v.Field("parent").Vehicle(), Kind: physics.JointKind(v.Field("kind").Or("ball").Index(jointNames)),
		Hitch: arg.Optional(v.Field("hitch"), offsetOf), Coupler: arg.Optional(v.Field("coupler"), offsetOf),
		Rotation: arg.Optional(v.Field("rotation"), rotationOf).Or(geom.Quat{}), Axis: arg.Optional(v.Field("axis"), offsetOf).Or(geom.Vec{}),
		MinAngle: arg.Optional(v.Field("minAngle"), radiansOf), MaxAngle: arg.Optional(v.Field("maxAngle"), radiansOf),
		Length: v.Field("length").Or(0.0).Number(), BreakForce: v.Field("breakForce").Or(0.0).Number(),
		PassThrough: v.Field("passThrough").Or(false).Bool(),
	}
}

// attachmentTable leaves out the fields that have their defaults, but for the kind and the joint's place.
func attachmentTable(a *vehicles.Attachment) *lua.Table {
	minAngle, hasMin := a.MinAngle.Get()
	maxAngle, hasMax := a.MaxAngle.Get()
	return lua.Record(
		"parent", arg.ID(a.Parent), "kind", jointNames[a.Kind], "rotation", rotationTable(a.Rotation),
		"hitch", vectorTable(swapFrame(a.Hitch.Or(geom.Vec{}))), "coupler", vectorTable(swapFrame(a.Coupler.Or(geom.Vec{}))),
		"axis", ifKnown(vectorTable(swapFrame(a.Axis)), a.Axis != geom.Vec{}),
		"minAngle", ifKnown(degrees(minAngle), hasMin), "maxAngle", ifKnown(degrees(maxAngle), hasMax),
		"length", ifKnown(a.Length, a.Length != 0), "breakForce", ifKnown(a.BreakForce, a.BreakForce != 0),
		"passThrough", ifKnown(true, a.PassThrough),
	)
}

func idList[ID ~uint64](ids []ID) lua.Value {
	return lua.Sequence{Len: len(ids), Item: func(i int) lua.Value { return arg.ID(ids[i]) }}
}

func idOrNil[ID ~uint64](id ID) lua.Value {
	if id == 0 {
		return nil
	}
	return arg.ID(id)
}
