package flat

import (
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/shots"
	"github.com/motorpool/motorpool/stats"
)

// ShotRay is the line of a shot.
type ShotRay = shots.Ray

// BodyPart is where a shot meets a person.
//
//flat:enum
type BodyPart uint8

// The body parts.
const (
	BodyPartNone BodyPart = iota
	BodyPartHead
	BodyPartTorso
	BodyPartLegs
)

var bodyParts = map[stats.BodyPart]BodyPart{stats.Head: BodyPartHead, shots.Torso: BodyPartTorso, shots.Legs: BodyPartLegs}

// Shot is one that the local player has fired, and the first thing that it meets in what is drawn.
// That is for effects which cannot wait for the server.
type Shot struct {
	Sequence uint32  // comes back in [ShotTraced]
	Found    bool    // it met something
	Point    Vec     // m, in the world
	Normal   Vec     // in the world, out of what was hit
	Distance float64 // m
	Local    Vec     // m, the point in the frame of the person or the vehicle

	Player   PlayerID
	BodyPart BodyPart
	Life     uint32    // of that player
	Through  VehicleID // whose window the shot came through, to a seated person

	Vehicle VehicleID
	Cell    uint32 // the index in the body of the vehicle's damage
	OnWheel bool
	Wheel   uint32 // the index among the model's wheels

	Terrain bool
	Surface physics.SurfaceID
}

// Shoot fires along a ray through the world as the last frame drew it, and the next one sends it.
// The server traces the shot itself, and answers with [ShotTraced] or [Refused].
func Shoot(handle ClientHandle, ray ShotRay, weapon string) (Shot, error) {
	return readClient(handle, func(c *client) (Shot, error) {
		shot, err := c.replica.Shoot(ray, stats.Weapon(weapon))
		hit := &shot.Hit
		return Shot{
			Sequence: uint32(shot.Sequence), Found: hit.Found(), Point: hit.Point, Normal: hit.Normal, Distance: hit.Distance, Local: hit.Local,
			Player: hit.Player, BodyPart: bodyParts[hit.BodyPart], Life: uint32(hit.Life), Through: hit.Through,
			Vehicle: hit.Vehicle, Cell: uint32(hit.Cell), OnWheel: hit.OnWheel, Wheel: uint32(hit.Wheel),
			Terrain: hit.Terrain, Surface: hit.Surface,
		}, err
	})
}
