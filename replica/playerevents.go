package replica

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/props"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// Placed says that the server has put the local player somewhere on foot: at
// the spawn, after a teleport, or at a seat's exit point.
type Placed struct {
	Position geom.Vec
	Sequence wire.Sequence
}

// ViewpointChanged says where the server now streams the local player's surroundings from.
type ViewpointChanged struct {
	Away     bool           // false, and the rest zero, for the player's own place
	Vehicle  core.VehicleID // that it follows, or 0
	Player   core.PlayerID  // likewise
	Position geom.Vec       // where it is now
}

// PlayerCreated says that a player streamed in. The local one does too.
// The stats and the life are zero if the server keeps none.
type PlayerCreated struct {
	Player core.PlayerID
	Stats  stats.Stats
	Life   stats.Life
	Props  props.Bag
}

// PlayerPropChanged says that one key of a player's own state was set or deleted.
type PlayerPropChanged struct {
	Player core.PlayerID
	props.Change
}

// PlayerRemoved says that a player streamed out, or left.
type PlayerRemoved struct {
	Player core.PlayerID
	Reason vehicles.Reason
}

// StatsChanged says that a player's pools changed, other than by regenerating.
type StatsChanged struct {
	Player core.PlayerID
	Stats  stats.Stats
}

// PhaseChanged says that a player is in another phase of life.
type PhaseChanged struct {
	Player   core.PlayerID
	Life     stats.Life
	Previous stats.Phase
}

// LifeFlagsChanged says that a player has other life flags. Bits that this version does not know are kept.
type LifeFlagsChanged struct {
	Player          core.PlayerID
	Flags, Previous stats.Flags
}

// Respawning says where the local player's next life starts. The game puts the player there, and calls [Replica.Confirm].
type Respawning struct {
	Life     stats.LifeNumber
	Position geom.Vec
	Heading  float64 // rad
}

// Damaged says that the local player was hit, for a damage indicator.
type Damaged struct {
	Attacker          core.PlayerID // or 0
	Amount            float64       // points
	Direction         geom.Vec
	BodyPart          stats.BodyPart
	Health, MaxHealth float64 // points, afterwards
}

// HitConfirmed says that the server credited a hit by the local player, for a hit marker.
type HitConfirmed struct {
	Victim   core.PlayerID
	Amount   float64 // points
	BodyPart stats.BodyPart
	Lethal   bool
}

// PlayerDamaged says that a player in view, the local one included, was hit.
type PlayerDamaged struct {
	Victim            core.PlayerID
	Attacker          core.PlayerID // or 0
	Amount            float64       // points
	BodyPart          stats.BodyPart
	Health, MaxHealth float64 // points, afterwards
}
