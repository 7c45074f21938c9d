// Package shots has what a shot asks and what it hits. A World and a Replica do the tracing.
package shots

import (
	"cmp"
	"math"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/bounds"
	"github.com/motorpool/motorpool/people"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/stats"
)

// MaxReach is the longest shot, in metres.
const MaxReach = 5000

// Ray is the line of a shot.
type Ray struct {
	Origin    geom.Vec // m
	Direction geom.Vec // of any length but 0
	Reach     float64  // m, at most 5,000
}

// Validate refuses a ray with a value out of range, and names the field.
func (r Ray) Validate() error {
	return cmp.Or(
		bounds.CheckPosition("origin", r.Origin), bounds.CheckPosition("direction", r.Direction),
		core.CheckRange("the length of direction", r.Direction.Len(), 1e-30, math.MaxFloat64),
		core.CheckRange("reach", r.Reach, 0, MaxReach),
	)
}

// Cast is a ray, or a sphere that moves along one, for the host to trace in the present.
type Cast struct {
	Ray
	Radius float64 // m, at most 10
	// Shooter, if not 0, is passed through, with the vehicle that they sit in and its occupants.
	// So are the players who are hidden from them, and without a shooter all hidden players.
	Shooter core.PlayerID
	Ignore  core.VehicleID // is passed through too, with its occupants
}

// The body parts that a shot can hit, beside [stats.Head].
const (
	Torso stats.BodyPart = "torso"
	Legs  stats.BodyPart = "legs"
)

// Hit is the first thing that a shot meets: a person, a vehicle or the terrain. The zero value is nothing.
type Hit struct {
	Point    geom.Vec // m, in the world as it was traced
	Normal   geom.Vec // in the world, out of what was hit
	Distance float64  // m
	Local    geom.Vec // m, the point in the frame of the person or the vehicle

	Player   core.PlayerID
	BodyPart stats.BodyPart
	Life     stats.LifeNumber // for [stats.Hit]; 0 in a world without stats
	Through  core.VehicleID   // whose window the shot came through, to a seated person

	Vehicle core.VehicleID
	Cell    int // the index in the vehicle's damage.Body
	OnWheel bool
	Wheel   int // the index among the model's wheels, if OnWheel

	Terrain bool
	Surface physics.SurfaceID
}

// Found reports whether anything was hit.
func (h Hit) Found() bool { return h.Player != 0 || h.Vehicle != 0 || h.Terrain }

// Fired says that the server has traced a player's shot. It has changed nothing: the game decides what a hit does.
type Fired struct {
	Shooter core.PlayerID
	Weapon  stats.Weapon // by the shooter's word
	Ray     Ray          // with a direction of length 1
	Hit     Hit
}

// EventName returns "shot_fired".
func (Fired) EventName() string { return "shot_fired" }

// Past is where a vehicle or a person was.
type Past struct {
	Bucket core.Bucket
	geom.Pose
	Stance people.Stance // of a person
}
