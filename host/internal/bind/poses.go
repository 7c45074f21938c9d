package bind

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/host/internal/arg"
	"github.com/motorpool/motorpool/host/internal/lua"
	"github.com/motorpool/motorpool/people"
)

var stanceNames = []string{people.Standing: "standing", people.Crouching: "crouching", people.Prone: "prone", people.Seated: "seated"}

func (s *Server) addPoses(api *lua.Table) {
	players := s.World.Players()
	addPoseReads(api, s.gate(), arg.Value.Player, players.Pose, players.LocalPose)
	api.Add("setPose", s.gate("players.teleport").change(s.setPose))
}

func (c *Client) addPoses(api *lua.Table, who func(arg.Value) core.PlayerID) {
	inWorld := func(id core.PlayerID) (people.Pose, bool) {
		drawn, inView := c.Replica.DrawnPerson(id)
		return drawn.Pose, inView
	}
	onVehicle := func(id core.PlayerID) (people.Pose, bool) {
		drawn, inView := c.Replica.DrawnPerson(id)
		return drawn.Local, inView
	}
	addPoseReads(api, gate{denial: func() error { return nil }}, who, inWorld, onVehicle)
}

type poseReader func(core.PlayerID) (people.Pose, bool)

func addPoseReads(api *lua.Table, g gate, who func(arg.Value) core.PlayerID, inWorld, onVehicle poseReader) {
	read := func(find poseReader) lua.Func {
		return g.read(func(a arg.List) lua.Value {
			pose, known := find(who(a.At(0)))
			return ifKnown(PoseTable(pose), known)
		})
	}
	api.Add("getPose", read(inWorld), "getLocalPose", read(onVehicle))
}

// PoseTable returns a pose as scripts see it.
func PoseTable(p people.Pose) *lua.Table {
	if p.Vehicle != 0 {
		p.Position, p.Velocity = swapFrame(p.Position), swapFrame(p.Velocity)
	}
	return lua.Record(
		"vehicle", idOrNil(p.Vehicle), "position", vectorTable(p.Position), "velocity", vectorTable(p.Velocity),
		"heading", headingDegrees(p.Heading), "pitch", degrees(p.Pitch), "stance", stanceNames[p.Stance], "bits", int64(p.Bits),
	)
}

// WithPosture returns a pose with whichever of heading, pitch, stance and bits a table has.
func WithPosture(pose people.Pose, fields arg.Value) people.Pose {
	pose.Heading = arg.Optional(fields.Field("heading"), arg.Value.Radians).Or(pose.Heading)
	pose.Pitch = arg.Optional(fields.Field("pitch"), radiansOf).Or(pose.Pitch)
	pose.Stance = people.Stance(fields.Field("stance").Or(stanceNames[pose.Stance]).Index(stanceNames))
	pose.Bits = arg.Optional(fields.Field("bits"), arg.Unsigned[uint16]).Or(pose.Bits)
	return pose
}

// setPose keeps what is left out, but that a position comes with no velocity, and is in the world unless a vehicle is named.
func (s *Server) setPose(a arg.List) error {
	players, player, fields := s.World.Players(), s.joined(a.At(0)).ID, a.At(1)
	fields.Table()
	fields.Only("vehicle", "position", "velocity", "heading", "pitch", "stance", "bits")
	pose, _ := players.LocalPose(player)
	at, vehicle := fields.Field("position"), fields.Field("vehicle")
	switch {
	case at.Given():
		pose = s.movedPose(player, pose, vehicle.VehicleOrNone(), at)
	case vehicle.Given() && vehicle.VehicleOrNone() != pose.Vehicle:
		return core.ErrInvalid.Because("a pose in another frame needs a position")
	}
	if velocity := fields.Field("velocity"); velocity.Given() {
		pose.Velocity = inFrameOf(pose.Vehicle, velocity.Vec())
	}
	if pose.Stance == people.Seated && pose.Vehicle == 0 {
		return core.ErrSeated
	}
	return players.SetPose(player, WithPosture(pose, fields))
}

// movedPose returns a player's pose at rest at a position, which may have a heading. Without one, the player faces as before.
func (s *Server) movedPose(player core.PlayerID, pose people.Pose, vehicle core.VehicleID, at arg.Value) people.Pose {
	if vehicle != pose.Vehicle {
		pose, _ = s.World.Players().Pose(player)
		if carrier, exists := s.World.Vehicles().Get(vehicle); exists {
			pose.Heading -= geom.ZUp.Yaw(carrier.Rotation)
		}
	}
	if bucket := at.Field("bucket"); bucket.Given() {
		if now, _ := s.World.Players().Get(player); bucket.Bucket() != now.Bucket {
			arg.Check(core.ErrWrongBucket)
		}
	}
	pose.Vehicle, pose.Position, pose.Velocity = vehicle, inFrameOf(vehicle, at.Position()), geom.Vec{}
	pose.Heading = arg.Optional(at.Facing(), arg.Value.Radians).Or(pose.Heading)
	return pose
}

// inFrameOf returns a script's vector for the library: in a vehicle's frame, or for 0 in the world's.
func inFrameOf(vehicle core.VehicleID, v geom.Vec) geom.Vec {
	if vehicle == 0 {
		return v
	}
	return swapFrame(v)
}

// face turns a player who has just been put on foot, if there is a heading.
func (s *Server) face(player core.PlayerID, heading core.Option[float64]) error {
	pose, _ := s.World.Players().Pose(player)
	pose.Heading = heading.Or(pose.Heading)
	return s.World.Players().SetPose(player, pose)
}
