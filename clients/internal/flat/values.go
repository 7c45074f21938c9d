package flat

import (
	"time"

	"github.com/motorpool/motorpool/clients/internal/status"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
)

// Status says how a call went. Whatever was refused has changed nothing.
//
//flat:enum
type Status = status.Status

// Instant is a time, in nanoseconds since its clock's origin.
//
//flat:nanoseconds
type Instant = core.Time

// Duration is a span of time, in nanoseconds.
//
//flat:nanoseconds
type Duration = time.Duration

// VehicleID names a vehicle. It is never reused, and is below 2^53. 0 is none.
//
//flat:id
type VehicleID = core.VehicleID

// PlayerID names a player, with any of its 64 bits. 0 is nobody.
//
//flat:id
//flat:bigint
type PlayerID = core.PlayerID

// Channel is one of the two ways that a transport carries packets.
//
//flat:enum
type Channel = core.Channel

// Vec is a point or a direction. A vehicle's own frame is +Z forward, +Y up and +X left.
type Vec = geom.Vec

// Quat is a rotation, as a unit quaternion.
type Quat = geom.Quat

// Pose is a position and a rotation.
type Pose = geom.Pose

// Box is the space between two corners, with faces along the axes.
type Box = geom.Box

// Up says which axis of the world points at the sky.
//
//flat:enum
type Up = geom.Up
