package wire

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/bounds"
	"github.com/motorpool/motorpool/people"
	"github.com/motorpool/motorpool/shots"
	"github.com/motorpool/motorpool/stats"
)

// MaxDrawn is how many vehicles and people a [Shot] can name.
const MaxDrawn = 8

// Shot is a ray, with what the shooter saw along it.
type Shot struct {
	Sequence Sequence         // counts from 1, and a repeat is ignored; 0 for a shot that is given once
	Life     stats.LifeNumber // the shooter's, or 0 for any
	Weapon   stats.Weapon     // up to 64 bytes
	shots.Ray
	Tick  core.Tick // on the server's clock, at which the things that Drawn leaves out were drawn
	Drawn []Drawn   // the target, and others near the ray
}

// Drawn is how a vehicle or a person was drawn, in the world.
type Drawn struct {
	Vehicle core.VehicleID
	Player  core.PlayerID    // if Vehicle is 0
	Life    stats.LifeNumber // of the player, or 0 to go by the tick
	Stance  people.Stance
	Tick    core.Tick // on the server's clock
	geom.Pose
}

// Kind returns 24.
func (*Shot) Kind() Kind { return 24 }

func (m *Shot) code(c coder) coder {
	varint(&c, &m.Sequence)
	varint(&c, &m.Life)
	text(&c, &m.Weapon)
	c.position(&m.Origin)
	c.vec32(&m.Direction)
	c.f32(&m.Reach)
	u32(&c, &m.Tick)
	resize(&c, &m.Drawn, MaxDrawn)
	for i := range m.Drawn {
		d := &m.Drawn[i]
		varint(&c, &d.Vehicle)
		varint(&c, &d.Player)
		varint(&c, &d.Life)
		u8(&c, &d.Stance)
		u32(&c, &d.Tick)
		c.position(&d.Position)
		scaled16[int16](&c, rotationScale, &d.Rotation.X, &d.Rotation.Y, &d.Rotation.Z, &d.Rotation.W)
	}
	return c
}

// ShotResult is what the server found that a [Shot] hit.
type ShotResult struct {
	Sequence Sequence
	Vehicle  core.VehicleID // or 0
	Player   core.PlayerID  // or 0
	BodyPart stats.BodyPart // of that player
	Terrain  bool
	Point    geom.Vec // zero if it hit nothing
}

// Kind returns 112.
func (*ShotResult) Kind() Kind { return 112 }

func (m *ShotResult) code(c coder) coder {
	varint(&c, &m.Sequence)
	varint(&c, &m.Vehicle)
	varint(&c, &m.Player)
	text(&c, &m.BodyPart)
	c.bits(&m.Terrain)
	c.position(&m.Point)
	return c
}

func (m *ShotResult) validate() error { return bounds.CheckPosition("point", m.Point) }
