package flat

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/replica"
)

// Placed says that the server has put the local player somewhere on foot: at the spawn, after a teleport, or at a seat's exit.
type Placed = replica.Placed

// ViewpointChanged says where the server now streams the local player's surroundings from.
type ViewpointChanged = replica.ViewpointChanged

// PlayerCreated says that a player streamed in. The local one does too.
type PlayerCreated struct {
	Player Player
}

// PlayerRemoved says that a player streamed out, or left.
type PlayerRemoved = replica.PlayerRemoved

// PlayerPropChanged says that one key of a player's own state was set or deleted.
type PlayerPropChanged struct {
	Player PlayerID
	Prop
	Deleted bool
}

// PlayerStatsChanged says that a player's pools changed, other than by regenerating.
type PlayerStatsChanged struct {
	Player PlayerID
	Stats  Stats
}

// PlayerPhaseChanged says that a player is in another phase of life.
type PlayerPhaseChanged struct {
	Player   PlayerID
	Life     Life
	Previous Phase
}

// PlayerFlagsChanged says that a player has other life flags.
type PlayerFlagsChanged = replica.LifeFlagsChanged

// Respawning says where the local player's next life starts. The game puts the player there, and calls [Confirm].
type Respawning = replica.Respawning

// Damaged says that the local player was hit, for a damage indicator.
type Damaged struct {
	Attacker          PlayerID // or 0
	Amount            float64  // points
	Direction         Vec
	BodyPart          Text
	Health, MaxHealth float64 // points, afterwards
}

// HitConfirmed says that the server credited a hit by the local player, for a hit marker.
type HitConfirmed struct {
	Victim   PlayerID
	Amount   float64 // points
	BodyPart Text
	Lethal   bool
}

// PlayerDamaged says that a player in view, the local one included, was hit.
type PlayerDamaged struct {
	Victim            PlayerID
	Attacker          PlayerID // or 0
	Amount            float64  // points
	BodyPart          Text
	Health, MaxHealth float64 // points, afterwards
}

// ShotTraced says what the server found that a shot of the local player's hit.
type ShotTraced struct {
	Sequence uint32
	Vehicle  VehicleID // or 0
	Player   PlayerID  // or 0
	BodyPart BodyPart  // of that player
	Terrain  bool
	Point    Vec // zero if it hit nothing
}

func addPlayerEvent(r *result, event core.Event) FrameEvent {
	switch e := event.(type) {
	case replica.Placed:
		return FrameEvent{EventPlaced, addRecord(r, e)}
	case replica.ViewpointChanged:
		return FrameEvent{EventViewpointChanged, addRecord(r, e)}
	case replica.PlayerCreated:
		return FrameEvent{EventPlayerCreated, addRecord(r, PlayerCreated{playerOf(r, e.Player, &e.Stats, &e.Life, e.Props)})}
	case replica.PlayerRemoved:
		return FrameEvent{EventPlayerRemoved, addRecord(r, e)}
	case replica.PlayerPropChanged:
		return FrameEvent{EventPlayerPropChanged, addRecord(r, PlayerPropChanged{e.Player, Prop{addText(r, e.Key), addBytes(r, e.Value)}, e.Deleted})}
	case replica.StatsChanged:
		return FrameEvent{EventPlayerStatsChanged, addRecord(r, PlayerStatsChanged{e.Player, statsOf(r, &e.Stats)})}
	case replica.PhaseChanged:
		return FrameEvent{EventPlayerPhaseChanged, addRecord(r, PlayerPhaseChanged{e.Player, lifeOf(r, &e.Life), e.Previous})}
	case replica.LifeFlagsChanged:
		return FrameEvent{EventPlayerFlagsChanged, addRecord(r, e)}
	case replica.Respawning:
		return FrameEvent{EventRespawning, addRecord(r, e)}
	case replica.Damaged:
		return FrameEvent{EventDamaged, addRecord(r, Damaged{e.Attacker, e.Amount, e.Direction, addText(r, e.BodyPart), e.Health, e.MaxHealth})}
	case replica.HitConfirmed:
		return FrameEvent{EventHitConfirmed, addRecord(r, HitConfirmed{e.Victim, e.Amount, addText(r, e.BodyPart), e.Lethal})}
	case replica.PlayerDamaged:
		return FrameEvent{EventPlayerDamaged, addRecord(r, PlayerDamaged{e.Victim, e.Attacker, e.Amount, addText(r, e.BodyPart), e.Health, e.MaxHealth})}
	case replica.ShotTraced:
		return FrameEvent{EventShotTraced, addRecord(r, ShotTraced{uint32(e.Sequence), e.Vehicle, e.Player, bodyParts[e.BodyPart], e.Terrain, e.Point})}
	}
	panic("the flat layer lacks the event " + event.EventName())
}
