package wire

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/bounds"
)

// Viewpoint says where the client's surroundings are streamed from. It comes after what a move of it streams out.
type Viewpoint struct {
	Away     bool           // false, and the rest zero, for the player's own place
	Vehicle  core.VehicleID // that it follows, or 0
	Player   core.PlayerID  // likewise
	Position geom.Vec       // where it is now
}

// Kind returns 113.
func (*Viewpoint) Kind() Kind { return 113 }

func (m *Viewpoint) code(c coder) coder {
	c.bits(&m.Away)
	varint(&c, &m.Vehicle)
	varint(&c, &m.Player)
	c.position(&m.Position)
	return c
}

func (m *Viewpoint) validate() error { return bounds.CheckPosition("position", m.Position) }
